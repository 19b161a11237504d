// Keeping score for real dice: one device reports what was rolled, and makes every seat's moves.

import { actionButton, tableButton } from "./controls.js";
import { h } from "./dom.js";
import { FACES, namedDie, pipDie } from "./pieces.js";
import { kindOf } from "./skullking.js";
import { button } from "./widgets.js";

/** @import {Child} from "./dom.js" */
/** @import {Session} from "./session.js" */
/** @import {Action, FarkleView, SkullKingView} from "./types.js" */

/** @param {Session<FarkleView & SkullKingView>} session */
export function realDice(session) {
  /** @type {number[]} */
  let entered = [];
  let enteredAt = -1;

  const due = () => session.newest.chance_due?.type;

  /** Nobody reports a secret hand, so the draws are passed over, both ways. */
  async function passDraws() {
    while (due() === "draw") await session.direct({ type: "draw", dice: null });
  }

  /** @param {Action} action */
  async function report(action) {
    await session.direct(action);
    await passDraws();
  }

  async function undo() {
    do await session.direct({ type: "undo" });
    while (due() === "draw");
  }

  /** @type {(type: string, rolling: number[]) => Child} */
  function drawRoll(type, rolling) {
    const { names, ticket } = session.view;
    if (enteredAt !== ticket) [entered, enteredAt] = [[], ticket];
    const who = [...new Set(rolling)].map((seat) => names[seat]).join(", ");
    const slots = rolling.map((_, place) =>
      entered[place] ? h("span.piece", {}, pipDie(entered[place])) : h("span.piece.slot"),
    );
    /** @param {number} face */
    const add = (face) => entered.length < rolling.length && entered.push(face);
    const keys = FACES.map((face) => button(pipDie(face), () => add(face), { class: "piece" }));
    return [
      h("h2", {}, type === "order" ? `Who starts? One die each: ${who}` : `What did ${who} roll?`),
      h("div.row.entered", { role: "status" }, slots),
      h("div.row.faces", { role: "group", "aria-label": "Faces" }, keys),
      h(
        "div.row",
        {},
        actionButton(session, "Enter", () => report({ type, dice: entered }), {
          class: "primary",
          "aria-disabled": session.isBusy || entered.length < rolling.length,
        }),
        button("Rub out", () => entered.pop()),
      ),
    ];
  }

  function drawQuestion() {
    const { chance_due, names, rolling, trick } = session.view;
    if (chance_due && rolling) return drawRoll(chance_due.type, rolling);
    if (chance_due?.type === "starter") {
      const seats = names.map((name, seat) =>
        actionButton(session, name, () => report({ type: "starter", seat }), { class: "primary" }),
      );
      return [h("h2", {}, "Who starts?"), h("div.row", {}, seats)];
    }
    if (chance_due?.type === "face") {
      const { seat, die } = trick[trick.length - 1];
      const kind = kindOf(session, die);
      const faces = [...new Set(kind.faces)].map((face) =>
        actionButton(session, namedDie(kind, face), () => report({ type: "face", face }), {
          class: "piece",
        }),
      );
      return [h("h2", {}, `What did ${names[seat]} roll?`), h("div.row.hand", {}, faces)];
    }
    // After a reload between two draws.
    return chance_due && tableButton(session, "The dice are drawn", { type: "draw", dice: null });
  }

  return {
    draw: () => session.view.chance_due && h("div.tray", {}, drawQuestion()),
    undoButton: () => actionButton(session, "Undo", undo),
  };
}
