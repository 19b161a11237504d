// Buttons, forms, tables and figures, as every screen draws them.

import { h } from "./dom.js";
import { figure, t, tn } from "./language.js";
import { titleOf } from "./names.js";
import { attempt, notify } from "./screen.js";

/** @typedef {import("./dom.js").Child} Child */
/** @typedef {Record<string, any>} Props */

const DOWNLOAD_MS = 60_000; // for the browser to take a file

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

/** @type {(value: number, unit: string, exact?: boolean) => string} An estimate says "about". */
export function worth(value, unit, exact = true) {
  const amount =
    unit === "win_probability"
      ? `${figure(100 * value, 1)}%`
      : tn("{count} point", "{count} points", Math.round(value));
  return exact ? amount : t("about {amount}", { amount });
}

/** @type {(file: Blob, name: string) => void} */
export function download(file, name) {
  const href = URL.createObjectURL(file);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_MS);
}
