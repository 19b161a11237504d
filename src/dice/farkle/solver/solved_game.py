"""A whole game of two or three, in which each plays for their own chance to win."""

import warnings
from collections.abc import Callable, Iterable, Sequence
from dataclasses import astuple, dataclass
from functools import cached_property, partial
from typing import SupportsIndex

import numpy as np
from numpy.typing import NDArray

from dice.farkle.limits import (
    MOST_PLAYERS,
    MOST_SOLVED_PLAYERS,
    PENALTIES_BELOW_ZERO,
    ROUGH_PENALTIES_BELOW_ZERO,
)
from dice.farkle.rules import FARKLES_FOR_PENALTY, STANDARD, Rules, checked_rules
from dice.farkle.solver._rare_penalty import corrected_duel, error_of_correction
from dice.farkle.solver._standings import Standings, Tables
from dice.farkle.solver._sweeps import TOLERANCE, Unsettled, solve_positions
from dice.farkle.solver.advice import Advice, as_advice, checked_bonuses
from dice.farkle.solver.final_round import last_turn_chances
from dice.farkle.solver.position import Position, Standing, position_from
from dice.farkle.solver.turn_model import ApproximationWarning, model_at
from dice.farkle.solver.valuer import Valuer
from dice.farkle.wording import phrase
from dice.support import cache
from dice.support.checks import flag, items, whole
from dice.support.errors import InputValueError
from dice.support.phrases import Phrase
from dice.support.results import ArrayResult
from dice.support.threads import Progress, checked_progress, thread_count

CACHE_VERSION = 2  # raise it with any change to a solved game's values or their order
_GAMES_IN_MEMORY = 4
_ROUGH_TOLERANCE = 1e-3

_in_memory: dict[tuple[int, Rules, bool], "SolvedGame"] = {}


