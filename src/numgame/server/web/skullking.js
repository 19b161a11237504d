// The board of Skull King dice.

import { moveButton } from "./controls.js";
import { h } from "./dom.js";
import { figure, t } from "./language.js";
import { titleOf } from "./names.js";
import { namedDie } from "./pieces.js";
import { fromLast } from "./session.js";
import { drawer, grid } from "./widgets.js";

/** @import {DieKind} from "./pieces.js" */
/** @import {Session} from "./session.js" */
/** @import {Board, SkullKingView} from "./types.js" */

/** @type {Record<string, number>} */
const SHOWN_MS = { bids: 1500, rolled: 800, trick: 1800, round_scored: 2500 };

/** @param {number} round */
const roundName = (round) => t("Round {round}", { round });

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
    return played.length > 0 && h("ul.row.trick", { "aria-label": t("The trick") }, played);
  }

  function drawBids() {
    const bids = inRound("bids")[0]?.bids;
    const shown = session.view.names.map((name, seat) =>
      h("li", {}, h("span.bid", {}, bids?.[seat] ?? "?"), h("b", {}, name)),
    );
    return h("ul.row.trick", { "aria-label": t("The bids"), key: Boolean(bids) }, shown);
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
      ? t("Which die does {name} play?", { name: mover })
      : plays.length
        ? t("Play a die")
        : t("Your dice");
    return dice.length > 0 && h("div.tray", {}, h("h2", {}, title), h("div.row.hand", {}, dice));
  }

  function drawBidding() {
    const bids = session.moves.filter(({ action }) => action.type === "bid");
    const { names, seat } = session.view;
    const title = isReal
      ? t("What does {name} bid?", { name: names[seat ?? 0] })
      : t("How many tricks will you take?");
    const buttons = bids.map(({ action, label }) =>
      moveButton(session, action.tricks, action, { class: "primary", "aria-label": label }),
    );
    return bids.length > 0 && h("div", {}, h("h2", {}, title), h("div.row.numbers", {}, buttons));
  }

  function drawPad() {
    const scored = session.events.filter(({ type }) => type === "round_scored").length;
    // The players go down the side, where a name has room, and the newest round comes first.
    const rounds = session.newest.pad.slice(0, scored).reverse();
    const rows = session.view.names.map((name, seat) => [
      name,
      ...rounds.map(({ totals, points, tricks, bids, bonuses }) => [
        h("b", {}, figure(totals[seat])),
        ` (${points[seat] < 0 ? "" : "+"}${figure(points[seat])})`,
        h("small", {}, t("took {tricks}, bid {bid}", { tricks: tricks[seat], bid: bids[seat] })),
        bonuses[seat] > 0 && h("small", {}, t("bonus {points}", { points: figure(bonuses[seat]) })),
      ]),
    ]);
    const heads = [t("Player"), ...rounds.map((_, back) => roundName(scored - back))];
    return (
      scored > 0 &&
      drawer(t("Score pad"), true, h("div.pad", {}, grid(t("Score pad"), heads, rows)))
    );
  }

  return {
    turn: roundName,
    stage: () =>
      t("Round {round} of {rounds}", { round: roundNumber(), rounds: session.view.rounds }),
    seat(seat) {
      const bid = inRound("bids")[0]?.bids[seat];
      const taken = inRound("trick").filter((event) => event.seat === seat).length;
      const made = inRound("bid").find((event) => event.seat === seat);
      const told =
        made?.tricks === undefined ? t("bid made") : t("bid {bid}", { bid: made.tricks });
      const bidding = made ? told : isReal ? "" : t("to bid");
      const score = session.events.findLast(({ totals }) => totals)?.totals[seat] ?? 0;
      return {
        score,
        note: bid === undefined ? bidding : t("took {tricks}, bid {bid}", { tricks: taken, bid }),
      };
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
        faces.map(String).map(titleOf).join(" "),
      ]);
      return [
        drawPad(),
        drawer(t("The bag"), false, grid(t("The bag"), [t("Die"), t("Count"), t("Faces")], rows)),
      ];
    },
  };
}
