"""Ranks every deck that some cards and a choice of a few more can make.

A hand belongs to every deck that holds its chosen cards, so it is solved once. Only a total is kept
for each set of chosen cards, and a deck's total is a sum over its subsets.
"""

import os
from collections.abc import Generator, Iterable, Iterator
from concurrent.futures import Executor
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from itertools import combinations, combinations_with_replacement, groupby
from math import comb
from typing import NamedTuple, SupportsIndex

import numpy as np
from numpy.typing import NDArray

from dice.support.checks import items, whole
from dice.support.errors import InputValueError
from dice.support.executors import as_finished, checked_executor
from dice.support.results import ArrayResult
from dice.support.threads import Progress, WorkerPool
from numgame.dzialania._core.search import count_marks, row_of
from numgame.dzialania.limits import LARGEST_RANKED_TARGET, MOST_DECKS, MOST_HANDS
from numgame.dzialania.rules import COUNTDOWN, WIDER, Rules, checked_card, checked_rules, is_wider
from numgame.dzialania.solver._checkpoint import UNKNOWN, Checkpoint
from numgame.dzialania.solver._marks import Hands, mark_hands
from numgame.dzialania.solver.decks import Deck
from numgame.dzialania.solver.shards import shard_size

HANDS_IN_A_SHARD = 140_000
_MOST_SHARDS_AT_ONCE = 4  # which bounds the memory; more threads work within the shards


class RankedDeck(NamedTuple):
    """The chosen cards of a deck, and how many pairs of a hand and a target it solves."""

    cards: tuple[int, ...]
    solvable: int


@dataclass(frozen=True, eq=False, repr=False)
class DeckRanking(ArrayResult):
    """`solvable[d, n]` counts the solvable pairs of a distinct hand and a target, over the hands
    that hold n of the chosen cards `decks[d]`. Every deck has `hands[n]` such hands."""

    keep: tuple[int, ...]
    decks: NDArray[np.int32]
    solvable: NDArray[np.int64]
    hands: tuple[int, ...]
    rules: Rules

    def best(self, count: int = 1, drawn: int | None = None) -> list[RankedDeck]:
        """The best decks: over all hands, or those with `drawn` chosen cards. Ties go in order."""
        return self._ranked(count, drawn, -1)

    def worst(self, count: int = 1, drawn: int | None = None) -> list[RankedDeck]:
        """As `best`, from the other end."""
        return self._ranked(count, drawn, 1)

    def _ranked(self, count: int, drawn: int | None, sign: int) -> list[RankedDeck]:
        count = min(whole("count", count, 1, MOST_DECKS), len(self.decks))
        if drawn is None:
            totals = self.solvable.sum(axis=1)
        else:
            totals = self.solvable[:, whole("drawn", drawn, 0, len(self.hands) - 1)]
        keys = sign * totals
        rows = np.flatnonzero(keys <= np.partition(keys, count - 1)[count - 1])
        rows = rows[np.argsort(keys[rows], kind="stable")[:count]]
        return [RankedDeck(tuple(self.decks[row].tolist()), int(totals[row])) for row in rows]

    def __repr__(self) -> str:
        return f"<DeckRanking of {len(self.decks):,} decks; the best adds {self.best()[0].cards}>"


