"""The whole game of Farkle, as a `dice.table.Game`."""

from collections.abc import Iterable
from typing import NamedTuple

from dice.farkle._core.turn_rules import NOBODY, Rulebook
from dice.farkle.die import Die
from dice.farkle.limits import MOST_PLAYERS, MOST_POINTS
from dice.farkle.loadout import Choice, Places, Roll, loadout_at
from dice.farkle.messages import (
    Bank,
    Dice,
    Farkled,
    FarkleEvent,
    FarkleView,
    FirstPlayer,
    Kept,
    OrderRoll,
    Rolled,
    RollOn,
    SeatAction,
    StartAfresh,
    TableAction,
    TakeOver,
    WholeTurn,
)
from dice.farkle.rules import (
    DICE,
    STANDARD,
    Rules,
    check_seats,
    checked_rules,
    points_unit,
    with_loadouts,
)
from dice.farkle.wording import phrase
from dice.support.checks import flag, pips, whole
from dice.table import Action, Chance, Event, IllegalMove
from dice.table.base_game import BaseGame, field, leaders, shapes

Events = list[Event[FarkleEvent]]

_NO_ROLL = Roll((), ())


class AfterKeep(NamedTuple):
    """What `Rulebook.after_keep` says of the turn, once some dice are kept."""

    points: int
    bonuses: int
    may_bank: bool
    overshoots: bool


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
    REPORTS = ("first_player", "whole_turn")

    def __init__(
        self,
        players: int,
        rules: Rules | str = STANDARD,
        *,
        loadouts: Iterable[Iterable[Die] | None] | None = None,
    ) -> None:
        super().__init__(players, 1, MOST_PLAYERS)
        check_seats(rules := with_loadouts(checked_rules(rules), loadouts), self._players)
        self._loadouts = [loadout_at(rules, seat) for seat in range(self._players)]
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
        return {"type": "dice", "dice": self._loadout.throw(self._places, chance)}

    def view(self, seat: int | None) -> FarkleView:
        """The whole table, as a fresh JSON value: Farkle has no secrets."""
        view: FarkleView = {
            **self._base_view(seat),  # type: ignore[typeddict-item]  # it has no optional field
            "goal": self._rules.goal,
            "turn": None if self._due == "order" or self._winners else self._turn,
            "roll": list(self._roll.faces),
            "turn_points": self._points,
            "least_bank": self._least_bank(),
            "bonuses": self._bonuses,
            "opened": self._opened[:],
            "farkles": self._farkles[:],
            "final_round": self._race[0] != NOBODY,
        }
        if self._loadout.is_mixed:
            view["places"] = list(self._places)
        if self._offer:
            view["offer"] = {"points": self._offer, "dice": len(self._places)}
        if bonus := self._book.bonus_for(len(self._roll.faces), self._bonuses):
            view["bonus"] = bonus
        if self._due == "order":
            view["rolling"] = self._contenders[:]
        elif self._due == "dice":
            view["rolling"] = [self._turn] * len(self._places)
        return view

    def _legal_actions(self, seat: int) -> list[SeatAction]:
        if self._offer:
            return [{"type": "take_over"}, {"type": "start_afresh"}]
        actions: list[SeatAction] = []
        for choice in self._choices:
            actions.append(move_for(choice, banks=False))
            if self._after(choice).may_bank:
                actions.append(move_for(choice, banks=True))
        return actions

    def _describe_chance(self) -> tuple[str, dict[str, str]]:
        if self._due == "order":
            return "Roll for the order", {"dice": f"one die for each of seats {self._contenders}"}
        count = "one die" if len(self._places) == 1 else f"{len(self._places)} dice"
        if self._loadout.is_mixed:
            count += f", in the order of their places {list(self._places)}"
        return f"Seat {self._turn} rolls", {"dice": count}

    def _least_bank(self) -> int:
        return self._book.least_bank(self._opened[self._turn])

    def _standing(self, seat: int) -> tuple[int, bool, int]:
        return self._scores[seat], self._opened[seat], self._farkles[seat]

    def _set_standing(self, seat: int, standing: tuple[int, bool, int]) -> None:
        self._scores[seat], self._opened[seat], self._farkles[seat] = standing

    def _start_turn(self, seat: int) -> None:
        self._turn, self._loadout, self._is_first_roll = seat, self._loadouts[seat], True
        self._points = self._bonuses = self._offer = 0
        self._ask_roll(self._loadout.all)

    def _ask_roll(self, places: Places) -> None:
        self._places, self._roll = places, _NO_ROLL
        self._choices: tuple[Choice, ...] = ()
        self._tries = self._book.tries(len(places))
        self._ask_chance("dice")

    def _on_order(self, action: OrderRoll) -> Events:
        seats = self._contenders
        dice = field(pips, action["dice"], len(seats), len(seats))
        self._contenders = [seats[place] for place in leaders(dice)]
        starter = self._contenders[0] if len(self._contenders) == 1 else None
        if starter is not None:
            self._start_turn(starter)
        return [Event({"type": "order", "seats": seats, "dice": dice, "starter": starter})]

    def _on_first_player(self, action: FirstPlayer) -> Events:
        if self._due != "order":
            raise IllegalMove(phrase("not_due.has_begun"))
        if (seat := self.checked_seat(action["seat"])) in self._resigned:
            raise IllegalMove(phrase("resigned.starter", seat=seat))
        self._start_turn(seat)
        return [Event({"type": "order", "seats": [], "dice": [], "starter": seat})]

    def _on_dice(self, action: Dice) -> Events:
        seat, places, loadout = self._turn, self._places, self._loadout
        dice = field(pips, action["dice"], len(places), len(places))
        roll = field(loadout.roll_of, places, dice)
        rolled: Rolled = {"type": "rolled", "seat": seat, "dice": dice}
        if loadout.is_mixed:
            rolled["places"] = list(places)
        events: Events = [Event(rolled)]
        if loadout.wins_outright(roll):
            return [*events, Event({"type": "six_of_a_kind", "seat": seat}), self._finish((seat,))]
        if choices := loadout.choices(roll):
            if self._farkles[seat]:
                self._set_standing(seat, self._book.after_scoring_roll(self._standing(seat)))
            self._roll, self._choices, self._is_first_roll = roll, choices, False
            self._wait_for((seat,))
            return events
        self._tries -= 1
        if self._tries:
            return [*events, Event({"type": "second_try", "seat": seat})]
        return events + self._farkle(seat, self._is_first_roll)

    def _farkle(self, seat: int, first_roll: bool, overshot: bool = False) -> Events:
        before = self._standing(seat)
        self._set_standing(seat, self._book.after_farkle(before, first_roll))
        farkled: Farkled = {"type": "farkle", "seat": seat, "lost": self._points}
        if self._farkles[seat]:
            farkled["streak"] = self._farkles[seat]
        if overshot:
            farkled["overshot"] = True
        events: Events = [Event(farkled)]
        if lost := before[0] - self._scores[seat]:
            events.append(Event({"type": "penalty", "seat": seat, "lost": lost}))
        return events + self._end_turn(seat)

    def _on_roll(self, seat: int, action: RollOn | Bank) -> Events:
        choice = self._checked_choice(action)
        after = self._after(choice)
        events: Events = [self._set_aside(choice, after)]
        if after.overshoots:
            return events + self._farkle(seat, first_roll=False, overshot=True)
        self._ask_roll(choice.left)
        return events

    def _on_bank(self, seat: int, action: Bank) -> Events:
        choice = self._checked_choice(action)
        if (after := self._after(choice)).overshoots:
            return self._on_roll(seat, action)
        if not after.may_bank:
            self._check_enough(after.points)
            raise IllegalMove(phrase("must_roll"))
        kept = self._set_aside(choice, after)
        return [kept, *self._bank(seat, () if choice.is_hot else choice.left)]

    def _check_enough(self, points: int) -> None:
        if points < (least := self._least_bank()):
            key = "too_few_points" if least == self._rules.minimum_bank else "too_few_points.first"
            raise IllegalMove(phrase(key, least=least, points=points))

    def _bank(self, seat: int, left: Places) -> Events:
        points = self._points
        self._set_standing(seat, self._book.after_bank(self._standing(seat), points))
        events: Events = [
            Event({"type": "banked", "seat": seat, "points": points, "score": self._scores[seat]}),
            *self._end_turn(seat),
        ]
        taker = self._turn
        if (
            not self._winners
            and taker != seat
            and self._book.may_take_over(self._opened[taker], not left)
        ):
            self._offer, self._places = points, left
            self._wait_for((taker,))
        return events

    def _on_whole_turn(self, action: WholeTurn) -> Events:
        if self._due == "order":
            raise IllegalMove(phrase("not_due.order_first"))
        seat, points = self._turn, field(whole, "points", action["points"], 0, MOST_POINTS)
        first_roll = field(flag, "first_roll", action.get("first_roll", False))
        left = field(self._dice_left, action.get("dice_left"), action.get("places"))
        if first_roll and (points or not self._is_first_roll):
            raise IllegalMove(phrase("impossible_outcome.first_roll"))
        if not points and left:
            raise IllegalMove(phrase("impossible_outcome.dice_left"))
        if not points:
            return self._farkle(seat, first_roll)
        if points % (unit := points_unit(self._rules)):
            raise IllegalMove(phrase("impossible_outcome.unit", unit=unit, points=points))
        if points < self._points:
            raise IllegalMove(phrase("impossible_outcome.held", held=self._points, points=points))
        # As one keep of all the dice, with no bonus on top.
        after = self._book.after_keep(self._standing(seat), 0, 0, self._rules.dice, points, False)
        if not (overshoots := AfterKeep(*after).overshoots):
            self._check_enough(points)
        self._points, self._offer, self._roll = points, 0, _NO_ROLL
        return self._farkle(seat, False, overshot=True) if overshoots else self._bank(seat, left)

    def _dice_left(self, count: object, places: object) -> Places:
        count = whole("dice_left", 0 if count is None else count, 0, self._rules.dice - 1)
        return self._loadout.checked_places(places, count) if count or places else ()

    def _on_take_over(self, seat: int, action: TakeOver) -> Events:
        self._points, self._offer = self._checked_offer(), 0
        self._ask_roll(self._places)
        dice = len(self._places)
        return [Event({"type": "took_over", "seat": seat, "points": self._points, "dice": dice})]

    def _on_start_afresh(self, seat: int, action: StartAfresh) -> Events:
        self._checked_offer()
        self._start_turn(seat)
        return [Event({"type": "started_afresh", "seat": seat})]

    def _checked_offer(self) -> int:
        if not self._offer:
            raise IllegalMove(phrase("not_due.no_offer"))
        return self._offer

    def _checked_choice(self, action: RollOn | Bank) -> Choice:
        if self._offer:
            raise IllegalMove(phrase("not_due.offer_first"))
        faces = field(pips, action["keep"], 0, DICE, "keep")
        return field(self._loadout.choice, self._roll, faces, action.get("places"))

    def _after(self, choice: Choice) -> AfterKeep:
        standing, rolled = self._standing(self._turn), len(self._places)
        return AfterKeep(
            *self._book.after_keep(
                standing, self._points, self._bonuses, rolled, choice.keep.points, choice.is_hot
            )
        )

    def _set_aside(self, choice: Choice, after: AfterKeep) -> Event[Kept]:
        keep, bonus = choice.keep, after.points - self._points - choice.keep.points
        self._points, self._bonuses = after.points, after.bonuses
        self._roll = _NO_ROLL
        kept: Kept = {
            "type": "kept",
            "seat": self._turn,
            "dice": list(keep.dice),
            "points": keep.points,
            "bonus": bonus,
            "turn_points": self._points,
            "hot_dice": choice.is_hot,
        }
        if choice.places:
            kept["places"] = list(choice.places)
        return Event(kept)

    def _go_on_without(self, seat: int) -> Events:
        if self._due != "order":
            return self._end_turn(seat) if seat == self._turn else []
        self._contenders = [other for other in self._contenders if other != seat]
        if len(self._contenders) == 1:
            self._start_turn(self._contenders[0])
        return []

    def _end_turn(self, seat: int) -> Events:
        self._race = self._book.after_turn(self._race, self._players, seat, self._scores[seat])
        closer, _, _, winner = self._race
        events: Events = [Event({"type": "final_round", "seat": seat})] if closer == seat else []
        following = (seat + 1) % self._players
        if winner == NOBODY and following in self._resigned:
            return events + self._end_turn(following)
        if winner == NOBODY or closer != NOBODY:  # a bank that wins at once stays in the view
            self._start_turn(following)
        if winner in self._resigned:
            winner = min(self._leaders(), key=lambda other: (other - closer) % self._players)
        return events if winner == NOBODY else [*events, self._finish((winner,))]


def move_for(choice: Choice, banks: bool) -> RollOn | Bank:
    keep = [*choice.keep.dice]
    move: RollOn | Bank = (
        {"type": "bank", "keep": keep} if banks else {"type": "roll", "keep": keep}
    )
    if choice.places:
        move["places"] = [*choice.places]
    return move


def choice_in(view: FarkleView, rules: Rules, action: Action) -> Choice:
    """What a legal roll or bank keeps."""
    loadout = loadout_at(rules, view["turn"] or 0)
    roll = loadout.checked_roll(view["roll"], view.get("places"))
    return loadout.choice(roll, action["keep"], action.get("places"))


def after_keep_in(view: FarkleView, rules: Rules, choice: Choice) -> AfterKeep:
    seat, rolled = view["turn"] or 0, len(view["roll"])
    standing = view["scores"][seat], view["opened"][seat], view["farkles"][seat]
    held = view["turn_points"], view["bonuses"]
    return AfterKeep(
        *Rulebook(rules).after_keep(standing, *held, rolled, choice.keep.points, choice.is_hot)
    )
