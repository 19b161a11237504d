"""The rules of Działania, Countdown and the 24 game, which the solver and the referee share."""

from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import product
from typing import Literal

from dice.support.checks import flag, instance, items, one_of, whole
from dice.support.errors import InputValueError
from dice.support.presets import describe, rules_or_preset, settle
from numgame.dzialania._core.exact import LARGEST_WHOLE_VALUE

LARGEST_CARD = 1_000_000
LARGEST_TARGET = 1_000_000_000
LARGEST_FACTORIAL = 100
MOST_CARDS = 6
MOST_PLAIN_CARDS = 8
MOST_CHECKED_CARDS = 64  # checking needs no search

_FACES = {"A": 1, "J": 11, "Q": 12, "K": 13}
_TALON = (1, 2, 100) + 5 * (5, 6, 7, 8, 9) + 4 * (10, 15, 20, 25, 50, 55, 60, 70, 90)
ROLLED_TARGETS = tuple(100 * a + 10 * b + c for a, b, c in product(range(1, 7), repeat=3))


@dataclass(frozen=True, kw_only=True, repr=False)
class Rules:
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
    """Bounds each step's result when `fractions` is off. None means the ceiling, 10**18."""

    deck: tuple[int, ...] = _TALON
    hand_size: int = 6
    """The cards in a deal."""
    targets: tuple[int, ...] = ROLLED_TARGETS
    deals: int = 10
    reshuffle: bool = False
    """Whether the cards go back in the deck after each deal."""

    time_limit: int | None = 120
    """Seconds for a deal; None waits until every player is done."""
    scoring: Literal["dzialania", "countdown"] = "dzialania"
    """Działania's points go to the nearest answer; Countdown's fall with its distance."""
    ties: Literal["all", "fastest"] = "all"
    """Who scores, of those with equally good answers."""
    misstated: Literal["recount", "void"] = "recount"
    """An answer that states a wrong result counts for its true one, or is void."""

    def __post_init__(self) -> None:
        for name in ("fractions", "negatives", "multiply", "divide", "reshuffle"):
            settle(self, **{name: flag(name, getattr(self, name))})
        for name, low, high in (
            ("max_factorial", 0, LARGEST_FACTORIAL),
            ("max_value", 1, LARGEST_WHOLE_VALUE),
            ("time_limit", 1, 86_400),
        ):
            if getattr(self, name) is not None:
                settle(self, **{name: whole(name, getattr(self, name), low, high)})
        deck = [checked_card(card) for card in items("deck", self.deck, 1, 1000)]
        targets = set(map(checked_target, items("targets", self.targets, 1, 100_000)))
        settle(
            self,
            all_cards=one_of("all_cards", self.all_cards, ("preferred", "required", "optional")),
            deck=tuple(sorted(deck)),
            hand_size=whole("hand_size", self.hand_size, 1, min(len(deck), MOST_PLAIN_CARDS)),
            targets=tuple(sorted(targets)),
            deals=whole("deals", self.deals, 1, 1000),
            scoring=one_of("scoring", self.scoring, ("dzialania", "countdown")),
            ties=one_of("ties", self.ties, ("all", "fastest")),
            misstated=one_of("misstated", self.misstated, ("recount", "void")),
        )
        check_card_count(self.hand_size, self)

    def __repr__(self) -> str:
        return describe(self, PRESETS)


@lru_cache(maxsize=8)
def whole_steps(rules: Rules) -> Rules:
    """The rules without fractions or factorial. A `max_value` that they ignore stays ignored."""
    bound = None if rules.fractions else rules.max_value
    return replace(rules, fractions=False, max_factorial=None, max_value=bound)


def faces(rules: Rules) -> dict[str, int]:
    """The letters that stand for cards, if the deck is one of playing cards."""
    if not _FACES["J"] <= rules.deck[-1] <= _FACES["K"]:
        return {}
    return {letter: card for letter, card in _FACES.items() if card in rules.deck}


def check_card_count(count: int, rules: Rules) -> None:
    if count < 1:
        raise InputValueError("a deal needs at least one card")
    if count > MOST_CARDS and (
        count > MOST_PLAIN_CARDS or rules.fractions or rules.max_factorial is not None
    ):
        raise InputValueError(
            f"too many cards: the limit is {MOST_CARDS}, or {MOST_PLAIN_CARDS} "
            "under rules with no fractions and no factorial"
        )


def checked_cards(cards: object, rules: Rules, searched: bool = True) -> list[int]:
    instance("rules", rules, Rules)
    if type(cards) is not list and type(cards) is not tuple:
        cards = items("cards", cards, 0, 1000)
    if searched or not cards:
        check_card_count(len(cards), rules)
    elif len(cards) > MOST_CHECKED_CARDS:
        raise InputValueError(f"too many cards: the limit for checking is {MOST_CHECKED_CARDS}")
    return [
        card if type(card) is int and 0 <= card <= LARGEST_CARD else checked_card(card)
        for card in cards
    ]


def checked_card(card: object) -> int:
    return whole("a card", card, 0, LARGEST_CARD)


def checked_target(target: object) -> int:
    return whole("a target", target, 0, LARGEST_TARGET)


DZIALANIA = Rules()
COUNTDOWN = Rules(
    all_cards="optional",
    fractions=False,
    negatives=False,
    max_factorial=None,
    deck=(*range(1, 11), *range(1, 11), 25, 50, 75, 100),
    targets=tuple(range(100, 1000)),
    reshuffle=True,
    time_limit=30,
    scoring="countdown",
)
TWENTY_FOUR = Rules(
    all_cards="required",
    max_factorial=None,
    deck=4 * tuple(range(1, 14)),
    hand_size=4,
    targets=(24,),
)
COUNTDOWN_TASKS = Rules(
    all_cards="required",
    max_factorial=None,
    deck=4 * tuple(range(1, 101)),
    hand_size=4,
    targets=tuple(range(10, 101)),
    reshuffle=True,
)
PRESETS = {
    "dzialania": DZIALANIA,
    "countdown": COUNTDOWN,
    "twenty_four": TWENTY_FOUR,
    "countdown_tasks": COUNTDOWN_TASKS,
}


def checked_rules(rules: object) -> Rules:
    return rules_or_preset(rules, Rules, PRESETS)
