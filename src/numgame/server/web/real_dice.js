// Keeping score for real dice: one device reports what was rolled, and makes every seat's moves.

import { actionButton } from "./controls.js";
import { h } from "./dom.js";
import { t } from "./language.js";
import { recall, remember } from "./memory.js";
import { FACES, namedDie, pipDie } from "./pieces.js";
import { notify } from "./screen.js";
import { takenBack } from "./session.js";
import { kindOf } from "./skullking.js";
import { drawWholeRound, drawWholeTurn } from "./whole_reports.js";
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
  /** A seat that has resigned has left with its dice, so the rounds are then reported whole. */
  const mayFollow = () => !session.view.resigned.length;
  const followsDice = () => mayFollow() && recall("follows dice") === session.path;

  /** Nobody reports a secret hand, so the draws are passed over, both ways. */
  async function passDraws() {
    while (due() === "draw" && followsDice()) await session.direct({ type: "draw", dice: null });
  }

  /** @param {Action} action */
  async function report(action) {
    await session.direct(action);
    await passDraws();
  }

  async function undo() {
    const undone = [];
    do {
      await session.direct({ type: "undo" });
      undone.unshift(...(session.events.at(-1)?.undone ?? []));
    } while (due() === "draw" && !undone.length);
    notify(takenBack(undone), false);
  }

  /** @param {string} type */
  function drawStarter(type) {
    const { names, resigned } = session.view;
    const seats = names.map(
      (name, seat) =>
        !resigned.includes(seat) &&
        actionButton(session, name, () => report({ type, seat }), { class: "primary" }),
    );
    return [h("h2", {}, t("Who starts?")), h("div.row", {}, seats)];
  }

  /** @param {number[]} rolling */
  function drawRoll(rolling) {
    const { names, ticket, places } = session.view;
    if (enteredAt !== ticket) [entered, enteredAt] = [[], ticket];
    const slots = rolling.map((_, place) =>
      entered[place] ? h("span.piece", {}, pipDie(entered[place])) : h("span.piece.slot"),
    );
    /** @param {number} face */
    const add = (face) => entered.length < rolling.length && entered.push(face);
    const props = { class: "piece", "data-name": ticket };
    const keys = FACES.map((face) => button(pipDie(face), () => add(face), props));
    return [
      h("h2", {}, t("What did {name} roll?", { name: names[rolling[0]] })),
      places &&
        h(
          "small",
          {},
          t("In the order of dice {numbers}.", { numbers: places.map((at) => at + 1).join(" ") }),
        ),
      h("div.row.entered", { role: "status" }, slots),
      h("div.row.faces", { role: "group", "aria-label": t("Faces") }, keys),
      h(
        "div.row",
        {},
        actionButton(session, t("Enter"), () => report({ type: "dice", dice: entered }), {
          class: "primary",
          "aria-disabled": session.isBusy || entered.length < rolling.length,
        }),
        button(t("Rub out"), () => entered.pop()),
      ),
      drawWholeTurn(session, report),
    ];
  }

  function drawFace() {
    const { names, trick } = session.view;
    const { seat, die } = trick[trick.length - 1];
    const kind = kindOf(session, die);
    const faces = [...new Set(kind.faces)].map((face) =>
      actionButton(session, namedDie(kind, face), () => report({ type: "face", face }), {
        class: "piece",
      }),
    );
    return [
      h("h2", {}, t("What did {name} roll?", { name: names[seat] })),
      h("div.row.hand", {}, faces),
    ];
  }

  /** @type {(label: string, follows: boolean) => Child} */
  function drawSwitch(label, follows) {
    const change = () => {
      remember("follows dice", follows ? session.path : null);
      return passDraws();
    };
    return actionButton(session, label, change, { class: "quiet" });
  }

  const takesWholeRound = () =>
    session.view.game === "skullking" &&
    (!followsDice() || session.view.chance_due?.type === "draw");

  function drawQuestion() {
    const { chance_due, game, rolling } = session.view;
    if (chance_due?.type === "order") return drawStarter("first_player");
    if (chance_due?.type === "starter") return drawStarter("starter");
    if (game === "farkle") return rolling && drawRoll(rolling);
    if (takesWholeRound()) {
      return [
        drawWholeRound(session, report),
        mayFollow() && drawSwitch(t("Follow it die by die"), true),
      ];
    }
    return [chance_due && drawFace(), drawSwitch(t("Enter the whole round"), false)];
  }

  return {
    draw() {
      const question = !session.view.is_over && drawQuestion();
      return question && h("div.tray", { key: takesWholeRound() }, question);
    },
    /** While a whole round is asked for, the board offers no seat a move. */
    hidesBoard: () => takesWholeRound() && !session.view.is_over,
    undoButton: () => actionButton(session, t("Undo"), undo),
  };
}
