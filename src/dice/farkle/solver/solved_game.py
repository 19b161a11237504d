"""A whole game of two or three, in which each plays for their own chance to win."""

import warnings
from collections.abc import Iterable, Sequence
from dataclasses import astuple, dataclass
from functools import cached_property, partial
from typing import SupportsIndex

import numpy as np
from numpy.typing import NDArray

from dice.farkle._core.solvers import Payoffs
from dice.farkle.rules import FARKLES_FOR_PENALTY, MOST_PLAYERS, STANDARD, Rules
from dice.farkle.solver._standings import Standings, Tables
from dice.farkle.solver._sweeps import TOLERANCE, solve_positions
from dice.farkle.solver.advice import Advice, Standing, checked_bonuses
from dice.farkle.solver.stakes import Stakes, last_turn, lead_chances, still_to_roll
from dice.farkle.solver.turn_model import ApproximationWarning, model_at
from dice.farkle.workload import PENALTIES_BELOW_ZERO
from dice.support import cache
from dice.support.checks import flag, instance, items, whole
from dice.support.errors import InputValueError
from dice.support.results import ArrayResult
from dice.support.threads import Progress, checked_progress, thread_count

CACHE_VERSION = 2  # raise it with any change to a solved game's values or their order
_GAMES_IN_MEMORY = 4

_in_memory: dict[tuple[int, Rules], "SolvedGame"] = {}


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
        notes = game_notes(self.rules, self.floor)
        if self.rules.final_round and any(model.is_endless for model in self._standings.models):
            notes += (f"some dice need never farkle, so a turn stops at {self.rules.goal:,}",)
        if len(gaps := self._unsettled[:, 3]):
            notes += (f"{len(gaps):,} positions do not settle, by at most {gaps.max():.0e}",)
        return notes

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
        return chances_in(self, *self._position(scores, farkles, opened, seat))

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
        stakes = stakes_in(self, *self._position(scores, farkles, opened, seat))
        dice = stakes.model.loadout.checked_roll(roll, places)
        held = stakes.model.units("turn_points", turn_points)
        return stakes.advise(dice, held, checked_bonuses(bonuses))

    def __repr__(self) -> str:
        chances = ", ".join(f"{chance:.6f}" for chance in self.win_probabilities())
        return f"<SolvedGame under {self.rules!r}: the seats win {chances}>"

    @cached_property
    def _standings(self) -> Standings:
        return Standings(self.rules, self.players, self.floor)

    @cached_property
    def _payoffs(self) -> list[Payoffs]:
        tables = Tables(self._win, self._third, self._offers, self._closings)
        if [table.shape for table in tables[:3]] != self._standings.sizes():
            raise InputValueError("this solved game does not fit its rules")
        return self._standings.payoffs(tables)

    def _position(
        self, scores: object, farkles: object, opened: object, seat: object
    ) -> tuple[int, list[Standing]]:
        listed = items(
            "scores", [0] * self.players if scores is None else scores, *2 * [self.players]
        )
        standings = checked_standings(self.rules, self.floor, listed, farkles, opened)
        return whole("seat", seat, 0, self.players - 1), standings


def duel_tables(game: SolvedGame) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    return game._win.reshape(-1, game._standings.count), game._offers.ravel()


def checked_standings(
    rules: Rules, floor: int, scores: Sequence[object], farkles: object, opened: object
) -> list[Standing]:
    """Of any number of players, the mover first. An `opened` that is None is inferred."""
    model, count = model_at(rules, 0), len(items("scores", scores, 2, MOST_PLAYERS))
    highest = 10**9 if rules.final_round else rules.goal - 1
    units = [model.units("mine", scores[0], floor, rules.goal - 1)]
    units += [model.units("theirs", score, floor, highest) for score in scores[1:]]
    runs = [0] * count if farkles is None else items("farkles", farkles, count, count)
    given = [None] * count if opened is None else items("opened", opened, count, count)

    def seems_opened(points: int) -> bool:
        if not rules.opening or points > 0:
            return True
        return bool(points % rules.farkle_penalty) and points != floor if points else False

    return [
        (
            score,
            seems_opened(score * model.unit) if has is None else flag("opened", has),
            whole("farkles", run, 0, FARKLES_FOR_PENALTY - 1),
        )
        for score, has, run in zip(units, given, runs, strict=True)
    ]


