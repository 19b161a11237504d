// The screen of a match: the seats, the game's board, and what every game has around it.

import { ask } from "./api.js";
import { moveButton, tableButton } from "./controls.js";
import { h } from "./dom.js";
import { dzialaniaBoard } from "./dzialania.js";
import { farkleBoard } from "./farkle.js";
import { hints } from "./hints.js";
import { describer, drawRules, gameTitle } from "./house_rules.js";
import { t, tn } from "./language.js";
import { realDice } from "./real_dice.js";
import { drawReview } from "./review.js";
import { attempt, confirm, redraw, reveal, show } from "./screen.js";
import { drawRanking, drawSeats, isClass, namesOf } from "./seats.js";
import { isTold, Session } from "./session.js";
import { skullKingBoard } from "./skullking.js";
import { drawAbsences, drawStandIns } from "./stand_ins.js";
import { button, download, drawer } from "./widgets.js";

/** @import {Child} from "./dom.js" */
/** @import {Place} from "./memory.js" */
/** @import {Board, GameInfo, Review, View} from "./types.js" */

/**
 * @typedef {object} Setting
 * @property {(view: View) => Promise<unknown>} rematch
 * @property {import("./table.js").Table} [table] A pad has none.
 * @property {boolean} [isNew] It is shown from its first event.
 * @property {boolean} [isReviewed] It opens with its review.
 */

/** @typedef {{followed: Promise<void>, isOver: () => boolean, isReviewing: () => boolean}} ShownMatch */

/** @type {Record<string, (session: Session<any>) => Board>} */
const BOARDS = { dzialania: dzialaniaBoard, farkle: farkleBoard, skullking: skullKingBoard };
const CLOCK_MS = 250;
const HURRY_SECONDS = 10;
const MOST_LOGGED = 200;

/**
 * @param {AbortSignal} signal
 * @param {Record<string, GameInfo>} games
 * @param {string} match
 * @param {Partial<Place>} place
 * @param {Setting} setting
 * @returns {Promise<ShownMatch>} `followed` ends when the match does.
 */
