"""All that the referee and the terminal need to know of one game."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Generic, TypeVar

from dice.support.checks import items
from dice.support.presets import from_mapping
from dice.table.base_game import BaseGame
from dice.table.coach import Coach
from dice.table.messages import BaseView
from dice.table.protocol import Bot
from dice.table.screen import Screen
from dice.table.work import Work

R = TypeVar("R")

Helper = Callable[..., Mapping[str, object]]
"""A question that needs no match. It takes the rules and then JSON values, and returns JSON."""


@dataclass(frozen=True, kw_only=True, eq=False)
class GameEntry(Generic[R]):
    """`R` is the game's `Rules`, a frozen dataclass whose fields are JSON values."""

    name: str
    new_game: Callable[[int, R], BaseGame[Any, Any]]
    players: range
    presets: Mapping[str, R]
    """The first is the default."""
    view: type[BaseView]
    actions: Mapping[str, type]
    """The TypedDict of each type of action, a seat's or the table's; see `by_type`."""
    events: Mapping[str, type]
    bots: Mapping[str, Bot[R]]
    usual_bot: str
    """It takes the spare seats at the terminal."""
    usual_players: int = 2
    stand_in: Bot[R] | None = None
    """Moves for a seat that is out of time or has resigned; else the usual bot does."""
    round_ends: str | None = None
    """The type of event that ends a round and reveals its secrets."""
    adviser: Callable[[R, Any], str] | None = None
    """Names the strongest bot that is quick for a seat's view, for hints; else the usual one."""
    read_rules: Callable[[object], R] | None = None
    """For rules with fields that are not plain JSON values."""
    screen: type[Screen[Any, Any, Any, Any]] = Screen
    coach: type[Coach[Any, Any]] = Coach
    helpers: Mapping[str, Helper] = field(default_factory=dict)
    spoilers: Mapping[str, Callable[[Any, Any], bool]] = field(default_factory=dict)
    """For some helpers: whether these arguments would give away a move in a spectator's view."""
    seconds: Callable[[R, Work], float] = lambda rules, work: 0.1
    """Roughly how long the work takes on one core. Infinite if it is past what can be done."""
    prepare: Callable[[R, Sequence[str | None]], object] = lambda rules, bots: None
    """Solves what the bots at these seats need, so that none fails in the middle of a match."""

    @cached_property
    def reports(self) -> tuple[str, ...]:
        """The types of the table's actions that tell a whole turn or round, with real dice."""
        return getattr(self.new_game, "REPORTS", ())

    def seats(self, players: object) -> list[Any]:
        return items("players", players, self.players[0], self.players[-1])

    def rules(self, rules: Any) -> R:
        """From None, a `Rules`, a preset's name or a JSON object."""
        standard = next(iter(self.presets.values()))
        if rules is None:
            return standard
        if type(rules) is type(standard):
            return rules
        return self.read_rules(rules) if self.read_rules else from_mapping(rules, self.presets)

    def hinting_bot(self, rules: R, view: BaseView) -> str:
        return self.adviser(rules, view) if self.adviser else self.usual_bot
