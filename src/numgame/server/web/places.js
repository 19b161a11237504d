// A table from its lobby through each of its matches, and a score pad for real dice.

import { ask, sleep } from "./api.js";
import { lobby, takeSeat } from "./lobby.js";
import { openMatch } from "./match.js";
import { keepPlace, placeAt } from "./memory.js";
import { titleOf } from "./names.js";
import { attempt, show } from "./screen.js";
import { Table } from "./table.js";
import { plainCode } from "./typing.js";

/** @typedef {Record<string, import("./types.js").GameInfo>} Games */

const POLL_MS = 1000;
const POLL_IN_PLAY_MS = 4000; // the match has its own stream, so this only tells who is away

/** @param {{game: string, players: string[], rules: object, hints: boolean}} setup */
export async function newPad(setup) {
  const made = await ask("matches", { body: { ...setup, chance: "frontend" } });
  const link = `pad/${made.match}`;
  const title = `${titleOf(setup.game)}: ${setup.players.join(", ")}`;
  keepPlace({ link, title, tokens: made.tokens, tableToken: made.table_token });
  location.hash = link;
}

/** @type {(signal: AbortSignal, games: Games, match: string) => Promise<void>} */
export async function openPad(signal, games, match) {
  const shown = await openMatch(signal, games, match, placeAt(`pad/${match}`) ?? {}, {
    rematch: ({ game, names, rules, options }) =>
      newPad({ game, players: names, rules, hints: options.hints }),
  });
  await shown.followed;
}

/**
 * @param {AbortSignal} signal
 * @param {Games} games
 * @param {string} typed The table's code.
 * @param {boolean} isWatching
 * @param {boolean} looksBack At the match before the table's present one.
 */
export async function openTable(signal, games, typed, isWatching, looksBack) {
  const table = new Table(signal, games, plainCode(typed), isWatching);
  await table.look();
  if (!isWatching) await attempt(() => takeSeat(table));
  const first = (looksBack && table.view.previous_match) || table.view.match;
  if (!first) show(signal, lobby(table));
  let [id, visit] = [/** @type {string | null} */ (null), new AbortController()];
  /** @type {import("./match.js").ShownMatch | undefined} */
  let shown;
  signal.addEventListener("abort", () => visit.abort());
  for (;;) {
    signal.throwIfAborted();
    const wanted = shown ? table.view.match : (first ?? table.view.match);
    // Whoever reads the review is told of a rematch, and joins it when they like.
    if (wanted && wanted !== id && !shown?.isReviewing()) {
      visit.abort();
      [id, visit] = [wanted, new AbortController()];
      shown = await openMatch(visit.signal, games, id, table.place, {
        table,
        isNew: id !== first,
        isReviewed: looksBack && id === first && id !== table.view.match,
        rematch: () => table.direct("rematch", { body: {} }),
      });
    }
    const isInPlay = shown && !shown.isOver();
    const waits = [sleep(isInPlay ? POLL_IN_PLAY_MS : POLL_MS), table.changed()];
    await Promise.race(shown && isInPlay ? [...waits, shown.followed] : waits);
    await table.look();
  }
}
