// The rules in force, and the name that a game goes by under them.

import { insist, sleep } from "./api.js";
import { h } from "./dom.js";
import { t } from "./language.js";
import { titleOf } from "./names.js";
import { attempt } from "./screen.js";
import { drawer } from "./widgets.js";

/** @import {GameInfo, Rules, Sentence} from "./types.js" */

const TYPING_MS = 300;

/** @type {(info: GameInfo, rules: Rules) => string} The one that the rules differ least from. */
export function presetOf(info, rules) {
  /** @param {Rules} preset */
  const changes = (preset) =>
    Object.keys(preset).filter((key) => JSON.stringify(preset[key]) !== JSON.stringify(rules[key]));
  const counted = Object.entries(info.presets).map(([name, preset]) => ({
    name,
    count: changes(preset).length,
  }));
  return counted.sort((one, other) => one.count - other.count)[0].name;
}

/** @type {(game: string, info: GameInfo, rules: Rules) => string} Działania's presets are games. */
export function gameTitle(game, info, rules) {
  return titleOf(game === "dzialania" ? presetOf(info, rules) : game);
}

/** @type {(game: string, info: GameInfo, rules: Rules, code: string) => string} */
export function tableTitle(game, info, rules, code) {
  return t("{game}, table {code}", { game: gameTitle(game, info, rules), code });
}

/**
 * What it returns gives the referee's sentences, and asks for them anew when the rules change.
 * @type {(signal: AbortSignal, game: string) => (rules: Rules) => Sentence[]}
 */
export function describer(signal, game) {
  /** @type {Sentence[]} */
  let sentences = [];
  /** @type {Rules | undefined} */
  let seen;
  let asked = "";
  return (rules) => {
    const text = rules === seen ? asked : JSON.stringify(rules);
    seen = rules;
    if (text !== asked) {
      const wait = asked ? TYPING_MS : 0;
      asked = text;
      attempt(async () => {
        await sleep(wait);
        if (text !== asked) return;
        // A form's rules may be half typed. What is wrong with them is said when it is sent.
        const reply = await insist(signal, `games/${game}/describe`, { body: { rules } }).catch(
          () => ({ sentences: [] }),
        );
        if (text === asked) sentences = reply.sentences;
      });
    }
    return sentences;
  };
}

/** @param {Sentence} sentence */
const isWarning = ({ code }) => code === "mostly_impossible";

/** @param {Sentence[]} sentences */
export function drawWarnings(sentences) {
  const warnings = sentences.filter(isWarning).map(({ text }) => h("p.warning", {}, text));
  return h("div", { role: "status" }, warnings);
}

/** @param {Sentence[]} sentences */
export function drawRules(sentences) {
  const items = sentences.map((each) =>
    h("li", { class: isWarning(each) && "warning" }, each.text),
  );
  return drawer(t("The rules at this table"), true, h("ul.rules", {}, items));
}
