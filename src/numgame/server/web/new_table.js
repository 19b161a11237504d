// Setting up a table or a score pad for real dice, and changing a table's rules.

import { ask, insist } from "./api.js";
import { h } from "./dom.js";
import { describer, drawWarnings, presetOf, tableTitle } from "./house_rules.js";
import { t } from "./language.js";
import { wishSeat } from "./lobby.js";
import { keepPlace, placeAt, recall, remember } from "./memory.js";
import { titleOf } from "./names.js";
import { newPad } from "./places.js";
import { wordsFor } from "./rule_names.js";
import { RulesForm } from "./rules_form.js";
import { redraw, Refusal, show } from "./screen.js";
import { wholeNumber } from "./typing.js";
import { button, drawer, field, form, select, tickBox } from "./widgets.js";

/** @import {GameInfo, TableView} from "./types.js" */

const USUAL_PEOPLE = 4; // at dice; a table with deals has room for a class
const DEAL_RULES = ["difficulty", "time_limit"]; // they stand outside the house rules

/** @type {(signal: AbortSignal, game: string, info: GameInfo, code?: string) => Promise<void>} */
export async function openNewTable(signal, game, info, code) {
  const schema = (await insist(signal, `games/${game}/schemas`)).rules;
  const presets = Object.keys(info.presets);
  const hasDeals = game === "dzialania";
  const token = placeAt(`table/${code}`)?.tableToken;
  /** @type {TableView | undefined} The one that is changed. */
  const table = code && (await insist(signal, `tables/${code}`, { token }));
  const blank = {
    preset: table ? presetOf(info, table.rules) : presets[0],
    hints: table ? table.options.hints : false,
    seconds: String(table?.options?.move_seconds ?? ""),
    name: String(recall("name") ?? ""),
    people: "",
    names: "",
    isReal: false,
    /** @type {string[]} */
    bots: [],
    /** @type {import("./rules_form.js").Edits} */
    edits: {},
  };
  /** @type {typeof blank} It is kept, so that going back to the form finds it as it was left. */
  const state = table ? blank : { ...blank, ...recall(`form ${game}`) };
  const { bots } = state;
  const rulesForm = new RulesForm(schema, state.edits, redraw);
  if (!presets.includes(state.preset)) state.preset = presets[0];
  if (table) rulesForm.setTo(info.presets[state.preset], table.rules);
  const hadEdits = Object.keys(state.edits).length > 0;

  const range = { fewest: info.fewest_players, most: info.most_players };
  const describe = describer(signal, game);

  const room = () => info.most_players - bots.length;
  const usualPeople = () => (hasDeals ? room() : Math.min(USUAL_PEOPLE, room()));

  async function submit() {
    const rules = rulesForm.read(info.presets[state.preset]);
    if (state.isReal) return newPad({ game, players: players(), rules, hints: hasHints() });
    const seconds = hasDeals ? null : wholeNumber(t("Seconds for a move"), state.seconds);
    const body = { rules, hints: state.hints, move_seconds: seconds };
    if (table) await ask(`tables/${code}`, { method: "PATCH", token, body });
    location.hash = `table/${code ?? (await create(body))}`;
  }

  const hasHints = () => state.hints && game === "farkle"; // at a pad, nobody reports a secret hand

  function players() {
    const names = state.names.split(/[\n,]/).flatMap((name) => name.trim() || []);
    const twice = names.find(
      (name, at) => names.findIndex((other) => other.toLowerCase() === name.toLowerCase()) < at,
    );
    if (twice) throw new Refusal(t("two players are called “{name}”", { name: twice }));
    if (names.length < info.fewest_players || names.length > info.most_players) {
      throw new Refusal(
        t("{fewest} to {most} can play, not {found}", { ...range, found: names.length }),
      );
    }
    return names;
  }

  /** @param {{rules: object}} setup */
  async function create(setup) {
    const people = wholeNumber(t("Seats for people"), state.people) ?? usualPeople();
    if (people < 1 || people > room()) {
      throw new Refusal(
        t("there is room for 1 to {most} people at this table, not {found}", {
          most: room(),
          found: people,
        }),
      );
    }
    const body = { ...setup, game, bots, open_seats: people, wait_for_ready: hasDeals };
    const made = await ask("tables", { body });
    const title = tableTitle(game, info, setup.rules, made.code);
    keepPlace({ link: `table/${made.code}`, title, tableToken: made.table_token });
    if (state.name.trim()) wishSeat(made.code, state.name);
    return made.code;
  }

  /** @param {keyof typeof blank} key The props of a control that edits it. */
  function bound(key) {
    const property = typeof state[key] === "boolean" ? "checked" : "value";
    const oninput = (/** @type {any} */ event) => {
      Object.assign(state, { [key]: event.target[property] });
      redraw();
    };
    return { [property]: state[key], oninput, autocomplete: "off" };
  }

  function drawBots() {
    const rows = bots.map((bot, place) => {
      const name = t("Bot {number}", { number: place + 1 });
      const oninput = (/** @type {any} */ event) => {
        bots[place] = event.target.value;
        redraw();
      };
      return h(
        "div.pair",
        {},
        field(name, select(info.bots, { value: bot, oninput })),
        button(t("Remove"), () => bots.splice(place, 1), {
          "aria-label": t("Remove {name}", { name }),
        }),
      );
    });
    return h(
      "div.stack",
      {},
      button(t("Add a bot"), () => bots.push(info.usual_bot), { "aria-disabled": room() < 2 }),
      h("div.stack", {}, rows),
    );
  }

  function drawSeats() {
    if (state.isReal) {
      const names = h("textarea", { ...bound("names"), rows: 4, required: true });
      return h(
        "div",
        { key: "real" },
        field(t("The players, one on each line"), names, t("{fewest} to {most} can play.", range)),
      );
    }
    const people = { ...bound("people"), inputmode: "numeric", placeholder: usualPeople() };
    const watching = t("Leave it empty if this screen is for everyone to watch.");
    const seats = t("{fewest} to {most} can play, bots included. Empty seats are left out.", range);
    return h(
      "div.stack",
      {},
      field(t("Your name"), h("input", bound("name")), watching),
      field(t("Seats for people"), h("input", people), seats),
      drawBots(),
    );
  }

  /** A deal has a clock of its own, and no other is offered beside it. */
  function drawClock() {
    if (hasDeals)
      return rulesForm.draw(info.presets[state.preset], (key) => DEAL_RULES.includes(key));
    const seconds = { ...bound("seconds"), inputmode: "numeric", placeholder: t("No limit") };
    return field(t("Seconds for a move"), h("input", seconds), t("After that, a bot makes it."));
  }

  function drawHouseRules() {
    const changed = Object.keys(state.edits);
    const titles = changed.map((name) => wordsFor(name.replace(/.*\./, ""))[0]);
    const reset = () => rulesForm.setTo(info.presets[state.preset], info.presets[state.preset]);
    return drawer(
      t("House rules"),
      hadEdits,
      h(
        "div.fields",
        {},
        rulesForm.draw(info.presets[state.preset], (key) => !DEAL_RULES.includes(key)),
      ),
      changed.length > 0 &&
        h(
          "p.pair",
          {},
          t("You have changed: {rules}.", { rules: titles.join(", ") }),
          button(t("Reset"), reset),
        ),
    );
  }

  function describeEntered() {
    try {
      return describe(rulesForm.read(info.presets[state.preset]));
    } catch (error) {
      if (error instanceof Refusal) return []; // it is shown when the form is sent
      throw error;
    }
  }

  show(signal, () => {
    if (!table) remember(`form ${game}`, state);
    const withoutHints = t(
      "Without them, the solver refuses a running deal to this table's players. Nothing can stop " +
        "a player from using another device, or another solver.",
    );
    const verb = table
      ? t("Change the table")
      : state.isReal
        ? t("Keep score")
        : t("Open the table");
    return h(
      "div.stack.narrow",
      {},
      h("h1", {}, titleOf(hasDeals ? state.preset : game)),
      form(
        submit,
        h(
          "section.panel.stack",
          {},
          presets.length > 1 && field(t("Rules"), select(presets, bound("preset"))),
          !hasDeals && !table && tickBox(t("We have real dice: only keep score"), bound("isReal")),
          !table && drawSeats(),
          h("div.stack", {}, !state.isReal && drawClock()),
          tickBox(t("Allow hints"), bound("hints"), hasDeals ? withoutHints : ""),
        ),
        drawHouseRules(),
        hasDeals && drawWarnings(describeEntered()),
        h("button.primary.wide", {}, verb),
      ),
    );
  });
}
