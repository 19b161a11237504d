// The screen of a match: the seats, the game's board, and what every game has around it.

import { actionButton, moveButton, tableButton } from "./controls.js";
import { h } from "./dom.js";
import { dzialaniaBoard } from "./dzialania.js";
import { farkleBoard } from "./farkle.js";
import { realDice } from "./real_dice.js";
import { drawReview } from "./review.js";
import { attempt, redraw, show } from "./screen.js";
import { Session } from "./session.js";
import { skullKingBoard } from "./skullking.js";
import { button, drawer, figure, titleOf, worth } from "./widgets.js";

/** @import {Child} from "./dom.js" */
/** @import {Place} from "./memory.js" */
/** @import {AdvisedMove, Board, GameInfo, Review} from "./types.js" */

/** @type {Record<string, (session: Session<any>) => Board>} */
const BOARDS = { dzialania: dzialaniaBoard, farkle: farkleBoard, skullking: skullKingBoard };
const CLOCK_MS = 250;
const HURRY_SECONDS = 10;
const MOST_HINTS = 3;
const MOST_LOGGED = 200;

/**
 * Shows the match, and returns once it is over.
 * @param {AbortSignal} signal
 * @param {Record<string, GameInfo>} games
 * @param {string} match
 * @param {Partial<Place>} place
 * @param {{code?: string, people?: number, isNew?: boolean, rematch: (session: Session) => Promise<unknown>}} table
 */
