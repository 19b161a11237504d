"""The whole game of Farkle, as a `dice.table.Game`."""

from dice.farkle._core.turn_rules import NOBODY, Rulebook
from dice.farkle.messages import (
    Bank,
    Dice,
    FarkleEvent,
    FarkleView,
    Kept,
    OrderRoll,
    RollOn,
    SeatAction,
    TableAction,
)
from dice.farkle.rules import DICE, MOST_PLAYERS, STANDARD, Rules
from dice.farkle.scoring import Keep, scorer_for
from dice.support.checks import pips
from dice.table import Chance, Event, IllegalMove
from dice.table.base_game import BaseGame, field, leaders, shapes

Events = list[Event[FarkleEvent]]


class Game(BaseGame[SeatAction, FarkleEvent]):
    """After each roll that scores there is one move: what to keep, and whether to bank.

    >>> from dice.table import TABLE
    >>> game = Game(1)
    >>> events = game.apply(TABLE, {"type": "dice", "dice": [1, 2, 3, 3, 4, 6]})
    >>> game.legal_actions(0)
    [{'type': 'roll', 'keep': [1]}, {'type': 'bank', 'keep': [1]}]
    >>> events = game.apply(0, {"type": "bank", "keep": [1]})
    >>> game.scores
    (100,)
    """

    _SEAT_ACTIONS = shapes(SeatAction)
    _TABLE_ACTIONS = shapes(TableAction)

    def __init__(self, players: int, rules: Rules = STANDARD) -> None:
        super().__init__(players, 1, MOST_PLAYERS)
        self._scorer = scorer_for(rules)
        self._rules, self._book = rules, Rulebook(rules)
        _, opened, farkles = self._book.first_standing()
        self._opened, self._farkles = [opened] * self._players, [farkles] * self._players
        self._contenders = list(range(self._players))
        self._race = self._book.new_race()
        self._start_turn(0)
        if self._players > 1:
            self._ask_chance("order")

    def draw(self, chance: Chance) -> TableAction:
        """A random outcome for `chance_due`, for the table to apply."""
        if self._chance_kind() == "order":
            return {"type": "order", "dice": chance.roll(len(self._contenders))}
        return {"type": "dice", "dice": chance.roll(self._dice)}

    def view(self, seat: int | None) -> FarkleView:
        """The whole table, as a fresh JSON value: Farkle has no secrets."""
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
            "final_round": self._race[0] != NOBODY,
        }

    def _legal_actions(self, seat: int) -> list[SeatAction]:
        actions: list[SeatAction] = []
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
        return self._book.least_bank(self._opened[self._turn])

    def _standing(self, seat: int) -> tuple[int, bool, int]:
        return self._scores[seat], self._opened[seat], self._farkles[seat]

    def _set_standing(self, seat: int, standing: tuple[int, bool, int]) -> None:
        self._scores[seat], self._opened[seat], self._farkles[seat] = standing

    def _start_turn(self, seat: int) -> None:
        self._turn = seat
        self._points = self._bonuses = 0
        self._ask_roll(DICE)

    def _ask_roll(self, dice: int) -> None:
        self._dice = dice
        self._roll: tuple[int, ...] = ()
        self._keeps: tuple[Keep, ...] = ()
        self._tries = self._book.tries(dice)
        self._bonus = self._book.bonus_for(dice, self._bonuses)  # if this roll scores
        self._ask_chance("dice")

    def _on_order(self, action: OrderRoll) -> Events:
        seats = self._contenders
        dice = field(pips, action["dice"], len(seats), len(seats))
        self._contenders = [seats[place] for place in leaders(dice)]
        starter = self._contenders[0] if len(self._contenders) == 1 else None
        if starter is not None:
            self._start_turn(starter)
        return [Event({"type": "order", "seats": seats, "dice": dice, "starter": starter})]

    def _on_dice(self, action: Dice) -> Events:
        dice = field(pips, action["dice"], self._dice, self._dice)
        seat, roll = self._turn, tuple(sorted(dice))
        events: Events = [Event({"type": "rolled", "seat": seat, "dice": dice})]
        if self._book.wins_outright(roll):
            return [*events, Event({"type": "six_of_a_kind", "seat": seat}), self._finish((seat,))]
        if keeps := self._scorer.keeps(roll):
            if self._farkles[seat]:
                self._set_standing(seat, self._book.after_scoring_roll(self._standing(seat)))
            self._roll, self._keeps = roll, keeps
            self._wait_for((seat,))
            return events
        self._tries -= 1
        if self._tries:
            return [*events, Event({"type": "second_try", "seat": seat})]
        return events + self._farkle(seat)

    def _farkle(self, seat: int) -> Events:
        events: Events = [Event({"type": "farkle", "seat": seat, "lost": self._points})]
        before = self._standing(seat)
        self._set_standing(seat, self._book.after_farkle(before, not self._points))
        if lost := before[0] - self._scores[seat]:
            events.append(Event({"type": "penalty", "seat": seat, "lost": lost}))
        return events + self._end_turn(seat)

    def _on_roll(self, seat: int, action: RollOn) -> Events:
        keep = self._checked_keep(action)
        kept = self._set_aside(keep)
        self._ask_roll(self._book.dice_after(self._dice, len(keep.dice)))
        return [kept]

    def _on_bank(self, seat: int, action: Bank) -> Events:
        keep = self._checked_keep(action)
        points, least = self._points + keep.points + self._bonus, self._least_bank()
        if points < least:
            turn = "a turn" if least == self._rules.minimum_bank else "the first turn"
            raise IllegalMove("too_few_points", f"{turn} banks at {least} or more, not {points}")
        kept = self._set_aside(keep)
        self._set_standing(seat, self._book.after_bank(self._standing(seat), points))
        return [
            kept,
            Event({"type": "banked", "seat": seat, "points": points, "score": self._scores[seat]}),
            *self._end_turn(seat),
        ]

    def _checked_keep(self, action: SeatAction) -> Keep:
        return self._scorer.keep(self._roll, tuple(sorted(field(pips, action["keep"], 0, DICE))))

    def _set_aside(self, keep: Keep) -> Event[Kept]:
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

    def _end_turn(self, seat: int) -> Events:
        self._race = self._book.after_turn(self._race, self._players, seat, self._scores[seat])
        closer, _, _, winner = self._race
        events: Events = [Event({"type": "final_round", "seat": seat})] if closer == seat else []
        if winner == NOBODY or closer != NOBODY:  # a bank that wins at once stays in the view
            self._start_turn((seat + 1) % self._players)
        return events if winner == NOBODY else [*events, self._finish((winner,))]
