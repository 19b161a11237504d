"""The whole game of Farkle, as a `dice.table.Game`."""

from typing import Literal, TypedDict

from dice._game import BaseGame, BaseView, field, leaders, pips, shapes
from dice.farkle.rules import (
    DICE,
    FARKLES_FOR_PENALTY,
    STANDARD,
    Rules,
    bonus_for,
    dice_after,
    least_bank,
    wins_outright,
)
from dice.farkle.scoring import Keep, scorer_for
from dice.table import Action, Chance, Event, IllegalMove

MOST_PLAYERS = 32


class RollOn(TypedDict):
    type: Literal["roll"]
    keep: list[int]


class Bank(TypedDict):
    type: Literal["bank"]
    keep: list[int]


class OrderRoll(TypedDict):
    type: Literal["order"]
    dice: list[int]


class Dice(TypedDict):
    type: Literal["dice"]
    dice: list[int]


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


SEAT_ACTIONS = (RollOn, Bank)
TABLE_ACTIONS = (OrderRoll, Dice)


class Game(BaseGame):
    """After each roll that scores there is one move: what to keep, and whether to bank."""

    _SEAT_ACTIONS = shapes(*SEAT_ACTIONS)
    _TABLE_ACTIONS = shapes(*TABLE_ACTIONS)

    def __init__(self, players: int, rules: Rules = STANDARD) -> None:
        super().__init__(players, 1, MOST_PLAYERS)
        self._scorer = scorer_for(rules)
        self._rules = rules
        self._opened = [not rules.opening] * self._players
        self._farkles = [0] * self._players
        self._contenders = list(range(self._players))
        self._closer: int | None = None  # who reached the goal first
        self._leader = 0
        self._start_turn(0)
        if self._players > 1:
            self._ask_chance("order")

    def draw(self, chance: Chance) -> Action:
        kind = self._chance_kind()
        count = len(self._contenders) if kind == "order" else self._dice
        return {"type": kind, "dice": chance.roll(count)}

    def view(self, seat: int | None) -> FarkleView:
        return {
            **self._base_view(seat),
            "goal": self._rules.goal,
            "turn": None if self._due == "order" or self._winners else self._turn,
            "roll": list(self._roll),
            "turn_points": self._points,
            "least_bank": self._least_bank(),
            "bonuses": self._bonuses,
            "opened": self._opened[:],
            "farkles": self._farkles[:],
            "final_round": self._closer is not None,
        }

    def _legal_actions(self, seat: int) -> list[Action]:
        actions: list[Action] = []
        short = self._least_bank() - self._points - self._bonus
        for keep in self._keeps:
            actions.append({"type": "roll", "keep": [*keep.dice]})
            if keep.points >= short:
                actions.append({"type": "bank", "keep": [*keep.dice]})
        return actions

    def _describe_chance(self) -> tuple[str, dict[str, str]]:
        if self._due == "order":
            return "Roll for the order", {"dice": f"one die for each of seats {self._contenders}"}
        count = "one die" if self._dice == 1 else f"{self._dice} dice"
        return f"Seat {self._turn} rolls", {"dice": count}

    def _least_bank(self) -> int:
        return least_bank(self._rules, self._opened[self._turn])

    def _start_turn(self, seat: int) -> None:
        self._turn = seat
        self._points = self._bonuses = 0
        self._ask_roll(DICE)

    def _ask_roll(self, dice: int) -> None:
        self._dice = dice
        self._roll: tuple[int, ...] = ()
        self._keeps: tuple[Keep, ...] = ()
        self._spare_try = dice == 1 and self._rules.last_die_bonus > 0
        self._bonus = bonus_for(self._rules, dice, self._bonuses)  # if this roll scores
        self._ask_chance("dice")

    def _on_order(self, action: Action) -> list[Event]:
        seats = self._contenders
        dice = field(pips, action["dice"], len(seats), len(seats))
        self._contenders = [seats[place] for place in leaders(dice)]
        starter = self._contenders[0] if len(self._contenders) == 1 else None
        if starter is not None:
            self._start_turn(starter)
        return [Event({"type": "order", "seats": seats, "dice": dice, "starter": starter})]

    def _on_dice(self, action: Action) -> list[Event]:
        dice = field(pips, action["dice"], self._dice, self._dice)
        seat, roll = self._turn, tuple(sorted(dice))
        events = [Event({"type": "rolled", "seat": seat, "dice": dice})]
        if wins_outright(self._rules, roll):
            return [*events, Event({"type": "six_of_a_kind", "seat": seat}), self._finish((seat,))]
        if keeps := self._scorer.keeps(roll):
            if self._rules.penalty_counts == "first_roll":
                self._farkles[seat] = 0
            self._roll, self._keeps = roll, keeps
            self._wait_for((seat,))
            return events
        if self._spare_try:
            self._spare_try = False
            return [*events, Event({"type": "second_try", "seat": seat})]
        return events + self._farkle(seat)

    def _farkle(self, seat: int) -> list[Event]:
        rules = self._rules
        events = [Event({"type": "farkle", "seat": seat, "lost": self._points})]
        if rules.farkle_penalty and (rules.penalty_counts == "any_roll" or not self._points):
            self._farkles[seat] = (self._farkles[seat] + 1) % FARKLES_FOR_PENALTY
            if not self._farkles[seat]:
                self._scores[seat] -= rules.farkle_penalty
                events.append(
                    Event({"type": "penalty", "seat": seat, "lost": rules.farkle_penalty})
                )
        return events + self._end_turn()

    def _on_roll(self, seat: int, action: Action) -> list[Event]:
        keep = self._checked_keep(action)
        kept = self._set_aside(keep)
        self._ask_roll(dice_after(self._dice, len(keep.dice)))
        return [kept]

    def _on_bank(self, seat: int, action: Action) -> list[Event]:
        keep = self._checked_keep(action)
        points, least = self._points + keep.points + self._bonus, self._least_bank()
        if points < least:
            turn = "a turn" if least == self._rules.minimum_bank else "the first turn"
            raise IllegalMove("too_few_points", f"{turn} banks at {least} or more, not {points}")
        events = [self._set_aside(keep)]
        if self._scores[seat] + points > self._scores[self._leader] or self._closer is None:
            self._leader = seat
        self._scores[seat] += points
        self._opened[seat], self._farkles[seat] = True, 0
        total = self._scores[seat]
        events.append(Event({"type": "banked", "seat": seat, "points": points, "score": total}))
        if total >= self._rules.goal and self._closer is None:
            if not self._rules.final_round:
                return [*events, self._finish((seat,))]
            self._closer = seat
            events.append(Event({"type": "final_round", "seat": seat}))
        return events + self._end_turn()

    def _checked_keep(self, action: Action) -> Keep:
        return self._scorer.keep(self._roll, tuple(sorted(field(pips, action["keep"], 0, DICE))))

    def _set_aside(self, keep: Keep) -> Event:
        bonus = self._bonus
        self._points += keep.points + bonus
        self._bonuses += bonus > 0
        self._roll = ()
        return Event(
            {
                "type": "kept",
                "seat": self._turn,
                "dice": list(keep.dice),
                "points": keep.points,
                "bonus": bonus,
                "turn_points": self._points,
                "hot_dice": len(keep.dice) == self._dice,
            }
        )

    def _end_turn(self) -> list[Event]:
        self._start_turn((self._turn + 1) % self._players)
        return [self._finish((self._leader,))] if self._turn == self._closer else []
