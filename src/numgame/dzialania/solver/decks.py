"""The distinct hands that a deck can deal."""

from collections.abc import Sequence
from math import comb, factorial

import numpy as np
from numpy.typing import NDArray


class Deck:
    def __init__(self, deck: Sequence[int]) -> None:
        self._cards, self._copies = np.unique(np.array(deck, dtype=np.int64), return_counts=True)

    def count_hands(self, size: int) -> int:
        counts = [1] + [0] * size
        for copies in self._copies.tolist():
            counts = [sum(counts[max(0, cards - copies) : cards + 1]) for cards in range(size + 1)]
        return counts[size]

    def count_draws(self, size: int) -> int:
        """The sum of all hands' weights."""
        return comb(int(self._copies.sum()), size)

    def hands(self, size: int) -> NDArray[np.int64]:
        """A sorted hand in each row, in rising order."""
        kinds = np.zeros((1, 0), np.int32)  # indices into the distinct cards
        last, held = np.zeros(1, np.int64), np.zeros(1, np.int64)  # and how many of the last kind
        for _ in range(size if len(self._cards) else 0):
            first = last + (held == self._copies[last])
            choices = len(self._cards) - first
            rows = np.repeat(np.arange(len(kinds)), choices)
            added = np.arange(len(rows)) - (np.cumsum(choices) - choices - first)[rows]
            last, held = added, np.where(added == last[rows], held[rows] + 1, 1)
            kinds = np.column_stack([kinds[rows], added.astype(np.int32)])
        return self._cards[kinds] if kinds.shape[1] == size else np.zeros((0, size), np.int64)

    def weights(self, hands: NDArray[np.int64]) -> NDArray[np.int64]:
        """In how many ways each sorted hand can be drawn."""
        size = hands.shape[1]
        ways = np.array([[comb(n, k) for k in range(size + 1)] for n in self._copies.tolist()])
        weights, run = np.ones(len(hands), np.int64), np.zeros(len(hands), np.int64)
        for place in range(size):
            run += 1
            ends = hands[:, place] != hands[:, place + 1] if place + 1 < size else run > 0
            kinds = np.searchsorted(self._cards, hands[:, place])
            weights *= np.where(ends, ways[kinds, run], 1)
            run[ends] = 0
        return weights


class OrderedDeck(Deck):
    """For rules under which the order of the cards counts, so that 2 5 and 5 2 are two hands."""

    def count_hands(self, size: int) -> int:
        counts = [1] + [0] * size  # by length, from the kinds of card so far
        for copies in self._copies.tolist():
            counts = [
                sum(comb(cards, new) * counts[cards - new] for new in range(min(copies, cards) + 1))
                for cards in range(size + 1)
            ]
        return counts[size]

    def count_draws(self, size: int) -> int:
        return super().count_draws(size) * factorial(size)

    def hands(self, size: int) -> NDArray[np.int64]:
        """A hand in each row, in rising order."""
        hands = np.zeros((1, 0), np.int64)
        for _ in range(size):
            held = (hands[:, :, None] == self._cards).sum(axis=1)
            rows, kinds = (held < self._copies).nonzero()
            hands = np.column_stack([hands[rows], self._cards[kinds]])
        return hands

    def weights(self, hands: NDArray[np.int64]) -> NDArray[np.int64]:
        """In how many ways each hand can be drawn in its order."""
        weights = np.ones(len(hands), np.int64)
        for place, cards in enumerate(hands.T):
            drawn = (hands[:, :place] == cards[:, None]).sum(axis=1)
            weights *= self._copies[np.searchsorted(self._cards, cards)] - drawn
        return weights
