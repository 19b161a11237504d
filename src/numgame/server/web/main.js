// Opens the screen that the address names. No address holds a token, so any can be shared.

import { insist } from "./api.js";
import { h, patch } from "./dom.js";
import { drawJoin, openHome } from "./home.js";
import { chooseLanguage, language, languages, loadLanguage, t } from "./language.js";
import { capitalised } from "./names.js";
import { openNewTable } from "./new_table.js";
import { openPad, openTable } from "./places.js";
import { attempt, notify, Refusal, show } from "./screen.js";
import { openSolver } from "./solver.js";

let visit = new AbortController();

function drawNavigation() {
  /** @param {any} event */
  function onchange(event) {
    chooseLanguage(event.target.value);
    route();
  }
  const options = Object.entries(languages).map(([code, name]) =>
    h("option", { value: code, lang: code }, name),
  );
  patch(/** @type {Element} */ (document.querySelector("nav")), [
    h("a", { href: "#" }, t("Play")),
    h("a.solver", { href: "#solver" }, t("Solver")),
    h("select", { "aria-label": t("Language"), value: language, onchange }, options),
  ]);
}

/** @param {AbortSignal} signal */
async function open(signal) {
  await loadLanguage((path) => insist(signal, path));
  drawNavigation();
  const [screen, name = "", more] = location.hash.slice(1).split("/");
  const games = await insist(signal, "games");
  if (screen === "new" && Object.hasOwn(games, name))
    return openNewTable(signal, name, games[name], more);
  if (screen === "table" || screen === "watch")
    return openTable(signal, games, name, screen === "watch", more === "last");
  if (screen === "pad") return openPad(signal, games, name);
  return screen === "solver" ? openSolver(signal, games) : openHome(signal);
}

function route() {
  visit.abort();
  notify("");
  visit = new AbortController();
  const { signal } = visit;
  attempt(() =>
    open(signal).catch((error) => {
      if (!(error instanceof Refusal)) throw error;
      const code = location.hash.match(/^#table\/(\w+)/)?.[1];
      show(signal, () =>
        h(
          "div.stack.narrow",
          {},
          h("h1", {}, t("This cannot be opened")),
          h("p.panel", {}, `${capitalised(error.message)}.`),
          code && drawJoin(code),
          h("a.button", { href: "#" }, t("Back to the start")),
        ),
      );
    }),
  );
}

window.addEventListener("hashchange", route);
route();
