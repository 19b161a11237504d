"""A game in lines of text: its events, a seat's question, and what is typed back."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from typing import Any, ClassVar, Generic, TypeVar

from dice.support.checks import whole
from dice.support.phrases import Phrase
from dice.support.text import harmless, spaced, table_lines
from dice.support.typed_numbers import read_number
from dice.table.messages import BaseView
from dice.table.protocol import Action

R = TypeVar("R")
V = TypeVar("V", bound=BaseView)
A = TypeVar("A", bound=Action)
E = TypeVar("E", bound=Mapping[str, Any])

_SENTENCES = {
    "undo": "The last entry is taken back.",
    "waiting": "Play goes on when everyone is ready.",
    "ready": "{who} is ready.",
    "paused": "The match is paused.",
    "resumed": "The match goes on.",
    "resigned": "{who} resigns.",
}


class Screen(Generic[R, V, A, E]):
    """Serves any game with a numbered menu. A game's own screen overrides what it can better."""

    help: ClassVar[str] = "Type the number of a move."
    has_secrets: ClassVar[bool] = True
    sentences: ClassVar[Mapping[str, str]] = {}
    """For each type of event, a format of its fields, in which `who` is its seat's name."""
    unsaid: ClassVar[Collection[str]] = ()
    """The types of event that people at one keyboard need not be told."""

    def __init__(self, names: Iterable[str], rules: R) -> None:
        self.names, self.rules = [harmless(name) for name in names], rules

    def sentence(self, event: E) -> str:
        """From the event as one seat sees it, so it tells no more than that."""
        kind, who = event["type"], self.names[event.get("seat", event.get("leader", 0))]
        if kind == "game_over":
            verb = "share the win" if len(event["winners"]) > 1 else "wins"
            return f"{self.listed(event['winners']) or 'Nobody'} {verb}."
        if kind == "bot_set":
            bot = event["bot"]
            return f"The {bot} bot plays for {who}." if bot else f"{who} is back at the table."
        if kind == "move_time_set":
            seconds = event["seconds"]
            return f"Each move has {seconds:g} seconds." if seconds else "Moves have no time limit."
        if kind == "move_time_up":
            return f"Time is up for {self.listed(event['seats'])}."
        fields = {
            name: spaced(value) if isinstance(value, list) else value
            for name, value in event.items()
        }
        line = self.sentences.get(kind) or _SENTENCES.get(kind)
        if line is None:
            return f"{who}: {kind}." if "seat" in event else f"{kind.capitalize()}."
        return line.format(who=who, **fields)

    def tell(self, event: E) -> Iterator[str]:
        if event["type"] not in self.unsaid:
            yield self.sentence(event)
        if event["type"] == "game_over":
            yield from self.totals(event["scores"])

    def label(self, action: A, view: V) -> Phrase | str:
        return " ".join(map(str, action.values())).capitalize()

    def points(self, action: A, view: V) -> int | None:
        """What the move itself scores, where that is known."""
        return None

    def rules_lines(self) -> Iterator[str]:
        """What a player needs at hand."""
        return iter([repr(self.rules)])

    def pad(self, view: V) -> Iterator[str]:
        return self.totals(view["scores"])

    def ask(self, view: V, legal: Sequence[A]) -> Iterator[str]:
        for number, action in enumerate(legal, 1):
            yield f"{number}. {self.label(action, view)}"

    def read(self, text: str, view: V, legal: Sequence[A]) -> A:
        return legal[whole("a move", read_number("a move", text), 1, len(legal)) - 1]

    def hints(self, view: V, best: Callable[[], A]) -> list[str]:
        """What to say at each request for a hint. The last is repeated."""
        return [str(self.label(best(), view))]

    def each(self, values: Sequence[object], seats: Iterable[int] | None = None) -> str:
        pairs = zip(seats or range(len(values)), values, strict=True)
        return ", ".join(f"{self.names[seat]}: {value}" for seat, value in pairs)

    def listed(self, seats: Iterable[int]) -> str:
        return " and ".join(self.names[seat] for seat in seats)

    def totals(self, scores: Sequence[int]) -> Iterator[str]:
        return table_lines(list(zip(self.names, scores, strict=True)))
