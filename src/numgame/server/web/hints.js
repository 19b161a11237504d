// The hint for the move in hand: the referee's best moves, or a board's own hints by stages.

import { h } from "./dom.js";
import { t } from "./language.js";
import { reveal } from "./screen.js";
import { button, worth } from "./widgets.js";

/** @import {Child} from "./dom.js" */
/** @import {Session} from "./session.js" */
/** @import {AdvisedMove, Board} from "./types.js" */

const MOST_ADVISED = 3;

/** @param {AdvisedMove} move */
function drawMove({ label, value, unit, exact, reason }) {
  const amount = worth(value, unit, exact);
  const sum = unit === "win_probability" ? t("{amount} to win", { amount }) : amount;
  return [h("b", {}, label), ` (${sum}) `, h("small", {}, reason)];
}

/** @type {(session: Session, board: Board) => {button: () => Child, draw: () => Child}} */
export function hints(session, board) {
  /** @type {{about: unknown, items: Child[], shown: number}} */
  let hint = { about: null, items: [], shown: 0 };
  // A draft changes the ticket, but not the deal that the stages are about.
  const about = () => (board.hints ? board.stage() : `${session.view.seat} ${session.view.ticket}`);
  const mayAsk = () =>
    session.view.options.hints && session.moves.length > 0 && !session.view.waiting_for_ready;

  async function askHint() {
    if (hint.about !== about()) {
      const asked = about();
      const items = await (board.hints?.() ?? session.get("/advice").then((m) => m.map(drawMove)));
      hint = { about: asked, items, shown: 0 };
    }
    hint.shown = board.hints ? hint.shown + 1 : MOST_ADVISED;
    reveal(".hint");
  }

  return {
    button() {
      const isStaged = board.hints && hint.about === about();
      const isSpent = isStaged && hint.shown >= hint.items.length;
      const props = { "aria-disabled": Boolean(isSpent) };
      return mayAsk() && button(isStaged ? t("Another hint") : t("Hint"), askHint, props);
    },
    draw() {
      if (hint.about !== about() || !mayAsk()) return null;
      const items = hint.items.slice(0, hint.shown).map((item) => h("li", {}, item));
      return h("section.panel.hint", {}, h("h2", {}, t("Hint")), h("ol", {}, items));
    },
  };
}