@dataclass(frozen=True, eq=False, repr=False)
class SolvedGame(ArrayResult):
    """Every list by player starts with the mover, who sits at `seat`, and follows the play.

    `farkles` count towards the penalty. `opened` is inferred from the scores if it is not given.
    With a final round, another's score may be the goal or more: then this is the last turn.
    """

    rules: Rules
    players: int
    floor: int
    """A penalty takes no score below this."""
    _win: NDArray[np.float64]
    _third: NDArray[np.float64]
    _offers: NDArray[np.float64]
    _closings: NDArray[np.float64]
    _unsettled: NDArray[np.float64]

    @property
    def unsettled(self) -> tuple[tuple[tuple[int, ...], float], ...]:
        """(scores, by how much the chances still move) where the best replies go round."""
        standings, listed = self._standings, []
        for _, me, them, gap in self._unsettled.tolist():
            numbers = [int(me), *divmod(int(them), standings.count)]
            scores = standings.table[numbers, 0] * standings.model.unit
            listed.append((tuple(scores.tolist()), gap))
        return tuple(listed)

    @property
    def notes(self) -> tuple[str, ...]:
        """Where the solver departs from the rules."""
        return tuple(map(str, game_notes(self)))

    def win_probabilities(
        self,
        scores: Iterable[int] | None = None,
        *,
        farkles: Iterable[int] | None = None,
        opened: Iterable[bool] | None = None,
        seat: int = 0,
    ) -> tuple[float, ...]:
        """Each player's chance at the start of a turn; by default, of the game.

        >>> [round(p, 4) for p in solve_game(3, Rules(goal=500)).win_probabilities([0, 0, 0])]
        [0.6096, 0.2704, 0.12]
        """
        position = position_in(self, scores, farkles, opened, seat)
        chances = chances_in(self, position)
        return tuple(chances[other] for other in position.order())

    def advise(
        self,
        roll: Iterable[SupportsIndex],
        turn_points: int = 0,
        scores: Iterable[int] | None = None,
        *,
        bonuses: int = 0,
        farkles: Iterable[int] | None = None,
        opened: Iterable[bool] | None = None,
        seat: int = 0,
        places: Iterable[SupportsIndex] | None = None,
    ) -> tuple[Advice, ...]:
        """Every legal move, best first, with the mover's chance. Empty if the roll leaves none."""
        stakes = self._valuer.stakes(position_in(self, scores, farkles, opened, seat))
        dice = stakes.model.loadout.checked_roll(roll, places)
        held = stakes.model.units("turn_points", turn_points)
        return as_advice(stakes.moves(dice, held, checked_bonuses(bonuses)))

    def __repr__(self) -> str:
        chances = ", ".join(f"{chance:.6f}" for chance in self.win_probabilities())
        return f"<SolvedGame under {self.rules!r}: the seats win {chances}>"

    @cached_property
    def _standings(self) -> Standings:
        return Standings(self.rules, self.players, self.floor)

    @cached_property
    def _valuer(self) -> Valuer:
        tables = Tables(self._win, self._third, self._offers, self._closings)
        if [table.shape for table in tables[:3]] != self._standings.sizes():
            raise InputValueError("this solved game does not fit its rules")
        by_side = self._standings.payoffs(tables)
        return Valuer(self.rules, self.players, by_side * (self.players // len(by_side)))


def valuer_of(game: SolvedGame) -> Valuer:
    return game._valuer


def position_in(
    game: SolvedGame, scores: object, farkles: object, opened: object, seat: object
) -> Position:
    """From a caller's lists, which start with the mover."""
    players = game.players
    listed = items("scores", [0] * players if scores is None else scores, players, players)
    standings = checked_standings(game.rules, game.floor, listed, farkles, opened)
    position = position_from(game.rules, whole("seat", seat, 0, players - 1), standings)
    for standing in () if position.is_last_turn else standings:
        game._standings.number(*standing)  # it refuses one that cannot occur
    return position


def duel_tables(game: SolvedGame) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    return game._win.reshape(-1, game._standings.count), game._offers.ravel()


def checked_standings(
    rules: Rules, floor: int, scores: Sequence[object], farkles: object, opened: object
) -> list[Standing]:
    """Of any number of players, the mover first. An `opened` that is None is inferred."""
    model, count = model_at(rules, 0), len(items("scores", scores, 2, MOST_PLAYERS))
    units = [model.units("mine", scores[0], floor, rules.goal - 1)]
    units += [model.units("theirs", score, floor) for score in scores[1:]]
    if (best := max(units) * model.unit) >= rules.goal and not rules.final_round:
        raise InputValueError(phrase("bad_points.has_won", points=best, goal=rules.goal))
    runs = [0] * count if farkles is None else items("farkles", farkles, count, count)
    given = [None] * count if opened is None else items("opened", opened, count, count)

    def seems_opened(points: int) -> bool:
        if not rules.opening or points > 0:
            return True
        return bool(points % rules.farkle_penalty) and points != floor if points else False

    standings = [
        (
            score,
            seems_opened(score * model.unit) if has is None else flag("opened", has),
            whole("farkles", run, 0, FARKLES_FOR_PENALTY - 1),
        )
        for score, has, run in zip(units, given, runs, strict=True)
    ]
    for score, has_opened, _ in standings:
        if rules.opening and not has_opened and 0 < score < model.book.goal:
            raise InputValueError(phrase("bad_points.not_opened", points=score * model.unit))
    return standings


def chances_in(game: SolvedGame, position: Position) -> list[float]:
    """By seat."""
    if position.is_last_turn:
        return last_turn_chances(game._valuer.chasers, position)
    order, standings = position.order(), game._standings
    numbers = [standings.number(*position.standings[seat]) for seat in order]
    side = position.seat % len(game._win)
    at = side, int(np.ravel_multi_index(numbers, [standings.count] * game.players))
    win, *third = float(game._win[at]), *([float(game._third[at])] if game._third.size else [])
    from_mover = win, max(0.0, 1 - win - sum(third)), *third
    return [from_mover[order.index(seat)] for seat in range(game.players)]


def floor_notes(rules: Rules, floor: int | None = None) -> list[Phrase]:
    floor = usual_floor(rules) if floor is None else floor
    return [phrase("lowest_score", floor=floor)] if rules.farkle_penalty else []


def game_notes(game: SolvedGame) -> list[Phrase]:
    notes = floor_notes(game.rules, game.floor)
    if game.rules.final_round and any(model.is_endless for model in game._standings.models):
        notes.append(phrase("turn_is_cut.some_dice", goal=game.rules.goal))
    if len(gaps := game._unsettled[:, 3]):
        notes.append(phrase("unsettled_positions", positions=len(gaps), gap=float(gaps.max())))
    return notes


def usual_floor(rules: Rules) -> int:
    return -PENALTIES_BELOW_ZERO * rules.farkle_penalty


def solve_game(
    players: int,
    rules: Rules | str = STANDARD,
    threads: int | None = None,
    *,
    progress: Progress | None = None,
) -> SolvedGame:
    """Solve every position for two or three players, or read them from the cache.

    Of moves that are equal for the mover, a player keeps the most points and then the fewest
    dice, and banks rather than rolls.
    """
    count = whole("players", players, 2, MOST_SOLVED_PLAYERS)
    game = solved(count, checked_rules(rules), threads, progress)
    for note in game.notes:
        warnings.warn(note, ApproximationWarning, stacklevel=2)
    return game


def solved(
    players: int,
    rules: Rules,
    threads: int | None = None,
    progress: Progress | None = None,
    floor: int | None = None,
    tolerance: float = TOLERANCE,
) -> SolvedGame:
    """Only a game with the usual floor and tolerance is kept."""
    thread_count(threads)
    checked_progress(progress)
    standings = Standings(rules, players, usual_floor(rules) if floor is None else floor)

    def solve() -> list[NDArray[np.float64]]:
        if tolerance > TOLERANCE and error_of_correction(standings) <= tolerance:
            return [*corrected_duel(standings, threads, progress, tolerance), _rows_of([])]
        tables, unsettled = solve_positions(standings, threads, progress, tolerance)
        return [*tables, _rows_of(unsettled)]

    if standings.lowest == usual_floor(rules) and tolerance == TOLERANCE:
        return _kept(standings, False, solve)
    return SolvedGame(rules, players, standings.lowest, *solve())


def usual_game(players: int, rules: Rules, progress: Progress | None = None) -> SolvedGame:
    """For the bots and the helpers."""
    return _in_memory.get((players, rules, False)) or solved(players, rules, progress=progress)


def rough_duel(rules: Rules, progress: Progress | None) -> SolvedGame:
    """For an estimate: with a penalty, the corrected duel without it. Not for piggyback."""
    if not rules.farkle_penalty:
        return usual_game(2, rules, progress)
    if game := _in_memory.get((2, rules, True)):
        return game
    standings = Standings(rules, 2, -ROUGH_PENALTIES_BELOW_ZERO * rules.farkle_penalty)
    return _kept(
        standings,
        True,
        lambda: [*corrected_duel(standings, None, progress, _ROUGH_TOLERANCE), _rows_of([])],
    )


def _kept(
    standings: Standings, is_rough: bool, solve: Callable[[], list[NDArray[np.float64]]]
) -> SolvedGame:
    """From the cache, or else solved and stored."""
    rules, players = standings.rules, standings.players
    key = f"farkle {CACHE_VERSION} for {players} {astuple(rules)}{' rough' * is_rough}"
    arrays = cache.load(key, partial(_fits, standings))
    if arrays is None:
        cache.store(key, arrays := solve())
    game = SolvedGame(rules, players, standings.lowest, *arrays)
    _in_memory[players, rules, is_rough] = game
    for oldest in list(_in_memory)[:-_GAMES_IN_MEMORY]:
        _in_memory.pop(oldest, None)
    return game


def _fits(standings: Standings, arrays: list[NDArray[np.float64]]) -> bool:
    *shapes, unsettled = (array.shape for array in arrays)
    return shapes == [*standings.sizes(), standings.closings_size()] and unsettled[1:] == (4,)


def _rows_of(unsettled: Unsettled) -> NDArray[np.float64]:
    return np.array(unsettled, np.float64).reshape(-1, 4)
