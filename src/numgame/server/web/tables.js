// A table from its lobby through each of its matches, and a score pad for real dice.

import { ask, insist, sleep } from "./api.js";
import { h } from "./dom.js";
import { openMatch } from "./match.js";
import { keepPlace, placeAt, recall, remember } from "./memory.js";
import { attempt, redraw, show } from "./screen.js";
import { button, field, form, titleOf } from "./widgets.js";

/** @import {GameInfo, TableView} from "./types.js" */
/** @typedef {Record<string, GameInfo>} Games */

const POLL_MS = 1000;
const LOOPBACK = ["localhost", "127.0.0.1", "[::1]"];

/** @param {string} typed */
export function plainCode(typed) {
  return typed.toUpperCase().replace(/[^A-Z0-9]/g, "") || "-";
}

/**
 * Notes the wish for a seat, which `takeSeat` carries out, even after a reload.
 * @type {(code: string, name: string) => void}
 */
export function wishSeat(code, name) {
  const key = recall(`seat ${code}`)?.key ?? crypto.getRandomValues(new Uint8Array(32)).join("-");
  remember(`seat ${code}`, { name, key });
}

/**
 * The key makes the server give the same seat again, if its reply was lost.
 * @type {(signal: AbortSignal, table: TableView) => Promise<void>}
 */
async function takeSeat(signal, { code, game }) {
  const body = recall(`seat ${code}`);
  if (!body) return;
  try {
    const { token } = await insist(signal, `tables/${code}/seats`, { body });
    keepPlace({ link: `table/${code}`, title: `${titleOf(game)}, table ${code}`, token });
    remember("name", body.name);
  } finally {
    if (!signal.aborted) remember(`seat ${code}`, null);
  }
}

/** @param {{game: string, players: string[], rules: object, hints: boolean}} setup */
export async function newPad(setup) {
  const made = await ask("matches", { body: { ...setup, chance: "frontend" } });
  const link = `pad/${made.match}`;
  const title = `${titleOf(setup.game)}: ${setup.players.join(", ")}`;
  keepPlace({ link, title, tokens: made.tokens, tableToken: made.table_token });
  location.hash = link;
}

/** @type {(signal: AbortSignal, games: Games, match: string) => Promise<void>} */
export function openPad(signal, games, match) {
  return openMatch(signal, games, match, placeAt(`pad/${match}`) ?? {}, {
    rematch: ({ view }) =>
      newPad({
        game: view.game,
        players: view.names,
        rules: view.rules,
        hints: view.options.hints,
      }),
  });
}

/**
 * One who watches sends no token, even from a browser that holds a seat.
 * @type {(signal: AbortSignal, games: Games, typed: string, isWatching: boolean) => Promise<void>}
 */
export async function openTable(signal, games, typed, isWatching) {
  const code = plainCode(typed);
  const place = () => (!isWatching && placeAt(`table/${code}`)) || { link: "", title: "" };
  const token = () => place().token ?? place().tableToken;
  /** @type {() => Promise<TableView>} */
  const look = () => insist(signal, `tables/${code}`, { token: token() });
  /** @param {string} step */
  const direct = (step) => ask(`tables/${code}/${step}`, { token: place().tableToken, body: {} });
  let table = await look();

  async function sit() {
    await takeSeat(signal, table);
    table = await look();
  }

  function drawLobby() {
    const address = `${location.origin}${location.pathname}#table/${code}`;
    const link = {
      readonly: true,
      value: address,
      onfocus: (/** @type {any} */ event) => event.target.select(),
    };
    const local = "This address works only on this computer. For phones, use numgame serve --lan.";
    const name = {
      name: "name",
      required: true,
      defaultValue: recall("name") ?? "",
      autocomplete: "off",
    };
    const seats = [
      ...table.names.map((person) => h("li", {}, h("b", {}, person))),
      ...table.bots.map((bot, at) => h("li", {}, `Bot ${at + 1} `, h("small", {}, titleOf(bot)))),
    ];
    const mayJoin = !isWatching && !place().token && table.open_seats > 0;
    const sitDown = form(
      (fields) => {
        wishSeat(code, fields.name);
        return sit();
      },
      field("Your name", h("input", name)),
      h("button.primary", {}, "Take a seat"),
    );
    return h(
      "div.stack.narrow",
      {},
      h("h1", {}, titleOf(table.game)),
      h("section.felt", {}, h("p.target.code", {}, h("small", {}, "The table's code "), code)),
      mayJoin && h("section.panel.join", {}, sitDown),
      h(
        "section.panel",
        {},
        h("h2", {}, "At the table"),
        h("ol", { "aria-live": "polite" }, seats),
        h("small", {}, `Open seats: ${table.open_seats}`),
      ),
      place().tableToken
        ? button("Start", () => direct("start"), { class: "primary wide" })
        : h("p.waiting", {}, "The host starts the match."),
      h(
        "section.panel.stack",
        {},
        field(
          "The link to share",
          h("input", link),
          LOOPBACK.includes(location.hostname) ? local : "",
        ),
        !isWatching &&
          h("a", { href: `#watch/${code}`, target: "_blank" }, "Watch on a shared screen"),
      ),
    );
  }

  if (!isWatching) await attempt(sit);
  if (!table.match) show(signal, drawLobby);
  const first = table.match;
  let shown = null;
  for (;;) {
    if (table.match !== shown && table.match) {
      const about = {
        code,
        isNew: table.match !== first,
        people: table.names.length,
        rematch: () => direct("rematch"),
      };
      shown = table.match;
      await openMatch(signal, games, shown, place(), about);
    }
    await sleep(POLL_MS);
    table = await look();
    redraw();
  }
}
