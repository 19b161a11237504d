"""Działania in lines of text, and in a spreadsheet."""

from collections.abc import Callable, Iterable, Iterator, Sequence

from dice.support.errors import InputValueError
from dice.support.languages import translated, with_signs
from dice.support.phrases import Phrase, Phrasebook, Words
from dice.support.text import harmless
from dice.table.screen import Screen
from numgame.dzialania.checker.check import check
from numgame.dzialania.effort.hints import hints
from numgame.dzialania.marks import percent_of_best
from numgame.dzialania.messages import DealResult, DzialaniaEvent, DzialaniaView, SeatAction
from numgame.dzialania.rules import Rules, checked_target
from numgame.dzialania.rules_in_force import rules_in_force, warnings
from numgame.dzialania.wording import phrase

_MOST_LISTED = 6  # seats; at a larger table a sentence names only those who scored

_phrase = Phrasebook(
    {
        "event.target": "The target of deal {deal} is {target}.",
        "event.cards": "Deal {deal}: make {target} from {cards}.",
        "event.answer": "{who} has written an answer.",
        "event.done": "{who} is done.",
        "event.time_up": "Time is up.",
        "event.other_grade": "{dealt} No {wanted} deal turned up, and this one is {difficulty}.",
        "event.no_grade": "{dealt} No {wanted} deal turned up, and this one may be impossible.",
        "event.deal_points": "The points of deal {deal}. {points:, }. {best}.",
        "nobody_scores": "Nobody scores",
        "best": "Best: {answer}",
        "best.none": "There is no legal answer",
        "best.found": "Best found: {answer}",
        "best.none_found": "Best found: none",
        "told_answer": "  +{points} {who}: {text}  [{verdict}]",
        "told_answer.none": "  +{points} {who}: no answer",
        "told_best": "  {best}\n",
        "make_the_target": "Make {target} from {cards}. {scores:, }.",
        "type_an_answer": "Write your answer, such as 55 x 6 + 15, or pass.",
        "column.deal": "Deal {deal}: {target} from {cards}",
        "column.mark": "Percent of the best",
        "column.verdict": "Verdict {deal}",
        "column.points": "Points {deal}",
        "row.best": "Best answer",
        "by_a_bot": "written by a bot; {value}",
    }
)


def _best(result: DealResult) -> Phrase:
    if (answer := result["best"]) is None:
        return _phrase("best.none" if result["is_best"] else "best.none_found")
    return _phrase("best" if result["is_best"] else "best.found", answer=answer)


class DzialaniaScreen(Screen[Rules, DzialaniaView, SeatAction, DzialaniaEvent]):
    help = _phrase("type_an_answer")
    phrases = _phrase
    unsaid = ("target", "answer", "done", "deal_scored")

    def sentence(self, event: DzialaniaEvent) -> Words:
        if event["type"] == "deal_scored":
            points = event["points"]
            each = self.each(points)
            if len(points) > _MOST_LISTED:
                each = [own for own, won in zip(each, points, strict=True) if won]
            listed = each or [_phrase("nobody_scores")]
            return _phrase(
                "event.deal_points", deal=event["deal"], points=listed, best=_best(event)
            )
        told, wanted = super().sentence(event), self.rules.difficulty
        if event["type"] != "cards" or (found := event.get("difficulty", wanted)) == wanted:
            return told
        if found == "unknown":
            return _phrase("event.no_grade", dealt=told, wanted=wanted)
        if wanted == "solvable":
            return told
        return _phrase("event.other_grade", dealt=told, wanted=wanted, difficulty=found)

    def tell(self, event: DzialaniaEvent) -> Iterator[Words]:
        yield from super().tell(event)
        if event["type"] == "deal_scored":
            verdicts = translated(event["verdicts"], self.language)
            for who, points, answer, verdict in zip(
                self.names, event["points"], event["answers"], verdicts, strict=True
            ):
                key, text = "told_answer" if answer else "told_answer.none", harmless(answer or "")
                yield _phrase(key, points=points, who=who, text=text, verdict=verdict["message"])
            yield _phrase("told_best", best=_best(event))

    def ask(self, view: DzialaniaView, legal: Sequence[SeatAction]) -> Iterator[Words]:
        scores = self.each(view["scores"])
        yield _phrase("make_the_target", target=view["target"], cards=view["cards"], scores=scores)

    def read(self, text: str, view: DzialaniaView, legal: Sequence[SeatAction]) -> SeatAction:
        if text.lower() in ("pass", phrase("pass").say(self.language).lower()):
            return {"type": "done"}
        verdict = check(text, view["cards"], checked_target(view["target"]), self.rules)
        if not verdict.legal:
            raise InputValueError(phrase("would_not_count", verdict=verdict.phrase))
        return {"type": "answer", "text": text, "final": True}

    def label(self, action: SeatAction, view: DzialaniaView) -> Phrase:
        if action["type"] == "answer":
            return phrase("answer", text=harmless(action["text"]))
        return phrase("done" if view["answer"] else "pass")

    def hints(self, view: DzialaniaView, best: Callable[[], SeatAction]) -> list[str]:
        return hints(
            view["cards"], checked_target(view["target"]), self.rules, language=self.language
        )

    def rules_lines(self) -> Iterator[Words]:
        return rules_in_force(self.rules)

    def warnings(self) -> Iterable[Phrase]:
        return warnings(self.rules)

    def results(self, view: DzialaniaView, events: Sequence[DzialaniaEvent]) -> list[list[object]]:
        """With each seat's mean mark, and each deal's answers. The last row has the best ones."""
        rows, by_bot, deals = super().results(view, events), set[int](), []
        for event in events:
            if event["type"] == "answer":
                (by_bot.add if "by_bot" in event else by_bot.discard)(event["seat"])
            elif event["type"] == "deal_scored":
                deals.append((event, by_bot))
                by_bot = set()
        rows[0].append(_phrase("column.mark").say(self.language))
        for seat, row in enumerate(rows[1:]):
            marks = [0 if seat in bots else self._mark(deal, seat) for deal, bots in deals]
            known = [mark for mark in marks if mark is not None]
            row.append(round(sum(known) / len(known)) if marks and known == marks else None)
        rows.append([None, _phrase("row.best").say(self.language), None, None])
        for deal in deals:
            for row, cells in zip(rows, self._columns(*deal), strict=True):
                row += cells
        return rows

    def _mark(self, result: DealResult, seat: int) -> int | None:
        deal = tuple(result["cards"]), result["target"], self.rules
        return percent_of_best(check(result["answers"][seat], *deal), *deal)

    def _columns(self, deal: DealResult, by_bot: set[int]) -> Iterator[list[object]]:
        language, heads = self.language, ("column.deal", "column.verdict", "column.points")
        yield [_phrase(head, **deal).say(language) for head in heads]
        for seat, verdict in enumerate(translated(deal["verdicts"], language)):
            answer, outcome = deal["answers"][seat], verdict["message"]
            if answer is None:
                outcome = phrase("no_answer").say(language)
            elif seat in by_bot:
                outcome = _phrase("by_a_bot", value=outcome).say(language)
            yield [answer, outcome, deal["points"][seat]]
        is_plain = deal["best"] is not None and deal["is_best"]
        best = with_signs(deal["best"] or "", language) if is_plain else _best(deal).say(language)
        yield [best, None, None]
