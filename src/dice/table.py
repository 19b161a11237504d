"""What every game shares: the `Game` protocol, refusals, events and chance."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple, Protocol, TypeVar, runtime_checkable

from dice._chance import Chance

__all__ = ["TABLE", "Action", "Bot", "Chance", "Event", "Game", "IllegalMove"]

T = TypeVar("T")

Action = Mapping[str, Any]
"""A JSON object with a "type", such as {"type": "bid", "tricks": 2}."""

TABLE = None
"""Stands in place of a seat for what no player does: rolls, draws and the clock."""


class IllegalMove(ValueError):
    """A refused action, which changed nothing. `code` is stable; the message is for people."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(code, message)
        self.code = code
        self.message = message

    def __str__(self) -> str:
        return self.message


class Event(NamedTuple):
    """Something that happened. Only `seat` may see `secret`."""

    public: dict[str, Any]
    seat: int | None = None
    secret: dict[str, Any] | None = None

    def seen_by(self, seat: int | None) -> dict[str, Any]:
        if self.secret is not None and seat == self.seat:
            return self.public | self.secret
        return self.public


Bot = Callable[[Mapping[str, Any], T, Chance], Action]
"""Chooses an action from a seat's view and the game's rules."""


@runtime_checkable
class Game(Protocol):
    """A state machine that does no I/O, reads no clock and rolls no dice of its own."""

    @property
    def players(self) -> int: ...

    @property
    def to_act(self) -> tuple[int, ...]:
        """The seats that may act; none while chance is due, and after the end."""

    @property
    def chance_due(self) -> Mapping[str, Any] | None:
        """The chance step that must come next, as {"type", "prompt", "send"}."""

    @property
    def time_left(self) -> float | None:
        """Seconds on the clock, if one runs. The table sends {"type": "clock", "seconds"}."""

    @property
    def scores(self) -> tuple[int, ...]: ...

    @property
    def is_over(self) -> bool: ...

    @property
    def winners(self) -> tuple[int, ...]: ...

    def draw(self, chance: Chance) -> Action:
        """A random outcome for `chance_due`, for the table to apply."""

    def legal_actions(self, seat: int) -> list[Action]: ...

    def apply(self, seat: int | None, action: Action) -> list[Event]:
        """Check the action in full and then take it, or raise `IllegalMove`."""

    def view(self, seat: int | None) -> Mapping[str, Any]:
        """What that seat, or with None a spectator, may know. A fresh JSON value."""
