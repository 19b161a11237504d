// The board of Działania, Countdown and the 24 game.

import { ask } from "./api.js";
import { actionButton, moveButton } from "./controls.js";
import { h } from "./dom.js";
import { recall, remember } from "./memory.js";
import { card } from "./pieces.js";
import { attempt, redraw } from "./screen.js";
import { button, drawer, figure, form } from "./widgets.js";

/** @import {Session} from "./session.js" */
/** @import {Board, DealResult, DzialaniaView, Verdict} from "./types.js" */

const LAST_SECONDS = 2;
const TYPING_MS = 120;

/** Each key, and the rules of which it needs one. */
const KEYS = [
  ["+"],
  ["−"],
  ["×", "multiply"],
  ["÷", "divide"],
  ["("],
  [")"],
  ["!", "max_factorial", "double_factorial"],
  ["^", "powers"],
  ["√", "square_roots"],
  ["root(", "roots"],
  [",", "roots"],
  [".", "decimal_point"],
];

/** @type {(session: Session<DzialaniaView>) => Board} */
export function dzialaniaBoard(session) {
  /** @type {Verdict | null} */
  let verdict = null;
  let timer = 0;
  let handedIn = "";

  const deal = () => `${session.path} ${session.view.deal}`;

  /** @returns {string} */
  function draft() {
    const kept = recall("draft");
    return kept?.deal === deal() ? kept.text : (session.view.answer ?? "");
  }

  /** @param {string} text */
  function write(text) {
    remember("draft", { deal: deal(), text });
    clearTimeout(timer);
    timer = setTimeout(judge, TYPING_MS);
    redraw();
  }

  async function judge() {
    const { cards, target, rules } = session.view;
    const body = { text: draft(), cards, target, rules };
    const judged = body.text && (await ask("games/dzialania/check", { body }).catch(() => null));
    if (body.text === draft()) verdict = judged || null;
    redraw();
  }

  /** @param {string | number} part */
  function add(part) {
    const text = draft();
    const joins = session.view.rules.join && /\d$/.test(text) && /^[\d.]/.test(`${part}`);
    const isTight = !text || joins || /[(√.]$/.test(text) || /^[)!,]/.test(`${part}`);
    write(`${text}${isTight ? "" : " "}${part}`);
  }

  /** The numbers in the draft. Where cards may be joined, it is cut at the longest cards. */
  function numbersWritten() {
    const { cards, rules } = session.view;
    const longestFirst = [...cards].sort((a, b) => b - a).join("|");
    return [...(draft().match(rules.join ? new RegExp(longestFirst, "g") : /\d+/g) ?? [])];
  }

  function drawCards() {
    const written = numbersWritten();
    return session.view.cards.map((value) => {
      if (!session.view.send) return card(value);
      const place = written.indexOf(String(value));
      if (place >= 0) written.splice(place, 1);
      const props = { class: place < 0 ? "piece" : "piece spent" };
      return button(card(value), () => add(value), props);
    });
  }

  function drawAnswer() {
    const { rules, send } = session.view;
    const text = draft();
    const signs = KEYS.filter(([, ...needs]) => !needs.length || needs.some((rule) => rules[rule]));
    const submit = () => session.move({ type: "answer", ...send, text: draft() });
    const rubOut = () => write(draft().replace(/\s*(\d+|root\(|\S)\s*$/, ""));
    const shown = text ? verdict : null;
    return form(
      () => draft() && session.alone(submit),
      h("input.answer", {
        "aria-label": "Your answer",
        placeholder: "Tap or type",
        autocomplete: "off",
        autocapitalize: "off",
        spellcheck: "false",
        value: text,
        oninput: (/** @type {any} */ event) => write(event.target.value),
      }),
      h(
        "p.sofar",
        { role: "status" },
        shown?.value != null && [h("b", {}, `= ${figure(shown.value)}`), " · "],
        shown?.message.replace(/^-?\d+: /, ""),
      ),
      h(
        "div.keys",
        {},
        signs.map(([sign]) => button(sign, () => add(sign))),
        button("⌫", rubOut, { "aria-label": "Rub out" }),
      ),
      h(
        "div.row",
        {},
        actionButton(session, "Hand in", submit, {
          class: "primary",
          type: "submit",
          "aria-disabled": session.isBusy || !text,
        }),
        session.moves.map((move) => moveButton(session, move.label, move.action)),
      ),
    );
  }

  /** @param {DealResult} result */
  function drawResult(result) {
    const answers = result.answers.map((answer, seat) =>
      h(
        "li",
        {},
        h("b", {}, session.view.names[seat]),
        h("b.gain", {}, `+${result.points[seat]}`),
        h("span.sum", {}, answer ?? "No answer"),
        answer &&
          h("small", {}, result.verdicts[seat].legal ? "" : "✗ ", result.verdicts[seat].message),
      ),
    );
    return [
      h("h2", {}, `Deal ${result.deal}: ${result.target} from ${result.cards.join(" ")}`),
      h("ul.answers", {}, answers),
      result.is_best
        ? h("p.best", {}, "The easiest best answer: ", h("b.sum", {}, result.best ?? "there is none"))
        : h("p.best", {}, "The best answer found: ", h("b.sum", {}, result.best ?? "none")),
    ];
  }

  const isDealt = () => session.view.cards.length > 0 && !session.view.is_over;

  if (session.view.send) judge();
  return {
    stage: () => `Deal ${session.view.deal} of ${session.view.deals}`,
    seat: (seat) => ({
      note: isDealt() ? (session.view.to_act.includes(seat) ? "thinking" : "done") : "",
    }),
    draw() {
      const { target, send, answer, last_deal } = session.view;
      if (!isDealt()) return h("div", { key: "result" }, last_deal && drawResult(last_deal));
      return h(
        "div",
        { key: deal() },
        h("p.target", {}, h("small", {}, "Make "), target),
        session.view.rules.in_order && h("p", {}, "Keep the cards in this order."),
        h("div.row.cards", { role: "group", "aria-label": "Cards" }, drawCards()),
        send ? drawAnswer() : answer && h("p", {}, "Your answer: ", h("b.sum", {}, answer)),
      );
    },
    aside() {
      const result = session.view.last_deal;
      return isDealt() && result && drawer("The last deal", false, drawResult(result));
    },
    // As on paper, what is written when the time ends counts.
    onClock(seconds) {
      const text = draft();
      const isNew = text && text !== session.view.answer && deal() + text !== handedIn;
      if (seconds <= LAST_SECONDS && session.view.send && isNew && !session.isBusy) {
        handedIn = deal() + text;
        attempt(() => session.alone(() => session.move({ type: "answer", text })));
      }
    },
  };
}
