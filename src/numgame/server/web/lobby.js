// A table before its match: the invitation, the seats, and what the host and the guests can change.

import { ask, insist } from "./api.js";
import { h } from "./dom.js";
import { describer, drawRules, gameTitle, tableTitle } from "./house_rules.js";
import { t, tn } from "./language.js";
import { keepPlace, recall, remember } from "./memory.js";
import { titleOf } from "./names.js";
import { confirm } from "./screen.js";
import { button, drawer, field, form } from "./widgets.js";

/** @import {Child} from "./dom.js" */
/** @import {Table} from "./table.js" */

const LOOPBACK = ["localhost", "127.0.0.1", "[::1]"];

/**
 * Notes the wish for a seat, which `takeSeat` carries out, even after a reload.
 * @type {(code: string, name: string) => void}
 */
export function wishSeat(code, name) {
  const key = recall(`seat ${code}`)?.key ?? crypto.getRandomValues(new Uint8Array(32)).join("-");
  remember(`seat ${code}`, { name, key });
}

/** @param {Table} table The key makes the server give the same seat again, if its reply was lost. */
export async function takeSeat(table) {
  const { code, signal, view } = table;
  const body = recall(`seat ${code}`);
  if (!body) return;
  try {
    const { token } = await insist(signal, `tables/${code}/seats`, { body });
    const title = tableTitle(view.game, table.info, view.rules, code);
    keepPlace({ link: `table/${code}`, title, token });
    remember("name", body.name);
  } finally {
    if (!signal.aborted) remember(`seat ${code}`, null);
  }
  await table.look();
}

/** @type {(table: Table) => () => Child} */
export function lobby(table) {
  const { code, info } = table;
  const describe = describer(table.signal, table.view.game);
  const isLocal = LOOPBACK.includes(location.hostname);
  const site = (isLocal && table.view.address) || location.origin;
  const address = `${site.replace(/\/$/, "")}${location.pathname}`;
  const link = `${address}#table/${code}`;

  function drawInvitation() {
    const qr = `tables/${code}/qr?link=${encodeURIComponent(link)}`;
    return h(
      "section.felt.invitation",
      {},
      h("p.address", {}, h("small", {}, t("Go to"), " "), address.replace(/^http:\/\/|\/$/g, "")),
      h("p.target.code", {}, h("small", {}, t("The table's code"), " "), code),
      h("img.qr", { src: qr, alt: t("A QR code of the link to this table") }),
    );
  }

  /** @type {(verb: string, work: (name: string) => unknown, name: string) => Child} */
  function drawNameForm(verb, work, name) {
    const props = { name: "name", required: true, defaultValue: name, autocomplete: "off" };
    return form(
      (fields) => work(fields.name),
      field(t("Your name"), h("input", props)),
      h("button.primary", {}, verb),
    );
  }

  function drawOwnSeat() {
    const { names, open_seats, seat } = table.view;
    if (table.isWatching) return null;
    if (seat !== null) {
      const path = `tables/${code}/seats/${seat}`;
      /** @param {string} name */
      const rename = async (name) => {
        await ask(path, { method: "PATCH", token: table.place.token, body: { name } });
        await table.look();
      };
      return drawer(
        t("Change your name, or leave"),
        false,
        h("div.join", {}, drawNameForm(t("Rename"), rename, names[seat])),
        h(
          "p",
          {},
          button(t("Leave the table"), () => table.leave(seat)),
        ),
      );
    }
    if (!open_seats) {
      return (
        !table.place.tableToken && h("p.panel.banner", {}, t("This table is full; you can watch."))
      );
    }
    /** @param {string} name */
    const sit = (name) => {
      wishSeat(code, name);
      return takeSeat(table);
    };
    return h("section.panel.join", {}, drawNameForm(t("Take a seat"), sit, recall("name") ?? ""));
  }

  function drawSeats() {
    const { names, bots, bot_names, open_seats, seat: own } = table.view;
    /** @type {(name: string, note: string, remove: () => unknown) => Child} */
    const item = (name, note, remove) =>
      h(
        "li",
        {},
        h("span", {}, h("b", {}, name), " ", h("small", {}, note)),
        table.place.tableToken &&
          button("✕", remove, { "aria-label": t("Remove {name}", { name }) }),
      );
    const people = names.map((name, seat) =>
      item(name, seat === own ? `★ ${t("you")}` : "", async () => {
        const isSure = await confirm(
          t("Remove {name} from the table?", { name }),
          t("Remove"),
          t("Keep"),
          () => table.view.names.includes(name),
        );
        // Someone may have left meanwhile, which moves the later seats up.
        await table.look();
        if (isSure && table.view.names.includes(name)) {
          await table.direct(`seats/${table.view.names.indexOf(name)}`, { method: "DELETE" });
        }
      }),
    );
    const needed = info.fewest_players - names.length - (bots.length - 1); // without one of the bots
    const machines = bots.map((bot, at) =>
      item(bot_names[at], titleOf(bot), () =>
        change({ bots: bots.toSpliced(at, 1), open_seats: Math.max(open_seats, needed) }),
      ),
    );
    return h(
      "section.panel",
      {},
      h("h2", {}, t("At the table")),
      table.place.tableToken && drawHostTools(),
      h("ul.guests", { "aria-live": "polite" }, people, machines),
      h("small", {}, t("Open seats: {seats}", { seats: open_seats })),
    );
  }

  /** @param {object} body */
  const change = (body) => table.direct("", { method: "PATCH", body });

  function drawHostTools() {
    const { names, bots, open_seats, game } = table.view;
    const free = info.most_players - names.length - bots.length;
    const addBot = () =>
      change({ bots: [...bots, info.usual_bot], open_seats: Math.min(open_seats, free - 1) });
    return h(
      "div.row",
      {},
      button(t("Add a bot"), addBot, { "aria-disabled": free < (names.length ? 1 : 2) }),
      button(t("Add a seat"), () => change({ open_seats: open_seats + 1 }), {
        "aria-disabled": open_seats >= free,
      }),
      h("a.button", { href: `#new/${game}/${code}` }, t("Change the rules")),
    );
  }

  function drawSharing() {
    const onfocus = (/** @type {any} */ event) => event.target.select();
    const local = t(
      "This address works only on this computer. For phones, use numgame serve --lan.",
    );
    return h(
      "section.panel.stack",
      {},
      field(
        t("The link to share"),
        h("input", { readonly: true, value: link, onfocus }),
        isLocal && !table.view.address ? local : "",
      ),
      !table.isWatching &&
        h("a", { href: `#watch/${code}`, target: "_blank" }, t("Watch on a shared screen")),
    );
  }

  return () => {
    const { game, rules, options } = table.view;
    const clock =
      options.move_seconds &&
      tn("Each move has {count} second.", "Each move has {count} seconds.", options.move_seconds);
    const start = () => table.direct("start", { body: {} });
    const isGuest = !table.isWatching && !table.place.tableToken;
    return h(
      "div.lobby",
      { class: [!options.hints && "no-hints", isGuest && "guest"].filter(Boolean).join(" ") },
      h("h1", {}, gameTitle(game, info, rules)),
      drawInvitation(),
      h(
        "div.stack",
        {},
        h("div", {}, drawOwnSeat()),
        table.place.tableToken
          ? button(t("Start"), start, { class: "primary wide" })
          : h("p.waiting", {}, t("The host starts the match.")),
        drawSeats(),
        drawRules(describe(rules)),
        h(
          "small",
          {},
          clock && `${clock} `,
          options.hints ? t("Hints are allowed.") : t("There are no hints."),
        ),
        drawSharing(),
      ),
    );
  };
}
