"""Makes puzzles of a wanted difficulty."""

from collections.abc import Iterable, Iterator, Sequence, Set
from dataclasses import dataclass, replace
from hashlib import blake2b
from math import comb
from typing import Any, Literal, get_args

from dice.support.checks import instance, items, one_of, whole
from dice.support.errors import InputValueError
from dice.table import Chance
from numgame.dzialania.effort.grades import Difficulty, Grade, grade
from numgame.dzialania.rules import (
    DZIALANIA,
    Rules,
    checked_card,
    checked_cards,
    checked_target,
    whole_steps,
)
from numgame.dzialania.solver.decks import Deck
from numgame.dzialania.solver.solve import Solution, exactness

Split = Literal["train", "test"]
Need = Literal["factorial", "fraction"]

MOST_PUZZLES = 10_000_000

# A search for one puzzle gives up after this much work, counted in plain searches of six cards.
_PATIENCE = 100_000
_WIDE_SEARCH_COST = 25
_GRADE_COST = 10
_REPEATS_BEFORE_LISTING = 200
_MOST_LISTED = 2_000_000

_NOT_PLAIN = {"expert", "impossible"}

_Deal = tuple[tuple[int, ...], int]


@dataclass(frozen=True, slots=True)
class Puzzle:
    """A deal, with its answer and its difficulty."""

    cards: tuple[int, ...]
    target: int
    solution: Solution | None
    """The easiest answer: exact unless the puzzle is impossible."""
    difficulty: Difficulty


def generate(
    count: int,
    rules: Rules = DZIALANIA,
    seed: int | None = None,
    difficulty: Difficulty | None = None,
    *,
    needs: Need | None = None,
    cards: Iterable[int] | None = None,
    targets: Iterable[int] | None = None,
    exclude: Iterable[Any] = (),
    split: Split | None = None,
) -> list[Puzzle]:
    """Distinct puzzles, each with an exact answer unless "impossible" is asked for.

    They come from the rules' deck and targets, or from `cards` and `targets`, such as ranges.
    None is in `exclude`, which holds puzzles, deals or (cards, target) pairs. A deal's `split` is
    fixed whatever the seed: one in ten is "test", and the rest "train". Raises ValueError if
    it cannot find enough.

    >>> [puzzle.difficulty for puzzle in generate(2, seed=1, difficulty="hard")]
    ['hard', 'hard']
    """
    return list(
        stream_puzzles(count, rules, seed, difficulty, needs, cards, targets, exclude, split)
    )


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
) -> Iterator[Puzzle]:
    whole("count", count, 0, MOST_PUZZLES)
    grader = _Grader(instance("rules", rules, Rules), difficulty, needs)
    dealer = _Dealer(rules, cards, targets, Chance(seed, "puzzles"))
    if count > dealer.size:
        raise InputValueError(
            f"{count:,} puzzles were asked for, but there are {dealer.size:,} deals"
        )
    if split is not None:
        one_of("split", split, get_args(Split))
    listed = list(exclude) if isinstance(exclude, Set) else exclude
    excluded = {_key_of(deal, rules) for deal in items("exclude", listed, 0, MOST_PUZZLES)}
    deals = (
        deal if deal is None or split is None or split == _split_of(deal) else None
        for deal in dealer.deals(excluded)
    )
    for made in range(count):
        grader.work = 0
        for deal in deals:
            grader.work += 1
            if deal is not None and (graded := grader.wanted(*deal)):
                yield Puzzle(*deal, graded.solution, graded.difficulty)
                break
            if grader.work > _PATIENCE:
                raise InputValueError(
                    f"found {made:,} of {count:,} puzzles and gave up: such deals are too rare "
                    "or do not exist with these cards, targets and rules"
                )
        else:
            raise InputValueError(
                f"{count:,} puzzles were asked for, but only {made:,} such deals exist"
            )


def _key_of(deal: Any, rules: Rules) -> _Deal:
    is_named = hasattr(deal, "cards") and hasattr(deal, "target")
    cards, target = (deal.cards, deal.target) if is_named else items("an excluded deal", deal, 2, 2)
    return tuple(sorted(checked_cards(cards, rules, searched=False))), checked_target(target)


def _split_of(deal: _Deal) -> Split:
    """This must never change: people's test sets rest on it."""
    digest = blake2b(f"{sorted(deal[0])} {deal[1]}".encode(), digest_size=8).digest()
    return "train" if int.from_bytes(digest) % 10 else "test"


