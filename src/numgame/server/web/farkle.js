// The board of Farkle.

import { insist } from "./api.js";
import { moveButton } from "./controls.js";
import { h } from "./dom.js";
import { pipDie } from "./pieces.js";
import { attempt } from "./screen.js";
import { fromLast } from "./session.js";
import { button, drawer, figure, grid, titleOf } from "./widgets.js";

/** @import {Session} from "./session.js" */
/** @import {Action, Board, FarkleView} from "./types.js" */

/** @type {Record<string, number>} */
const SHOWN_MS = { order: 1800, rolled: 900, banked: 1300, farkle: 1800 };
const OTHER_MS = 1100;
const HOT_DICE_MS = 1800;

/** @param {number[]} dice */
const sorted = (dice) => [...dice].sort().join();

/** @type {(session: Session<FarkleView>) => Board} */
export function farkleBoard(session) {
  /** @type {{name: string, dice: number[], points: number}[]} */
  let scoring = [];
  let picks = { ticket: -1, places: new Set() };

  attempt(async () => {
    const body = { rules: session.view.rules };
    scoring = (await insist(session.signal, "games/farkle/table", { body })).rows;
  });
  if (session.view.chance === "referee") {
    session.pace = (event) => {
      if (event.hot_dice) return HOT_DICE_MS;
      const isOwn = event.seat === session.view.seat && event.type === "kept";
      return isOwn ? 0 : (SHOWN_MS[event.type] ?? OTHER_MS);
    };
  }

  function picked() {
    const { ticket } = session.view;
    if (picks.ticket !== ticket) picks = { ticket, places: new Set() };
    return picks.places;
  }

  /** The action with the picked dice, and the listed move that it is, if any. @param {string} type */
  function moveWith(type) {
    const { roll, places } = session.view;
    /** @param {number[]} all */
    const among = (all) => all.filter((_, place) => picked().has(place));
    /** @type {Action} */
    const action = { type, keep: among(roll), places: places && among(places) };
    const ofType = session.moves.filter((move) => move.action.type === type);
    const alike = ofType.filter((move) => sorted(move.action.keep) === sorted(action.keep));
    const listed = alike.find(
      (move) => sorted(move.action.places ?? []) === sorted(action.places ?? []),
    );
    return { action, listed: listed ?? alike[0] };
  }

  /** @type {(place: number, face: number) => string} Of a loadout's die. */
  function nameOf(place, face) {
    const { wilds } = session.view.rules.loadouts[session.view.turn ?? 0][place];
    return `die ${place + 1}${wilds.includes(face) ? ", wild" : ""}`;
  }

  function drawChoice() {
    const { roll, places, turn_points } = session.view;
    const dice = roll.map((face, place) =>
      button(
        [pipDie(face), places && h("small", {}, nameOf(places[place], face))],
        () => picked().delete(place) || picked().add(place),
        { class: "piece", "aria-pressed": picked().has(place) },
      ),
    );
    const [rollOn, bank] = [moveWith("roll"), moveWith("bank")];
    const points = (rollOn.listed ?? bank.listed)?.points;
    // What is not listed can still be sent, so that the referee says what is wrong with it.
    /** @type {(move: typeof bank, label: string) => import("./dom.js").Child} */
    const offer = ({ action, listed }, label) =>
      moveButton(session, listed?.label ?? label, action, {
        class: listed && "primary",
        "aria-disabled": session.isBusy || !picked().size,
      });
    const advice = picked().size ? "No points for that choice" : "Tap the dice to keep";
    return [
      h("p.held", {}, h("small", {}, "This turn "), figure(turn_points)),
      drawDice(dice),
      h("p.caption", { role: "status" }, points ? `+${figure(points)} for these dice` : advice),
      h("div.choice", {}, offer(rollOn, "Roll on"), offer(bank, "Bank")),
    ];
  }

  /** @param {import("./dom.js").Child[]} dice */
  function drawDice(dice) {
    const key = fromLast(session.events, "rolled")[0]?.number;
    return h("div.row.roll", { key, role: "group", "aria-label": "Dice" }, dice);
  }

  function drawStory() {
    const events = fromLast(session.events, "rolled");
    const [first, last] = [events[0], events.findLast(({ type }) => type !== "game_over")];
    if (!last) return null;
    if (first.type !== "rolled") return h("p.caption", {}, last.text);
    const kept = events.find(({ type }) => type === "kept");
    const left = [...(kept?.dice ?? [])];
    const dice = /** @type {number[]} */ (first.dice).map((face) => {
      const isKept = left.includes(face) && left.splice(left.indexOf(face), 1);
      return h("span.piece", { class: isKept ? "kept" : kept && "spent" }, pipDie(face));
    });
    const ends = ["banked", "farkle"];
    const held = session.events.findLast(({ type }) =>
      ["kept", "took_over", ...ends].includes(type),
    );
    const isSpent = !held || (ends.includes(held.type) && held.number < first.number);
    const points = isSpent ? 0 : (held.turn_points ?? held.points ?? 0);
    const shout = events.some(({ type }) => type === "farkle")
      ? "Farkle!"
      : kept?.hot_dice && "Hot dice!";
    return [
      shout
        ? h("p.held.shout", {}, shout)
        : h("p.held", {}, h("small", {}, "This turn "), figure(points)),
      drawDice(dice),
      h("p.caption", {}, last.text),
      h(
        "div.row",
        {},
        session.moves.map((move) => moveButton(session, move.label, move.action)),
      ),
    ];
  }

  return {
    stage: () => (session.view.final_round ? "Final round" : `To ${figure(session.view.goal)}`),
    seat(seat) {
      if (!session.isReplaying) return { isActive: seat === session.view.turn };
      const news = session.events.filter(({ number }) => number > session.view.last_event);
      const banked = news.findLast((event) => event.type === "banked" && event.seat === seat);
      return { score: banked?.score, isActive: seat === news.at(-1)?.seat };
    },
    draw: () => (session.moves.some(({ action }) => action.keep) ? drawChoice() : drawStory()),
    aside() {
      const rows = scoring.map(({ name, dice, points }) => [
        titleOf(name),
        h("span.small-dice", { "aria-hidden": true }, dice.map(pipDie)),
        figure(points),
      ]);
      return drawer("Scoring", false, grid("Scoring", ["Name", "Dice", "Points"], rows));
    },
  };
}
