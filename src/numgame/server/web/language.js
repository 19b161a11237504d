// The language of the page: the one that was chosen in this browser, or else the device's own.
// A sentence is looked up by its English, which must stand in the call as a literal, so that it is
// found for the catalogues. Call `t` while drawing, since the language can change.

import { recall, remember } from "./memory.js";

/** @typedef {Record<string, unknown>} Values For the {names} in a sentence. */
/** @typedef {{signs: Record<string, string>, messages: Record<string, any>}} Catalogue */

export let language = "en";
/** @type {Record<string, string>} The name of each in itself, by its code. */
export let languages = {};
/** @type {Catalogue} */
let catalogue = { signs: {}, messages: {} };

/** @param {(path: string) => Promise<any>} get */
export async function loadLanguage(get) {
  if (!Object.hasOwn(languages, language)) languages = await get("languages");
  const wishes = [recall("language"), ...navigator.languages.map((tag) => tag.split("-")[0])];
  const wanted = wishes.find((code) => Object.hasOwn(languages, code)) ?? "en";
  if (wanted !== language) [catalogue, language] = [await get(`languages/${wanted}`), wanted];
  document.documentElement.lang = language;
}

/** @param {string} code It holds from the next `loadLanguage` on. */
export function chooseLanguage(code) {
  remember("language", code);
}

/** @type {(template: string, values: Values) => string} */
function filled(template, values) {
  return template.replace(/\{(\w+)\}/g, (_, name) => String(values[name]));
}

/** @type {(english: string, values?: Values) => string} */
export function t(english, values = {}) {
  return filled(catalogue.messages[english] ?? english, values);
}

/** @type {(one: string, other: string, count: number, values?: Values) => string} */
export function tn(one, other, count, values = {}) {
  const forms = catalogue.messages[one] ?? { one, other };
  const form = forms[new Intl.PluralRules(language).select(count)] ?? other;
  return filled(form, { ...values, count: figure(count) });
}

/** @param {string} expression It gets the language's own signs for times and divided by. */
export function withSigns(expression) {
  return [...expression].map((sign) => catalogue.signs[sign] ?? sign).join("");
}

/** @type {(number: number, decimals?: number) => string} */
export function figure(number, decimals = 0) {
  const digits = { minimumFractionDigits: decimals, maximumFractionDigits: decimals };
  return number.toLocaleString(language, { ...digits, signDisplay: "negative" }).replace("-", "−");
}
