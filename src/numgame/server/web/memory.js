// What this browser keeps over a reload: its seats, and a request that is still on its way.

const PREFIX = `numgame 1 ${location.pathname} `; // 1 is the version of what is stored
const MOST_PLACES = 20;

/**
 * A table or a score pad at which this browser holds tokens.
 * @typedef {object} Place
 * @property {string} link The part of its address after #.
 * @property {string} title
 * @property {string} [tableToken]
 * @property {string} [token] Of its own seat.
 * @property {string[]} [tokens] Of every seat, with real dice.
 */

/** @type {Map<string, string>} For a browser that refuses storage. */
const unsaved = new Map();

/** @type {(key: string) => any} */
export function recall(key) {
  try {
    return JSON.parse(unsaved.get(key) ?? localStorage.getItem(PREFIX + key) ?? "null");
  } catch {
    return null;
  }
}

/** @type {(key: string, value: unknown) => void} */
export function remember(key, value) {
  try {
    if (value === null) localStorage.removeItem(PREFIX + key);
    else localStorage.setItem(PREFIX + key, JSON.stringify(value));
    unsaved.delete(key);
  } catch {
    unsaved.set(key, JSON.stringify(value));
  }
}

/** @returns {Place[]} The newest first. */
export function places() {
  return recall("places") ?? [];
}

/** @param {string} link */
export function placeAt(link) {
  return places().find((place) => place.link === link);
}

/** @param {Place} place */
export function keepPlace(place) {
  const others = places().filter(({ link }) => link !== place.link);
  remember("places", [{ ...placeAt(place.link), ...place }, ...others].slice(0, MOST_PLACES));
}
