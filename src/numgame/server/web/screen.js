// The one screen that is shown, and what is said around it.

import { h, patch } from "./dom.js";
import { t } from "./language.js";
import { capitalised } from "./names.js";
import { noteLayout } from "./taps.js";

const [main, alerts, spoken] = ["main", "#alerts", "#spoken"].map(
  (selector) => /** @type {HTMLElement} */ (document.querySelector(selector)),
);
const dialog = /** @type {HTMLDialogElement} */ (document.querySelector("dialog"));
const MOST_SPOKEN = 20;

/** @type {() => import("./dom.js").Child} */
let current = () => null;
let notice = "";
let isWarning = true;
let isOffline = false;
let questionStands = () => true;

/** A message that is fit to show: the referee's, or one about a form. */
export class Refusal extends Error {
  /**
   * @param {string} message
   * @param {string} code The referee's.
   */
  constructor(message, code = "") {
    super(message);
    this.code = code;
  }
}

/** @type {(signal: AbortSignal, draw: typeof current) => void} */
export function show(signal, draw) {
  if (signal.aborted) return;
  current = draw;
  noteLayout();
  dialog.close();
  spoken.replaceChildren();
  spoken.setAttribute("aria-label", t("What happens"));
  patch(main, []);
  redraw();
  document.title = `${main.querySelector("h1")?.textContent ?? t("Play")} · numgame`;
  main.focus({ preventScroll: true });
  window.scrollTo(0, 0);
}

export function redraw() {
  noteLayout();
  if (dialog.open && !questionStands()) dialog.close();
  const focused = document.activeElement;
  patch(main, [current()]);
  if (focused && !focused.isConnected) {
    const felt = main.querySelector(".felt[tabindex]");
    (felt instanceof HTMLElement ? felt : main).focus({ preventScroll: true });
  }
  patch(alerts, [
    isOffline && h("p.offline", {}, t("The connection is lost. Trying again…")),
    notice &&
      h(
        "p",
        { class: !isWarning && "news" },
        notice,
        h("button", { onclick: () => notify("") }, t("Close")),
      ),
  ]);
}

/** @type {(message: string, warns?: boolean) => void} */
export function notify(message, warns = true) {
  isWarning = warns;
  notice = capitalised(message);
  redraw();
}

/**
 * Asks before something that cannot be taken back. Escape says no, and so does the page itself once
 * the question no longer `stands`.
 * @type {(question: string, yes: string, no: string, stands: () => boolean) => Promise<boolean>}
 */
export async function confirm(question, yes, no, stands) {
  if (!stands()) return false;
  questionStands = stands;
  /** @type {(label: string, answer: string) => import("./dom.js").Child} */
  const choice = (label, answer) =>
    h("button", { class: !answer && "primary", onclick: () => close(answer) }, label);
  /** @param {string} answer */
  const close = (answer) => {
    noteLayout();
    dialog.close(answer);
  };
  noteLayout();
  patch(dialog, [
    h("p.warning", { id: "question" }, question),
    h("div.row", {}, choice(no, ""), choice(yes, "yes")),
  ]);
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.onclose = () => resolve(dialog.returnValue === "yes");
  });
}

/** @param {string} selector Of something that has just appeared, and must be seen. */
export function reveal(selector) {
  redraw();
  main.querySelector(selector)?.scrollIntoView({ block: "nearest" });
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
