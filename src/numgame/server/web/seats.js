// The players of a match: a card for each of a few, and a ranking for a class.

import { h } from "./dom.js";
import { figure, t } from "./language.js";
import { drawer } from "./widgets.js";

/** @import {Child} from "./dom.js" */
/** @import {Session} from "./session.js" */
/** @import {Board, View} from "./types.js" */

const MOST_CARDS = 8;
const MOST_RANKED = 10; // the others are in a drawer, so that no projector shows who is last
const MOST_NAMED = 3;

/** @param {View} view Whether it has too many players to show each. */
export function isClass(view) {
  return view.names.length > MOST_CARDS;
}

/** @type {(view: View, seats: number[]) => string} A few by name, and the others by number. */
export function namesOf(view, seats) {
  const named = seats.length > MOST_NAMED + 1 ? seats.slice(0, MOST_NAMED) : seats;
  const names = named.map((seat) => view.names[seat]).join(", ");
  const more = seats.length - named.length;
  return more ? t("{names} and {more} more", { names, more }) : names;
}

/** @type {(session: Session, board: Board, seat: number) => {score: number, notes: string[], isActive: boolean, isOwn: boolean}} */
function standingOf({ view, isReplaying, place }, board, seat) {
  const toAct = view.to_act.includes(seat) && !isReplaying;
  const { score = view.scores[seat], note, isActive = toAct } = board.seat?.(seat) ?? {};
  const isOwn = view.seat === seat && !place.tokens;
  const notes = [
    isOwn && t("you"),
    view.bots[seat] && t("bot"),
    view.resigned.includes(seat) ? t("resigned") : !view.is_over && !view.paused && note,
    view.winners.includes(seat) && `★ ${t("winner")}`,
  ];
  return { score, notes: notes.flatMap((text) => text || []), isActive, isOwn };
}

/** @type {(view: View, seat: number) => number} Equal scores share one. */
function placeOf({ scores }, seat) {
  return 1 + scores.filter((score) => score > scores[seat]).length;
}

/** @type {(session: Session<unknown>, board: Board) => Child} In a class, only one's own. */
export function drawSeats(session, board) {
  const { view } = session;
  const cards = view.names.flatMap((name, seat) => {
    if (isClass(view) && seat !== view.seat) return [];
    const { score, notes, isActive, isOwn } = standingOf(session, board, seat);
    const rank = { place: placeOf(view, seat), players: view.names.length };
    if (isClass(view)) notes.push(t("place {place} of {players}", rank));
    return h(
      "li",
      { "aria-current": isActive && !view.is_over, class: isOwn && "own" },
      h("span.name", {}, name),
      h("b", {}, figure(score)),
      h("small", {}, notes.join(" · ")),
    );
  });
  return cards.length > 0 && h("ul.seats", { "aria-label": t("Players") }, cards);
}

/** @type {(session: Session, board: Board) => Child} */
export function drawRanking(session, board) {
  const { view } = session;
  if (!isClass(view)) return null;
  const rows = [...view.names.keys()]
    .sort((one, other) => view.scores[other] - view.scores[one])
    .map((seat) => {
      const { notes, isOwn } = standingOf(session, board, seat);
      return h(
        "li",
        { class: isOwn && "own" },
        h("span", {}, `${placeOf(view, seat)}.`),
        h("span.name", {}, view.names[seat], " ", h("small", {}, notes.join(" · "))),
        h("b", {}, figure(view.scores[seat])),
      );
    });
  const others = rows.splice(MOST_RANKED);
  return [
    drawer(t("Ranking"), true, h("ul.ranking", {}, rows)),
    others.length > 0 && drawer(t("The other players"), false, h("ul.ranking", {}, others)),
  ];
}
