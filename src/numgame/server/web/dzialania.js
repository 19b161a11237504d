// The board of Działania, Countdown and the 24 game.

import { insist } from "./api.js";
import { actionButton } from "./controls.js";
import { drawResult } from "./deal_result.js";
import { h } from "./dom.js";
import { Draft } from "./draft.js";
import { t, withSigns } from "./language.js";
import { titleOf } from "./names.js";
import { card } from "./pieces.js";
import { confirm } from "./screen.js";
import { button, drawer, form } from "./widgets.js";

/** @import {Session} from "./session.js" */
/** @import {Board, DealResult, DzialaniaView} from "./types.js" */

const LINE = 22; // characters of an answer, on a phone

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
  const draft = new Draft(session);
  const box = () => /** @type {HTMLTextAreaElement} */ (document.querySelector("textarea.answer"));

  /** @param {(before: string, isSelected: boolean) => string} change Of the text up to the caret. */
  function edit(change) {
    const { selectionStart: start, selectionEnd: end } = box();
    const [before, after] = [
      change(draft.text.slice(0, start), start < end),
      draft.text.slice(end),
    ];
    draft.write(before + (/\S$/.test(before) && /^[^\s)!,]/.test(after) ? " " : "") + after);
    box().setSelectionRange(before.length, before.length);
  }

  /** @param {string | number} part */
  function add(part) {
    edit((text) => {
      const joins = session.view.rules.join && /\d$/.test(text) && /^[\d.]/.test(`${part}`);
      const isTight = !text || joins || /[(√. ]$/.test(text) || /^[)!,]/.test(`${part}`);
      return `${text}${isTight ? "" : " "}${part}`;
    });
  }

  function rubOut() {
    edit((text, isSelected) => (isSelected ? text : text.replace(/\s*(\d+|root\(|\S)\s*$/, "")));
  }

  /** @param {number} deal */
  const mayAnswer = (deal) => session.view.deal === deal && Boolean(session.view.send);

  async function handIn() {
    const [text, deal] = [draft.text, session.view.deal];
    const verdict = await draft.judge();
    const question = t("This would score nothing: {cause}. Hand it in all the same?", {
      cause: verdict?.message,
    });
    const isSure =
      verdict?.legal !== false ||
      (await confirm(question, t("Hand it in"), t("Change it"), () => mayAnswer(deal)));
    if (isSure) await draft.finish(deal, text);
  }

  async function pass() {
    const [text, deal] = [draft.text, session.view.deal];
    const question = t("Pass, and throw away your answer “{text}”?", { text });
    const isSure =
      !text.trim() ||
      (await confirm(question, t("Throw it away"), t("Keep it"), () => mayAnswer(deal)));
    if (isSure) await draft.finish(deal, "");
  }

  /** The numbers in the draft. Where cards may be joined, it is cut at the longest cards. */
  function numbersWritten() {
    const { cards, rules } = session.view;
    const longestFirst = [...cards].sort((a, b) => b - a).join("|");
    return [...(draft.text.match(rules.join ? new RegExp(longestFirst, "g") : /\d+/g) ?? [])];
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

  function drawVerdict() {
    const { text } = draft;
    const verdict = text.trim() ? draft.verdict : null;
    const isUnfinished =
      verdict?.code === "card_missing" ||
      /[-+−×÷·:*/x^√(,.]\s*$/.test(text) ||
      text.split("(").length > text.split(")").length;
    // A legal answer's message begins with its value.
    const [, value, rest] =
      (verdict?.legal && verdict.message.match(/^([-−]?\d+)([:,] .*)/s)) || [];
    const isWrong = verdict && !verdict.legal && !isUnfinished;
    return h(
      "p.sofar",
      { role: "status", class: isWrong && "warning" },
      value ? [h("b", {}, `= ${value}`), rest.replace(/^:/, ",")] : verdict?.message,
    );
  }

  function drawAnswer() {
    const { rules, answer, deal } = session.view;
    const { text } = draft;
    /** @param {string} rule A largest factorial of 0 still allows 0!. */
    const isOn = (rule) => rules[rule] !== false && rules[rule] !== null;
    const signs = KEYS.filter(([, ...needs]) => !needs.length || needs.some(isOn));
    /** @param {any} event */
    function onkeydown(event) {
      if (event.key !== "Enter") return;
      event.preventDefault();
      event.target.form.requestSubmit();
    }
    return form(
      () => text.trim() && session.alone(handIn),
      h("textarea.answer", {
        "aria-label": t("Your answer"),
        placeholder: t("Tap or type"),
        autocomplete: "off",
        autocapitalize: "off",
        spellcheck: "false",
        enterkeyhint: "send",
        rows: Math.min(8, 1 + Math.floor(text.length / LINE)),
        value: text,
        oninput: (/** @type {any} */ event) => draft.write(event.target.value),
        onkeydown,
      }),
      drawVerdict(),
      h(
        "div.keys",
        {},
        signs.map(([sign]) => button(withSigns(sign), () => add(withSigns(sign)))),
        button("⌫", rubOut, { "aria-label": t("Rub out") }),
      ),
      h(
        "div.row",
        {},
        actionButton(session, t("Hand in"), handIn, {
          class: "primary",
          "aria-disabled": session.isBusy || !text.trim(),
          "data-name": `hand in ${deal}`,
        }),
        actionButton(session, t("Pass"), pass, { "data-name": `pass ${deal}` }),
      ),
      h("small.saved", {}, answer && t("If time runs out, this counts: {answer}", { answer })),
    );
  }

  /** @param {DealResult} result */
  function drawLoss(result) {
    const loss = draft.lossIn(result);
    return loss && h("p.warning", { role: "alert" }, loss);
  }

  /** It is told only where the referee found no deal of the kind that the table asked for. */
  function drawGrade() {
    const { difficulty, rules } = session.view;
    if (difficulty === "unknown") return h("p", {}, t("This deal may be impossible."));
    if (!difficulty || [difficulty, "solvable"].includes(rules.difficulty)) return null;
    return h("p", {}, t("This deal has another grade: {grade}.", { grade: titleOf(difficulty) }));
  }

  const isDealt = () => session.view.cards.length > 0 && !session.view.is_over;

  return {
    turn: (deal) => t("Deal {deal}", { deal }),
    stage() {
      const { deal, deals, last_deal } = session.view;
      return t("Deal {deal} of {deals}", {
        deal: isDealt() ? deal : (last_deal?.deal ?? deal),
        deals,
      });
    },
    async hints() {
      const { cards, target, rules } = session.view;
      const body = { cards, target, rules };
      return (await insist(session.signal, "games/dzialania/hints", { body })).hints;
    },
    seat: (seat) => ({
      note: isDealt() ? (session.view.to_act.includes(seat) ? t("thinking") : t("done")) : "",
    }),
    draw() {
      const { target, send, answer, last_deal } = session.view;
      if (!isDealt()) {
        return h(
          "div",
          { key: "result" },
          last_deal && [drawLoss(last_deal), drawResult(session, last_deal)],
        );
      }
      return h(
        "div",
        { key: session.view.deal },
        h("p.target", {}, h("small", {}, t("Make"), " "), target),
        drawGrade(),
        session.view.rules.in_order && h("p", {}, t("Keep the cards in this order.")),
        h("div.row.cards", { role: "group", "aria-label": t("Cards") }, drawCards()),
        send ? drawAnswer() : answer && h("p", {}, t("Your answer"), ": ", h("b.sum", {}, answer)),
      );
    },
    aside() {
      const result = session.view.last_deal;
      return isDealt() && result && drawer(t("The last deal"), false, drawResult(session, result));
    },
    hasResults: () => session.view.last_deal !== null,
    onClock: (seconds) => draft.onClock(seconds),
  };
}
