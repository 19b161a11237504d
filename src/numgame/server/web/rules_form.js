// A form for any game's rules, made from their JSON Schema.

import { h } from "./dom.js";
import { t } from "./language.js";
import { titleOf } from "./names.js";
import { wordsFor } from "./rule_names.js";
import { Refusal } from "./screen.js";
import { neededNumber, numberList, wholeNumber } from "./typing.js";
import { field, tickBox } from "./widgets.js";

/** @import {Child} from "./dom.js" */
/** @import {Rules} from "./types.js" */
/** @typedef {Record<string, any>} Schema */
/** @typedef {Record<string, string | boolean>} Edits What was entered, by the path of its field. */

/** @type {Record<string, number>} Rules that are ticked on, and the points that they then get. */
const USUAL_POINTS = { opening: 500, farkle_penalty: 1000, last_die_bonus: 500 };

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

/** @type {(kind: Schema, value: any) => string | boolean} */
function written(kind, value) {
  if (kind.type === "boolean" || kind.enum) return value;
  if (kind.type === "integer") return String(value ?? "");
  return kind.items?.type === "integer" ? listed(value) : JSON.stringify(value);
}

/** @type {(title: string, kind: Schema, typed: any) => unknown} The referee checks the value. */
function read(title, kind, typed) {
  if (kind.type === "boolean" || kind.enum) return typed;
  if (kind.type === "integer") return (kind.anyOf ? wholeNumber : neededNumber)(title, typed);
  if (kind.items?.type === "integer") return numberList(title, typed);
  try {
    return JSON.parse(typed.trim() || "[]");
  } catch {
    throw new Refusal(
      t("“{label}” cannot be read: check its brackets, commas and quotes", { label: title }),
    );
  }
}

/** The edits lie over a preset, so they outlast the choice of another. */
export class RulesForm {
  /**
   * @param {Schema} schema
   * @param {Edits} edits
   * @param {() => void} onEdit
   */
  constructor(schema, edits, onEdit) {
    this.schema = schema;
    this.edits = edits;
    this.onEdit = onEdit;
  }

  /** @type {(schema: Schema, path: string) => {key: string, name: string, kind: Schema}[]} */
  #fields(schema, path) {
    return Object.entries(schema.properties).map(([key, property]) => ({
      key,
      name: path + key,
      kind: resolved(this.schema, property),
    }));
  }

  /** @type {(preset: Rules, rules: Rules, schema?: Schema, path?: string) => void} */
  setTo(preset, rules, schema = this.schema, path = "") {
    for (const { key, name, kind } of this.#fields(schema, path)) {
      if (kind.type === "object") this.setTo(preset[key], rules[key], kind, `${name}.`);
      else if (written(kind, rules[key]) === written(kind, preset[key])) delete this.edits[name];
      else this.edits[name] = written(kind, rules[key]);
    }
  }

  /** @type {(preset: Rules, schema?: Schema, path?: string) => Rules} */
  read(preset, schema = this.schema, path = "") {
    const entries = this.#fields(schema, path).map(({ key, name, kind }) => {
      if (kind.type === "object") return [key, this.read(preset[key], kind, `${name}.`)];
      return [
        key,
        name in this.edits ? read(wordsFor(key)[0], kind, this.edits[name]) : preset[key],
      ];
    });
    return Object.fromEntries(entries);
  }

  /** @type {(preset: Rules, isShown: (key: string) => boolean, schema?: Schema, path?: string) => Child[]} */
  draw(preset, isShown, schema = this.schema, path = "") {
    const fields = this.#fields(schema, path).filter(({ key }) => isShown(key));
    /** @type {(kind: Schema) => number} The plain fields come first. */
    const size = ({ type }) => (path ? 0 : ["array", "object"].indexOf(type));
    return fields
      .sort((one, other) => size(one.kind) - size(other.kind))
      .map(({ key, name, kind }) => {
        if (kind.type !== "object") return this.#drawField(key, name, kind, preset[key]);
        const inner = this.draw(preset[key], () => true, kind, `${name}.`);
        return h("fieldset.fields", {}, h("legend", {}, wordsFor(key)[0]), inner);
      });
  }

  /** @type {(key: string, name: string, kind: Schema, usual: unknown) => Child} */
  #drawField(key, name, kind, usual) {
    const [title, note] = wordsFor(key);
    const value = this.edits[name] ?? written(kind, usual);
    /** @param {string | boolean} entered */
    const set = (entered) => {
      if (entered === written(kind, usual)) delete this.edits[name];
      else this.edits[name] = entered;
      this.onEdit();
    };
    const props = { value, oninput: (/** @type {any} */ event) => set(event.target.value) };
    /** @type {(checked: unknown, choose: (on: boolean) => string | boolean) => Child} */
    const tick = (checked, choose) =>
      tickBox(
        title,
        { checked, onchange: (/** @type {any} */ e) => set(choose(e.target.checked)) },
        note,
      );
    if (kind.type === "boolean") return tick(value, (on) => on);
    if (kind.enum) {
      const options = /** @type {string[]} */ (kind.enum).map((choice) =>
        h("option", { value: choice }, titleOf(choice)),
      );
      return field(title, h("select", props, options), note);
    }
    if (kind.type !== "integer") {
      return field(title, h("textarea", { ...props, rows: `${value}`.length > 40 ? 4 : 1 }), note);
    }
    const input = h("input", {
      ...props,
      inputmode: "numeric",
      placeholder: kind.anyOf && t("None"),
    });
    if (!Object.hasOwn(USUAL_POINTS, name)) return field(title, input, note);
    return h(
      "div.stack",
      {},
      tick(value !== "0", (on) => String(on ? usual || USUAL_POINTS[name] : 0)),
      value !== "0" && field(t("Points: {rule}", { rule: title }), input),
    );
  }
}
