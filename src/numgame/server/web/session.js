// Follows one match: fetches what changes, shows it at a pace that people can follow, sends moves.

import { insist, listen, sleep } from "./api.js";
import { t } from "./language.js";
import { recall, remember } from "./memory.js";
import { announce, attempt, redraw } from "./screen.js";

/** @import {Action, MatchEvent, Move, View} from "./types.js" */
/** @typedef {{view: View, moves: Move[], token: string | null, time: number}} Look */

const REST_MS = 20; // between two looks, for each seat
const LONGEST_REPLAY = 120; // events: one who was away for longer is brought up to date at once

/** @template [GameView=unknown] */
export class Session {
  /** @type {MatchEvent[]} Those that have been shown, and that no undo took back. */
  events = [];
  /** While true, the events are ahead of the view. */
  isReplaying = false;
  isBusy = false;
  /** @type {(event: MatchEvent) => number} How many milliseconds an event is shown for. */
  pace = () => 0;

  /** @type {MatchEvent[]} */
  #queue = [];
  /** @type {Look[]} The one that is shown, and the newest. */
  #looks = [];
  #lastFetch = Promise.resolve();
  #isFetchQueued = false;
  #isLookDue = false;
  #isSkipping = false;
  #wake = () => {};

  /**
   * @param {string} match
   * @param {Partial<import("./memory.js").Place>} place
   * @param {AbortSignal} signal
   */
  constructor(match, place, signal) {
    this.path = `matches/${encodeURIComponent(match)}`;
    this.place = place;
    this.signal = signal;
  }

