"""Makes puzzles of a wanted difficulty.

Deals are drawn in one thread, graded in batches by any thread, and taken in the order drawn. So
the puzzles depend on the seed alone, and not on the threads or the size of a batch.
"""

from collections.abc import Generator, Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass, replace
from itertools import chain, islice
from typing import Any, Literal, cast, get_args

from dice.support.checks import one_of, whole
from dice.support.errors import InputValueError
from dice.support.flat import FlatResult
from dice.support.ordered_work import map_in_order
from dice.support.threads import thread_count
from dice.table import Chance
from numgame.dzialania.dealer import ONE_TEST_IN, Dealer, Dealt, Split
from numgame.dzialania.effort.grades import Difficulty, grade_each
from numgame.dzialania.effort.weighing import Deal, answers_for, deals_at_once
from numgame.dzialania.limits import MOST_PUZZLES
from numgame.dzialania.rules import (
    DZIALANIA,
    Rules,
    checked_rules,
    exhaustive_size,
    is_wider,
    whole_steps,
)
from numgame.dzialania.solver.solve import Solution

Need = Literal["factorial", "fraction"]

# A search for one puzzle gives up after this much work, counted in plain searches of six cards.
_PATIENCE = 100_000
_WIDE_SEARCH_COST = 25
_GRADE_COST = 10
_QUICK_CARDS = 6  # each further card multiplies the work
_MOST_COSTLY_CARDS = 3  # past so many further cards, a search's own limit on its work takes over

_NOT_PLAIN = {"expert", "impossible"}


@dataclass(frozen=True, slots=True)
class Puzzle(FlatResult):
    """A deal, with its answer and its difficulty."""

    _columns = "cards target solution difficulty is_estimate"

    cards: tuple[int, ...]
    target: int
    solution: Solution | None
    """The easiest answer: exact unless the puzzle is impossible."""
    difficulty: Difficulty

    @property
    def is_estimate(self) -> bool:
        """True if the difficulty rests on a sample of the answers, as for a `Grade`."""
        return False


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
    cards: Iterable[int] | None = None,
    targets: Iterable[int] | None = None,
    exclude: Iterable[Any] = (),
    split: Split | None = None,
    threads: int | None = None,
) -> list[Puzzle]:
    """Distinct puzzles, each with an exact answer unless "impossible" is asked for.

    They come from the rules' deck and targets, or from `cards` and `targets`, such as ranges.
    None is in `exclude`, which holds puzzles, deals or (cards, target) pairs. A deal's `split` is
    fixed whatever the seed: one in ten is "test", and the rest "train". The puzzles do not depend
    on `threads`, which is all cores by default. Raises ValueError if it cannot find enough.

    >>> [puzzle.difficulty for puzzle in generate(2, seed=1, difficulty="hard")]
    ['hard', 'hard']
    """
    rules = checked_rules(rules)
    request = count, rules, seed, difficulty, needs, cards, targets
    return list(stream_puzzles(*request, exclude, split, threads))


