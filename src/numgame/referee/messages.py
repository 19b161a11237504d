"""What the referee adds to the games' views, actions and events, and its own replies, as JSON."""

from typing import Any, Literal, NotRequired, TypedDict

from dice.table.messages import BaseView, ChanceDue, Label, Option, Resigned, Unit
from dice.table.sentences import Sentence


class Options(TypedDict):
    wait_for_ready: bool
    hints: bool
    move_seconds: float | None


class MatchView(BaseView):
    """It also has the fields of the game's own view."""

    game: str
    names: list[str]
    chance_due: ChanceDue | None
    last_event: int
    ticket: int
    rules: dict[str, Any]
    bots: list[str | None]
    options: Options
    chance: Literal["referee", "frontend"]
    paused: bool
    waiting_for_ready: bool
    """Then `to_act` has the seats that have yet to say so."""
    move_time_left: float | None


class MatchEvent(TypedDict):
    """It also has the fields that the game gives an event of this type."""

    number: int
    type: str
    text: str
    """A sentence to show. In a seat's own `answer` event it is the answer."""
    by_bot: NotRequired[bool]
    """True where a bot has made the move of a seat that began as a person's."""


class Undo(TypedDict):
    type: Literal["undo"]


class Undone(TypedDict):
    type: Literal["undo"]
    back_to: int
    """The events after this number no longer hold."""


class Ready(TypedDict):
    type: Literal["ready"]


class Resign(TypedDict):
    type: Literal["resign"]


class Pause(TypedDict):
    type: Literal["pause"]


class Resume(TypedDict):
    type: Literal["resume"]


class SetBot(TypedDict):
    type: Literal["set_bot"]
    seat: int
    bot: str | None


class SetMoveTime(TypedDict):
    type: Literal["set_move_time"]
    seconds: float | None


class Tick(TypedDict):
    type: Literal["clock"]
    seconds: float


class Waiting(TypedDict):
    type: Literal["waiting"]


class SeatReady(TypedDict):
    type: Literal["ready"]
    seat: int


class Paused(TypedDict):
    type: Literal["paused"]


class Resumed(TypedDict):
    type: Literal["resumed"]


class BotSet(TypedDict):
    type: Literal["bot_set"]
    seat: int
    bot: str | None


class MoveTimeSet(TypedDict):
    type: Literal["move_time_set"]
    seconds: float | None


class MoveTimeUp(TypedDict):
    type: Literal["move_time_up"]
    seats: list[int]


SeatControl = Ready | Resign
TableControl = Ready | Undo | Pause | Resume | SetBot | SetMoveTime | Tick
ControlEvent = (
    Undone | Waiting | SeatReady | Paused | Resumed | Resigned | BotSet | MoveTimeSet | MoveTimeUp
)


class LabelledMove(Label):
    action: dict[str, Any]
    points: int | None


class AdvisedMove(Option, Label):
    """A move with its value, the reason for that, and its label."""


class Decision(TypedDict):
    seat: int
    at: int
    """The last event before it, for `view`."""
    turn: int
    """The seat's own turn, or the round or deal, from 1."""
    roll: list[int]
    """The dice that the move chose from, if any."""
    scores: list[int]
    """Before the move."""
    move: AdvisedMove
    best: AdvisedMove
    cost: float


class PlayerReview(TypedDict):
    decisions: int
    unweighed: int
    """Moves, or reported turns, that are not among the decisions since they have no value."""
    mistakes: int
    """The decisions that cost something."""
    average_cost: float
    worst_cost: float
    lost_to_skill: float
    """The sum of the costs. A sum of chances can pass 1."""
    lost_to_luck: float
    """Below 0 for a lucky player."""


class ChartPoint(TypedDict):
    at: int
    chances: list[float]
    exact: bool


class Review(TypedDict):
    unit: Unit
    exact: bool
    """False if a value is an estimate, or a move could not be weighed. `notes` says which."""
    notes: list[Sentence]
    decisions: list[Decision]
    players: list[PlayerReview]
    chart: list[ChartPoint]


class Schemas(TypedDict):
    rules: dict[str, Any]
    action: dict[str, Any]
    view: dict[str, Any]
    event: dict[str, Any]


class Seating(TypedDict):
    match: str
    tokens: NotRequired[list[str | None]]
    """Over HTTP: one for each seat that is no bot."""
    table_token: NotRequired[str]


class GameInfo(TypedDict):
    fewest_players: int
    most_players: int
    bots: list[str]
    usual_bot: str
    usual_players: int
    helpers: list[str]
    presets: dict[str, dict[str, Any]]


class Problem(TypedDict):
    code: str
    message: str
    details: dict[str, Any]
    """The values in the message."""
