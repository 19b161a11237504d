"""What the referee adds to the games' views, actions and events, and its own replies, as JSON."""

from typing import Any, Literal, NotRequired, TypedDict

from dice.table.messages import BaseView, ChanceDue


class MatchView(BaseView):
    """It also has the fields of the game's own view."""

    game: str
    names: list[str]
    chance_due: ChanceDue | None
    last_event: int
    ticket: int


class MatchEvent(TypedDict):
    """It also has the fields that the game gives an event of this type."""

    number: int
    type: str


class Undo(TypedDict):
    type: Literal["undo"]


class Undone(TypedDict):
    type: Literal["undo"]
    back_to: int
    """The events after this number no longer hold."""


class Seating(TypedDict):
    match: str
    tokens: NotRequired[list[str | None]]
    """Over HTTP: one for each seat that is no bot."""
    table_token: NotRequired[str]


class GameInfo(TypedDict):
    fewest_players: int
    most_players: int
    bots: list[str]
    helpers: list[str]
    presets: dict[str, dict[str, Any]]


class Problem(TypedDict):
    code: str
    message: str
