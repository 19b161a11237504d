"""Działania in lines of text."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import ClassVar

from dice.support.errors import InputValueError
from dice.support.phrases import Phrase
from dice.support.text import harmless, spaced
from dice.table.screen import Screen
from numgame.dzialania.checker.check import check
from numgame.dzialania.effort.hints import hints
from numgame.dzialania.messages import DealResult, DzialaniaEvent, DzialaniaView, SeatAction
from numgame.dzialania.rules import Rules, checked_target
from numgame.dzialania.rules_in_force import rules_in_force
from numgame.dzialania.wording import phrase


def _best(result: DealResult) -> str:
    if result["is_best"]:
        return f"Best: {result['best'] or 'there is no legal answer'}"
    return f"Best found: {result['best'] or 'none'}"


class DzialaniaScreen(Screen[Rules, DzialaniaView, SeatAction, DzialaniaEvent]):
    help = "Write your answer, such as 55 x 6 + 15, or pass."
    sentences: ClassVar[Mapping[str, str]] = {
        "target": "The target of deal {deal} is {target}.",
        "cards": "Deal {deal}: make {target} from {cards}.",
        "answer": "{who} has written an answer.",
        "done": "{who} is done.",
        "time_up": "Time is up.",
    }
    unsaid = ("target", "answer", "done", "deal_scored")

    def sentence(self, event: DzialaniaEvent) -> str:
        if event["type"] != "deal_scored":
            return super().sentence(event)
        is_none = event["is_best"] and not event["best"]
        best = "There is no legal answer." if is_none else f"{_best(event)}."
        return f"The points of deal {event['deal']}. {self.each(event['points'])}. {best}"

    def tell(self, event: DzialaniaEvent) -> Iterator[str]:
        yield from super().tell(event)
        if event["type"] == "deal_scored":
            for name, points, answer, verdict in zip(
                self.names, event["points"], event["answers"], event["verdicts"], strict=True
            ):
                outcome = f"{harmless(answer)}  [{verdict['message']}]" if answer else "no answer"
                yield f"  +{points} {name}: {outcome}"
            yield f"  {_best(event)}\n"

    def ask(self, view: DzialaniaView, legal: Sequence[SeatAction]) -> Iterator[str]:
        yield f"Make {view['target']} from {spaced(view['cards'])}. {self.each(view['scores'])}."

    def read(self, text: str, view: DzialaniaView, legal: Sequence[SeatAction]) -> SeatAction:
        if text.lower() == "pass":
            return {"type": "done"}
        verdict = check(text, view["cards"], checked_target(view["target"]), self.rules)
        if not verdict.legal:
            raise InputValueError(phrase("would_not_count", verdict=verdict.message))
        return {"type": "answer", "text": text, "final": True}

    def label(self, action: SeatAction, view: DzialaniaView) -> Phrase:
        if action["type"] == "answer":
            return phrase("answer", text=harmless(action["text"]))
        return phrase("done" if view["answer"] else "pass")

    def hints(self, view: DzialaniaView, best: Callable[[], SeatAction]) -> list[str]:
        return hints(view["cards"], checked_target(view["target"]), self.rules)

    def rules_lines(self) -> Iterator[str]:
        return map(str, rules_in_force(self.rules))