class _Grader:
    def __init__(self, rules: Rules, difficulty: str | None, needs: str | None) -> None:
        if difficulty is not None:
            one_of("difficulty", difficulty, get_args(Difficulty))
        self._rules = rules
        self._has_more = rules.fractions or rules.max_factorial is not None
        self._without = None
        if needs is not None:
            if one_of("needs", needs, get_args(Need)) == "factorial":
                allowed, self._without = (
                    rules.max_factorial is not None,
                    replace(rules, max_factorial=None),
                )
            else:
                allowed, self._without = (
                    rules.fractions,
                    replace(whole_steps(rules), max_factorial=rules.max_factorial),
                )
            if not allowed:
                raise InputValueError(f"no puzzle needs a {needs}: these rules allow none")
            if difficulty not in (None, "expert"):
                raise InputValueError(
                    f"a puzzle that needs a {needs} is 'expert', not {difficulty!r}"
                )
            difficulty = "expert"
        if difficulty == "expert" and not self._has_more:
            raise InputValueError(
                "an 'expert' puzzle needs a fraction or a factorial: the rules allow none"
            )
        self._wanted = {difficulty} if difficulty else {"easy", "medium", "hard", "expert"}
        self._searched = rules if self._wanted & _NOT_PLAIN else whole_steps(rules)
        self._extra_cards = max(0, rules.hand_size - 6)
        self.work = 0

    def wanted(self, cards: tuple[int, ...], target: int) -> Grade | None:
        """The deal's grade, if it is a wanted one. Most deals are turned down before grading."""
        exact, plain = exactness(cards, target, self._searched)
        if not plain:  # only a search that fails goes through everything
            self.work += 16**self._extra_cards - 1
            self.work += _WIDE_SEARCH_COST * (self._has_more and self._searched is self._rules)
            if ("expert" if exact else "impossible") not in self._wanted:
                return None
            if exact and self._without is not None and exactness(cards, target, self._without)[0]:
                return None
        elif self._wanted <= _NOT_PLAIN:
            return None
        self.work += _GRADE_COST * 3**self._extra_cards
        graded = grade(cards, target, self._rules)
        return graded if graded.difficulty in self._wanted else None


class _Dealer:
    """Deals at random without repeats, and goes through what is left once repeats are the rule."""

    def __init__(
        self,
        rules: Rules,
        cards: Iterable[int] | None,
        targets: Iterable[int] | None,
        chance: Chance,
    ) -> None:
        self._rules, self._chance = rules, chance
        self._cards = None if cards is None else _pool("cards", cards)
        self._targets = rules.targets if targets is None else _pool("targets", targets)
        if self._cards is None:
            hands = Deck(rules.deck).count_hands(rules.hand_size)
        else:
            hands = comb(len(self._cards) + rules.hand_size - 1, rules.hand_size)
        self.size = hands * len(self._targets)

    def deals(self, seen: set[_Deal]) -> Iterator[_Deal | None]:
        """None stands for a repeat, so that the caller can count it as work."""
        repeats = 0
        while repeats < _REPEATS_BEFORE_LISTING or self.size > _MOST_LISTED:
            cards, target = self._hand(), self._chance.choice(self._targets)
            key = tuple(sorted(cards)), target
            repeats = repeats + 1 if key in seen else 0
            seen.add(key)
            yield None if repeats else (cards, target)
        size = self._rules.hand_size
        deck = Deck(self._rules.deck if self._cards is None else size * tuple(self._cards))
        hands = map(tuple, deck.hands(size).tolist())
        left = [
            (hand, goal) for hand in hands for goal in self._targets if (hand, goal) not in seen
        ]
        yield from self._chance.sample(left, len(left))

    def _hand(self) -> tuple[int, ...]:
        if self._cards is None:
            return tuple(self._chance.sample(self._rules.deck, self._rules.hand_size))
        return tuple(self._chance.choices(self._cards, self._rules.hand_size))


def _pool(name: str, values: Iterable[int]) -> Sequence[int]:
    checked = checked_card if name == "cards" else checked_target
    if isinstance(values, range) and values:
        checked(values[0])
        checked(values[-1])
        return values
    return sorted({checked(value) for value in items(name, values, 1, 1_000_001)})
