"""Farkle's actions, view and events, as JSON."""

from typing import Literal, NotRequired, TypedDict

from dice.table.messages import BaseView, GameOver


class RollOn(TypedDict):
    type: Literal["roll"]
    keep: list[int]
    places: NotRequired[list[int]]
    """Where the seat's dice differ: those of the kept dice, in its loadout."""


class Bank(TypedDict):
    type: Literal["bank"]
    keep: list[int]
    places: NotRequired[list[int]]


class TakeOver(TypedDict):
    type: Literal["take_over"]


class StartAfresh(TypedDict):
    type: Literal["start_afresh"]


class OrderRoll(TypedDict):
    type: Literal["order"]
    dice: list[int]


class Dice(TypedDict):
    type: Literal["dice"]
    dice: list[int]


class FirstPlayer(TypedDict):
    """With real dice, in place of the roll for the order."""

    type: Literal["first_player"]
    seat: int


class WholeTurn(TypedDict):
    """With real dice, in place of the turn's remaining rolls and keeps."""

    type: Literal["whole_turn"]
    points: int
    """All that the turn banked; 0 is a farkle."""
    first_roll: NotRequired[bool]
    """Whether the farkle came at the first roll, which a penalty may ask for."""
    dice_left: NotRequired[int]
    """With piggyback: how many dice the next player may take over."""
    places: NotRequired[list[int]]
    """Where the seat's dice differ: those of the dice left."""


class Offer(TypedDict):
    points: int
    dice: int


class FarkleView(BaseView):
    goal: int
    turn: int | None
    roll: list[int]
    turn_points: int
    least_bank: int
    bonuses: int
    opened: list[bool]
    farkles: list[int]
    final_round: bool
    places: NotRequired[list[int]]
    """Where the seat's dice differ: those of the dice in play, in the order of `roll`."""
    offer: NotRequired[Offer]
    """With piggyback, while the seat may take over a turn."""
    bonus: NotRequired[int]
    """While a last die that has scored waits to be kept: what it brings on top."""
    rolling: NotRequired[list[int]]
    """While dice are due: the seat that rolls each of them."""


class Order(TypedDict):
    type: Literal["order"]
    seats: list[int]
    dice: list[int]
    starter: int | None
    """None after a tie."""


class Rolled(TypedDict):
    type: Literal["rolled"]
    seat: int
    dice: list[int]
    places: NotRequired[list[int]]


class Kept(TypedDict):
    type: Literal["kept"]
    seat: int
    dice: list[int]
    points: int
    bonus: int
    turn_points: int
    hot_dice: bool
    places: NotRequired[list[int]]


class TookOver(TypedDict):
    type: Literal["took_over"]
    seat: int
    points: int
    dice: int


class StartedAfresh(TypedDict):
    type: Literal["started_afresh"]
    seat: int


class Banked(TypedDict):
    type: Literal["banked"]
    seat: int
    points: int
    score: int


class Farkled(TypedDict):
    type: Literal["farkle"]
    seat: int
    lost: int
    streak: NotRequired[int]
    """If it counts towards the penalty: how many do now."""
    overshot: NotRequired[bool]
    """With an exact finish: the turn's points passed the goal."""


class Penalty(TypedDict):
    type: Literal["penalty"]
    seat: int
    lost: int


class SecondTry(TypedDict):
    type: Literal["second_try"]
    seat: int


class SixOfAKind(TypedDict):
    type: Literal["six_of_a_kind"]
    seat: int


class FinalRound(TypedDict):
    type: Literal["final_round"]
    seat: int


SeatAction = RollOn | Bank | TakeOver | StartAfresh
TableAction = OrderRoll | Dice | FirstPlayer | WholeTurn
FarkleEvent = (
    Order
    | Rolled
    | Kept
    | Banked
    | TookOver
    | StartedAfresh
    | Farkled
    | Penalty
    | SecondTry
    | SixOfAKind
    | FinalRound
    | GameOver
)
