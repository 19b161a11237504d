"""Makes puzzles to order.

Deals are drawn in one thread, judged in batches by any thread, and taken in the order drawn. So
the puzzles depend on the seed alone, and not on the threads or the size of a batch.
"""

from collections import Counter
from collections.abc import Generator, Iterable, Iterator, Sequence
from contextlib import ExitStack, closing
from dataclasses import dataclass, field, replace
from itertools import chain, cycle, islice
from typing import Any, get_args

from dice.support.checks import flag, seed_of, whole
from dice.support.errors import InputValueError
from dice.support.flat import FlatResult
from dice.support.ordered_work import map_in_order
from dice.support.threads import thread_count
from dice.table import Chance
from numgame.dzialania.dealer import Dealer, Dealt, Pools, Split
from numgame.dzialania.demands import Demands, Judge, Need, wanted_counts
from numgame.dzialania.effort.grades import Difficulty
from numgame.dzialania.effort.weighing import deals_at_once
from numgame.dzialania.limits import MOST_GRADED_CARDS, MOST_PUZZLES
from numgame.dzialania.rules import DZIALANIA, Rules, checked_rules
from numgame.dzialania.solver.solve import Solution

_PATIENCE = 100_000  # the search for one puzzle gives up after so much work, as `Judge` counts it
_RANKS = {name: rank for rank, name in enumerate(get_args(Difficulty))}


class TooFewPuzzles(InputValueError):
    """The request was a sound one, but not enough deals meet it."""


@dataclass(frozen=True, slots=True)
class Puzzle(FlatResult):
    """A deal, with its answer and its difficulty."""

    _columns = "cards target solution difficulty is_estimate score answers steps"

    cards: tuple[int, ...]
    target: int
    solution: Solution | None
    """The easiest answer: exact unless the puzzle is impossible."""
    difficulty: Difficulty
    score: float | None = field(default=None, compare=False)
    """As a `Grade`'s. This and the next two are None in a puzzle that was stored without them."""
    answers: int | None = field(default=None, compare=False)
    """As a `Grade`'s; or, if `generate` was given `answers`, how many `solutions` lists."""
    steps: int | None = field(default=None, compare=False)
    """Of the shortest exact answer among those; None if there is none."""

    @property
    def is_estimate(self) -> bool:
        """True if the difficulty rests on a sample of the answers, as for a `Grade`."""
        return False


def _restore(puzzle: Puzzle, state: list[Any]) -> None:
    Puzzle.__init__(puzzle, *state)  # which gives older pickles the defaults


Puzzle.__setstate__ = _restore  # type: ignore[attr-defined]  # `dataclass` may replace a method


class EstimatedPuzzle(Puzzle):
    """A puzzle whose difficulty is an estimate."""

    __slots__ = ()

    @property
    def is_estimate(self) -> bool:
        return True


def generate(
    count: int,
    rules: Rules | str = DZIALANIA,
    seed: int | None = None,
    difficulty: Difficulty | None = None,
    *,
    needs: Need | None = None,
    answers: int | Iterable[int] | None = None,
    steps: int | Iterable[int] | None = None,
    cards: Iterable[int] | None = None,
    targets: Iterable[int] | None = None,
    distinct_cards: bool = False,
    hand_sizes: int | Iterable[int] | None = None,
    exclude: Iterable[Any] = (),
    split: Split | None = None,
    rising: bool = False,
    period: int | None = None,
    threads: int | None = None,
) -> list[Puzzle]:
    """Distinct puzzles, each with an exact answer unless "impossible" is asked for.

    They come from the rules' deck and targets, or from `cards` and `targets`, such as ranges.
    `answers` is how many distinct answers a puzzle has, and `steps` how many steps the shortest
    takes. Those and `hand_sizes`, which take turns, are each a number or a range. With
    `distinct_cards`, no hand has a card twice. `rising` puts the easiest first; with a `period`,
    such as 7, the order rises through each run of so many.

    None is in `exclude`, which holds puzzles, deals or (cards, target) pairs. A deal's `split` is
    fixed whatever the seed: one in ten is "test", and the rest "train". The puzzles do not depend
    on `threads`, which is all cores by default. Raises ValueError if it cannot find enough.

    >>> [puzzle.difficulty for puzzle in generate(2, seed=1, difficulty="hard")]
    ['hard', 'hard']
    """
    rules, demands = checked_rules(rules), Demands(difficulty, needs, answers, steps)
    pools = Pools(cards, targets, distinct_cards, exclude, split)
    period = checked_period(rising, period)
    puzzles = list(stream_puzzles(count, rules, seed, demands, pools, hand_sizes, threads))
    return in_rising_order(puzzles, period) if rising or period else puzzles


