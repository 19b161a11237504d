// The review of a match: the chart of winning chances, skill and luck, and the costliest moves.

import { h } from "./dom.js";
import { figure, t } from "./language.js";
import { grid, worth } from "./widgets.js";

/** @import {Child} from "./dom.js" */
/** @import {Board, Review} from "./types.js" */

const [WIDTH, HEIGHT, MARGIN] = [360, 130, 34];
const MOST_MISTAKES = 6;
const LINE_STYLES = 6;

/** @type {(chart: Review["chart"], names: string[]) => Child} */
function drawChart(chart, names) {
  /** @param {number} chance */
  const y = (chance) => 8 + (HEIGHT - 16) * (1 - chance);
  const levels = [0, 0.5, 1].map((chance) => [
    h("path.level", { d: `M${MARGIN} ${y(chance)}H${WIDTH}` }),
    h("text", { x: MARGIN - 4, y: y(chance) }, `${100 * chance}%`),
  ]);
  const step = (WIDTH - MARGIN) / (chart.length - 1);
  /** @type {(seat: number, points: string) => Child} */
  const line = (seat, points) => h("polyline", { points, class: `line-${seat % LINE_STYLES}` });
  const lines = names.map((_, seat) =>
    line(
      seat,
      chart.map(({ chances }, at) => `${MARGIN + at * step},${y(chances[seat])}`).join(" "),
    ),
  );
  const legend = names.map((name, seat) =>
    h(
      "span",
      {},
      h("svg", { viewBox: "0 0 30 10", "aria-hidden": true }, line(seat, "0,5 30,5")),
      name,
    ),
  );
  const isExact = chart.every(({ exact }) => exact);
  const label = t("Each player's chance to win, from the start of the match to its end");
  return h(
    "figure.chart",
    {},
    h(
      "svg",
      { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": label },
      levels,
      lines,
    ),
    h(
      "figcaption.row",
      {},
      isExact ? t("The chance to win:") : t("About the chance to win:"),
      legend,
    ),
  );
}

/** @type {(review: Review, names: string[]) => Child} */
function drawSums({ unit, players }, names) {
  const isChance = unit === "win_probability";
  /** @param {number} value */
  const sum = (value) => figure(value, isChance ? 2 : 0);
  const columns = players.some(({ lost_to_luck }) => lost_to_luck) ? 4 : 3;
  const rows = players.map((player, seat) => {
    const { decisions, mistakes, lost_to_skill, lost_to_luck } = player;
    const sums = [
      t("{mistakes} of {decisions}", { mistakes, decisions }),
      sum(lost_to_skill),
      sum(-lost_to_luck),
    ];
    return [names[seat], ...sums.map((text) => (decisions ? text : "–"))].slice(0, columns);
  });
  return [
    grid(
      t("Skill and luck"),
      [t("Player"), t("Mistakes"), t("They cost"), t("Luck gave")].slice(0, columns),
      rows,
    ),
    h("small", {}, isChance ? t("In games: 0.50 is half a win.") : t("In points.")),
  ];
}

/** @type {(review: Review, names: string[], turn: Board["turn"]) => Child} */
function drawMistakes({ decisions }, names, turn) {
  const mistakes = decisions
    .filter(({ cost, move }) => worth(cost, move.unit) !== worth(0, move.unit))
    .sort((one, other) => other.cost - one.cost)
    .slice(0, MOST_MISTAKES)
    .map(({ seat, move, best, cost, ...at }) => {
      const when = {
        turn: turn(at.turn),
        roll: at.roll.join(" "),
        scores: at.scores.map((score) => figure(score)).join(" : "),
      };
      const better = worth(cost, move.unit, move.exact && best.exact);
      return h(
        "li",
        {},
        h("b", {}, names[seat]),
        `: ${move.label}. ${t("Better by {amount}: {move}.", { amount: better, move: best.label })} `,
        h(
          "small",
          {},
          when.roll
            ? t("{turn}, rolling {roll}, at {scores}.", when)
            : t("{turn}, at {scores}.", when),
        ),
      );
    });
  return [
    h("h3", {}, t("The costliest moves")),
    mistakes.length
      ? h("ol", {}, mistakes)
      : h("p", {}, t("No move that was weighed cost anything.")),
  ];
}

/** @type {(review: Review, names: string[], turn: Board["turn"]) => Child} */
export function drawReview(review, names, turn) {
  return h(
    "section.panel.review",
    {},
    h("h2", {}, t("Review")),
    review.chart.length > 1 && drawChart(review.chart, names),
    review.decisions.length
      ? [drawSums(review, names), drawMistakes(review, names, turn)]
      : h("p", {}, t("No move could be weighed.")),
    review.notes.map(({ text }) => h("p", {}, h("small", {}, text))),
  );
}
