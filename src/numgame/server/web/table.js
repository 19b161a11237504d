// Follows one table of the lobby, with the tokens that this browser holds for it.

import { ask, insist, whenVisible } from "./api.js";
import { t } from "./language.js";
import { keepPlace, placeAt } from "./memory.js";
import { notify, redraw, Refusal } from "./screen.js";

/** @import {Request} from "./api.js" */
/** @import {Place} from "./memory.js" */
/** @import {GameInfo, TableView} from "./types.js" */

export class Table {
  /** @type {TableView | undefined} */
  #view;
  #looks = 0;
  #wake = () => {};

  /**
   * @param {AbortSignal} signal
   * @param {Record<string, GameInfo>} games
   * @param {string} code
   * @param {boolean} isWatching One who watches sends no token, even from a browser that has one.
   */
  constructor(signal, games, code, isWatching) {
    this.signal = signal;
    this.games = games;
    this.code = code;
    this.isWatching = isWatching;
  }

  get view() {
    return /** @type {TableView} */ (this.#view);
  }

  get info() {
    return this.games[this.view.game];
  }

  /** @returns {Partial<Place>} */
  get place() {
    return (!this.isWatching && placeAt(`table/${this.code}`)) || {};
  }

  /** @returns {Promise<void>} */
  async look() {
    await whenVisible(this.signal);
    const [{ token, tableToken }, number] = [this.place, ++this.#looks];
    try {
      const view = await insist(this.signal, `tables/${this.code}`, { token: token ?? tableToken });
      if (number === this.#looks || !this.#view) this.#view = view;
      // A host who also plays is missed, unless the table's token is seen too.
      if (token && tableToken && view.match) {
        await insist(this.signal, `tables/${this.code}`, { token: tableToken });
      }
    } catch (error) {
      if (!(token && error instanceof Refusal && error.code === "bad_token")) throw error;
      if (this.place.token === token) {
        this.#forgetSeat();
        notify(t("you no longer have a seat at this table"));
      }
      return this.look();
    }
    if (this.#view && !this.signal.aborted) redraw();
  }

  /** @type {(route: string, request: Request) => Promise<void>} As the host, if this is one. */
  async direct(route, request) {
    const token = this.place.tableToken ?? this.place.token;
    await ask(`tables/${this.code}${route && "/"}${route}`, { token, ...request });
    await this.look();
    this.wake();
  }

  /** @returns {Promise<void>} It ends at the next `wake`: when this browser has changed something. */
  changed() {
    return new Promise((resolve) => (this.#wake = resolve));
  }

  wake() {
    this.#wake();
  }

  /** @param {number} seat This browser's own. */
  async leave(seat) {
    await ask(`tables/${this.code}/seats/${seat}`, { method: "DELETE", token: this.place.token });
    this.#forgetSeat();
    await this.look();
  }

  /** @type {(seat: number, isBot: boolean) => Promise<void>} */
  setBot(seat, isBot) {
    return this.direct(`seats/${seat}/bot`, { body: { bot: isBot ? this.info.usual_bot : null } });
  }

  #forgetSeat() {
    keepPlace({ .../** @type {Place} */ (this.place), token: undefined });
  }
}
