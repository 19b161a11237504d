"""The parts of views and events that every game has. Each game's `messages.py` adds its own."""

from typing import Any, Literal, TypedDict, get_args


class ChanceDue(TypedDict):
    type: str
    prompt: str
    send: dict[str, str]
    """The fields that the outcome needs beside its type, each with a description."""


class BaseView(TypedDict):
    seat: int | None
    players: int
    to_act: list[int]
    scores: list[int]
    is_over: bool
    winners: list[int]
    resigned: list[int]


class GameOver(TypedDict):
    type: Literal["game_over"]
    winners: list[int]
    scores: list[int]


class Resigned(TypedDict):
    type: Literal["resigned"]
    seat: int


Unit = Literal["win_probability", "expected_points", "points"]


class Option(TypedDict):
    """A move, and what it is worth."""

    action: dict[str, Any]
    value: float
    unit: Unit
    exact: bool
    """False if the value is an estimate."""
    reason: str
    reason_code: str
    reason_details: dict[str, Any]


class Label(TypedDict):
    """A move's name, and the code and values from which that is made."""

    label: str
    label_code: str
    label_details: dict[str, Any]


def by_type(messages: object) -> dict[str, type]:
    """Each TypedDict of a union, or a single one, under the value of its "type"."""
    kinds = (messages,) if isinstance(messages, type) else get_args(messages)
    return {get_args(kind.__annotations__["type"])[0]: kind for kind in kinds}
