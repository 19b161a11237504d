"""Działania's actions, view and events, as JSON."""

from typing import Literal, NotRequired, TypedDict

from dice.table.messages import BaseView, GameOver
from numgame.dzialania.checker.verdict import VerdictData


class Answer(TypedDict):
    type: Literal["answer"]
    text: str
    final: NotRequired[bool]


class Done(TypedDict):
    type: Literal["done"]


class TargetRoll(TypedDict):
    type: Literal["roll"]
    dice: list[int]


class Target(TypedDict):
    type: Literal["target"]
    target: int


class Cards(TypedDict):
    type: Literal["cards"]
    cards: list[int]


class GradedDeal(TypedDict):
    """Both at once, which is how the referee deals where the rules ask for a `difficulty`."""

    type: Literal["deal"]
    cards: list[int]
    target: int
    difficulty: str
    """The deal's grade, or "unknown" if no solvable deal turned up. A replay takes it as given."""


class Clock(TypedDict):
    type: Literal["clock"]
    seconds: float


class DealResult(TypedDict):
    deal: int
    cards: list[int]
    target: int
    answers: list[str | None]
    verdicts: list[VerdictData]
    points: list[int]
    best: str | None
    is_best: bool
    """False if the search ran out of work, so that a better answer may exist."""


class Graded(TypedDict):
    difficulty: NotRequired[str]
    """Where the rules ask for one. It may be another, if none of that one turned up."""


class DzialaniaView(BaseView, Graded):
    deal: int
    deals: int
    target: int | None
    cards: list[int]
    cards_left: int
    time_left: float | None
    answered: list[int]
    answer: str | None
    send: Answer | None
    last_deal: DealResult | None


class TargetSet(TypedDict):
    type: Literal["target"]
    deal: int
    target: int


class CardsDealt(Graded):
    type: Literal["cards"]
    deal: int
    cards: list[int]
    target: int


class Answered(TypedDict):
    type: Literal["answer"]
    seat: int
    text: NotRequired[str]
    """For that seat alone."""


class SeatDone(TypedDict):
    type: Literal["done"]
    seat: int


class TimeUp(TypedDict):
    type: Literal["time_up"]


class DealScored(DealResult):
    type: Literal["deal_scored"]


SeatAction = Answer | Done
TableAction = TargetRoll | Target | Cards | GradedDeal | Clock
DzialaniaEvent = TargetSet | CardsDealt | Answered | SeatDone | TimeUp | DealScored | GameOver
