"""Deals cards and targets at random, with no deal twice."""

from collections.abc import Iterable, Iterator, Sequence, Set
from functools import partial
from itertools import chain
from math import comb, perm
from typing import Any, Literal, NamedTuple, SupportsIndex, cast, get_args

from dice.support.checks import flag, items, one_of
from dice.support.frames import rows_of
from dice.table import Chance
from numgame.dzialania._core.answers import Draws, deal_text, is_test
from numgame.dzialania.limits import LARGEST_CARD, MOST_PUZZLES
from numgame.dzialania.rules import (
    DZIALANIA,
    Rules,
    checked_card,
    checked_cards,
    checked_target,
)
from numgame.dzialania.solver.decks import Deck, OrderedDeck

Split = Literal["train", "test"]
Dealt = tuple[tuple[int, ...], int]

_MOST_LISTED = 2_000_000


def split_of(cards: Iterable[SupportsIndex], target: SupportsIndex) -> Split:
    """Whether `generate` counts the deal as "train" or "test", whatever the order of its cards.

    >>> split_of([5, 8, 9, 11], 24)
    'test'
    """
    return _split_of(checked_cards(cards, DZIALANIA), checked_target(target))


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
        """None stands for several deals that are passed over, for the caller to count as work."""
        draw = self._chance.choices if self._puts_back else self._chance.sample
        hand = partial(draw, self._cards, self._rules.hand_size)
        seen, may_list = set(self._pools.exclude), self.size <= _MOST_LISTED
        target, split = partial(self._chance.choice, self._targets), self._pools.split
        draws = Draws(hand, target, seen, split, self._rules.in_order, may_list)
        return chain(draws, self._left(seen))

    def _left(self, seen: set[bytes]) -> Iterator[Dealt]:
        in_order, split = self._rules.in_order, self._pools.split
        left = [
            (hand, goal)
            for hand in map(tuple, self._deck().hands(self._rules.hand_size).tolist())
            for goal in self._targets
            if deal_text(hand, goal, in_order) not in seen
        ]
        for deal in self._chance.sample(left, len(left)):
            if split is None or split == _split_of(*deal):
                yield deal

    def _deck(self) -> Deck:
        cards = self._rules.hand_size * tuple(self._cards) if self._puts_back else self._cards
        return (OrderedDeck if self._rules.in_order else Deck)(cards)

    def _count_hands(self) -> int:
        size, kinds = self._rules.hand_size, len(self._cards)
        if self._pools.distinct_cards:
            return perm(kinds, size) if self._rules.in_order else comb(kinds, size)
        if self._puts_back:
            return int(kinds**size) if self._rules.in_order else comb(kinds + size - 1, size)
        return self._deck().count_hands(size)


def _excluded(deal: Any, rules: Rules) -> bytes:
    is_named = hasattr(deal, "cards") and hasattr(deal, "target")
    cards, goal = (deal.cards, deal.target) if is_named else items("an excluded deal", deal, 2, 2)
    return deal_text(checked_cards(cards, rules), checked_target(goal), rules.in_order)


def _split_of(cards: Sequence[int], target: int) -> Split:
    return "test" if is_test(deal_text(cards, target)) else "train"


def _pool(name: str, values: Iterable[int]) -> Sequence[int]:
    checked = checked_card if name == "cards" else checked_target
    if isinstance(values, range) and values:
        checked(values[0])
        checked(values[-1])
        return values
    return sorted({checked(value) for value in rows_of(name, values, 1, LARGEST_CARD + 1)})
