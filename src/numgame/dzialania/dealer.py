"""Deals cards and targets at random, with no deal twice."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence, Set
from hashlib import blake2b
from math import comb, perm
from typing import Any, Literal, NamedTuple, SupportsIndex, cast, get_args

from dice.support.checks import flag, items, one_of
from dice.support.frames import rows_of
from dice.table import Chance
from numgame.dzialania.limits import LARGEST_CARD, MOST_PUZZLES
from numgame.dzialania.rules import (
    DZIALANIA,
    Rules,
    arranged,
    checked_card,
    checked_cards,
    checked_target,
)
from numgame.dzialania.solver.decks import Deck

Split = Literal["train", "test"]
Dealt = tuple[tuple[int, ...], int]

ONE_TEST_IN = 10
_REPEATS_BEFORE_LISTING = 200
_MOST_LISTED = 2_000_000


def split_of(cards: Iterable[SupportsIndex], target: SupportsIndex) -> Split:
    """Whether `generate` counts the deal as "train" or "test", whatever the order of its cards.

    >>> split_of([5, 8, 9, 11], 24)
    'test'
    """
    return _split_of(_text(sorted(checked_cards(cards, DZIALANIA)), checked_target(target)))


class Pools(NamedTuple):
    """Which deals may be drawn, as `generate` takes it."""

    cards: Iterable[int] | None = None
    targets: Iterable[int] | None = None
    distinct_cards: bool = False
    exclude: Iterable[Any] = ()
    split: str | None = None
    talon: tuple[int, ...] | None = None
    """What is left of the rules' deck in a match. Grades still go by the whole deck."""

    def checked(self, rules: Rules) -> "Pools":
        """Its iterators are read, so that several dealers can use it."""
        cards, targets, distinct_cards, exclude, split, talon = self
        listed = list(exclude) if isinstance(exclude, Set) else exclude
        return Pools(
            None if cards is None else _pool("cards", cards),
            None if targets is None else _pool("targets", targets),
            flag("distinct_cards", distinct_cards),
            [_excluded(deal, rules) for deal in rows_of("exclude", listed, 0, MOST_PUZZLES)],
            None if split is None else one_of("split", split, get_args(Split)),
            talon,
        )


class Dealer:
    """It goes through what is left once repeats are the rule. Each deal is known by its text."""

    def __init__(self, rules: Rules, pools: Pools, chance: Chance) -> None:
        """For checked pools."""
        self._rules, self._pools, self._chance = rules, pools, chance
        cards = cast("Sequence[int] | None", pools.cards)
        self._targets = cast("Sequence[int] | None", pools.targets) or rules.targets
        self._cards = cards or pools.talon or rules.deck
        if pools.distinct_cards:
            self._cards = tuple(dict.fromkeys(self._cards))
        self._puts_back = cards is not None and not pools.distinct_cards
        self.size = self._count_hands() * len(self._targets)

    def deals(self) -> Iterator[Dealt | None]:
        """None stands for a deal that is passed over, so that the caller can count it as work."""
        rules, choice, targets = self._rules, self._chance.choice, self._targets
        draw = self._chance.choices if self._puts_back else self._chance.sample
        pool, size, split = self._cards, rules.hand_size, self._pools.split
        seen = set(self._pools.exclude)
        may_list, repeats = self.size <= _MOST_LISTED, 0
        while repeats < _REPEATS_BEFORE_LISTING or not may_list:
            cards, target = draw(pool, size), choice(targets)
            text = _text(sorted(cards), target)
            is_wanted = split is None or split == _split_of(text)
            key = _text(cards, target) if rules.in_order else text
            repeats = repeats + 1 if key in seen else 0
            if is_wanted or may_list:  # else a test set would keep ten deals for each of its own
                seen.add(key)
            yield (tuple(cards), target) if is_wanted and not repeats else None
        left = [
            (hand, goal)
            for hand in self._hands()
            for goal in targets
            if _key(hand, goal, rules) not in seen
        ]
        for hand, goal in self._chance.sample(left, len(left)):
            is_wanted = split is None or split == _split_of(_text(sorted(hand), goal))
            yield (hand, goal) if is_wanted else None

    def _deck(self) -> Sequence[int]:
        return self._rules.hand_size * tuple(self._cards) if self._puts_back else self._cards

    def _count_hands(self) -> int:
        size, kinds = self._rules.hand_size, len(self._cards)
        if self._pools.distinct_cards:
            return perm(kinds, size) if self._rules.in_order else comb(kinds, size)
        if self._puts_back:
            return int(kinds**size) if self._rules.in_order else comb(kinds + size - 1, size)
        if not self._rules.in_order:
            return Deck(self._cards).count_hands(size)
        counts = [1] + [0] * size  # of the rows of each length, from the kinds of card so far
        for copies in Counter(self._cards).values():
            counts = [
                sum(
                    comb(length, new) * counts[length - new]
                    for new in range(min(copies, length) + 1)
                )
                for length in range(size + 1)
            ]
        return counts[size]

    def _hands(self) -> Iterable[tuple[int, ...]]:
        if not self._rules.in_order:
            return map(tuple, Deck(self._deck()).hands(self._rules.hand_size).tolist())
        copies = Counter(self._deck())
        rows: list[tuple[int, ...]] = [()]
        for _ in range(self._rules.hand_size):
            rows = [
                (*row, card) for row in rows for card in copies if row.count(card) < copies[card]
            ]
        return rows


def _excluded(deal: Any, rules: Rules) -> bytes:
    is_named = hasattr(deal, "cards") and hasattr(deal, "target")
    cards, goal = (deal.cards, deal.target) if is_named else items("an excluded deal", deal, 2, 2)
    return _key(checked_cards(cards, rules), checked_target(goal), rules)


def _key(cards: Sequence[int], target: int, rules: Rules) -> bytes:
    return _text(arranged(cards, rules), target)


def _text(cards: list[int], target: int) -> bytes:
    return f"{cards} {target}".encode()


def _split_of(text: bytes) -> Split:
    """Of a deal whose cards are sorted. This must never change: people's test sets rest on it."""
    digest = blake2b(text, digest_size=8).digest()
    return "train" if int.from_bytes(digest) % ONE_TEST_IN else "test"


def _pool(name: str, values: Iterable[int]) -> Sequence[int]:
    checked = checked_card if name == "cards" else checked_target
    if isinstance(values, range) and values:
        checked(values[0])
        checked(values[-1])
        return values
    return sorted({checked(value) for value in rows_of(name, values, 1, LARGEST_CARD + 1)})
