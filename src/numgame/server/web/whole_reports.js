// The forms that report a whole turn of Farkle, or a whole round of Skull King, to a score pad.

import { actionButton } from "./controls.js";
import { h } from "./dom.js";
import { t } from "./language.js";
import { recall, remember } from "./memory.js";
import { neededNumber, wholeNumber } from "./typing.js";
import { field, form, grid } from "./widgets.js";

/** @import {Child} from "./dom.js" */
/** @import {Session} from "./session.js" */
/** @import {Action, FarkleView, SkullKingView} from "./types.js" */
/** @typedef {(action: Action) => Promise<void>} Report */

const NUMBER = { inputmode: "numeric", autocomplete: "off" };

/** @type {(session: Session<FarkleView>, report: Report) => Child} */
export function drawWholeTurn(session, report) {
  const { rules, ticket, turn_points, places } = session.view;
  /** @param {Record<string, string>} fields */
  function bank(fields) {
    const points = neededNumber(t("Points"), fields.points);
    const left = wholeNumber(t("Dice left"), fields.left ?? "") ?? 0;
    return session.alone(() => report({ type: "whole_turn", points, dice_left: left }));
  }
  /** @type {(label: string, isFirst: boolean) => Child} */
  const farkle = (label, isFirst) =>
    actionButton(session, label, () =>
      report({ type: "whole_turn", points: 0, first_roll: isFirst }),
    );
  const countsFirst = rules.farkle_penalty && rules.penalty_counts === "first_roll" && !turn_points;
  return h(
    "div.whole-turn",
    { key: ticket },
    form(
      bank,
      field(t("Or the whole turn's points"), h("input", { ...NUMBER, name: "points" })),
      rules.piggyback && !places && field(t("Dice left"), h("input", { ...NUMBER, name: "left" })),
      h(
        "div.row",
        {},
        h("button", {}, t("Bank them")),
        farkle(countsFirst ? t("Farkle later on") : t("Farkle"), false),
        Boolean(countsFirst) && farkle(t("Farkle at the first roll"), true),
      ),
    ),
  );
}

/**
 * What was typed into the form of each round, by round and field. Bids are typed long before the
 * tricks, so they must outlast a reload, and a round that is undone comes back to be corrected.
 * @type {(session: Session) => Record<string, string>}
 */
function typedRounds({ path }) {
  const kept = recall("rounds");
  return kept?.path === path ? kept.typed : {};
}

/** @type {(session: Session<SkullKingView>, report: Report) => Child} */
export function drawWholeRound(session, report) {
  const { view } = session;
  const columns = /** @type {const} */ ([
    ["bids", t("Bid")],
    ["tricks", t("Tricks")],
    ["bonuses", t("Bonus")],
  ]);
  const typed = typedRounds(session);
  /** @param {any} event */
  function oninput({ target }) {
    remember("rounds", {
      path: session.path,
      typed: { ...typedRounds(session), [`${view.round} ${target.name}`]: target.value },
    });
  }
  const rows = view.names.flatMap((name, seat) => {
    const inputs = columns.map(([column, title]) =>
      h("input", {
        ...NUMBER,
        name: `${column} ${seat}`,
        "aria-label": t("{column} of {name}", { column: title, name }),
        placeholder: view[column][seat] ?? 0,
        value: typed[`${view.round} ${column} ${seat}`] ?? "",
        oninput,
      }),
    );
    return view.resigned.includes(seat) ? [] : [[name, ...inputs]];
  });
  /** @param {Record<string, string>} fields An empty one stays as it stands, at 0 to begin with. */
  function score(fields) {
    const lists = columns.map(([column, title]) => [
      column,
      view.names.map(
        (name, seat) =>
          wholeNumber(
            t("{column} of {name}", { column: title, name }),
            fields[`${column} ${seat}`] ?? "",
          ) ??
          view[column][seat] ??
          0,
      ),
    ]);
    return session.alone(() => report({ type: "whole_round", ...Object.fromEntries(lists) }));
  }
  return h(
    "div.whole-round",
    { key: view.round },
    h(
      "h2",
      {},
      t("Round {round}: {name} leads", { round: view.round, name: view.names[view.leader ?? 0] }),
    ),
    form(
      score,
      grid(t("The round"), [t("Player"), ...columns.map(([, title]) => title)], rows),
      h("button.primary", {}, t("Score the round")),
    ),
  );
}
