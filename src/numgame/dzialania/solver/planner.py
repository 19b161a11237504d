"""Decides which kernel serves some rules and cards. Each kernel says what it accepts.

One deal goes to the first of `SEARCHES` that accepts it, or else to the general search. Many hands
go to the first of `CENSUSES` that accepts them, or else hand by hand to a search.
"""

from __future__ import annotations

from collections import defaultdict, deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any, ClassVar, Protocol, TypeVar

from numgame.dzialania._core.search import FloatCensus, ModularCensus, Search, WholeCensus
from numgame.dzialania.rules import Rules, whole_steps

if TYPE_CHECKING:  # one deal must not load numpy
    import numpy as np
    from numpy.typing import NDArray

    from numgame.dzialania._core.expression import Expression
    from numgame.dzialania._core.search import Subhands
    from numgame.dzialania.solver.general.search import GeneralSearch

_Kind = TypeVar("_Kind", bound="DealSearch")

# Up to so many targets, working back from each costs less than finding all values.
_FEW_FOR_FLOATS = 3
_FEW_WHOLE = 32
_FEW_WITH_FRACTIONS = 1024
# A census takes a bit for each value up to the highest target, so a few high ones are sought apart.
_VALUES_FOR_A_TARGET = 20_000
_HIGHEST_IN_A_CENSUS = (1 << 20) - 1


class ReachedValues(Protocol):
    def look_up(self, targets: NDArray[np.int64]) -> NDArray[np.bool_]: ...


class DealSearch(Protocol):
    """Holds working memory and no results. One thread at a time. The arguments are checked ones."""

    def __init__(self, stop: bytearray | None = None) -> None:
        """It raises InterruptedError once `stop[0]` is set. With no `stop`, it hears Ctrl-C."""

    @staticmethod
    def accepts(rules: Rules, size: int) -> bool:
        """Whether it serves so many cards under these rules."""

    def solve(self, cards: Sequence[int], target: int, rules: Rules) -> Expression | None:
        """The best answer, or None if no whole value is legal."""

    @property
    def is_best(self) -> bool:
        """Whether the last `solve` proved that nothing is better."""

    def exactness(self, cards: Sequence[int], target: int, rules: Rules) -> tuple[bool, bool]:
        """Whether there is an exact answer, and whether one in whole steps without factorial."""

    def solve_many(
        self,
        hands: NDArray[np.int64],
        targets: NDArray[np.int64],
        rules: Rules,
        values: NDArray[np.int64],
    ) -> None:
        """Write each deal's best value. Each hand is sorted, unless its order counts."""

    def reach_each(
        self,
        hands: NDArray[np.int64],
        targets: NDArray[np.int64],
        rules: Rules,
        reached: NDArray[np.uint8],
        none_is_plain: bool = False,
    ) -> None:
        """Work back from each target. `none_is_plain` says that whole steps have been tried."""

    def reach_all(self, cards: Sequence[int], low: int, high: int, rules: Rules) -> ReachedValues:
        """All the values from `low` to `high`, in one pass."""

    def clear(self) -> None:
        """Give back the memory that a large search took."""


class CensusKernel(Protocol):
    """Marks in a table which targets each of many hands makes, sharing their sub-hands."""

    is_light: ClassVar[bool]
    """If so, threads share out the hands and not the rows of a pass, and it tries fewer cards."""

    def __init__(
        self,
        subhands: Subhands,
        rules: Rules,
        targets: NDArray[np.int64],
        table: NDArray[np.uint64],
        stop: bytearray,
    ) -> None: ...

    @staticmethod
    def accepts(rules: Rules, largest_cards: Sequence[int], high: int) -> bool:
        """Whether it serves hands whose sorted cards are at most these, for targets to `high`."""

    @staticmethod
    def most_subhands(rules: Rules, size: int, targets: NDArray[np.int64]) -> dict[int, int]:
        """How many sub-hands of each size it can hold at once."""

    def passes(self) -> list[tuple[Callable[[int, int], None], int, float]]:
        """The work in order: a function of (start, stop), its rows, and its share of the time."""


# The fastest first.
SEARCHES: tuple[type[DealSearch], ...] = (Search,)
CENSUSES: tuple[type[CensusKernel], ...] = (FloatCensus, WholeCensus, ModularCensus)

# Working memory between calls, since fresh pages cost more than most deals.
_idle: defaultdict[type, deque[Any]] = defaultdict(lambda: deque(maxlen=4))


def general_search() -> type[GeneralSearch]:
    """It takes any rules. It is loaded on first need, so that a usual deal does not wait for it."""
    from numgame.dzialania.solver.general.search import GeneralSearch

    return GeneralSearch


def search_kind(rules: Rules, size: int) -> type[DealSearch]:
    """The search for so many cards."""
    for kind in SEARCHES:
        if kind.accepts(rules, size):
            return kind
    return general_search()


def search_for(rules: Rules, size: int, stop: bytearray | None = None) -> DealSearch:
    """A new search."""
    return search_kind(rules, size)(stop)


def take(kind: type[_Kind]) -> _Kind:
    """An idle search or a new one, to `give_back` after use."""
    try:
        search: _Kind = _idle[kind].pop()
    except IndexError:
        return kind()
    return search


def give_back(search: DealSearch) -> None:
    _idle[type(search)].append(search)


@contextmanager
def borrowed_search(rules: Rules, size: int, stop: bytearray | None = None) -> Iterator[DealSearch]:
    if stop is not None:  # an idle search hears only Ctrl-C
        yield search_for(rules, size, stop)
        return
    search = take(search_kind(rules, size))
    try:
        yield search
    finally:
        search.clear()
        give_back(search)


def works_back(rules: Rules, targets: int) -> bool:
    """Whether a search should work back from each of so many targets, and not find all values."""
    return targets <= (_FEW_WITH_FRACTIONS if rules.fractions else _FEW_WHOLE)


def starts_with_floats(rules: Rules, cards: Sequence[int], targets: int, high: int) -> bool:
    """Whether the float census should first mark what one sorted hand makes in whole steps."""
    return targets > _FEW_FOR_FLOATS and FloatCensus.fits(rules, cards, high)


def is_plain(rules: Rules) -> bool:
    """Whether there are only whole steps without factorial, for rules that are not wider."""
    return not rules.fractions and rules.max_factorial is None


def shares_subhands(targets: int, high: int) -> bool:
    """Whether a table of marks is worth its size for so many targets."""
    return high <= min(_VALUES_FOR_A_TARGET * targets, _HIGHEST_IN_A_CENSUS)


def censuses_for(
    rules: Rules, largest_cards: Sequence[int], high: int
) -> list[tuple[type[CensusKernel], Rules, float]]:
    """The kernels to run in turn, each with its rules and its share of the time; or none.

    With fractions whole steps go first, since they leave few targets to look for.
    """
    for kernel in CENSUSES:
        if kernel.accepts(rules, largest_cards, high):
            if not rules.fractions:
                return [(kernel, rules, 1.0)]
            ((first, plain, _),) = censuses_for(whole_steps(rules), largest_cards, high)
            return [(first, plain, 0.2), (kernel, rules, 0.8)]
    return []
