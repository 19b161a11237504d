// Opens the screen that the address names. No address holds a token, so any can be shared.

import { insist } from "./api.js";
import { h } from "./dom.js";
import { openHome } from "./home.js";
import { openNewTable } from "./new_table.js";
import { attempt, notify, Refusal, show } from "./screen.js";
import { openSolver } from "./solver.js";
import { openPad, openTable } from "./tables.js";

let visit = new AbortController();

/** @param {AbortSignal} signal */
async function open(signal) {
  const [screen, name = ""] = location.hash.slice(1).split("/");
  const games = await insist(signal, "games");
  if (screen === "new" && Object.hasOwn(games, name))
    return openNewTable(signal, name, games[name]);
  if (screen === "table" || screen === "watch")
    return openTable(signal, games, name, screen === "watch");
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
      show(signal, () =>
        h(
          "div.stack.narrow",
          {},
          h("h1", {}, "This cannot be opened"),
          h("p.panel", {}, `The referee says: ${error.message}.`),
          h("a.button", { href: "#" }, "Back to the start"),
        ),
      );
    }),
  );
}

window.addEventListener("hashchange", route);
route();
