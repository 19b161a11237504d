"""All that the referee and the terminal need to know of one game."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar

from dice.support.checks import items
from dice.support.presets import from_mapping
from dice.table.messages import BaseView
from dice.table.protocol import Bot, Game
from dice.table.screen import Screen

R = TypeVar("R")

Helper = Callable[..., Mapping[str, object]]
"""A question that needs no match. It takes the rules and then JSON values, and returns JSON."""


@dataclass(frozen=True, kw_only=True)
class GameEntry(Generic[R]):
    """`R` is the game's `Rules`, a frozen dataclass whose fields are JSON values."""

    name: str
    new_game: Callable[[int, R], Game]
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
    adviser: Callable[[R, Any], str] | None = None
    """Names the strongest bot that is quick for a seat's view, for hints; else the usual one."""
    read_rules: Callable[[object], R] | None = None
    """For rules with fields that are not plain JSON values."""
    screen: type[Screen[Any, Any, Any]] = Screen
    helpers: Mapping[str, Helper] = field(default_factory=dict)
    excess: Callable[[R, Mapping[str, Any]], str | None] = lambda rules, request: None
    """The limit of a shared server that these rules, with these arguments or "bots", are past."""
    prepare: Callable[[R, Sequence[str | None]], object] = lambda rules, bots: None
    """Solves what the bots at these seats need, so that none fails in the middle of a match."""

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
