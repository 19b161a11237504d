"""A game in lines of text: its events, a seat's question, and what is typed back."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from typing import Any, ClassVar, Generic, TypeVar

from dice.support.catalogues import ENGLISH
from dice.support.checks import whole
from dice.support.phrases import Phrase, Phrasebook, Words
from dice.support.text import harmless, table_lines
from dice.support.typed_numbers import read_number
from dice.table.messages import BaseView
from dice.table.protocol import Action

R = TypeVar("R")
V = TypeVar("V", bound=BaseView)
A = TypeVar("A", bound=Action)
E = TypeVar("E", bound=Mapping[str, Any])

_phrase = Phrasebook(
    {
        "event.undo": "The last entry is taken back.",
        "event.waiting": "Play goes on when everyone is ready.",
        "event.ready": "{who} is ready.",
        "event.paused": "The match is paused.",
        "event.resumed": "The match goes on.",
        "event.resigned": "{who} resigns.",
        "event.wins": "{who} wins.",
        "event.share_the_win": "{names: and } share the win.",
        "event.nobody_wins": "Nobody wins.",
        "event.bot_plays": "The {bot} bot plays for {who}.",
        "event.is_back": "{who} is back at the table.",
        "event.move_time": "Each move has {seconds:g} seconds.",
        "event.no_move_time": "Moves have no time limit.",
        "event.time_is_up_for": "Time is up for {names: and }.",
        "named_value": "{who}: {value}",
        "type_a_number": "Type the number of a move.",
        "column.place": "Place",
        "column.name": "Name",
        "column.total": "Total",
    }
)


class Screen(Generic[R, V, A, E]):
    """Serves any game with a numbered menu. A game's own screen overrides what it can better.

    Whoever shows a phrase words it. What must be text already, such as a table, is in `language`.
    """

    help: ClassVar[Words] = _phrase("type_a_number")
    has_secrets: ClassVar[bool] = True
    phrases: ClassVar[Phrasebook] = _phrase
    """Under "event.TYPE", a format of that event's fields, in which `who` is its seat's name."""
    unsaid: ClassVar[Collection[str]] = ()
    """The types of event that people at one keyboard need not be told."""

    def __init__(self, names: Iterable[str], rules: R, language: str = ENGLISH) -> None:
        self.names, self.rules, self.language = [harmless(name) for name in names], rules, language

    def sentence(self, event: E) -> Words:
        """From the event as one seat sees it, so it tells no more than that."""
        kind, who = event["type"], self.names[event.get("seat", event.get("leader", 0))]
        for book in (self.phrases, _phrase):
            if (key := "event." + kind) in book.templates:
                return book(key, who=who, **event)
        if kind == "game_over":
            if len(winners := self.named(event["winners"])) > 1:
                return _phrase("event.share_the_win", names=winners)
            return (
                _phrase("event.wins", who=winners[0]) if winners else _phrase("event.nobody_wins")
            )
        if kind == "bot_set" and event["bot"]:
            return _phrase("event.bot_plays", bot=event["bot"], who=who)
        if kind == "bot_set":
            return _phrase("event.is_back", who=who)
        if kind == "move_time_set" and event["seconds"]:
            return _phrase("event.move_time", seconds=event["seconds"])
        if kind == "move_time_set":
            return _phrase("event.no_move_time")
        if kind == "move_time_up":
            return _phrase("event.time_is_up_for", names=self.named(event["seats"]))
        return f"{who}: {kind}." if "seat" in event else f"{kind.capitalize()}."

    def tell(self, event: E) -> Iterator[Words]:
        if event["type"] not in self.unsaid:
            yield self.sentence(event)
        if event["type"] == "game_over":
            yield from self.totals(event["scores"])

    def label(self, action: A, view: V) -> Words:
        return " ".join(map(str, action.values())).capitalize()

    def points(self, action: A, view: V) -> int | None:
        """What the move itself scores, where that is known."""
        return None

    def rules_lines(self) -> Iterator[Words]:
        """What a player needs at hand."""
        return iter([repr(self.rules)])

    def warnings(self) -> Iterable[Phrase]:
        """What should be said of the rules before a match begins."""
        return ()

    def pad(self, view: V) -> Iterator[str]:
        return self.totals(view["scores"])

    def ask(self, view: V, legal: Sequence[A]) -> Iterator[Words]:
        for number, action in enumerate(legal, 1):
            yield f"{number}. {self.label(action, view)}"

    def read(self, text: str, view: V, legal: Sequence[A]) -> A:
        return legal[whole("a move", read_number("a move", text), 1, len(legal)) - 1]

    def hints(self, view: V, best: Callable[[], A]) -> Sequence[Words]:
        """What to say at each request for a hint. The last is repeated."""
        return [self.label(best(), view)]

    def results(self, view: V, events: Sequence[E]) -> list[list[object]]:
        """A spreadsheet of the match so far: its headings, and then a row for each seat."""
        scores, resigned = view["scores"], view["resigned"]
        rivals = [score for seat, score in enumerate(scores) if seat not in resigned]
        heads = (_phrase(key) for key in ("column.place", "column.name", "column.total"))
        rows: list[list[object]] = [[head.say(self.language) for head in heads]]
        for seat, (name, own) in enumerate(zip(self.names, scores, strict=True)):
            place = None if seat in resigned else 1 + sum(score > own for score in rivals)
            rows.append([place, name, own])
        return rows

    def each(self, values: Sequence[object], seats: Iterable[int] | None = None) -> list[Phrase]:
        pairs = zip(range(len(values)) if seats is None else seats, values, strict=True)
        return [_phrase("named_value", who=self.names[seat], value=value) for seat, value in pairs]

    def named(self, seats: Iterable[int]) -> list[str]:
        return [self.names[seat] for seat in seats]

    def totals(self, scores: Sequence[int]) -> Iterator[str]:
        return table_lines(list(zip(self.names, scores, strict=True)))
