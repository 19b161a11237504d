"""The actions, view and events of Skull King dice, as JSON."""

from typing import Literal, NotRequired, TypedDict

from dice.skullking.rules import Face
from dice.table.messages import BaseView, GameOver


class Bid(TypedDict):
    type: Literal["bid"]
    tricks: int


class Play(TypedDict):
    type: Literal["play"]
    die: str


class Starter(TypedDict):
    type: Literal["starter"]
    seat: int


class Draw(TypedDict):
    type: Literal["draw"]
    dice: list[str] | None
    """None leaves the hand unknown: its dice are checked as they are played."""


class FaceRoll(TypedDict):
    type: Literal["face"]
    face: Face


class WholeRound(TypedDict):
    """With real dice, in place of the round's remaining steps. Each list is by seat."""

    type: Literal["whole_round"]
    bids: list[int]
    tricks: list[int]
    bonuses: NotRequired[list[int]]


class PlayedDie(TypedDict):
    seat: int
    die: str
    face: Face | None


class PadRowData(TypedDict):
    bids: list[int]
    tricks: list[int]
    bonuses: list[int]
    points: list[int]
    totals: list[int]


class SkullKingView(BaseView):
    round: int
    rounds: int
    leader: int | None
    hand: list[str]
    bids: list[int | None]
    tricks: list[int]
    bonuses: list[int]
    played: list[PlayedDie]
    """This round's dice, in playing order."""
    trick: list[PlayedDie]
    pad: list[PadRowData]
    unknown: list[int]
    """The seats whose hands were not reported."""
    drawing: NotRequired[int]
    """While a draw is due: the seat that makes it."""


class RoundStarted(TypedDict):
    type: Literal["round"]
    round: int
    leader: int


class Drew(TypedDict):
    type: Literal["drew"]
    seat: int
    dice: NotRequired[list[str]]
    """For that seat alone."""


class BidMade(TypedDict):
    type: Literal["bid"]
    seat: int
    tricks: NotRequired[int]
    """For that seat alone."""


class BidsShown(TypedDict):
    type: Literal["bids"]
    bids: list[int]


class Played(TypedDict):
    type: Literal["played"]
    seat: int
    die: str


class Rolled(TypedDict):
    type: Literal["rolled"]
    seat: int
    die: str
    face: Face


class TrickTaken(TypedDict):
    type: Literal["trick"]
    seat: int
    bonus: int


class RoundScored(PadRowData):
    type: Literal["round_scored"]
    round: int


SeatAction = Bid | Play
TableAction = Starter | Draw | FaceRoll | WholeRound
SkullKingEvent = (
    RoundStarted
    | Drew
    | BidMade
    | BidsShown
    | Played
    | Rolled
    | TrickTaken
    | RoundScored
    | GameOver
)
