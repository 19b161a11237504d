// A form for any game's rules, made from their JSON Schema.

import { h } from "./dom.js";
import { Refusal } from "./screen.js";
import { field, tickBox, titleOf, wholeNumber, wordsOf } from "./widgets.js";

/** @import {Child} from "./dom.js" */
/** @import {Rules} from "./types.js" */
/** @typedef {Record<string, any>} Schema */

const LONGEST_RANGE = 100_000;

/** @type {(root: Schema, schema: Schema) => Schema} */
function resolved(root, schema) {
  return schema.$ref
    ? root.$defs[schema.$ref.split("/").at(-1)]
    : { ...schema.anyOf?.[0], ...schema };
}

/** @param {number[]} numbers A run of ten or more is written as 100-999. */
function listed(numbers) {
  const isRun = numbers.length > 9 && numbers.every((number, at) => number === numbers[0] + at);
  return isRun ? `${numbers[0]}-${numbers.at(-1)}` : numbers.join(" ");
}

/** @type {(title: string, typed: string) => (number | null)[]} */
function readList(title, typed) {
  return wordsOf(typed.replace(/\s*[-–]\s*/g, "-")).flatMap((word) => {
    const [, first, last] = (word.match(/^(\d+)-(\d+)$/) ?? []).map(Number);
    if (first === undefined) return [wholeNumber(`each of “${title}”`, word)];
    if (last < first || last - first >= LONGEST_RANGE) {
      throw new Refusal(`${title}: ${word} must run upwards, over at most 100,000 numbers`);
    }
    return Array.from({ length: last - first + 1 }, (_, at) => first + at);
  });
}

/** @type {(root: Schema, rules: Rules, schema?: Schema, path?: string) => Child[]} */
export function drawRules(root, rules, schema = root, path = "rules") {
  const entries = Object.entries(schema.properties);
  /** @type {(entry: [string, Schema]) => number} The plain fields come first. */
  const size = ([, { $ref, items }]) => ($ref ? 2 : items ? 1 : 0);
  if (schema === root) entries.sort((one, other) => size(one) - size(other));
  return entries.map(([key, property]) => {
    const { type, items, enum: choices, ...kind } = resolved(root, property);
    const [title, name, value, note] = [
      titleOf(key),
      `${path}.${key}`,
      rules[key],
      property.description,
    ];
    if (type === "object") {
      return h("fieldset.fields", {}, h("legend", {}, title), drawRules(root, value, kind, name));
    }
    // Only the first values are set, so a redraw keeps what was typed.
    if (type === "boolean") return tickBox(title, { name, defaultChecked: value }, note);
    if (choices) {
      const options = /** @type {string[]} */ (choices).map((choice) =>
        h("option", { value: choice, selected: choice === value }, titleOf(choice)),
      );
      return field(title, h("select", { name }, options), note);
    }
    if (type === "integer") {
      const props = {
        name,
        defaultValue: value ?? "",
        inputmode: "numeric",
        placeholder: kind.anyOf && "None",
      };
      return field(title, h("input", props), note);
    }
    const text = items?.type === "integer" ? listed(value) : JSON.stringify(value);
    return field(title, h("textarea", { name, rows: text.length > 40 ? 4 : 1 }, text), note);
  });
}

/**
 * The referee checks the values; this only turns text into JSON.
 * @type {(root: Schema, fields: Record<string, string>, schema?: Schema, path?: string) => Rules}
 */
export function readRules(root, fields, schema = root, path = "rules") {
  /** @type {(key: string, kind: Schema) => unknown} */
  function read(key, kind) {
    const [title, name] = [titleOf(key), `${path}.${key}`];
    if (kind.type === "object") return readRules(root, fields, kind, name);
    if (kind.type === "boolean") return name in fields;
    if (kind.enum) return fields[name];
    if (kind.type === "integer") return wholeNumber(title, fields[name]);
    if (kind.items?.type === "integer") return readList(title, fields[name]);
    try {
      return JSON.parse(fields[name].trim() || "[]");
    } catch (error) {
      throw new Refusal(`${title} must be JSON: ${error instanceof Error && error.message}`);
    }
  }
  const entries = Object.entries(schema.properties);
  return Object.fromEntries(entries.map(([key, kind]) => [key, read(key, resolved(root, kind))]));
}