def rank_decks(
    keep: Iterable[SupportsIndex],
    choose: int,
    candidates: Iterable[SupportsIndex],
    rules: Rules | str = COUNTDOWN,
    threads: int | None = None,
    *,
    checkpoint: str | os.PathLike[str] | None = None,
    executor: Executor | None = None,
    progress: Progress | None = None,
) -> DeckRanking:
    """Try the cards to `keep` with every choice of so many different `candidates`.

    The rules give the hand's size, the targets and the steps; their deck is not used. The totals so
    far are saved to `checkpoint` now and then, and a search goes on from what it finds there.
    `threads` and `executor` are as for `reachable_many`, and `progress` counts hands.

    >>> rank_decks([1, 2, 3, 4, 5], 1, range(20, 30)).best()
    [RankedDeck(cards=(28,), solvable=875)]
    """
    search = _Search(keep, choose, candidates, checked_rules(rules))
    pool, executor = WorkerPool(search.hand_count, threads, progress), checked_executor(executor)
    sizes = [comb(len(search.candidates), drawn) for drawn in range(search.choose + 1)]
    with Checkpoint(checkpoint, search.description(), sizes) as saved:
        for drawn, totals in enumerate(saved.totals):
            if not search.fillings[drawn]:
                totals[:] = 0
            pool.advance(search.fillings[drawn] * int(np.count_nonzero(totals != UNKNOWN)))
        shards = [
            shard
            for shard in search.shards()
            if UNKNOWN in saved.totals[len(shard)][search.ranks(shard)]
        ]
        with closing(_count_all(search, shards, pool, threads, executor)) as results:
            for number, totals in results:
                drawn, ranks = len(shards[number]), search.ranks(shards[number])
                fresh = np.count_nonzero(saved.totals[drawn][ranks] == UNKNOWN)
                saved.totals[drawn][ranks] = totals
                saved.note_change()
                pool.advance(search.fillings[drawn] * int(fresh))
    return search.ranking(saved.totals)


_Shard = tuple[range, ...]
"""A block of candidates, by their places, for each chosen card in a hand. Blocks may repeat."""


class _Search:
    """It is sent to the workers, so it stays small."""

    def __init__(self, keep: object, choose: object, candidates: object, rules: Rules) -> None:
        self.keep = tuple(sorted(map(checked_card, items("keep", keep, 0, 1000))))
        listed = items("candidates", candidates, 1, 100_000)
        self.candidates = np.array(sorted(set(map(checked_card, listed))), np.int64)
        self.choose = whole("choose", choose, 1, min(len(self.candidates), 8))
        self.rules = rules
        self.fillings = [self._fillings(drawn) for drawn in range(self.choose + 1)]
        """By the number of chosen cards in a hand: in how many ways the kept ones fill it up."""
        self._check()
        self.hand_count = sum(
            comb(len(self.candidates), drawn) * ways for drawn, ways in enumerate(self.fillings)
        )

    def _fillings(self, drawn: int) -> int:
        size = self.rules.hand_size
        return Deck(self.keep).count_hands(size - drawn) if drawn <= size else 0

    def _check(self) -> None:
        if self.rules.in_order:
            raise InputValueError(
                "decks are ranked by hands in any order, so the rules cannot have in_order; "
                "take a census of each deck instead"
            )
        if both := set(self.keep).intersection(self.candidates.tolist()):
            raise InputValueError(f"card {min(both)} is kept, so it cannot be a candidate too")
        if not any(self.fillings):
            cards = len(self.keep) + self.choose
            raise InputValueError(f"a deck of {cards} cards has no hand of {self.rules.hand_size}")
        decks = max(comb(len(self.candidates), drawn) for drawn in range(self.choose + 1))
        for what, count, most in (
            ("choices of candidates", decks, MOST_DECKS),
            ("hands of kept cards", max(self.fillings), MOST_HANDS),
            ("as the highest target", self.rules.targets[-1], LARGEST_RANKED_TARGET),
        ):
            if count > most:
                raise InputValueError(f"{count:,} {what} is too much: the limit is {most:,}")

    def description(self) -> dict[str, object]:
        """All that the totals depend on."""
        fields = ["all_cards", "fractions", "max_factorial", "multiply", "divide", "max_value"]
        if is_wider(self.rules):  # signs reach nothing new under other rules
            fields += [*WIDER, "negatives", "leading_minus"]
        return {
            "keep": list(self.keep),
            "choose": self.choose,
            "candidates": self.candidates.tolist(),
            "hand_size": self.rules.hand_size,
            "targets": list(self.rules.targets),
            **{name: getattr(self.rules, name) for name in fields},
        }

    def shards(self) -> Iterator[_Shard]:
        """Boxes, since the hands in a box share far more than those in a run."""
        count, hands = (
            len(self.candidates),
            min(HANDS_IN_A_SHARD, shard_size(self.rules.targets[-1])),
        )
        for drawn, ways in enumerate(self.fillings):
            width = max(1, int((hands / ways) ** (1 / drawn))) if drawn and ways else count
            blocks = [range(start, min(start + width, count)) for start in range(0, count, width)]
            for shard in combinations_with_replacement(blocks, drawn) if ways else ():
                if all(shard.count(block) <= len(block) for block in shard):
                    yield shard

    def ranks(self, shard: _Shard) -> NDArray[np.int64]:
        return _ranks(_choices(shard))

    def count_solvable(self, shard: _Shard, pool: WorkerPool) -> NDArray[np.int64]:
        """The total for each of the shard's choices."""
        chosen = self.candidates[_choices(shard)]
        kept = Deck(self.keep).hands(self.rules.hand_size - len(shard))
        hands: Hands = np.hstack(
            [chosen.repeat(len(kept), axis=0), np.tile(kept, (len(chosen), 1))]
        )
        hands.sort(axis=1)
        targets = np.array(self.rules.targets, np.int64)
        wanted, size = row_of(targets, targets[-1]), shard_size(targets[-1])
        counts = [
            count_marks(mark_hands(hands[start : start + size], targets, self.rules, pool), wanted)
            for start in range(0, len(hands), size)
        ]
        totals: NDArray[np.int64] = np.concatenate(counts).reshape(len(chosen), -1).sum(axis=1)
        return totals

    def ranking(self, totals: list[NDArray[np.int64]]) -> DeckRanking:
        decks = _choices((range(len(self.candidates)),) * self.choose)
        solvable = np.zeros((len(decks), self.choose + 1), np.int64)
        for drawn in range(self.choose + 1):
            for places in combinations(range(self.choose), drawn):
                solvable[:, drawn] += totals[drawn][_ranks(decks[:, list(places)])]
        hands = tuple(comb(self.choose, drawn) * ways for drawn, ways in enumerate(self.fillings))
        return DeckRanking(
            self.keep, self.candidates.astype(np.int32)[decks], solvable, hands, self.rules
        )


