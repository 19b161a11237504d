"""Farkle's advice and review, by the chance to win where the game is solved, else by points."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any

from dice.farkle.game import choice_in, move_for
from dice.farkle.helpers import adviser
from dice.farkle.loadout import Choice
from dice.farkle.messages import FarkleView
from dice.farkle.rules import Rules, for_seats, points_unit
from dice.farkle.solver.advice import Standing
from dice.farkle.solver.any_table import stakes_at
from dice.farkle.solver.solved_game import SolvedGame, chances_in, usual_game
from dice.farkle.solver.stakes import Stakes
from dice.farkle.solver.turn import Plan, plan_for
from dice.farkle.workload import is_at_hand, plays_three
from dice.support.errors import InputError
from dice.table import Action, Chance
from dice.table.coach import Coach, chosen_and_best
from dice.table.messages import Option, Unit


class FarkleCoach(Coach[Rules, FarkleView]):
    def __init__(self, rules: Rules, players: int) -> None:
        super().__init__(rules, players)
        self._game: SolvedGame | None = None
        if plays_three(players, rules) or (players == 2 and is_at_hand(2, rules)):
            with suppress(InputError):
                self._game = usual_game(players, rules)
        self.unit = "expected_points" if self._game is None else "win_probability"

    def advice(self, view: FarkleView, chance: Chance) -> list[Option]:
        return self._options(view, adviser(self.rules, view) == "best-duel")

    def weigh_move(
        self, view: FarkleView, action: Action, chance: Chance
    ) -> tuple[Option, Option] | None:
        if "keep" in action:  # as the advice writes it
            kept = choice_in(view, self.rules, action)
            action = move_for(self._first_like(view, kept), action["type"] == "bank")
        to_win = self._game is not None or view["final_round"]
        return chosen_and_best(self._options(view, to_win), action)

    def chances(self, view: FarkleView) -> tuple[list[float], bool] | None:
        seat = view["turn"]
        if self._game is None or seat is None or view["to_act"] or view["turn_points"]:
            return None
        if view["resigned"]:
            return None
        from_mover = chances_in(self._game, seat, self._standings(view, seat))
        return [from_mover[(other - seat) % self.players] for other in range(self.players)], True

    def par(self, seat: int, events: Sequence[Mapping[str, Any]]) -> float:
        turns = sum(e["type"] in ("banked", "farkle") and e["seat"] == seat for e in events)
        return turns * plan_for(for_seats(self.rules, seat), True, 0).expected_points()

    def _standings(self, view: FarkleView, mover: int) -> list[Standing]:
        seats = ((mover + place) % self.players for place in range(self.players))
        unit = points_unit(self.rules)
        return [(view["scores"][s] // unit, view["opened"][s], view["farkles"][s]) for s in seats]

    def _plan(self, view: FarkleView) -> Plan:
        seat = view["turn"] or 0
        return plan_for(for_seats(self.rules, seat), view["opened"][seat], view["farkles"][seat])

    def _first_like(self, view: FarkleView, kept: Choice) -> Choice:
        loadout = self._plan(view).model.loadout
        roll = loadout.checked_roll(view["roll"], view.get("places"))
        return loadout.choices(roll)[loadout.place_of(roll, kept)]

    def _options(self, view: FarkleView, to_win: bool) -> list[Option]:
        seat = view["turn"] or 0
        unit: Unit = "win_probability" if to_win else "expected_points"
        if to_win:
            three = self._game is not None
            stakes = stakes_at(self.rules, seat, self._standings(view, seat), three)[0]
        else:
            stakes = self._plan(view).stakes
        if "offer" in view:
            return _offer_options(view, stakes, unit)
        model, held = stakes.model, view["turn_points"] // stakes.model.unit
        roll = model.loadout.checked_roll(view["roll"], view.get("places"))
        if to_win:
            advice = stakes.advise(roll, held, view["bonuses"])
        else:
            advice = self._plan(view).advise(
                roll, held, view["bonuses"], view["goal"] - view["scores"][seat]
            )
        choices = {(choice.keep, choice.places): choice for choice in model.loadout.choices(roll)}
        held += model.book.bonus_for(len(roll.faces), view["bonuses"])
        options: list[Option] = []
        for move in advice:
            choice, total = choices[move.keep, move.places], held * model.unit + move.keep.points
            reason = f"Makes sure of {total}, for {view['scores'][seat] + total} in all."
            if move.action == "roll":
                reason = _risk(total, model.farkle[model.loadout.hand(choice.left)])
            action = dict(move_for(choice, move.action == "bank"))
            options.append(Option(action=action, value=move.value, unit=unit, reason=reason))
        return options


def _risk(points: int, farkle: float) -> str:
    return f"Plays on with {points}, and the risk of a farkle is {farkle:.0%}."


def _offer_options(view: FarkleView, stakes: Stakes, unit: Unit) -> list[Option]:
    model, offer = stakes.model, view["offer"]
    hand = model.loadout.hand(model.loadout.checked_places(view.get("places"), offer["dice"]))
    options = [
        Option(
            action={"type": kind},
            value=stakes.rolling(points // model.unit, rolled, is_first=True),
            unit=unit,
            reason=_risk(points, model.farkle[rolled]),
        )
        for kind, points, rolled in (
            ("start_afresh", 0, model.full),
            ("take_over", offer["points"], hand),
        )
    ]
    return sorted(options, key=lambda option: -option["value"])
