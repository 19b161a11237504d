"""Działania in lines of text."""

from collections.abc import Iterator, Mapping, Sequence
from typing import ClassVar

from dice.support.text import harmless, spaced
from dice.table.screen import Screen
from numgame.dzialania.effort.hints import hints
from numgame.dzialania.messages import DzialaniaEvent, DzialaniaView, SeatAction
from numgame.dzialania.rules import Rules, checked_target


class DzialaniaScreen(Screen[DzialaniaView, SeatAction, DzialaniaEvent]):
    help = "Write your answer, such as 55 x 6 + 15, or pass."
    lines: ClassVar[Mapping[str, str]] = {
        "cards": "\nDeal {deal}: make {target} from {cards}",
        "time_up": "Time is up.",
    }

    def tell(self, event: DzialaniaEvent) -> Iterator[str]:
        yield from super().tell(event)
        if event["type"] == "deal_scored":
            for name, points, answer, verdict in zip(
                self.names, event["points"], event["answers"], event["verdicts"], strict=True
            ):
                outcome = f"{harmless(answer)}  [{verdict['message']}]" if answer else "no answer"
                yield f"  +{points} {name}: {outcome}"
            yield f"  Best: {event['best'] or 'there is no legal answer'}"

    def ask(self, view: DzialaniaView, legal: Sequence[SeatAction]) -> Iterator[str]:
        yield f"Make {view['target']} from {spaced(view['cards'])}. {self.each(view['scores'])}."

    def read(self, text: str, view: DzialaniaView, legal: Sequence[SeatAction]) -> SeatAction:
        if text.lower() == "pass":
            return {"type": "done"}
        return {"type": "answer", "text": text, "final": True}

    def advise(self, action: SeatAction) -> str:
        return action["text"] if action["type"] == "answer" else "pass"

    def hints(self, view: DzialaniaView, rules: Rules, best: SeatAction) -> list[str]:
        return hints(view["cards"], checked_target(view["target"]), rules)