def checked_period(rising: bool, period: int | None) -> int | None:
    flag("rising", rising)
    return None if period is None else whole("period", period, 1, MOST_PUZZLES)


def in_rising_order(puzzles: Sequence[Puzzle], period: int | None = None) -> list[Puzzle]:
    """With a period of 7, the easiest seventh take the first place of each run, and so on."""
    ranked = sorted(
        range(len(puzzles)),
        key=lambda each: (_RANKS[puzzles[each].difficulty], puzzles[each].score),
    )
    if period is None:
        return [puzzles[each] for each in ranked]
    left, ordered = iter(ranked), list(puzzles)
    for day in range(min(period, len(puzzles))):
        band = sorted(islice(left, len(range(day, len(puzzles), period))))  # as they were drawn
        ordered[day::period] = [puzzles[each] for each in band]
    return ordered


def stream_puzzles(
    count: int,
    rules: Rules,
    seed: int | None,
    demands: Demands,
    pools: Pools,
    hand_sizes: int | Iterable[int] | None = None,
    threads: int | None = 1,
    patience: int = _PATIENCE,
) -> Generator[Puzzle, None, None]:
    """Close it if it is left unfinished, to end its threads."""
    count, threads = whole("count", count, 0, MOST_PUZZLES), thread_count(threads)
    seed, demands, pools = seed_of(seed), demands.checked(), pools.checked(rules)
    sizes = wanted_counts("hand_sizes", hand_sizes, 1, MOST_GRADED_CARDS) or (rules.hand_size,)
    with ExitStack() as stack:
        streams = []
        for place, size in enumerate(sizes):
            sized = rules if size == rules.hand_size else replace(rules, hand_size=size)
            judge, share = Judge(sized, demands), len(range(place, count, len(sizes)))
            chance = Chance(seed, f"puzzles of {size}" if sizes[1:] else "puzzles")
            dealer = Dealer(sized, pools, chance)
            kind = f"puzzles of {size} cards" if sizes[1:] else "puzzles"
            if share > dealer.size:
                deals = "deals with distinct cards" if pools.distinct_cards else "deals"
                raise TooFewPuzzles(
                    f"{share:,} {kind} were asked for, but there are {dealer.size:,} {deals}"
                )
            full = deals_at_once(rules, size) * (2 if pools.split == "test" else 1)  # half are None
            stream = _judged(share, kind, dealer.deals(), judge, full, threads, patience)
            streams.append(stack.enter_context(closing(stream)))
        yield from map(next, islice(cycle(streams), count))


def _judged(
    count: int,
    kind: str,
    deals: Iterator[Dealt | None],
    judge: Judge,
    full: int,
    threads: int,
    patience: int,
) -> Generator[Puzzle, None, None]:
    """Of one size. `full` is the length of a batch that is worth a thread."""
    made = judged = work = 0
    failed: Counter[str] = Counter()

    def batches() -> Iterator[list[Dealt | None]]:
        """Each has the deals that the puzzles still to come should take, at the rate so far."""
        while batch := list(islice(deals, min(full, (count - made) * (judged + 1) // (made + 1)))):
            yield batch

    with closing(map_in_order(judge.outcomes, batches(), threads, full)) as results:
        for cost, outcome in chain.from_iterable(results):
            judged, work = judged + 1, work + cost
            if isinstance(outcome, tuple):
                deal, graded, answers, steps = outcome
                made, work = made + 1, 0
                puzzle: Any = EstimatedPuzzle if graded.is_estimate else Puzzle
                yield puzzle(
                    *deal, graded.solution, graded.difficulty, graded.score, answers, steps
                )
                continue
            if outcome is not None:
                failed[outcome] += 1
            if work > patience:
                raise TooFewPuzzles(
                    f"found {made:,} of {count:,} {kind} and gave up, since such deals are too "
                    f"rare or do not exist: {judge.narrowest(failed, made)}"
                )
    raise TooFewPuzzles(
        f"{count:,} {kind} were asked for, but only {made:,} such deals exist: "
        f"{judge.narrowest(failed, made)}"
    )