def _choices(shard: _Shard) -> NDArray[np.int32]:
    """Each way to take a different place from each block, as a rising row."""
    rows = np.zeros((1, 0), np.int32)
    for block, repeats in groupby(shard):
        ways = Deck(block).hands(len(list(repeats))).astype(np.int32)
        rows = np.hstack([rows.repeat(len(ways), axis=0), np.tile(ways, (len(rows), 1))])
    return rows


def _ranks(choices: NDArray[np.int32]) -> NDArray[np.int64]:
    """The number of each rising row in the combinatorial number system."""
    ranks, places = np.zeros(len(choices), np.int64), range(int(choices.max(initial=0)) + 1)
    for column in range(choices.shape[1]):
        ranks += np.array([comb(place, column + 1) for place in places])[choices[:, column]]
    return ranks


def _count_all(
    search: _Search,
    shards: list[_Shard],
    pool: WorkerPool,
    threads: int | None,
    executor: Executor | None,
) -> Generator[tuple[int, NDArray[np.int64]], None, None]:
    if executor is not None:
        yield from as_finished(executor, partial(_count, search, threads or 1, None), shards)
        return
    workers = min(pool.threads, _MOST_SHARDS_AT_ONCE, max(1, len(shards)))
    with pool.executor(workers) as own:
        work = partial(_count, search, -(-pool.threads // workers), pool.stop)
        yield from as_finished(own, work, shards)


def _count(
    search: _Search, threads: int, stop: bytearray | None, shard: _Shard
) -> NDArray[np.int64]:
    return search.count_solvable(shard, WorkerPool(0, threads, None, stop))
