"""Chances to win for 2 to 32 players, for hints, advice, reviews, the helpers and `best-duel`.

`workload.py` chooses the method from the rules alone. What happens to be in the cache only saves
time, so it never changes a value.
"""

from contextlib import suppress
from dataclasses import dataclass, replace
from functools import lru_cache, partial
from math import inf

import numpy as np
from numpy.typing import NDArray

from dice.farkle._core.solvers import Estimate, Payoffs
from dice.farkle._core.turn_rules import Rulebook
from dice.farkle.limits import MOST_SOLVED_PLAYERS
from dice.farkle.loadout import Roll, loadout_at
from dice.farkle.rules import Rules, check_seats, dice_at, for_seats, points_unit
from dice.farkle.solver.advice import Move
from dice.farkle.solver.final_round import last_turn_chances
from dice.farkle.solver.position import Position
from dice.farkle.solver.solved_game import (
    SolvedGame,
    chances_in,
    game_notes,
    rough_duel,
    usual_game,
    valuer_of,
)
from dice.farkle.solver.stakes import Stakes
from dice.farkle.solver.turn import Plan, plan_for
from dice.farkle.solver.valuer import Valuer
from dice.farkle.wording import phrase
from dice.farkle.workload import Method, first_alike, method_for
from dice.support.errors import InputError, InputValueError
from dice.support.phrases import Phrase
from dice.support.threads import Progress

_LEAD_TOLERANCE = 1e-9  # of a win


@dataclass(frozen=True, eq=False)
class Odds:
    """How one table's turns are valued, and how far that is exact."""

    valuer: Valuer
    method: Method
    game: SolvedGame | None = None

    def stakes(self, position: Position) -> Stakes:
        """Before a roll."""
        return _stakes(self.valuer, position, False)

    def moves(
        self, position: Position, roll: Roll, held: int, bonuses: int
    ) -> list[tuple[Move, bool]]:
        """Best first, each with whether its value is exact."""
        rules, standing = self.valuer.rules, position.standings[position.seat]
        book, choices = _book(rules), loadout_at(rules, position.seat).choices(roll)
        most = choices[0].keep.points // points_unit(rules) if choices else 0
        points = book.after_keep(standing, held, bonuses, len(roll.faces), most, False)[0]
        stakes = _stakes(self.valuer, position, standing[0] + points >= book.goal)
        is_exact = self.is_exact(position)
        ends_exactly = not position.is_last_turn and (
            not rules.final_round or not self._lead_notes(self.valuer.players - 1)
        )
        return [
            (move, is_exact or (ends_exactly and _reaches(move, book.goal - standing[0])))
            for move in stakes.moves(roll, held, bonuses)
        ]

    def chances(self, position: Position) -> tuple[list[float], bool] | None:
        """By seat as the mover is about to roll, and whether they are exact."""
        valuer, is_exact = self.valuer, self.is_exact(position)
        if position.is_last_turn:
            if position.best < _book(valuer.rules).goal:  # whoever had the goal has resigned
                return None
            chances = last_turn_chances(valuer.chasers, position, valuer.lead_tolerance)
            return chances, position.followers < 2 and not self._lead_notes(position.followers + 1)
        if self.game is not None:
            return chances_in(self.game, position), is_exact
        weights = valuer.valuation().weights(position)
        return [weight / sum(weights) for weight in weights], False

    def is_exact(self, position: Position) -> bool:
        """Whether the values of all moves are."""
        rules, unit = self.valuer.rules, points_unit(self.valuer.rules)
        if position.is_last_turn:
            leader_can_fall = rules.farkle_penalty and position.best * unit < rules.goal
            return not leader_can_fall and not self._lead_notes(position.followers)
        if self.game is None:
            return False
        lowest = min(position.standings)[0] * unit
        return not rules.farkle_penalty or lowest - rules.farkle_penalty > self.game.floor

    def notes(self, position: Position) -> list[Phrase]:
        """Where the values depart from the rules."""
        rules, players = self.valuer.rules, self.valuer.players
        if position.is_last_turn:
            return self._lead_notes(position.followers)
        if self.game is not None:
            return game_notes(self.game)
        is_one_duel = players == 2 and self.method.source == "duels"
        notes = [phrase(f"estimated_from.{'simpler_duel' if is_one_duel else self.method.source}")]
        if rules.final_round:
            return notes + self._lead_notes(players - 1)
        return notes + [phrase("simplified.fair_rivals")] * (not self.method.knows_all_dice)

    def _lead_notes(self, chasers: int) -> list[Phrase]:
        return [
            phrase(f"simplified.{how}")
            for how, applies in (
                ("fair_rivals", chasers > 0 and not self.method.knows_all_dice),
                ("only_passing", chasers > 1 and not self.method.has_exact_leads),
                ("one_taker", chasers > 1 and self.valuer.rules.piggyback),
            )
            if applies
        ]


