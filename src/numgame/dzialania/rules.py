"""The rules of Działania and of other number puzzles, which the solver and the referee share."""

from collections.abc import Callable, Iterable
from functools import lru_cache
from itertools import chain, product
from typing import Any, Literal, get_args

from dice.support.checks import flag, instance, items, one_of, whole
from dice.support.deferred import DeferredDataclass, constant
from dice.support.errors import InputValueError
from dice.support.presets import describe, rules_or_preset, settle, with_changes
from dice.support.typed_numbers import read_range
from numgame.dzialania.limits import (
    LARGEST_CARD,
    LARGEST_FACTORIAL,
    LARGEST_TARGET,
    LARGEST_WHOLE_VALUE,
    LONGEST_TIME_LIMIT,
    MOST_CARDS,
    MOST_DEALS,
    MOST_DECK_CARDS,
    MOST_GRADED_CARDS,
    MOST_RULE_TARGETS,
)
from numgame.dzialania.wording import phrase

_FACES = {"A": 1, "J": 11, "Q": 12, "K": 13}
_TALON = (1, 2, 100) + 5 * (5, 6, 7, 8, 9) + 4 * (10, 15, 20, 25, 50, 55, 60, 70, 90)
ROLLED_TARGETS = tuple(100 * a + 10 * b + c for a, b, c in product(range(1, 7), repeat=3))
DICE_PRODUCTS = tuple(sorted({a * b for a, b in product(range(1, 13), repeat=2)}))

DealDifficulty = Literal["any", "solvable", "easy", "medium", "hard", "expert"]
_DIFFICULTIES = get_args(DealDifficulty)

_BOUNDING = ("powers", "roots", "square_roots", "double_factorial")
WIDER = (*_BOUNDING, "join", "decimal_point", "in_order")
"""The rules that Działania lacks, each of them off by default."""
_SWITCHES = ("fractions", "negatives", "multiply", "divide", *WIDER, "leading_minus", "reshuffle")


class Rules(DeferredDataclass, kw_only=True):
    """Działania's rules by default. Make house rules with `dataclasses.replace`.

    >>> Rules(max_factorial=12)
    replace(DZIALANIA, max_factorial=12)
    """

    all_cards: Literal["preferred", "required", "optional"] = "preferred"
    """Whether an answer must use every card. If preferred, that earns more."""
    fractions: bool = True
    """Whether a step may give a fraction."""
    negatives: bool = True
    """Whether a step may go below zero."""
    max_factorial: int | None = LARGEST_FACTORIAL
    """The largest number that may take a !. None allows no factorial."""
    multiply: bool = True
    divide: bool = True
    max_value: int | None = None
    """Bounds the numerator and the denominator of each step. None means the ceiling, 10**18.

    It counts only without fractions, or with powers, a root or the double factorial.
    """

    powers: bool = False
    """Whether a ^ b is a step. It must come out as a whole number or a fraction."""
    roots: bool = False
    """Whether the b-th root of a is a step. Cards make b, a whole value from 2 up."""
    square_roots: bool = False
    """Whether √a is a step. It uses no card, and must come out exact."""
    double_factorial: bool = False
    """Whether n!! is a step. It uses no card."""
    join: bool = False
    """Whether cards side by side are one number, as 2 and 6 are 26."""
    decimal_point: bool = False
    """Whether a point may stand before a card, or between joined cards."""
    in_order: bool = False
    """Whether the cards must appear in the order in which they were dealt."""
    leading_minus: bool = True
    """Whether a sign may be changed without a card, if `negatives` allows it."""

    deck: tuple[int, ...] = _TALON
    """The cards. Here and in `targets`, a text such as "1-9" stands for that range."""
    hand_size: int = 6
    """The cards in a deal."""
    targets: tuple[int, ...] = ROLLED_TARGETS
    deals: int = 10
    reshuffle: bool = False
    """Whether the cards go back in the deck after each deal."""
    difficulty: DealDifficulty = "any"
    """The deals of a match: as they fall, any that can be made exactly, or those of one grade."""

    time_limit: int | None = 120
    """Seconds for a deal; None waits until every player is done."""
    scoring: Literal["dzialania", "countdown"] = "dzialania"
    """Działania's points go to the nearest answer; Countdown's fall with its distance."""
    ties: Literal["all", "fastest"] = "all"
    """Who scores, of those with equally good answers."""
    misstated: Literal["recount", "void"] = "recount"
    """An answer that states a wrong result counts for its true one, or is void."""

    def __post_init__(self) -> None:
        for name in _SWITCHES:
            settle(self, **{name: flag(name, getattr(self, name))})
        for name, low, high in (
            ("max_factorial", 0, LARGEST_FACTORIAL),
            ("max_value", 1, LARGEST_WHOLE_VALUE),
            ("time_limit", 1, LONGEST_TIME_LIMIT),
        ):
            if getattr(self, name) is not None:
                settle(self, **{name: whole(name, getattr(self, name), low, high)})
        deck = _numbers("deck", self.deck, checked_card, MOST_DECK_CARDS)
        targets = set(_numbers("targets", self.targets, checked_target, MOST_RULE_TARGETS))
        settle(
            self,
            all_cards=one_of("all_cards", self.all_cards, ("preferred", "required", "optional")),
            deck=_deck(deck),
            hand_size=whole("hand_size", self.hand_size, 1, min(len(deck), MOST_GRADED_CARDS)),
            targets=tuple(sorted(targets)),
            deals=whole("deals", self.deals, 1, MOST_DEALS),
            difficulty=one_of("difficulty", self.difficulty, _DIFFICULTIES),
            scoring=one_of("scoring", self.scoring, ("dzialania", "countdown")),
            ties=one_of("ties", self.ties, ("all", "fastest")),
            misstated=one_of("misstated", self.misstated, ("recount", "void")),
        )

    def __repr__(self) -> str:
        return describe(self, PRESETS)


