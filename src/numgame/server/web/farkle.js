// The board of Farkle.

import { insist } from "./api.js";
import { moveButton } from "./controls.js";
import { h } from "./dom.js";
import { figure, t } from "./language.js";
import { capitalised } from "./names.js";
import { pipDie } from "./pieces.js";
import { attempt } from "./screen.js";
import { fromLast } from "./session.js";
import { button, drawer, grid } from "./widgets.js";

/** @import {Session} from "./session.js" */
/** @import {Action, Board, FarkleView} from "./types.js" */

/** @type {Record<string, number>} */
const SHOWN_MS = { order: 1800, rolled: 900, banked: 1300, farkle: 1800 };
const OTHER_MS = 1100;
const HOT_DICE_MS = 1800;

/** @param {{type: string}} event */
const isEnd = ({ type }) => type === "banked" || type === "farkle";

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
    const { name, wilds } = session.view.rules.loadouts[session.view.turn ?? 0][place];
    const die = name ?? t("die {number}", { number: place + 1 });
    return wilds.includes(face) ? t("{die}, wild", { die }) : die;
  }

  /** @type {(points: number, mustRoll: boolean) => string} What a keep brings. */
  function explained(points, mustRoll) {
    const { bonus, least_bank, turn_points, roll, rules } = session.view;
    const gain = bonus
      ? t("+{points} for this die, and the last die's bonus of {bonus}.", {
          points: figure(points - bonus),
          bonus: figure(bonus),
        })
      : t("+{points} for these dice.", { points: figure(points) });
    if (!mustRoll) return gain;
    if (turn_points + points < least_bank) {
      return `${gain} ${t("You need {points} to bank.", { points: figure(least_bank) })}`;
    }
    const isHot = rules.must_roll_hot_dice && picked().size === roll.length;
    return `${gain} ${isHot ? t("Hot dice must be rolled again.") : t("That is past the goal.")}`;
  }

  /** @param {number} seat Under the opening and the penalty. */
  function standingOf(seat) {
    const { opened, farkles } = session.view;
    const streak = farkles[seat] > 0 && t("{farkles} of 3 farkles", { farkles: farkles[seat] });
    return [!opened[seat] && t("not opened"), streak].filter(Boolean).join(" · ");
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
    const points = rollOn.listed?.points;
    // Dice that do not score can still be sent, so that the referee says what is wrong with them.
    /** @type {(move: typeof bank, label: string) => import("./dom.js").Child} */
    const offer = ({ action, listed }, label) =>
      moveButton(session, listed?.label ?? label, action, {
        class: listed && "primary",
        "aria-disabled": session.isBusy || !picked().size || Boolean(points && !listed),
        "data-name": `${label} ${session.view.ticket}`,
      });
    const advice = picked().size ? t("No points for that choice") : t("Tap the dice to keep");
    return [
      h("p.held", {}, h("small", {}, t("This turn"), " "), figure(turn_points)),
      drawDice(dice),
      h("p.caption", { role: "status" }, points ? explained(points, !bank.listed) : advice),
      h("div.choice", {}, offer(rollOn, t("Roll on")), offer(bank, t("Bank"))),
    ];
  }

  /** @param {import("./dom.js").Child[]} dice */
  function drawDice(dice) {
    const key = fromLast(session.events, "rolled")[0]?.number;
    return h("div.row.roll", { key, role: "group", "aria-label": t("Dice") }, dice);
  }

  function drawStory() {
    const events = fromLast(session.events, "rolled");
    const [first, last] = [events[0], events.findLast(({ type }) => type !== "game_over")];
    if (!last) return null;
    const offers = session.moves.map((move) => moveButton(session, move.label, move.action));
    // On a pad, the dice of a turn that has ended say nothing about the next.
    const isPast = session.view.chance === "frontend" && first.seat !== session.view.turn;
    if (first.type !== "rolled" || isPast || events.filter(isEnd).length > 1) {
      return [h("p.caption", {}, last.text), h("div.row", {}, offers)];
    }
    const kept = events.find(({ type }) => type === "kept");
    const left = [...(kept?.dice ?? [])];
    const dice = /** @type {number[]} */ (first.dice).map((face) => {
      const isKept = left.includes(face) && left.splice(left.indexOf(face), 1);
      return h("span.piece", { class: isKept ? "kept" : kept && "spent" }, pipDie(face));
    });
    const held = session.events.findLast(
      (event) => "turn_points" in event || isEnd(event) || event.type === "took_over",
    );
    const isSpent = !held || (isEnd(held) && held.number < first.number);
    const replayed = isSpent ? 0 : (held.turn_points ?? held.points ?? 0);
    const points = session.isReplaying ? replayed : session.view.turn_points;
    const shout = events.some(({ type, overshot }) => type === "farkle" && !overshot)
      ? t("Farkle!")
      : kept?.hot_dice && t("Hot dice!");
    return [
      shout
        ? h("p.held.shout", {}, shout)
        : h("p.held", {}, h("small", {}, t("This turn"), " "), figure(points)),
      drawDice(dice),
      h("p.caption", {}, last.text),
      h("div.row", {}, offers),
    ];
  }

  return {
    turn: (turn) => t("Turn {turn}", { turn }),
    stage: () =>
      session.view.final_round
        ? t("Final round")
        : t("To {goal}", { goal: figure(session.view.goal) }),
    seat(seat) {
      const note = standingOf(seat);
      if (!session.isReplaying) return { isActive: seat === session.view.turn, note };
      const news = session.events.filter(({ number }) => number > session.view.last_event);
      const banked = news.findLast((event) => event.type === "banked" && event.seat === seat);
      return { score: banked?.score, isActive: seat === news.at(-1)?.seat, note };
    },
    draw: () => (session.moves.some(({ action }) => action.keep) ? drawChoice() : drawStory()),
    aside() {
      const rows = scoring.map(({ name, dice, points }) => [
        capitalised(name),
        h("span.small-dice", { "aria-hidden": true }, dice.map(pipDie)),
        figure(points),
      ]);
      if (session.view.rules.six_of_a_kind_wins) {
        const dice = h("span.small-dice", { "aria-hidden": true }, Array(6).fill(6).map(pipDie));
        rows.push([t("Six of a kind"), dice, t("Wins")]);
      }
      return drawer(
        t("Scoring"),
        false,
        grid(t("Scoring"), [t("Name"), t("Dice"), t("Points")], rows),
      );
    },
  };
}
