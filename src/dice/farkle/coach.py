"""Farkle's advice and review: by the chance to win, or by points for one who plays alone."""

from collections.abc import Mapping, Sequence
from typing import Any

from dice.farkle.game import choice_in, move_for
from dice.farkle.loadout import Choice, loadout_at
from dice.farkle.messages import FarkleView
from dice.farkle.rules import Rules, for_seats
from dice.farkle.solver.advice import Move
from dice.farkle.solver.any_table import Odds, odds_at
from dice.farkle.solver.position import Table, table_in
from dice.farkle.solver.turn import plan_for, turn_notes
from dice.farkle.solver.turn_model import TurnModel, model_at
from dice.support.phrases import Phrase, Phrasebook
from dice.table import Action, Chance
from dice.table.coach import Coach, chosen_and_best, option
from dice.table.messages import Option

_phrase = Phrasebook(
    {
        "makes_sure": "Makes sure of {points}, for {total} in all.",
        "plays_on": "Plays on with {points}, and the risk of a farkle is {risk:.0%}.",
        "plays_on.small_risk": "Plays on with {points}, and the risk of a farkle is under 1%.",
        "goes_past_the_goal": "Makes {total}, past the goal of {goal}, so the turn is lost.",
        "goes_past_the_goal.next_roll": (
            "Makes exactly {total}, so whatever the next roll scores passes the goal."
        ),
    }
)


class FarkleCoach(Coach[Rules, FarkleView]):
    turn_ends = ("banked", "farkle")

    def __init__(self, rules: Rules, players: int) -> None:
        super().__init__(rules, players)
        self.unit = "expected_points" if players == 1 else "win_probability"

    def advice(self, view: FarkleView, chance: Chance) -> list[Option]:
        table = table_in(view, self.rules, view["turn"])
        if "offer" in view:
            return self._offer_options(view, table)
        model, score = model_at(table.rules, table.position.seat), view["scores"][view["turn"] or 0]
        return [
            option(
                move_for(move.choice, move.action == "bank"),
                move.value,
                self.unit,
                _reason(model, move, score),
                exact=is_exact,
            )
            for move, is_exact in _moves(view, table, model)
        ]

    def weigh_move(
        self, view: FarkleView, action: Action, chance: Chance
    ) -> tuple[Option, Option] | None:
        options = self.advice(view, chance)
        if "keep" in action:  # as the advice writes it, which lists an overshoot only as a roll
            kept = self._first_like(view, choice_in(view, self.rules, action))
            bank = move_for(kept, True)
            banks = action["type"] == "bank" and any(each["action"] == bank for each in options)
            action = move_for(kept, banks)
        return chosen_and_best(options, action)

    def chances(self, view: FarkleView) -> tuple[list[float], bool] | None:
        """At the start of a turn."""
        if view["turn"] is None or view["to_act"] or view["turn_points"]:
            return None
        table = table_in(view, self.rules, view["turn"])
        if len(table.seats) < 2 or (found := _odds(table).chances(table.position)) is None:
            return None
        by_seat = dict(zip(table.seats, found[0], strict=True))
        return [by_seat.get(seat, 0.0) for seat in range(self.players)], found[1]

    def roll_in(self, view: FarkleView) -> list[int]:
        return view["roll"][:]

    def par(self, seat: int, events: Sequence[Mapping[str, Any]]) -> float:
        turns = sum(event["type"] in self.turn_ends and event["seat"] == seat for event in events)
        return turns * plan_for(for_seats(self.rules, seat), True, 0).expected_points()

    def _first_like(self, view: FarkleView, kept: Choice) -> Choice:
        loadout = loadout_at(self.rules, view["turn"] or 0)
        roll = loadout.checked_roll(view["roll"], view.get("places"))
        return loadout.choices(roll)[loadout.place_of(roll, kept)]

    def _offer_options(self, view: FarkleView, table: Table) -> list[Option]:
        odds, offer = _odds(table), view["offer"]
        stakes = odds.stakes(table.position)
        model = stakes.model
        left = model.loadout.hand(model.loadout.checked_places(view.get("places"), offer["dice"]))
        options = [
            option(
                {"type": kind},
                stakes.rolling(points // model.unit, hand, is_first=True),
                self.unit,
                _plays_on(points, model.farkle[hand]),
                exact=odds.is_exact(table.position),
            )
            for kind, points, hand in (
                ("start_afresh", 0, model.full),
                ("take_over", offer["points"], left),
            )
        ]
        return sorted(options, key=lambda each: -each["value"])


def _odds(table: Table) -> Odds:
    rules, position, seats = table
    return odds_at(rules, len(seats), position.seat, position.is_last_turn)


def _moves(view: FarkleView, table: Table, model: TurnModel) -> list[tuple[Move, bool]]:
    """Each with whether its value is exact."""
    roll = model.loadout.checked_roll(view["roll"], view.get("places"))
    held, bonuses = view["turn_points"] // model.unit, view["bonuses"]
    if len(table.seats) > 1:
        return _odds(table).moves(table.position, roll, held, bonuses)
    score, opened, farkles = table.position.standings[0]
    plan = plan_for(table.rules, opened, farkles)
    is_exact = not turn_notes(table.rules, plan)
    enough = view["goal"] - score * model.unit
    moves = plan.moves(roll, held, bonuses, enough)
    return [(move, is_exact) for move in moves]


def _reason(model: TurnModel, move: Move, score: int) -> Phrase:
    points = move.units * model.unit
    if move.overshoots:
        return _phrase("goes_past_the_goal", total=score + points, goal=model.rules.goal)
    if move.action == "bank":
        return _phrase("makes_sure", points=points, total=score + points)
    if model.rules.exact_finish and score + points == model.rules.goal:
        return _phrase("goes_past_the_goal.next_roll", total=score + points)
    return _plays_on(points, model.farkle[model.loadout.hand(move.choice.left)])


def _plays_on(points: int, risk: float) -> Phrase:
    key = "plays_on.small_risk" if 0 < risk < 0.01 else "plays_on"
    return _phrase(key, points=points, risk=risk)
