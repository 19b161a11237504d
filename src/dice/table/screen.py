"""A game in lines of text: its events, a seat's question, and what is typed back."""

import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, ClassVar, Generic, TypeVar

from dice.support.checks import whole
from dice.support.text import harmless, spaced, table_lines
from dice.support.typed_numbers import read_number
from dice.table.messages import BaseView
from dice.table.protocol import Action

V = TypeVar("V", bound=BaseView)
A = TypeVar("A", bound=Action)
E = TypeVar("E", bound=Mapping[str, Any])


class Screen(Generic[V, A, E]):
    """Serves any game with a numbered menu. A game's own screen overrides what it can better."""

    help: ClassVar[str] = "Type the number of a move."
    has_secrets: ClassVar[bool] = True
    lines: ClassVar[Mapping[str, str]] = {}
    """For each type of event, a format of its fields, in which `who` is its seat's name."""

    def __init__(self, names: Iterable[str]) -> None:
        self.names = [harmless(name) for name in names]

    def tell(self, event: E) -> Iterator[str]:
        if event["type"] == "game_over":
            winners = [self.names[seat] for seat in event["winners"]]
            yield f"\n{' and '.join(winners)} {'wins' if len(winners) == 1 else 'share the win'}."
            yield from self.totals(event["scores"])
        elif event["type"] == "undo":
            yield "The last entry is taken back."
        elif line := self.lines.get(event["type"]):
            fields = {
                name: spaced(value) if isinstance(value, list) else value
                for name, value in event.items()
            }
            yield line.format(who=self.names[event.get("seat", event.get("leader", 0))], **fields)

    def pad(self, view: V) -> Iterator[str]:
        return self.totals(view["scores"])

    def ask(self, view: V, legal: Sequence[A]) -> Iterator[str]:
        for number, action in enumerate(legal, 1):
            yield f"{number}. {self.advise(action)}"

    def read(self, text: str, view: V, legal: Sequence[A]) -> A:
        return legal[whole("a move", read_number("a move", text), 1, len(legal)) - 1]

    def advise(self, action: A) -> str:
        return json.dumps(action)

    def hints(self, view: V, rules: Any, best: A) -> list[str]:
        """What to say at each request for a hint. The last is repeated."""
        return [self.advise(best)]

    def each(self, values: Sequence[object], seats: Iterable[int] | None = None) -> str:
        pairs = zip(seats or range(len(values)), values, strict=True)
        return ", ".join(f"{self.names[seat]}: {value}" for seat, value in pairs)

    def totals(self, scores: Sequence[int]) -> Iterator[str]:
        return table_lines(list(zip(self.names, scores, strict=True)))
