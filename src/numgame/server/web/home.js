// The first screen: join a table, pick a game, or go back to one.

import { h } from "./dom.js";
import { t } from "./language.js";
import { places } from "./memory.js";
import { titleOf } from "./names.js";
import { card, namedDie, pipDie } from "./pieces.js";
import { show } from "./screen.js";
import { plainCode } from "./typing.js";
import { field, form } from "./widgets.js";

const MOST_LISTED = 5;

const offered = () => [
  {
    game: "dzialania",
    pieces: [25, 6, 100].map(card),
    about: t("Reach the target from the cards. Also Countdown and the 24 game."),
  },
  {
    game: "farkle",
    pieces: [1, 5, 5].map(pipDie),
    about: t("Roll on or bank, and race to the goal."),
  },
  {
    game: "skullking",
    pieces: ["king", "pirate", "mermaid"].map((name) => namedDie({ name, faces: [name] })),
    about: t("Bid, then take tricks with dice drawn in secret."),
  },
];

/** @param {string} typed A code to correct. */
export function drawJoin(typed) {
  const code = { name: "code", required: true, autocomplete: "off", autocapitalize: "characters" };
  const join = form(
    (fields) => (location.hash = `table/${plainCode(fields.code)}`),
    field(t("The table's code"), h("input.code", { ...code, defaultValue: typed })),
    h("button.primary", {}, t("Join")),
  );
  return h("section.panel.join", {}, join);
}

/** @param {AbortSignal} signal */
export function openHome(signal) {
  const tiles = offered().map(({ game, pieces, about }) =>
    h(
      "a.tile",
      { href: `#new/${game}` },
      h("span.felt.row", { "aria-hidden": true }, pieces),
      h("b", {}, titleOf(game)),
      h("span", {}, about),
    ),
  );
  const own = places()
    .slice(0, MOST_LISTED)
    .map(({ link, title }) => h("li", {}, h("a", { href: `#${link}` }, title)));
  show(signal, () =>
    h(
      "div.stack.home",
      {},
      h("h1", {}, t("Come to the table")),
      drawJoin(""),
      h("h2", {}, t("Or start a game")),
      h("div.tiles", {}, tiles),
      own.length > 0 && h("section.panel", {}, h("h2", {}, t("Your tables")), h("ul", {}, own)),
    ),
  );
}
