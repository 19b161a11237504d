// The one screen that is shown, and what is said around it.

import { h, patch } from "./dom.js";

const [main, alerts, spoken] = ["main", "#alerts", "#spoken"].map(
  (selector) => /** @type {HTMLElement} */ (document.querySelector(selector)),
);
const MOST_SPOKEN = 20;

/** @type {() => import("./dom.js").Child} */
let current = () => null;
let notice = "";
let isOffline = false;

/** A message that is fit to show: the referee's, or one about a form. */
export class Refusal extends Error {
  code = "";
}

/** @type {(signal: AbortSignal, draw: typeof current) => void} */
export function show(signal, draw) {
  if (signal.aborted) return;
  current = draw;
  patch(main, []);
  redraw();
  document.title = `${main.querySelector("h1")?.textContent ?? "Play"} · numgame`;
  main.focus({ preventScroll: true });
  window.scrollTo(0, 0);
}

export function redraw() {
  const focused = document.activeElement;
  patch(main, [current()]);
  if (focused && !focused.isConnected) {
    const felt = main.querySelector(".felt[tabindex]");
    (felt instanceof HTMLElement ? felt : main).focus({ preventScroll: true });
  }
  patch(alerts, [
    isOffline && h("p.offline", {}, "The connection is lost. Trying again…"),
    notice && h("p", {}, notice, h("button", { onclick: () => notify("") }, "Close")),
  ]);
}

/** @param {string} message */
export function notify(message) {
  notice = message.charAt(0).toUpperCase() + message.slice(1);
  redraw();
}

/** @param {boolean} offline */
export function setOffline(offline) {
  if (offline === isOffline) return;
  isOffline = offline;
  redraw();
}

/** @param {string} sentence For a screen reader. */
export function announce(sentence) {
  spoken.appendChild(document.createElement("p")).textContent = sentence;
  if (spoken.childElementCount > MOST_SPOKEN) spoken.firstElementChild?.remove();
}

/** @param {() => unknown} work Its refusal is shown. */
export async function attempt(work) {
  try {
    await work();
    redraw();
  } catch (error) {
    if (error instanceof Refusal) notify(error.message);
    else if (!(error instanceof DOMException && error.name === "AbortError")) throw error;
  }
}
