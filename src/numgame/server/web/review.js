// The review of a match: the chart of winning chances, skill and luck, and the costliest moves.

import { h } from "./dom.js";
import { figure, grid, worth } from "./widgets.js";

/** @import {Child} from "./dom.js" */
/** @import {Review} from "./types.js" */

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
  const label = "Each player's chance to win, from the start of the match to its end";
  return h(
    "figure.chart",
    {},
    h(
      "svg",
      { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": label },
      levels,
      lines,
    ),
    h("figcaption.row", {}, "The chance to win:", legend),
  );
}

/** @type {(review: Review, names: string[]) => Child} */
export function drawReview({ unit, players, decisions, chart }, names) {
  const isChance = unit === "win_probability";
  /** @param {number} value */
  const sum = (value) => (isChance ? worth(value, unit) : figure(value));
  const rows = players.map((player, seat) => [
    names[seat],
    player.decisions,
    sum(player.lost_to_skill),
    sum(-player.lost_to_luck),
  ]);
  const mistakes = decisions
    .filter(({ cost }) => cost > 0)
    .sort((one, other) => other.cost - one.cost)
    .slice(0, MOST_MISTAKES)
    .map(({ seat, move, best, cost }) =>
      h(
        "li",
        {},
        h("b", {}, names[seat]),
        `: ${move.label}. `,
        h("small", {}, `Better by ${worth(cost, move.unit)}: ${best.label}.`),
      ),
    );
  return h(
    "section.panel",
    {},
    h("h2", {}, "Review"),
    chart.length > 1 && drawChart(chart, names),
    grid("Skill and luck", ["Player", "Moves", "Mistakes cost", "Luck gave"], rows),
    h("small", {}, isChance ? "In chances to win." : "In points."),
    h("h3", {}, "The costliest moves"),
    mistakes.length ? h("ol", {}, mistakes) : h("p", {}, "No move could have been better."),
  );
}