  get #token() {
    return this.place.token ?? this.place.tableToken ?? null;
  }

  get view() {
    return /** @type {View & GameView} */ (this.#looks[0].view);
  }

  get newest() {
    return /** @type {View & GameView} */ (this.#looks[1].view);
  }

  get moves() {
    return this.isReplaying ? [] : this.#looks[0].moves;
  }

  /** Seconds on the clock that ends first, if one runs. */
  get timeLeft() {
    const { view, time } = this.#looks[1];
    const left = Math.min(view.time_left ?? Infinity, view.move_time_left ?? Infinity);
    const passed = view.paused ? 0 : (Date.now() - time) / 1000;
    return left === Infinity ? null : Math.max(0, left - passed);
  }

  /** @param {string} route Of the match, for the seat. */
  get(route, token = this.#looks[1].token) {
    return insist(this.signal, this.path + route, { token });
  }

  /** In place of the first `look`, so that the bots' first moves are shown too. */
  async lookAtStart() {
    const token = this.#token;
    const look = { view: await this.get("?at=0", token), moves: [], token, time: Date.now() };
    this.#looks = [look, look];
  }

  /** Until the match is over. */
  async follow() {
    const unsent = recall(this.path);
    if (unsent && this.#token) attempt(() => this.#send(unsent));
    await this.look();
    while (!this.newest.is_over) {
      const stream = `${this.path}/stream?since=${this.newest.last_event}`;
      await listen(this.signal, stream, this.place.token ?? null, () => this.#onNews());
      await this.look();
    }
  }

  /** Each player's news goes to all, so the more there are, the longer a look waits for more. */
  #onNews() {
    if (this.#isLookDue) return;
    this.#isLookDue = true;
    const { view, time } = this.#looks[1];
    attempt(async () => {
      await sleep(time + REST_MS * view.names.length - Date.now());
      this.#isLookDue = false;
      await this.look();
    });
  }

  /** Fetches run one after another, so that none overtakes a newer one. */
  look() {
    if (!this.#isFetchQueued) {
      this.#isFetchQueued = true;
      this.#lastFetch = this.#lastFetch.catch(() => {}).then(() => this.#fetch());
    }
    return this.#lastFetch;
  }

  /** @param {Action} action The seat's, in answer to the view that is shown. */
  move(action) {
    const { token, view } = this.#looks[0];
    return this.#send({ token, body: { action, ticket: view.ticket } });
  }

  /** @param {number} seat It may be any, at a pad that holds every seat's token. */
  resign(seat) {
    return this.#sendAs(this.place.tokens?.[seat] ?? this.place.token, { type: "resign" });
  }

  /** @param {Action} action The table's. */
  direct(action) {
    return this.#sendAs(this.place.tableToken, action);
  }

  /** @param {() => Promise<unknown>} work Nothing else is sent meanwhile. */
  async alone(work) {
    if (this.isBusy) return;
    this.isBusy = true;
    redraw();
    try {
      await work();
    } finally {
      this.isBusy = false;
    }
  }

  skip() {
    this.#isSkipping = true;
    this.#wake();
  }

  /** @type {(token: string | undefined, action: Action) => Promise<void>} Each has its tickets. */
  async #sendAs(token, action) {
    const { ticket } = token === this.#looks[1].token ? this.newest : await this.get("", token);
    await this.#send({ token, body: { action, ticket } });
  }

  /** @param {import("./api.js").Request} request Its ticket makes the referee take it once. */
  async #send(request) {
    remember(this.path, request);
    try {
      await insist(this.signal, `${this.path}/actions`, request);
    } finally {
      if (!this.signal.aborted) remember(this.path, null);
      await this.look();
    }
  }

  async #fetch() {
    this.#isFetchQueued = false;
    let token = this.#token;
    /** @type {View} */
    let view = await this.get("", token);
    if (this.place.tokens && view.to_act.length) {
      token = this.place.tokens[view.to_act[0]];
      view = await this.get("", token);
    }
    const time = Date.now();
    const since = (this.#queue.at(-1) ?? this.events.at(-1))?.number ?? 0;
    /** @type {[MatchEvent[], Move[]]} */
    const [events, moves] = await Promise.all([
      view.last_event > since ? this.get(`/events?since=${since}`, token) : [],
      view.seat !== null && view.to_act.includes(view.seat) ? this.get("/moves", token) : [],
    ]);
    const look = { view, moves, token, time };
    const isFirst = !this.#looks.length;
    this.#looks = [this.#looks[0] ?? look, look];
    this.#queue = this.#queue.concat(events.filter(({ number }) => number <= view.last_event));
    const isOnTheClock = moves.length > 0 && view.move_time_left !== null;
    if (isFirst || isOnTheClock || this.#queue.length > LONGEST_REPLAY || document.hidden)
      this.skip();
    if (!this.isReplaying) this.#replay(!isFirst);
  }

  /** @param {MatchEvent} event An undo says what it took back, and a stand-in's move that it is one. */
  #take(event) {
    const { type, back_to: backTo } = event;
    if (type === "undo") {
      const undone = this.events.filter((each) => each.number > backTo && each.type !== "undo");
      event.undone = undone.filter(isTold).map(({ text }) => text);
      event.text = takenBack(event.undone);
      this.events = this.events.filter(({ number }) => number <= backTo);
    }
    if (event.by_bot) event.text += ` (${t("A bot made this move.")})`;
    this.events.push(event);
  }

  /** @param {boolean} isSpoken */
  async #replay(isSpoken) {
    const isSameQuestion = this.view.ticket === this.newest.ticket || !this.#queue.some(isTold);
    while (this.#queue.length) {
      const event = /** @type {MatchEvent} */ (this.#queue.shift());
      this.#take(event);
      if (isSpoken && isTold(event)) announce(event.text);
      const ms = this.pace(event) / (this.newest.move_time_left === null ? 1 : 2);
      if (ms && this.#queue.length && !this.#isSkipping) {
        this.isReplaying = true;
        redraw();
        await new Promise((resolve) => {
          this.#wake = () => resolve(null);
          setTimeout(resolve, ms);
        });
      }
    }
    this.#looks[0] = this.#looks[1];
    this.isReplaying = this.#isSkipping = false;
    if (isSpoken && this.moves.length && !isSameQuestion) announce(t("It is your move."));
    redraw();
  }
}

/** @param {string[]} sentences Of the events that an undo took back. */
export function takenBack(sentences) {
  if (!sentences.length) return t("The last entry was taken back.");
  return t("Taken back: {events}", { events: sentences.join(" ") });
}

/** @param {MatchEvent} event Drafts come by the dozen, and a draw that nobody saw is no news. */
export function isTold(event) {
  return event.type !== "answer" && (event.type !== "drew" || "dice" in event);
}

/**
 * The events from the last one of a type on, or all.
 * @type {(events: MatchEvent[], type: string) => MatchEvent[]}
 */
export function fromLast(events, type) {
  return events.slice(
    Math.max(
      0,
      events.findLastIndex((event) => event.type === type),
    ),
  );
}
