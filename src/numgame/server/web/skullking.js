// The board of Skull King dice.

import { moveButton } from "./controls.js";
import { h } from "./dom.js";
import { namedDie } from "./pieces.js";
import { fromLast } from "./session.js";
import { drawer, figure, grid, titleOf } from "./widgets.js";

/** @import {DieKind} from "./pieces.js" */
/** @import {Session} from "./session.js" */
/** @import {Board, SkullKingView} from "./types.js" */

/** @type {Record<string, number>} */
const SHOWN_MS = { bids: 1500, rolled: 800, trick: 1800, round_scored: 2500 };

/** @type {(session: Session, name: string) => DieKind} */
export function kindOf(session, name) {
  return session.view.rules.bag.find((/** @type {DieKind} */ kind) => kind.name === name);
}

/** @type {(session: Session<SkullKingView>) => Board} */
export function skullKingBoard(session) {
  const isReal = session.view.chance === "frontend";
  if (!isReal) session.pace = (event) => SHOWN_MS[event.type] ?? 0;

  const round = () => fromLast(session.events, "round");
  const roundNumber = () => round()[0]?.round ?? session.view.round;
  /** @param {string} type */
  const inRound = (type) => round().filter((event) => event.type === type);

  /** The trick in play, or the last one until a die is played to the next. */
  function drawTrick() {
    const events = (isReal && !inRound("bids").length ? session.events : round()).filter(
      ({ type }) => type === "rolled" || type === "trick",
    );
    const taken = events.at(-1)?.type === "trick" ? events.pop() : undefined;
    const dice = fromLast(events, "trick").filter(({ type }) => type === "rolled");
    const played = dice.map(({ number, seat, die, face }) =>
      h(
        "li",
        { key: number, class: seat === taken?.seat && "winner" },
        namedDie(kindOf(session, die), face),
        h("b", {}, seat === taken?.seat && "★ ", session.view.names[seat]),
      ),
    );
    return played.length > 0 && h("ul.row.trick", { "aria-label": "The trick" }, played);
  }

  function drawBids() {
    const bids = inRound("bids")[0]?.bids;
    const shown = session.view.names.map((name, seat) =>
      h("li", {}, h("span.bid", {}, bids?.[seat] ?? "?"), h("b", {}, name)),
    );
    return h("ul.row.trick", { "aria-label": "The bids", key: Boolean(bids) }, shown);
  }

  function drawHand() {
    const plays = session.moves.filter(({ action }) => action.type === "play");
    const own = session.newest.round === roundNumber() ? session.newest.hand : [];
    const names = isReal ? plays.map(({ action }) => action.die) : own;
    const dice = names.map((name) => {
      const die = namedDie(kindOf(session, name));
      const play = plays.find(({ action }) => action.die === name);
      if (!play) return h("span.piece", { class: plays.length > 0 && "spent" }, die);
      return moveButton(session, die, play.action, { class: "piece", "aria-label": play.label });
    });
    const mover = session.view.names[session.view.seat ?? 0];
    const title = isReal
      ? `Which die does ${mover} play?`
      : plays.length
        ? "Play a die"
        : "Your dice";
    return dice.length > 0 && h("div.tray", {}, h("h2", {}, title), h("div.row.hand", {}, dice));
  }

  function drawBidding() {
    const bids = session.moves.filter(({ action }) => action.type === "bid");
    const { names, seat } = session.view;
    const title = isReal ? `What does ${names[seat ?? 0]} bid?` : "How many tricks will you take?";
    const buttons = bids.map(({ action, label }) =>
      moveButton(session, action.tricks, action, { class: "primary", "aria-label": label }),
    );
    return bids.length > 0 && h("div", {}, h("h2", {}, title), h("div.row.numbers", {}, buttons));
  }

  function drawPad() {
    const scored = session.events.filter(({ type }) => type === "round_scored").length;
    const rows = session.newest.pad
      .slice(0, scored)
      .map((row, place) => [
        place + 1,
        ...row.totals.map((total, seat) => [
          h("b", {}, figure(total)),
          h("small", {}, ` ${row.tricks[seat]}/${row.bids[seat]}`),
        ]),
      ]);
    const pad = grid("Score pad", ["Round", ...session.view.names], rows);
    return drawer(
      "Score pad",
      true,
      h("div.pad", {}, pad),
      h("small", {}, "The total, then tricks taken/bid."),
    );
  }

  return {
    stage: () => `Round ${roundNumber()} of ${session.view.rounds}`,
    seat(seat) {
      const bid = inRound("bids")[0]?.bids[seat];
      const taken = inRound("trick").filter((event) => event.seat === seat).length;
      const made = inRound("bid").find((event) => event.seat === seat);
      const bidding = made ? `bid ${made.tricks ?? "made"}` : "to bid";
      const score = session.events.findLast(({ totals }) => totals)?.totals[seat] ?? 0;
      return { score, note: bid === undefined ? bidding : `took ${taken}, bid ${bid}` };
    },
    draw() {
      const told = ["round", "bids", "rolled", "trick", "round_scored"];
      const last = session.events.findLast(({ type }) => told.includes(type));
      return [drawTrick() || drawBids(), h("p.caption", {}, last?.text), drawHand(), drawBidding()];
    },
    aside() {
      const rows = /** @type {any[]} */ (session.view.rules.bag).map(({ name, count, faces }) => [
        titleOf(name),
        count,
        faces.join(" "),
      ]);
      return [
        drawPad(),
        drawer("The bag", false, grid("The bag", ["Die", "Count", "Faces"], rows)),
      ];
    },
  };
}
