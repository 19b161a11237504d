// The answer that a player is writing. Each legal state of it goes to the referee at once, so that
// it counts if time ends while the player is away.

import { insist } from "./api.js";
import { t } from "./language.js";
import { recall, remember } from "./memory.js";
import { attempt, redraw, Refusal } from "./screen.js";
import { fromLast } from "./session.js";

/** @import {Session} from "./session.js" */
/** @import {DealResult, DzialaniaView, Verdict} from "./types.js" */

const TYPING_MS = 120;
// The referee takes 50 answers from a seat in a deal. Some are kept for the last seconds, and one
// for handing in.
const [MOST_EARLY, MOST_DRAFTS, LAST_SECONDS] = [40, 49, 3];
const TOO_LATE = ["stale_ticket", "not_your_turn", "waiting_for_ready", "game_over", "paused"];

export class Draft {
  /** @type {Verdict | null} It stays until that of a newer text has come. */
  verdict = null;
  #judged = "";
  #timer = 0;
  #sending = Promise.resolve();

  /** @param {Session<DzialaniaView>} session */
  constructor(session) {
    this.session = session;
    if (session.view.send) this.#saveSoon();
  }

  /** @type {(deal: number) => {text: string, isLegal?: boolean} | null} */
  #kept(deal) {
    const kept = recall("draft");
    return kept?.deal === `${this.session.path} ${deal}` ? kept : null;
  }

  /** @type {(deal: number, text: string, isLegal?: boolean) => void} */
  #keep(deal, text, isLegal) {
    remember("draft", { deal: `${this.session.path} ${deal}`, text, isLegal });
  }

  /** @returns {string} */
  get text() {
    const { deal, answer } = this.session.view;
    return this.#kept(deal)?.text ?? answer ?? "";
  }

  /** @param {string} text */
  write(text) {
    if (!this.text || !text) this.verdict = null;
    this.#keep(this.session.view.deal, text);
    this.#judged = "";
    this.#saveSoon();
    redraw();
  }

  #saveSoon() {
    clearTimeout(this.#timer);
    const save = () => attempt(() => this.judge().then(() => this.#save(MOST_EARLY)));
    this.#timer = setTimeout(save, TYPING_MS);
  }

  /** @returns {Promise<Verdict | null>} Of the text as it stands. */
  async judge() {
    const { cards, target, rules, deal, send } = this.session.view;
    const { text } = this;
    if (!send || !text.trim()) return null;
    if (this.#judged === `${deal} ${text}` && this.verdict) return this.verdict;
    const body = { text, cards, target, rules };
    /** @type {Verdict} */
    const verdict = await insist(this.session.signal, "games/dzialania/check", { body });
    if (deal === this.session.view.deal && text === this.text) {
      [this.verdict, this.#judged] = [verdict, `${deal} ${text}`];
      this.#keep(deal, text, verdict.legal);
      redraw();
    }
    return verdict;
  }

  /** @param {number} seconds */
  onClock(seconds) {
    attempt(() => this.#save(seconds <= LAST_SECONDS ? MOST_DRAFTS : MOST_EARLY));
  }

  /** @type {(deal: number, text: string) => Promise<void>} Hands in, or with no text passes. */
  finish(deal, text) {
    this.#keep(deal, text);
    return this.#send(() => {
      const { view } = this.session;
      if (view.deal !== deal) return null;
      return text || view.answer ? { type: "answer", text, final: true } : { type: "done" };
    });
  }

  /** @param {DealResult} result Why what was written last is not the answer in it, if it is not. */
  lossIn({ deal, answers }) {
    const [{ seat }, kept] = [this.session.view, this.#kept(deal)];
    if (seat === null || !kept?.text.trim() || kept.text === answers[seat]) return null;
    return kept.isLegal === false
      ? t("What you wrote last, “{text}”, was no legal answer, so it did not count.", kept)
      : t("What you wrote last, “{text}”, came too late, so it did not count.", kept);
  }

  /** @param {number} most Answers in this deal. */
  #save(most) {
    return this.#send(() => {
      const { view, events } = this.session;
      const { text } = this;
      const isNew = text !== view.answer && this.#judged === `${view.deal} ${text}`;
      const sent = fromLast(events, "cards").filter(
        (e) => e.type === "answer" && e.seat === view.seat,
      );
      return isNew && this.verdict?.legal && sent.length < most ? { type: "answer", text } : null;
    });
  }

  /** @param {() => import("./types.js").Action | null} next One at a time, for each needs a ticket. */
  #send(next) {
    this.#sending = this.#sending
      .catch(() => {})
      .then(async () => {
        const { send, paused } = this.session.view;
        const action = send && !paused && next();
        if (action) await this.session.move(action);
      })
      .catch((error) => {
        // The deal's result says so, where an answer came too late.
        if (!(error instanceof Refusal && TOO_LATE.includes(error.code))) throw error;
      });
    return this.#sending;
  }
}
