// The solver's screen: the answer to a deal, and advice on a Farkle roll.

import { ask } from "./api.js";
import { h } from "./dom.js";
import { figure, t, withSigns } from "./language.js";
import { capitalised, titleOf } from "./names.js";
import { pipDie } from "./pieces.js";
import { show } from "./screen.js";
import { neededNumber, numberList, wholeNumber } from "./typing.js";
import { field, form, grid, select, worth } from "./widgets.js";

/** @import {Child} from "./dom.js" */

const MOST_MOVES = 8;

/** @type {(fields: Record<string, string>) => Promise<Child>} */
async function solveDeal({ cards, target, rules }) {
  const body = {
    cards: numberList(t("Cards"), cards),
    target: neededNumber(t("Target"), target),
    rules,
  };
  const { solution, difficulty, answers } = await ask("games/dzialania/grade", { body });
  if (!solution) return h("p", {}, t("No legal answer was found for these cards."));
  const steps = /** @type {string[]} */ (solution.steps).map((step) =>
    h("li", {}, withSigns(step)),
  );
  const distance = figure(solution.distance);
  const nearest = solution.is_best
    ? t("No answer is exact. This is the nearest, {distance} away.", { distance })
    : t("The search was cut short. This is the best that it found, {distance} away.", { distance });
  const grade = { grade: titleOf(difficulty).toLowerCase(), answers: figure(answers) };
  const summary = solution.distance
    ? nearest
    : t("Difficulty: {grade}. Exact answers: {answers}.", grade);
  return [
    h("p.felt.solution", {}, `${withSigns(solution.expression)} = ${solution.value}`),
    h("p", {}, summary),
    h("ol", {}, steps),
  ];
}

/** @type {(fields: Record<string, string>) => Promise<Child>} */
async function adviseRoll({ roll, held, mine, theirs, rules }) {
  const others = theirs
    .split(/[;\s]|,(?!\d{3}\b)/)
    .flatMap((score) => wholeNumber(t("Their scores"), score) ?? []);
  const body = {
    roll: [...roll.replace(/[\s,;-]/g, "")].map((die) => wholeNumber(t("Dice"), die)),
    turn_points: wholeNumber(t("Points this turn"), held) ?? 0,
    mine: wholeNumber(t("Your score"), mine),
    theirs: others.length ? others : null,
    rules,
  };
  const { moves, measure, notes } = await ask("games/farkle/advise", { body });
  if (!moves.length) return h("p.felt.solution", {}, t("Farkle: nothing scores."));
  const rows = /** @type {any[]} */ (moves)
    .slice(0, MOST_MOVES)
    .map(({ keep, action, value, exact, overshoots }) => [
      h("span.small-dice", {}, keep.dice.map(pipDie)),
      overshoots ? t("Farkle") : action === "bank" ? t("Bank") : t("Roll on"),
      worth(value, measure, exact),
    ]);
  const best = { dice: moves[0].keep.dice.join(" ") };
  const advice =
    moves[0].action === "bank" ? t("Keep {dice} and bank", best) : t("Keep {dice} and roll", best);
  const heads = [
    t("Dice to keep"),
    t("Then"),
    measure === "win_probability" ? t("To win") : t("On average"),
  ];
  return [
    h("p.felt.solution", {}, moves[0].overshoots ? t("That is past the goal.") : advice),
    grid(t("Moves"), heads, rows),
    h("small", {}, notes.map((/** @type {string} */ note) => `${capitalised(note)}.`).join(" ")),
  ];
}

/** @type {(signal: AbortSignal, games: Record<string, import("./types.js").GameInfo>) => void} */
export function openSolver(signal, games) {
  /** @type {Record<string, Child>} */
  const results = {};

  /** @type {(game: string, title: string, verb: string, solve: typeof solveDeal, inputs: Child[]) => Child} */
  function drawSolver(game, title, verb, solve, inputs) {
    const rules = field(t("Rules"), select(Object.keys(games[game].presets), { name: "rules" }));
    /** @param {Record<string, string>} fields */
    const submit = async (fields) => {
      results[game] = null;
      results[game] = await solve(fields);
    };
    return h(
      "section.panel.stack",
      {},
      h("h2", {}, title),
      form(submit, h("div.fields", {}, inputs, rules), h("button.primary", {}, verb)),
      h("div", { "aria-live": "polite" }, results[game]),
    );
  }

  /** @type {(label: string, name: string, example: string, required?: boolean) => Child} */
  const input = (label, name, example, required) =>
    field(label, h("input", { name, placeholder: example, required, autocomplete: "off" }));

  show(signal, () => [
    h("h1", {}, t("Solver")),
    h(
      "div.halves",
      {},
      drawSolver("dzialania", t("A deal"), t("Solve"), solveDeal, [
        input(t("Cards"), "cards", "25 50 75 100 3 6", true),
        input(t("Target"), "target", "952", true),
      ]),
      drawSolver("farkle", t("A Farkle roll"), t("Advise"), adviseRoll, [
        input(t("Dice"), "roll", "1 1 5 2 3 4", true),
        input(t("Points this turn"), "held", "0"),
        input(t("Your score"), "mine", t("Optional")),
        input(t("Their scores"), "theirs", "2500; 4000"),
      ]),
    ),
  ]);
}