export async function openMatch(signal, games, match, place, setting) {
  const { table } = setting;
  const session = new Session(match, place, signal);
  await (setting.isNew ? session.lookAtStart() : session.look());
  const { game, rules } = session.view;
  const board = BOARDS[game](session);
  const real = place.tokens && realDice(/** @type {Session<any>} */ (session));
  const [hint, describe] = [hints(session, board), describer(signal, game)];
  const title = gameTitle(game, games[game], rules);
  const fileName = `${game}-${table?.code ?? "match"}`;
  const isWide = matchMedia("(width >= 52rem)").matches;
  /** @type {{lastEvent: number, review: Review} | undefined} */
  let reviewed;

  function drawClock() {
    const left = session.timeLeft;
    if (left === null) return null;
    const seconds = Math.ceil(left);
    const text = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
    const props = {
      role: "timer",
      "aria-label": tn("{count} second left", "{count} seconds left", seconds),
    };
    return h("span.clock", { ...props, class: seconds <= HURRY_SECONDS && "hurry" }, text);
  }

  async function openReview() {
    reviewed = { lastEvent: session.view.last_event, review: await session.get("/review") };
    reveal(".review h2");
  }

  const isOutdated = () => table !== undefined && table.view.match !== match;

  function drawBanners() {
    const { view } = session;
    if (!table) return null;
    if (isOutdated()) {
      const join = () => {
        reviewed = undefined;
        location.hash = location.hash.replace(/\/last$/, "");
        table.wake();
      };
      const go = button(t("Go to the new match"), join, { class: "primary" });
      return h("p.panel.banner", {}, t("A new match has begun."), go);
    }
    if (!table.isWatching && !place.token && !place.tableToken) {
      return h("p.panel.banner", {}, t("This table has started; you can watch."));
    }
    return !view.is_over && drawAbsences(table, view);
  }

  function drawEnd() {
    const rematch = () => {
      reviewed = undefined;
      return setting.rematch(session.view);
    };
    const mayStart = place.tableToken && !isOutdated();
    return [
      h("p.held.shout.end", {}, session.events.findLast(({ type }) => type === "game_over")?.text),
      h(
        "div.row",
        {},
        mayStart && button(t("Rematch"), rematch, { class: "primary" }),
        button(t("Review"), openReview),
        h(
          "a.button",
          { href: `${session.path}/record`, download: `${fileName}.json` },
          t("Download the record"),
        ),
      ),
    ];
  }

  function drawState() {
    const { view, moves } = session;
    const waited = namesOf(view, view.to_act);
    if (session.isReplaying)
      return button(t("Skip ahead"), () => session.skip(), { class: "quiet" });
    if (view.is_over) return drawEnd();
    if (view.waiting_for_ready && moves.length) {
      return moveButton(session, moves[0].label, moves[0].action, { class: "primary wide" });
    }
    return (
      !moves.length && waited && h("p.waiting", {}, t("Waiting for {names}…", { names: waited }))
    );
  }

  /** @type {(label: string, seat: number | null) => Child} */
  function drawResign(label, seat) {
    if (seat === null) return null;
    const isPlaying = () => !session.view.resigned.includes(seat) && !session.view.is_over;
    if (!isPlaying()) return null;
    const name = session.view.names[seat];
    return button(label, async () => {
      const question = t("Does {name} give up this match?", { name });
      const yes = t("Yes, {name} resigns", { name });
      if (await confirm(question, yes, t("Play on"), isPlaying)) await session.resign(seat);
    });
  }

  async function downloadResults() {
    const request = { token: place.tableToken, isFile: true };
    download(await ask(`${session.path}/results`, request), `${fileName}.xlsx`);
  }

  function drawHostTools() {
    const { waiting_for_ready, paused } = session.view;
    return (
      place.tableToken && [
        waiting_for_ready &&
          !paused &&
          tableButton(session, t("Go on without waiting"), { type: "ready" }),
        board.hasResults?.() && button(t("Download the answers"), downloadResults),
      ]
    );
  }

  function drawTools() {
    const { view } = session;
    const [label, type] = view.paused ? [t("Resume"), "resume"] : [t("Pause"), "pause"];
    return h(
      "div.row",
      {},
      !real && drawResign(t("Resign"), view.seat),
      real
        ? real.undoButton()
        : place.tableToken && !view.is_over && tableButton(session, label, { type }),
      drawHostTools(),
      hint.button(),
    );
  }

  /** During a pause it is hidden, so that nobody thinks about a deal off the clock. */
  function drawLog() {
    const events = session.view.paused ? [] : session.events.filter(isTold).slice(-MOST_LOGGED);
    const lines = events.map(({ text }) => h("li", {}, text)).reverse();
    const props = { tabindex: 0, "aria-label": t("Events, the newest first") };
    return drawer(t("Log"), isWide && !isClass(session.view), h("ul.log", props, lines));
  }

  function drawSide() {
    const { view } = session;
    const leaving = view.names.map((name, seat) => drawResign(t("{name} resigns", { name }), seat));
    const last = `#${table?.isWatching ? "watch" : "table"}/${table?.code}/last`;
    return h(
      "div.stack",
      {},
      h("div.stack", {}, drawRanking(session, board)),
      h("div.stack", {}, board.aside?.()),
      drawRules(describe(rules)),
      drawLog(),
      table && !view.is_over && drawStandIns(table, view),
      real && !view.is_over && drawer(t("Is someone leaving?"), false, h("div.stack", {}, leaving)),
      table?.view.previous_match &&
        !isOutdated() &&
        h("a", { href: last }, t("Review the last match")),
      table && h("small", {}, t("Others can watch with the code {code}.", { code: table.code })),
    );
  }

  show(signal, () => {
    const { view } = session;
    const review = reviewed && reviewed.lastEvent === view.last_event && reviewed.review;
    const marks = [
      view.seat === null && !real && "watched",
      !view.options.hints && !view.is_over && "no-hints",
    ];
    return h(
      "div.match",
      { class: marks.filter(Boolean).join(" ") },
      h("div.bar", {}, h("h1", {}, title), h("span", {}, board.stage()), drawClock()),
      drawSeats(session, board),
      h(
        "div.stack.play",
        {},
        h("div.stack.banners", { "aria-live": "polite" }, drawBanners()),
        h(
          "section.felt",
          { tabindex: -1, "aria-label": t("The table") },
          view.paused
            ? h("p.held.shout", {}, t("Paused"))
            : h("div", {}, !real?.hidesBoard() && board.draw()),
          real?.draw(),
          h("div", {}, drawState()),
        ),
        drawTools(),
        h("div", { "aria-live": "polite" }, hint.draw()),
        review && drawReview(review, view.names, board.turn),
      ),
      drawSide(),
    );
  });

  const clock = setInterval(() => {
    if (signal.aborted) clearInterval(clock);
    else if (session.timeLeft !== null && !session.view.paused) {
      attempt(() => board.onClock?.(session.timeLeft ?? Infinity));
    }
  }, CLOCK_MS);
  if (setting.isReviewed) await attempt(openReview);
  return {
    followed: session.follow().then(redraw),
    isOver: () => session.newest.is_over,
    isReviewing: () => reviewed !== undefined,
  };
}
