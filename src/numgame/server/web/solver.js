// The solver's screen: the answer to a deal, and advice on a Farkle roll.

import { ask } from "./api.js";
import { h } from "./dom.js";
import { pipDie } from "./pieces.js";
import { show } from "./screen.js";
import {
  field,
  figure,
  form,
  grid,
  select,
  titleOf,
  wholeNumber,
  wordsOf,
  worth,
} from "./widgets.js";

/** @import {Child} from "./dom.js" */

const MOST_MOVES = 8;

/** @type {(fields: Record<string, string>) => Promise<Child>} */
async function solveDeal({ cards, target, rules }) {
  const body = {
    cards: wordsOf(cards).map((card) => wholeNumber("a card", card)),
    target: wholeNumber("the target", target),
    rules,
  };
  const { solution, difficulty, answers } = await ask("games/dzialania/grade", { body });
  if (!solution) return h("p", {}, "These cards have no legal answer.");
  const steps = /** @type {string[]} */ (solution.steps).map((step) => h("li", {}, step));
  const summary = solution.distance
    ? `No answer is exact. This is the nearest, ${figure(solution.distance)} away.`
    : `Difficulty: ${difficulty}. Exact answers: ${figure(answers)}.`;
  return [
    h("p.felt.solution", {}, `${solution.expression} = ${solution.value}`),
    h("p", {}, summary),
    h("ol", {}, steps),
  ];
}

/** @type {(fields: Record<string, string>) => Promise<Child>} */
async function adviseRoll({ roll, held, mine, theirs, rules }) {
  const others = theirs.split(/[;\s]|,(?!\d{3}\b)/).filter((score) => score.trim());
  const body = {
    roll: [...roll.replace(/[\s,;-]/g, "")].map((die) => wholeNumber("a die", die)),
    turn_points: wholeNumber("the turn's points", held) ?? 0,
    mine: wholeNumber("your score", mine),
    theirs: others.length ? others.map((score) => wholeNumber("a score", score)) : null,
    rules,
  };
  const { moves, measure, notes } = await ask("games/farkle/advise", { body });
  if (!moves.length) return h("p.felt.solution", {}, "Farkle: nothing scores.");
  const rows = /** @type {any[]} */ (moves)
    .slice(0, MOST_MOVES)
    .map(({ keep, action, value }) => [
      h("span.small-dice", {}, keep.dice.map(pipDie)),
      titleOf(action),
      worth(value, measure),
    ]);
  const heads = ["Keep", "Then", measure === "win_probability" ? "To win" : "On average"];
  return [
    h("p.felt.solution", {}, `Keep ${moves[0].keep.dice.join(" ")} and ${moves[0].action}`),
    grid("Moves", heads, rows),
    h("small", {}, notes.join(" ")),
  ];
}

/** @type {(signal: AbortSignal, games: Record<string, import("./types.js").GameInfo>) => void} */
export function openSolver(signal, games) {
  /** @type {Record<string, Child>} */
  const results = {};

  /** @type {(game: string, title: string, verb: string, solve: typeof solveDeal, inputs: Child[]) => Child} */
  function drawSolver(game, title, verb, solve, inputs) {
    const rules = field("Rules", select(Object.keys(games[game].presets), { name: "rules" }));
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
    h("h1", {}, "Solver"),
    h(
      "div.halves",
      {},
      drawSolver("dzialania", "A deal", "Solve", solveDeal, [
        input("Cards", "cards", "25 50 75 100 3 6", true),
        input("Target", "target", "952", true),
      ]),
      drawSolver("farkle", "A Farkle roll", "Advise", adviseRoll, [
        input("Dice", "roll", "1 1 5 2 3 4", true),
        input("Points this turn", "held", "0"),
        input("Your score", "mine", "Optional"),
        input("Their scores", "theirs", "2500; 4000"),
      ]),
    ),
  ]);
}