def _numbers(name: str, given: object, checked: Callable[[object], int], most: int) -> list[int]:
    """From a list of numbers and of texts such as "1-100", or from one such text."""
    parts = items(name, [given] if isinstance(given, str) else given, 1, most)
    if any(isinstance(part, str) for part in parts):
        runs = (
            read_range(f"an item of {name}", part) if isinstance(part, str) else [part]
            for part in parts
        )
        parts = items(name, chain.from_iterable(runs), 1, most)
    return list(map(checked, parts))


def is_wider(rules: Rules) -> bool:
    """Whether any of the `WIDER` rules is on. They are spelt out, since every solve asks."""
    return (
        rules.powers
        or rules.roots
        or rules.square_roots
        or rules.double_factorial
        or rules.join
        or rules.decimal_point
        or rules.in_order
    )


def is_bounded(rules: Rules) -> bool:
    """Whether `max_value` counts."""
    return not rules.fractions or any(getattr(rules, name) for name in _BOUNDING)


def arranged(cards: Iterable[int], rules: Rules) -> list[int]:
    """The cards sorted, unless their order counts."""
    return list(cards) if rules.in_order else sorted(cards)


@lru_cache(maxsize=8)
def whole_steps(rules: Rules) -> Rules:
    """The rules with + − × ÷ on whole numbers alone. Whatever they allow, `rules` allow.

    So a fixed order stays, and a `max_value` that `rules` ignore stays ignored.
    """
    off: dict[str, Any] = {name: False for name in WIDER if name != "in_order"}
    bound = rules.max_value if is_bounded(rules) else None
    return with_changes(rules, dict(off, fractions=False, max_factorial=None, max_value=bound))


def faces(rules: Rules) -> dict[str, int]:
    """The letters that stand for cards, if the deck is one of playing cards."""
    if not _FACES["J"] <= rules.deck[-1] <= _FACES["K"]:
        return {}
    return {letter: card for letter, card in _FACES.items() if card in rules.deck}


