// Buttons, forms, tables and figures, as every screen draws them.

import { h } from "./dom.js";
import { attempt, notify, Refusal } from "./screen.js";

/** @typedef {import("./dom.js").Child} Child */
/** @typedef {Record<string, any>} Props */

/**
 * A control does nothing more until its work is done, so a double tap acts once.
 * @type {(work: (control: any) => unknown) => (event: Event) => Promise<void>}
 */
function once(work) {
  return async (event) => {
    const control = /** @type {Element} */ (event.currentTarget);
    event.preventDefault();
    if (control.matches("[aria-busy], [aria-disabled=true]")) return;
    control.setAttribute("aria-busy", "true");
    notify("");
    await attempt(() => work(control)).finally(() => control.removeAttribute("aria-busy"));
  };
}

/** @type {(label: Child, work: () => unknown, props?: Props) => Child} */
export function button(label, work, props = {}) {
  return h("button", { type: "button", onclick: once(work), ...props }, label);
}

/** @type {(work: (fields: Record<string, string>) => unknown, ...children: Child[]) => Child} */
export function form(work, ...children) {
  const onsubmit = once((element) =>
    work(/** @type {Props} */ (Object.fromEntries(new FormData(element)))),
  );
  return h("form", { onsubmit }, children);
}

/** @type {(label: string, control: Child, note?: string) => Child} */
export function field(label, control, note) {
  return h("label.field", {}, h("span", {}, label), control, note && h("small", {}, note));
}

/** @type {(label: string, props: Props, note?: string) => Child} */
export function tickBox(label, props, note) {
  const box = h("input", { type: "checkbox", ...props });
  return h("label.tick", {}, box, h("span", {}, label, note && h("small", {}, note)));
}

/** @type {(names: string[], props: Props) => Child} */
export function select(names, props) {
  return h(
    "select",
    props,
    names.map((value) => h("option", { value }, titleOf(value))),
  );
}

/** @type {(title: string, isOpen: boolean, ...children: Child[]) => Child} */
export function drawer(title, isOpen, ...children) {
  return h("details.panel", { key: title, open: isOpen }, h("summary", {}, title), children);
}

/** @type {(label: string, heads: Child[], rows: Child[][]) => Child} */
export function grid(label, heads, rows) {
  /** @type {(cells: Child[]) => Child} */
  const row = ([first, ...rest]) =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, first),
      rest.map((cell) => h("td", {}, cell)),
    );
  const head = h(
    "tr",
    {},
    heads.map((cell) => h("th", { scope: "col" }, cell)),
  );
  const table = h("table", {}, h("thead", {}, head), h("tbody", {}, rows.map(row)));
  return h("div.scroll", { role: "group", "aria-label": label, tabindex: 0 }, table);
}

/** @type {Record<string, string>} */
const TITLES = {
  dzialania: "Działania",
  twenty_four: "The 24 game",
  kingdom_come: "Kingdom Come",
  skullking: "Skull King",
};

/** @param {string} name One of the protocol's. */
export function titleOf(name) {
  if (Object.hasOwn(TITLES, name)) return TITLES[name];
  return name.charAt(0).toUpperCase() + name.slice(1).replaceAll("_", " ");
}

/** @param {number} number */
export function figure(number) {
  return (Math.round(number) || 0).toLocaleString("en").replace("-", "−");
}

/** @type {(value: number, unit: string) => string} */
export function worth(value, unit) {
  if (unit === "win_probability") return `${(100 * value).toFixed(1).replace("-", "−")}%`;
  return `${figure(value)} ${figure(value) === "1" ? "point" : "points"}`;
}

/**
 * Thousands may be grouped. Empty is null.
 * @type {(name: string, typed: string) => number | null}
 */
export function wholeNumber(name, typed) {
  const text = typed.normalize("NFKC").trim().replace("−", "-");
  if (!text) return null;
  if (/^-?(\d+|\d{1,3}([ ,.]\d{3})+)$/.test(text)) return Number(text.replace(/[ ,.]/g, ""));
  throw new Refusal(`${name} must be a whole number, not “${text}”`);
}

/** @param {string} typed */
export function wordsOf(typed) {
  return typed.split(/[\s,;]+/).filter(Boolean);
}
