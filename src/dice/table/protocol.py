"""What a referee may ask of any game."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, Generic, NamedTuple, Protocol, TypeVar, cast, runtime_checkable

from dice.table.chance import Chance
from dice.table.messages import BaseView, ChanceDue

T = TypeVar("T")
E = TypeVar("E", bound=Mapping[str, object], covariant=True)

Action = Mapping[str, Any]
"""A JSON object with a "type", such as {"type": "bid", "tricks": 2}, not yet checked."""

TABLE = None
"""Stands in place of a seat for what no player does: rolls, draws and the clock."""


class Event(NamedTuple, Generic[E]):
    """Something that happened. Only `seat` may see `secret`."""

    public: E
    seat: int | None = None
    secret: Mapping[str, object] | None = None

    def seen_by(self, seat: int | None) -> E:
        """The event as that seat, or with None a spectator, may see it.

        >>> Event({"type": "bid", "seat": 0}, 0, {"tricks": 2}).seen_by(1)
        {'type': 'bid', 'seat': 0}
        """
        if self.secret is not None and seat == self.seat:
            return cast(E, {**self.public, **self.secret})
        return self.public


Bot = Callable[[Any, T, Chance], Action]
"""Chooses an action from a seat's view, of that game's own type, and the game's rules."""


@runtime_checkable
class Game(Protocol):
    """A state machine that does no I/O, reads no clock and rolls no dice of its own."""

    @property
    def players(self) -> int:
        """The number of seats."""

    @property
    def to_act(self) -> tuple[int, ...]:
        """The seats that may act; none while chance is due, and after the end."""

    @property
    def chance_due(self) -> ChanceDue | None:
        """The chance step that must come next, as {"type", "prompt", "send"}."""

    @property
    def time_left(self) -> float | None:
        """Seconds on the clock, if one runs. The table sends {"type": "clock", "seconds"}."""

    @property
    def scores(self) -> tuple[int, ...]:
        """Each seat's total so far."""

    @property
    def is_over(self) -> bool:
        """Whether the game has its winners."""

    @property
    def winners(self) -> tuple[int, ...]:
        """The seats that won; none before the end."""

    def draw(self, chance: Chance) -> Action:
        """A random outcome for `chance_due`, for the table to apply."""

    def legal_actions(self, seat: int) -> Sequence[Action]:
        """What the seat may send now; nothing if it is not to act."""

    def apply(self, seat: int | None, action: Action) -> Sequence[Event[Mapping[str, object]]]:
        """Check the action in full and then take it, or raise `IllegalMove`."""

    def view(self, seat: int | None) -> BaseView:
        """What that seat, or with None a spectator, may know. A fresh JSON value."""