def exhaustive_size(rules: Rules) -> int:
    """Up to so many cards a search has no limit on its work, so its result is always proved."""
    if not is_wider(rules):
        return 6 if rules.max_factorial is not None else 8 if rules.fractions else 10
    if not rules.in_order or any(getattr(rules, name) for name in (*_BOUNDING, "decimal_point")):
        return 5
    return 9 if rules.fractions or rules.join or rules.max_factorial is not None else 10


def check_card_count(count: int) -> None:
    if count < 1:
        raise InputValueError(phrase("no_cards"))
    if count > MOST_CARDS:
        raise InputValueError(phrase("too_many_cards", most=MOST_CARDS))


def checked_cards(cards: object, rules: Rules) -> list[int]:
    instance("rules", rules, Rules)
    if type(cards) is not list and type(cards) is not tuple:
        cards = items("cards", cards, 0, 1000)
    if not 0 < len(cards) <= MOST_CARDS:
        check_card_count(len(cards))
    return [
        card if type(card) is int and 0 <= card <= LARGEST_CARD else checked_card(card)
        for card in cards
    ]


def checked_card(card: object) -> int:
    return whole("a card", card, 0, LARGEST_CARD)


def checked_target(target: object) -> int:
    return whole("a target", target, 0, LARGEST_TARGET)


def _deck(*piles: Iterable[int]) -> tuple[int, ...]:
    return tuple(sorted(chain(*piles)))


# Each preset is written as the checks would leave it, and a test holds it to that.
DZIALANIA = constant(Rules, deck=_deck(_TALON))
COUNTDOWN = constant(
    Rules,
    all_cards="optional",
    fractions=False,
    negatives=False,
    max_factorial=None,
    deck=_deck(2 * [*range(1, 11)], [25, 50, 75, 100]),
    targets=tuple(range(100, 1000)),
    reshuffle=True,
    time_limit=30,
    scoring="countdown",
)
TWENTY_FOUR = constant(
    Rules,
    all_cards="required",
    max_factorial=None,
    deck=_deck(4 * [*range(1, 14)]),
    hand_size=4,
    targets=(24,),
)
COUNTDOWN_TASKS = constant(
    Rules,
    all_cards="required",
    max_factorial=None,
    deck=_deck(4 * [*range(1, 101)]),
    hand_size=4,
    targets=tuple(range(10, 101)),
    reshuffle=True,
)
_DIGITS = _deck(4 * [*range(10)])
YEAR_GAME = constant(
    Rules,
    all_cards="required",
    powers=True,
    square_roots=True,
    double_factorial=True,
    join=True,
    decimal_point=True,
    deck=_DIGITS,
    hand_size=4,
    targets=tuple(range(1, 101)),
    reshuffle=True,
)
MATH_DICE = constant(
    Rules,
    all_cards="required",
    max_factorial=None,
    powers=True,
    roots=True,
    deck=_deck(3 * [*range(1, 7)]),
    hand_size=3,
    targets=DICE_PRODUCTS,
    reshuffle=True,
)
KRYPTO = constant(
    Rules,
    all_cards="required",
    fractions=False,
    negatives=False,
    max_factorial=None,
    deck=_deck(3 * [*range(1, 7)], 4 * [*range(7, 11)], 2 * [*range(11, 18)], range(18, 26)),
    hand_size=5,
    targets=tuple(range(1, 26)),
)
MAKE_TEN = constant(
    Rules,
    all_cards="required",
    max_factorial=None,
    deck=_DIGITS,
    hand_size=4,
    targets=(10,),
    reshuffle=True,
)
PRESETS = {
    "dzialania": DZIALANIA,
    "countdown": COUNTDOWN,
    "twenty_four": TWENTY_FOUR,
    "countdown_tasks": COUNTDOWN_TASKS,
    "year_game": YEAR_GAME,
    "math_dice": MATH_DICE,
    "krypto": KRYPTO,
    "make_ten": MAKE_TEN,
}


def checked_rules(rules: object) -> Rules:
    return rules_or_preset(rules, Rules, PRESETS)
