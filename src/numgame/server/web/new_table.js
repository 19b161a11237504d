// Setting up a table, or a score pad for real dice.

import { ask, insist } from "./api.js";
import { h } from "./dom.js";
import { keepPlace, recall } from "./memory.js";
import { drawRules, readRules } from "./rules_form.js";
import { redraw, show } from "./screen.js";
import { newPad, wishSeat } from "./tables.js";
import { button, drawer, field, form, select, tickBox, titleOf, wholeNumber } from "./widgets.js";

const USUAL_PEOPLE = 4;

/** @type {(signal: AbortSignal, game: string, info: import("./types.js").GameInfo) => Promise<void>} */
export async function openNewTable(signal, game, info) {
  const schema = (await insist(signal, `games/${game}/schemas`)).rules;
  const presets = Object.keys(info.presets);
  const hasDeals = game === "dzialania";
  /** @type {string[]} */
  const bots = [];
  let preset = presets[0];
  let isReal = false;

  /** @param {Record<string, string>} fields */
  async function create(fields) {
    const rules = readRules(schema, fields);
    const hints = "hints" in fields;
    if (isReal) {
      const players = fields.names
        .split(/[\n,]/)
        .map((name) => name.trim())
        .filter(Boolean);
      return newPad({ game, players, rules, hints: hints && game === "farkle" });
    }
    const people = wholeNumber("the number of people", fields.people) ?? USUAL_PEOPLE;
    const body = {
      game,
      rules,
      bots,
      hints,
      open_seats: Math.min(people, Math.max(1, info.most_players - bots.length)),
      wait_for_ready: hasDeals,
      move_seconds: wholeNumber("the time for a move", fields.seconds),
    };
    const table = await ask("tables", { body });
    const link = `table/${table.code}`;
    keepPlace({
      link,
      title: `${titleOf(game)}, table ${table.code}`,
      tableToken: table.table_token,
    });
    if (fields.name.trim()) wishSeat(table.code, fields.name);
    location.hash = link;
  }

  /** @type {(change: (control: HTMLInputElement) => void) => (event: any) => void} */
  const on = (change) => (event) => {
    change(event.target);
    redraw();
  };

  function drawBots() {
    const rows = bots.map((bot, place) =>
      h(
        "div.pair",
        {},
        field(
          `Bot ${place + 1}`,
          select(info.bots, { value: bot, onchange: on(({ value }) => (bots[place] = value)) }),
        ),
        button("Remove", () => bots.splice(place, 1), { "aria-label": `Remove bot ${place + 1}` }),
      ),
    );
    const hasRoom = bots.length < info.most_players - 1;
    return h(
      "div.stack",
      {},
      h("div.stack", {}, rows),
      button("Add a bot", () => bots.push(info.usual_bot), { "aria-disabled": !hasRoom }),
    );
  }

  function drawSeats() {
    const range = `${info.fewest_players} to ${info.most_players} can play`;
    if (isReal) {
      const names = h("textarea", { name: "names", rows: 4, required: true });
      return h("div", { key: "real" }, field("The players, one on each line", names, `${range}.`));
    }
    const name = h("input", {
      name: "name",
      defaultValue: recall("name") ?? "",
      autocomplete: "off",
    });
    const people = h("input", {
      name: "people",
      inputmode: "numeric",
      defaultValue: String(USUAL_PEOPLE),
    });
    const seconds = h("input", { name: "seconds", inputmode: "numeric", placeholder: "No limit" });
    return h(
      "div.stack",
      {},
      field("Your name", name, "Leave it empty if this screen is for everyone to watch."),
      h(
        "div.fields",
        {},
        field("Seats for people", people, `${range}, bots included. Empty seats are left out.`),
        field("Seconds for a move", seconds, "After that, a bot makes it."),
      ),
      drawBots(),
    );
  }

  show(signal, () =>
    h(
      "div.stack.narrow",
      {},
      h("h1", {}, titleOf(game)),
      form(
        create,
        h(
          "section.panel.stack",
          {},
          presets.length > 1 &&
            field(
              "Rules",
              select(presets, { value: preset, onchange: on(({ value }) => (preset = value)) }),
            ),
          !hasDeals &&
            tickBox("We have real dice: only keep score", {
              onchange: on(({ checked }) => (isReal = checked)),
            }),
          drawSeats(),
          tickBox("Allow hints", { name: "hints" }),
        ),
        drawer(
          "House rules",
          false,
          h("div.fields", { key: preset }, drawRules(schema, info.presets[preset])),
        ),
        h("button.primary.wide", {}, isReal ? "Keep score" : "Open the table"),
      ),
    ),
  );
}