export async function openMatch(signal, games, match, place, table) {
  const session = new Session(match, place, signal);
  await (table.isNew ? session.lookAtStart() : session.look());
  const board = BOARDS[session.view.game](session);
  const real = place.tokens && realDice(/** @type {Session<any>} */ (session));
  /** @type {{ticket: number, moves: AdvisedMove[]} | undefined} */
  let hint;
  /** @type {{lastEvent: number, review: Review} | undefined} */
  let reviewed;
  let isResigning = false;
  const isWide = matchMedia("(width >= 52rem)").matches;

  /** @type {(name: string, seat: number) => Child} */
  function drawSeat(name, seat) {
    const { view, isReplaying } = session;
    const toAct = view.to_act.includes(seat) && !isReplaying;
    const { score = view.scores[seat], note, isActive = toAct } = board.seat?.(seat) ?? {};
    const notes = [
      view.seat === seat && !real && "you",
      view.bots[seat] && "bot",
      view.resigned.includes(seat) ? "resigned" : !view.is_over && note,
      view.winners.includes(seat) && "★ winner",
    ];
    return h(
      "li",
      { "aria-current": isActive && !view.is_over },
      h("span.name", {}, name),
      h("b", {}, figure(score)),
      h("small", {}, notes.filter(Boolean).join(" · ")),
    );
  }

  function drawClock() {
    const left = session.timeLeft;
    if (left === null) return null;
    const seconds = Math.ceil(left);
    const text = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
    const props = { role: "timer", "aria-label": `${seconds} seconds left` };
    return h("span.clock", { ...props, class: seconds <= HURRY_SECONDS && "hurry" }, text);
  }

  function drawEnd() {
    const download = `${session.view.game}-${table.code ?? "match"}.json`;
    const review = async () => {
      reviewed = { lastEvent: session.view.last_event, review: await session.get("/review") };
    };
    return [
      h("p.held.shout.end", {}, session.events.findLast(({ type }) => type === "game_over")?.text),
      h(
        "div.row",
        {},
        place.tableToken && button("Rematch", () => table.rematch(session), { class: "primary" }),
        button("Review", review),
        h("a.button", { href: `${session.path}/record`, download }, "Download the record"),
      ),
    ];
  }

  function drawState() {
    const { view, moves } = session;
    const waited = view.to_act.map((seat) => view.names[seat]).join(", ");
    if (session.isReplaying) return button("Skip ahead", () => session.skip(), { class: "quiet" });
    if (view.is_over) return drawEnd();
    if (view.waiting_for_ready && moves.length) {
      return moveButton(session, moves[0].label, moves[0].action, { class: "primary wide" });
    }
    return !moves.length && waited && h("p.waiting", {}, `Waiting for ${waited}…`);
  }

  function drawHint() {
    if (!hint || hint.ticket !== session.view.ticket || !session.moves.length) return null;
    const moves = hint.moves.slice(0, MOST_HINTS).map(({ label, value, unit, reason }) => {
      const sum = worth(value, unit) + (unit === "win_probability" ? " to win" : "");
      return h("li", {}, h("b", {}, label), ` (${sum}) `, h("small", {}, reason));
    });
    return h("section.panel", {}, h("h2", {}, "Hint"), h("ol", {}, moves));
  }

  function drawTools() {
    const { view } = session;
    const askHint = async () => {
      hint = { ticket: view.ticket, moves: await session.get("/advice") };
    };
    const resign = () => session.move({ type: "resign" }).finally(() => (isResigning = false));
    const mayResign = view.seat !== null && !view.resigned.includes(view.seat) && !view.is_over;
    if (isResigning && mayResign) {
      return h(
        "div.row",
        {},
        button("Play on", () => (isResigning = false)),
        actionButton(session, `Yes, ${view.names[view.seat ?? 0]} resigns`, resign),
      );
    }
    const mayAsk = view.options.hints && session.moves.length > 0 && !view.waiting_for_ready;
    const [label, type] = view.paused ? ["Resume", "resume"] : ["Pause", "pause"];
    return h(
      "div.row",
      {},
      mayResign && button("Resign", () => (isResigning = true)),
      real
        ? real.undoButton()
        : place.tableToken && !view.is_over && tableButton(session, label, { type }),
      mayAsk && button("Hint", askHint),
    );
  }

  function drawStandIns() {
    const { view } = session;
    const people = view.names.slice(0, table.people);
    const buttons = people.map((name, seat) => {
      const bot = view.bots[seat] ? null : games[view.game].usual_bot;
      const label = bot ? `Let a bot play for ${name}` : `Give the seat back to ${name}`;
      return tableButton(session, label, { type: "set_bot", seat, bot });
    });
    return drawer("Is someone away?", false, h("div.stack", {}, buttons));
  }

  function drawLog() {
    const lines = session.events.slice(-MOST_LOGGED).map(({ type, seat, text }) => {
      const isOwnAnswer = type === "answer" && seat === session.view.seat;
      return h("li", {}, isOwnAnswer ? `You wrote: ${text}` : text);
    });
    const props = { tabindex: 0, "aria-label": "Events, the newest first" };
    return drawer("Log", isWide, h("ul.log", props, lines.reverse()));
  }

  show(signal, () => {
    const { view } = session;
    const review = reviewed && reviewed.lastEvent === view.last_event && reviewed.review;
    return h(
      "div.match",
      { class: view.seat === null && !real && "watched" },
      h("div.bar", {}, h("h1", {}, titleOf(view.game)), h("span", {}, board.stage()), drawClock()),
      h("ul.seats", { "aria-label": "Players" }, view.names.map(drawSeat)),
      h(
        "div.stack.play",
        {},
        h(
          "section.felt",
          { tabindex: -1, "aria-label": "The table" },
          view.paused ? h("p.held.shout", {}, "Paused") : h("div", {}, board.draw()),
          real?.draw(),
          h("div", {}, drawState()),
        ),
        drawTools(),
        h("div", { "aria-live": "polite" }, drawHint()),
        review && drawReview(review, view.names),
      ),
      h(
        "div.stack",
        {},
        h("div.stack", {}, board.aside?.()),
        drawLog(),
        place.tableToken && !real && !view.is_over && drawStandIns(),
        table.code && h("small", {}, `Others can watch with the code ${table.code}.`),
      ),
    );
  });

  const clock = setInterval(() => {
    if (signal.aborted) clearInterval(clock);
    else if (session.timeLeft !== null && !session.view.paused) {
      attempt(() => board.onClock?.(session.timeLeft ?? Infinity));
    }
  }, CLOCK_MS);
  await session.follow();
  redraw();
}
