"""The odds of a trick and of a round, and advice on what to bid and to play."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from threading import Lock
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from dice.skullking._bag import bag_of
from dice.skullking._core.kernels import BLOCK, WIN
from dice.skullking._position import Position, position_in
from dice.skullking.limits import MOST_PLAYERS, MOST_SAMPLES
from dice.skullking.rules import SIDES, STANDARD, Rules, checked_rules
from dice.skullking.wording import phrase
from dice.support.checks import one_of, seed_of, whole
from dice.support.errors import InputValueError
from dice.support.results import ArrayResult
from dice.support.threads import WorkerPool

SAMPLES = 30_000  # enough for half a point of standard error with eight dice
COACH_SAMPLES = 4000  # for a hint, a bot's move or a review
_OWN_CHOICE = -1
_BLOCKS_FOR_THREADS = 8


@dataclass(frozen=True, eq=False)
class TrickDistribution(ArrayResult):
    """How many tricks a hand took, in so many simulated rounds."""

    probabilities: NDArray[np.float64]
    """Of taking 0, 1, ... tricks."""
    samples: int

    @property
    def standard_errors(self) -> NDArray[np.float64]:
        """Of each of the probabilities."""
        return np.sqrt(self.probabilities * (1 - self.probabilities) / self.samples)


@dataclass(frozen=True, eq=False)
class BidAdvice(ArrayResult):
    """The arrays and `distributions` have an entry for each bid, when the player plays for it."""

    _columns = "bid expected_scores standard_errors distributions.probabilities"

    bid: int
    expected_scores: NDArray[np.float64]
    standard_errors: NDArray[np.float64]
    distributions: tuple[TrickDistribution, ...]

    @property
    def distribution(self) -> TrickDistribution:
        """Of the tricks that come with the advised bid."""
        return self.distributions[self.bid]


@dataclass(frozen=True, eq=False)
class PlayAdvice(ArrayResult):
    """The arrays have an entry for each of the legal `dice`."""

    die: str
    """The one with the best chance to win the game."""
    dice: tuple[str, ...]
    expected_scores: NDArray[np.float64]
    standard_errors: NDArray[np.float64]
    expected_leads: NDArray[np.float64]
    """The expected score, less the mean of the rivals'. A seat that resigned is no rival."""
    win_probabilities: NDArray[np.float64] = field(default_factory=lambda: np.empty(0))
    """Of the game, in the simulated rounds. Later rounds are estimated from the standings."""


def trick_odds(dice: Iterable[str], rules: Rules | str = STANDARD) -> tuple[float, ...]:
    """The exact chance that each die, in playing order, wins.

    >>> trick_odds(["black", "red", "king"])
    (0.3333333333333333, 0.0, 0.6666666666666666)
    """
    bag = bag_of(rules)
    kinds = bag.kinds("a trick", dice, 1, MOST_PLAYERS)
    bag.left_after(kinds)
    return tuple(wins / SIDES ** len(kinds) for wins in bag.book.wins(kinds))


def trick_distribution(
    hand: Iterable[str],
    players: int,
    seat: int = 0,
    rules: Rules | str = STANDARD,
    samples: int = 100_000,
    seed: int | None = None,
    policy: Literal["random", "rule-based"] = "random",
    *,
    threads: int | None = None,
) -> TrickDistribution:
    """How many tricks the hand takes when every seat follows the policy. Seat 0 leads.

    "random" picks each legal die of a hand with the same chance.
    """
    at_random = one_of("policy", policy, ("random", "rule-based")) == "random"
    position = Position(hand, players, seat, rules)
    return Tallies(position, [_OWN_CHOICE], samples, seed, threads, at_random).distributions()[0]


def advise_bid(
    hand: Iterable[str],
    players: int,
    seat: int = 0,
    rules: Rules | str = STANDARD,
    seed: int | None = None,
    *,
    samples: int = SAMPLES,
    threads: int | None = None,
) -> BidAdvice:
    """Try each bid, and play for it, against rule-based players. Seat 0 leads.

    >>> advise_bid(["red", "yellow", "red"], players=4, seed=1).bid
    0
    """
    position = Position(hand, players, seat, rules)
    tallies = Tallies(position, range(position.size + 1), samples, seed, threads)
    means, errors = tallies.scores()
    return BidAdvice(int(means.argmax()), means, errors, tallies.distributions())


def advise_play(
    view: Mapping[str, Any],
    rules: Rules | str = STANDARD,
    seed: int | None = None,
    *,
    samples: int = SAMPLES,
    threads: int | None = None,
) -> PlayAdvice:
    """Try each legal die, from the view of the seat that is to play and nothing else.

    The others' hands are dealt to fit their bids. The seat plays on by a plan for its hand.
    """
    position = position_in(view, rules := checked_rules(rules))
    if not position.bids:
        raise InputValueError(phrase("bad_view.no_bid"))
    position.read_table(view, rules)
    kinds = sorted(set(position.bag.book.legal(position.hand, position.dice)))
    tallies = Tallies(position, kinds, samples, seed, threads)
    means, errors = tallies.scores()
    leads = means - tallies.mean_of(position.rivals)
    dice = tuple(position.bag.named(kinds))
    return PlayAdvice(dice[tallies.ranked()[0]], dice, means, errors, leads, tallies.wins())


class Tallies:
    """Runs the samples for each option."""

    def __init__(
        self,
        position: Position,
        options: Sequence[int],
        samples: int,
        seed: int | None,
        threads: int | None,
        at_random: bool = False,
    ) -> None:
        self._samples = samples = whole("samples", samples, 2, MOST_SAMPLES)
        blocks, stream, lock = -(-samples // BLOCK), seed_of(seed), Lock()
        pool, rounds = WorkerPool(blocks, threads, None), position.rounds()
        chosen = np.array(options, dtype=np.int64)
        self._seat, width = position.seat, position.players + 1 + position.size + 2
        self._counts = np.zeros((len(chosen), width), dtype=np.int64)
        self._sums, self._squares, self._tricks, self._wins = np.split(
            self._counts, [position.players, position.players + 1, -1], axis=1
        )

        def work(start: int, end: int) -> None:
            counts, last = np.zeros_like(self._counts), min(end * BLOCK, samples)
            rounds.run(chosen, at_random, stream, start * BLOCK, last, pool.stop, counts)
            with lock:
                self._counts += counts

        if blocks < _BLOCKS_FOR_THREADS:
            work(0, blocks)
        else:
            pool.run(work, blocks, chunk=256)

    def scores(self) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
        means, squares = (sums / self._samples for sums in (self._own(), self._squares[:, 0]))
        return means, np.sqrt(np.maximum(squares - means**2, 0) / (self._samples - 1))

    def mean_of(self, seats: list[int]) -> NDArray[np.float64]:
        sums: NDArray[np.int64] = self._sums[:, seats].sum(axis=1)
        return sums / self._samples / max(1, len(seats))

    def wins(self) -> NDArray[np.float64]:
        return self._wins[:, 0] / WIN / self._samples

    def ranked(self) -> list[int]:
        """The options' places, best first. Points decide where the game is won or lost anyway."""
        return sorted(range(len(self._wins)), key=lambda at: (-self._wins[at, 0], -self._own()[at]))

    def _own(self) -> NDArray[np.int64]:
        return self._sums[:, self._seat]

    def distributions(self) -> tuple[TrickDistribution, ...]:
        return tuple(TrickDistribution(row / self._samples, self._samples) for row in self._tricks)