def stream_puzzles(
    count: int,
    rules: Rules,
    seed: int | None,
    difficulty: str | None,
    needs: str | None,
    cards: Iterable[int] | None,
    targets: Iterable[int] | None,
    exclude: Iterable[Any] = (),
    split: str | None = None,
    threads: int | None = 1,
    patience: int = _PATIENCE,
) -> Generator[Puzzle, None, None]:
    """Close it if it is left unfinished, to end its threads."""
    whole("count", count, 0, MOST_PUZZLES)
    threads, grader = thread_count(threads), _Grader(rules, difficulty, needs)
    dealer = Dealer(rules, cards, targets, Chance(seed, "puzzles"))
    if count > dealer.size:
        raise InputValueError(
            f"{count:,} puzzles were asked for, but there are {dealer.size:,} deals"
        )
    deals = dealer.deals(exclude, split)
    full = deals_at_once(rules, rules.hand_size) * (ONE_TEST_IN if split == "test" else 1)
    made = judged = work = 0

    def batches() -> Iterator[list[Dealt | None]]:
        """Each has the deals that the puzzles still to come should take, at the rate so far."""
        while batch := list(islice(deals, min(full, (count - made) * (judged + 1) // (made + 1)))):
            yield batch

    if not count:
        return
    with closing(map_in_order(grader.judge, batches(), threads, full)) as results:
        for cost, puzzle in chain.from_iterable(results):
            judged, work = judged + 1, work + cost
            if puzzle is not None:
                yield puzzle
                made, work = made + 1, 0
                if made == count:
                    return
            elif work > patience:
                raise InputValueError(
                    f"found {made:,} of {count:,} puzzles and gave up: such deals are too rare "
                    "or do not exist with these cards, targets and rules"
                )
    raise InputValueError(f"{count:,} puzzles were asked for, but only {made:,} such deals exist")


class _Grader:
    """Picks out the deals of a wanted kind. Most others are turned down before they are graded."""

    def __init__(self, rules: Rules, difficulty: str | None, needs: str | None) -> None:
        if difficulty is not None:
            one_of("difficulty", difficulty, get_args(Difficulty))
        self._rules, self._without = rules, None
        if needs is not None:
            self._without = _without(rules, one_of("needs", needs, get_args(Need)))
            if difficulty not in (None, "expert"):
                raise InputValueError(
                    f"a puzzle that needs a {needs} is 'expert', not {difficulty!r}"
                )
            difficulty = "expert"
        has_more = whole_steps(rules) != rules
        if difficulty == "expert" and not has_more:
            raise InputValueError(
                "an 'expert' puzzle needs a fraction, a factorial or a wider step: "
                "the rules allow none"
            )
        self._wanted = {difficulty} if difficulty else {"easy", "medium", "hard", "expert"}
        searches_wider = has_more and bool(self._wanted & _NOT_PLAIN)
        self._searched = rules if searches_wider else whole_steps(rules)
        quick = exhaustive_size(self._searched) - 2 if is_wider(self._searched) else _QUICK_CARDS
        costly = min(max(0, rules.hand_size - quick), _MOST_COSTLY_CARDS)
        # Only a search that fails goes through everything.
        self._failure_cost = 16**costly + _WIDE_SEARCH_COST * searches_wider
        self._grade_cost = _GRADE_COST * 3**costly

    def judge(
        self, deals: list[Dealt | None], stop: bytearray | None
    ) -> list[tuple[int, Puzzle | None]]:
        """For each deal the work that it took, and its puzzle if it is a wanted one."""
        results: list[tuple[int, Puzzle | None]] = [(1, None)] * len(deals)
        dealt = {place: deal for place, deal in enumerate(deals) if deal is not None}
        for place, outcome in self._exactness(dealt, self._searched, stop):
            exact, plain = outcome or (None, False)
            if plain:
                is_wanted = not self._wanted <= _NOT_PLAIN
            else:
                results[place] = self._failure_cost, None
                is_wanted = (
                    exact is not None and ("expert" if exact else "impossible") in self._wanted
                )
            if not is_wanted:
                del dealt[place]
        if self._without is not None:
            for place, outcome in self._exactness(dealt, self._without, stop):
                if outcome is None or outcome[0]:
                    del dealt[place]
        grades = grade_each(list(dealt.values()), self._rules, stop)
        for (place, (cards, target)), graded in zip(dealt.items(), grades, strict=True):
            puzzle, kind = None, EstimatedPuzzle if graded.is_estimate else Puzzle
            if graded.difficulty in self._wanted:
                puzzle = kind(cards, target, graded.solution, cast(Difficulty, graded.difficulty))
            results[place] = results[place][0] + self._grade_cost, puzzle
        return results

    def _exactness(
        self, dealt: dict[int, Dealt], rules: Rules, stop: bytearray | None
    ) -> list[tuple[int, tuple[bool, bool] | None]]:
        deals: list[Deal] = list(dealt.values())
        any_cards = rules.all_cards == "optional"
        with answers_for(rules, rules.hand_size, any_cards, stop=stop) as answers:
            return list(zip(dealt, answers.exactness(deals), strict=True))


def _without(rules: Rules, need: str) -> Rules:
    if not (rules.fractions if need == "fraction" else rules.max_factorial is not None):
        raise InputValueError(f"no puzzle needs a {need}: these rules allow none")
    if need == "factorial":
        return replace(rules, max_factorial=None)
    return replace(rules, fractions=False, max_value=whole_steps(rules).max_value)