def odds_at(
    rules: Rules,
    players: int,
    seat: int,
    is_last_turn: bool = False,
    progress: Progress | None = None,
) -> Odds:
    """For the turns of this seat. A last turn needs no whole game to be solved."""
    method = method_for(rules, players)
    if not method.knows_all_dice:
        own = [dice_at(rules, seat) if other == seat else None for other in range(players)]
        rules = replace(rules, loadouts=own)  # type: ignore[arg-type]  # None is fair dice
    return odds_by(method, rules, players, is_last_turn, progress)


def exact_odds(rules: Rules, position: Position, progress: Progress | None) -> Odds:
    """However long they take."""
    players = len(position.standings)
    check_seats(rules, players)
    method = Method("game", knows_all_dice=True, has_exact_leads=True, seconds=inf)
    if position.is_last_turn:
        return Odds(Valuer(rules, players), method)
    if players > MOST_SOLVED_PLAYERS:
        raise InputValueError(
            f"a game of {players} cannot be solved exactly: the limit is {MOST_SOLVED_PLAYERS}"
        )
    game = usual_game(players, rules, progress)
    return Odds(valuer_of(game), method, game)


@lru_cache(maxsize=8)
def odds_by(
    method: Method,
    rules: Rules,
    players: int,
    is_last_turn: bool = False,
    progress: Progress | None = None,
) -> Odds:
    """Where a solver refuses the rules, the next coarser method serves."""
    check_seats(rules, players)
    tolerance = _LEAD_TOLERANCE if method.has_exact_leads else inf
    if is_last_turn:
        return Odds(Valuer(rules, players, lead_tolerance=tolerance), method)
    if method.source == "game":
        with suppress(InputError):
            game = usual_game(players, rules, progress)
            return Odds(replace(valuer_of(game), lead_tolerance=tolerance), method, game)
    duels = []
    if method.source != "paces":
        with suppress(InputError):
            duels = _duels(replace(rules, piggyback=False), players, progress)
    paces = [] if duels else [_pace(for_seats(rules, seat)) for seat in range(players)]
    gains = _gains(for_seats(rules, 0)) if rules.piggyback else None
    estimate = partial(Estimate, _book(rules), duels, paces, gains)
    method = method._replace(source="duels" if duels else "paces")
    return Odds(Valuer(rules, players, (), estimate, tolerance), method)


def _duels(rules: Rules, players: int, progress: Progress | None) -> list[list[Payoffs | None]]:
    """Each seat's payoffs against each other seat. Seats with like dice share their duels."""
    alike, solved = first_alike(rules, players), dict[tuple[int, int], Valuer]()

    def payoffs(seat: int, rival: int) -> Payoffs:
        pair = min(seat, rival), max(seat, rival)
        if pair not in solved:
            solved[pair] = valuer_of(rough_duel(for_seats(rules, *pair), progress))
        return solved[pair].games[pair.index(seat)]

    seats = range(players)
    return [[None if a == b else payoffs(alike[a], alike[b]) for b in seats] for a in seats]


@lru_cache(maxsize=64)
def _pace(rules: Rules) -> tuple[float, float]:
    """The mean and the variance of a turn's units, for one who plays for points."""
    points, chances = np.array([*Plan(rules, True, 0).distribution().items()]).T
    units = points / points_unit(rules)
    mean = float(chances @ units)
    return max(mean, 1e-9), float(chances @ (units - mean) ** 2)


def _gains(rules: Rules) -> NDArray[np.float64]:
    """By [units, hand]: how many more units a turn that is taken over makes than a fresh one."""
    rolls = plan_for(rules, True, 0).rolls[0]
    gains: NDArray[np.float64] = np.maximum(rolls - rolls[0, -1], 0) / points_unit(rules)
    return gains


def _book(rules: Rules) -> Rulebook:
    return Rulebook(rules, points_unit(rules))


def _reaches(move: Move, units: int) -> bool:
    return move.action == "bank" and move.units >= units


_stakes = lru_cache(maxsize=4)(Valuer.stakes)  # the rolls of one turn share them