def _numbers(game: SolvedGame, standings: Sequence[Standing]) -> tuple[int, int]:
    me, *others = (game._standings.number(*standing) for standing in standings)
    return me, others[0] if game.players == 2 else others[0] * game._standings.count + others[1]


def chances_in(game: SolvedGame, seat: int, standings: Sequence[Standing]) -> tuple[float, ...]:
    best = max(score for score, *_ in standings)
    if best < game._standings.goal:
        me, them = _numbers(game, standings)
        at = seat % len(game._win), me * game._standings.count ** (game.players - 1) + them
        win, *third = float(game._win[at]), *([float(game._third[at])] if game._third.size else [])
        return win, max(0.0, 1 - win - sum(third)), *third
    chasers = still_to_roll(game.rules, seat, standings)
    holds, wins = (float(each[0]) for each in lead_chances(chasers))
    chances = [wins, *[max(0.0, 1 - wins - holds)] * (len(chasers) - 1)]
    chances += [0.0] * (game.players - len(chances))
    chances[[score for score, *_ in standings].index(best)] = holds  # of equals, the earlier
    return tuple(chances)


def stakes_in(game: SolvedGame, seat: int, standings: Sequence[Standing]) -> Stakes:
    table = game._standings
    if max(standings)[0] >= table.goal:
        return last_turn(game.rules, seat, standings)
    model, payoffs = model_at(game.rules, seat), payoffs_of(game, seat)[0]
    me, them = _numbers(game, standings)
    score, _, least = table.table[me, :3].tolist()

    def length(held: int, bonuses: int) -> int:
        beyond = model.horizon(bonuses) if game.rules.final_round else 0
        return max(table.goal - score - held, least - held, 0) + beyond

    kernel = model.kernel if game.players == 2 else model.kernel_of_three
    banks = partial(payoffs.banks, me, them)
    return Stakes(model, standings[0], banks, length, *payoffs.busts(me, them), kernel)


def payoffs_of(game: SolvedGame, seat: int) -> tuple[Payoffs, int]:
    """What a native player needs of a game: a seat's payoffs, and the standings for each streak."""
    return game._payoffs[seat % len(game._payoffs)], game._standings.rows


def game_notes(rules: Rules, floor: int | None = None) -> tuple[str, ...]:
    floor = usual_floor(rules) if floor is None else floor
    return (f"a penalty takes no score below {floor:,} here",) if rules.farkle_penalty else ()


def usual_floor(rules: Rules) -> int:
    return -PENALTIES_BELOW_ZERO * rules.farkle_penalty


def solve_game(
    players: int,
    rules: Rules = STANDARD,
    threads: int | None = None,
    *,
    progress: Progress | None = None,
) -> SolvedGame:
    """Solve every position for two or three players, or read them from the cache.

    Of moves that are equal for the mover, a player keeps the most points and then the fewest
    dice, and banks rather than rolls.
    """
    instance("rules", rules, Rules)
    game = solved(whole("players", players, 2, 3), rules, threads, progress)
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
    floor = usual_floor(rules) if floor is None else floor
    standings, key = Standings(rules, players, floor), _key(players, rules)
    is_usual = floor == usual_floor(rules) and tolerance == TOLERANCE
    arrays = cache.load(key) if is_usual else None
    if arrays is None or len(arrays) != 5 or [a.shape for a in arrays[:3]] != standings.sizes():
        tables, unsettled = solve_positions(standings, threads, progress, tolerance)
        arrays = [*tables, unsettled]
        if is_usual:
            cache.store(key, arrays)
    game = SolvedGame(rules, players, floor, *arrays)
    if is_usual:
        _in_memory[players, rules] = game
        for oldest in list(_in_memory)[:-_GAMES_IN_MEMORY]:
            _in_memory.pop(oldest, None)
    return game


def usual_game(players: int, rules: Rules, progress: Progress | None = None) -> SolvedGame:
    """For the bots and the helpers."""
    return _in_memory.get((players, rules)) or solved(players, rules, progress=progress)


def is_solved(players: int, rules: Rules) -> bool:
    return (players, rules) in _in_memory or cache.is_cached(_key(players, rules))


def _key(players: int, rules: Rules) -> str:
    return f"farkle {CACHE_VERSION} for {players} {astuple(rules)}"
