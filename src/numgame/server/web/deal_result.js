// The answers to a deal that has ended: everyone's at a small table, and the best of a class.

import { h } from "./dom.js";
import { t, withSigns } from "./language.js";
import { isClass, namesOf } from "./seats.js";

/** @import {Child} from "./dom.js" */
/** @import {Session} from "./session.js" */
/** @import {DealResult} from "./types.js" */

const MOST_BEST = 4;

/** @type {(session: Session, deal: number, seat: number) => boolean} Whether a stand-in answered. */
function isByBot({ events }, deal, seat) {
  const start = events.findLastIndex((event) => event.type === "cards" && event.deal === deal);
  const end = events.findLastIndex((event) => event.type === "deal_scored" && event.deal === deal);
  const own = events.slice(start, end).filter((event) => event.seat === seat);
  return Boolean(own.findLast(({ type }) => type === "answer")?.by_bot);
}

/** @type {(session: Session, result: DealResult, seats: number[]) => Child} They wrote the same. */
function drawAnswer(session, { deal, answers, verdicts, points }, seats) {
  const [seat] = seats;
  const mark = isByBot(session, deal, seat) && ` (${t("a bot answered")})`;
  return h(
    "li",
    {},
    h("b", {}, namesOf(session.view, seats), mark),
    h("b.gain", {}, `+${points[seat]}`),
    h("span.sum", {}, withSigns(answers[seat] || t("No answer"))),
    answers[seat] && h("small", {}, verdicts[seat].legal ? "" : "✗ ", verdicts[seat].message),
  );
}

/** @type {(session: Session, result: DealResult) => number[][]} The seats that wrote each. */
function bestAnswers(session, { deal, answers, verdicts, points }) {
  /** @param {number} seat */
  const distance = (seat) => Number(verdicts[seat].distance);
  const legal = [...answers.keys()]
    .filter((seat) => verdicts[seat].legal)
    .sort((one, other) => points[other] - points[one] || distance(one) - distance(other));
  /** @type {Map<string, number[]>} */
  const alike = new Map();
  for (const seat of legal) {
    const key = [points[seat], isByBot(session, deal, seat), withSigns(answers[seat] ?? "")]
      .join()
      .replace(/\s/g, "");
    alike.set(key, [...(alike.get(key) ?? []), seat]);
  }
  return [...alike.values()].slice(0, MOST_BEST);
}

/** @type {(session: Session, result: DealResult) => Child} */
export function drawResult(session, result) {
  const { deal, target, cards, answers, verdicts, best, is_best } = result;
  const own = session.view.seat;
  /** @param {number[][]} groups */
  const list = (groups) =>
    h(
      "ul.answers",
      {},
      groups.map((seats) => drawAnswer(session, result, seats)),
    );
  const counts = {
    answered: answers.filter(Boolean).length,
    players: answers.length,
    exact: verdicts.filter(({ legal, distance }) => legal && distance === 0).length,
  };
  return [
    h("h2", {}, t("Deal {deal}: {target} from {cards}", { deal, target, cards: cards.join(" ") })),
    isClass(session.view)
      ? [
          own !== null && list([[own]]),
          h("p", {}, t("Answers: {answered} of {players}. Exact: {exact}.", counts)),
          list(bestAnswers(session, result).filter((seats) => seats.some((seat) => seat !== own))),
        ]
      : list(answers.map((_, seat) => [seat])),
    h(
      "p.best",
      {},
      is_best ? t("The easiest best answer:") : t("The best answer found:"),
      " ",
      h("b.sum", {}, best === null ? t("there is none") : withSigns(best)),
    ),
  ];
}
