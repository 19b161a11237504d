"""The distinct hands that a deck can deal."""

from collections.abc import Iterator
from math import comb

import numpy as np
from numpy.typing import NDArray


class Deck:
    """A hand is a sorted row of kinds, and a kind is an index into `cards`."""

    def __init__(self, deck: tuple[int, ...]) -> None:
        self.cards, self._copies = np.unique(np.array(deck, dtype=np.int64), return_counts=True)
        self._hands = [np.arange(len(self.cards), dtype=np.int32).reshape(-1, 1)]
        self.ranks = np.zeros((0, 0), dtype=np.int64)

    def count_hands(self, size: int) -> int:
        counts = [1] + [0] * size
        for copies in self._copies.tolist():
            counts = [sum(counts[max(0, cards - copies) : cards + 1]) for cards in range(size + 1)]
        return counts[size]

    def list_hands(self, most: int) -> None:
        """Make `hands` and `ranks` ready for up to `most` cards."""
        kinds = np.arange(len(self.cards), dtype=np.int32)
        while len(self._hands) < most:
            hands = self._hands[-1]
            last = hands[:, -1:]
            spare = (hands == last).sum(axis=1, keepdims=True) < self._copies[last]
            rows, added = np.nonzero((kinds > last) | ((kinds == last) & spare))
            self._hands.append(np.column_stack([hands[rows], added]).astype(np.int32))
        self.ranks = np.array(
            [[comb(kind + place, place + 1) for kind in kinds.tolist()] for place in range(most)],
            dtype=np.int64,
        )

    def hands(self, size: int) -> NDArray[np.int32]:
        return self._hands[size - 1]

    def rows_without_one_card(self, size: int) -> Iterator[NDArray[np.intp]]:
        """For each place in a hand, the row of the smaller hand that lacks that card."""
        ranks = self._rank(self.hands(size - 1))
        order = np.argsort(ranks)
        for place in range(size):
            smaller = self._rank(np.delete(self.hands(size), place, axis=1))
            yield order[np.searchsorted(ranks, smaller, sorter=order)]

    def weights(self, size: int) -> NDArray[np.int64]:
        """In how many ways each hand can be drawn."""
        hands = self.hands(size)
        weights = np.ones(len(hands), dtype=np.int64)
        for kind, copies in enumerate(self._copies.tolist()):
            ways = np.array([comb(copies, held) for held in range(size + 1)], dtype=np.int64)
            weights *= ways[(hands == kind).sum(axis=1)]
        return weights

    def _rank(self, hands: NDArray[np.int32]) -> NDArray[np.int64]:
        ranks: NDArray[np.int64] = self.ranks[np.arange(hands.shape[1]), hands].sum(axis=1)
        return ranks
