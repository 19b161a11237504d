// Dice and cards, drawn.

import { h } from "./dom.js";
import { t } from "./language.js";
import { titleOf } from "./names.js";

/** @typedef {import("./dom.js").Child} Child */
/** @typedef {{name: string, faces: (number | string)[]}} DieKind */

export const FACES = [1, 2, 3, 4, 5, 6];

// The places of each face's pips, in a square of nine.
const PIPS = [[4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];

/** @type {Record<string, string>} */
const EMBLEMS = {
  king: "M23 66 16 30l20 16 14-26 14 26 20-16-7 36zM23 71h54v8H23z",
  pirate:
    "M50 20c-17 0-28 11-28 26 0 9 4 15 11 19v14h8v-8h5v8h8v-8h5v8h8V65c7-4 11-10 11-19 " +
    "0-15-11-26-28-26zM31 48a7 7 0 1 0 14 0 7 7 0 1 0-14 0m24 0a7 7 0 1 0 14 0 7 7 0 1 0-14 0",
  mermaid:
    "M44 82c-6-12-4-23 2-34-14 0-26-10-28-27 14 1 26 5 32 15 6-10 18-14 32-15-2 17-14 27-27 27 " +
    "1 12 9 22 17 34z",
  flag: "M27 18h6v65h-6zM36 21c14-7 24 8 42 0v32c-18 8-28-7-42 0z",
};

/** @type {(kind: string, label: string, marks: Child) => Child} */
function cube(kind, label, marks) {
  const body = h("rect", { x: 3, y: 3, width: 94, height: 94, rx: 20 });
  const props = { viewBox: "0 0 100 100", role: "img", "aria-label": label, "data-kind": kind };
  return h("svg.die", props, body, marks);
}

/** @param {number} face */
export function pipDie(face) {
  const pips = PIPS[face - 1].map((place) =>
    h("circle", { cx: 27 + 23 * (place % 3), cy: 27 + 23 * Math.floor(place / 3), r: 9 }),
  );
  return cube("pips", String(face), pips);
}

/**
 * Its name stands below it, so that colour is never the only sign of its kind.
 * @type {(kind: DieKind, face?: number | string) => Child} With no face, it is yet to be rolled.
 */
export function namedDie(kind, face) {
  const numbers = kind.faces.filter((side) => typeof side === "number");
  const range = numbers.length ? `${Math.min(...numbers)}–${Math.max(...numbers)}` : kind.faces[0];
  const shown = face ?? range;
  const mark = Object.hasOwn(EMBLEMS, shown)
    ? h("path", { d: EMBLEMS[shown] })
    : h("text", { x: 50, y: 52, class: face === undefined && "range" }, shown);
  const die = titleOf(kind.name);
  const label =
    face === undefined ? die : t("{die}, showing {face}", { die, face: titleOf(`${face}`) });
  const name = h("small", { "aria-hidden": true }, die);
  return h("span.named", {}, cube(kind.name, label, mark), name);
}

/** @param {number} value */
export function card(value) {
  return h("span.card", { class: value > 999 && "long" }, value);
}
