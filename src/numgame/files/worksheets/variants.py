"""Chooses the puzzles of a class's worksheets."""

from collections.abc import Iterable, Sequence
from itertools import zip_longest
from typing import NamedTuple, get_args

from dice.support.checks import one_of, seed_of, whole
from dice.support.errors import InputValueError
from numgame.dzialania.dealer import Dealt, Pools
from numgame.dzialania.demands import Demands
from numgame.dzialania.effort.grades import Difficulty, Grade, grade
from numgame.dzialania.puzzles import TooFewPuzzles, stream_puzzles
from numgame.dzialania.rules import Rules
from numgame.files.worksheets.wording import phrase

MOST_PUZZLES = 200
MOST_VARIANTS = 26  # A to Z

_ORDER = (*get_args(Difficulty), "unknown")
_PLAIN = _ORDER[:3]


class Chosen(NamedTuple):
    cards: tuple[int, ...]
    target: int
    graded: Grade


class Mix(NamedTuple):
    variants: list[list[Chosen]]
    too_rare: list[str]
    """The grades that were asked for and could not fill their share."""


def choose_variants(
    count: int,
    variants: int,
    difficulties: Sequence[str],
    rules: Rules,
    seed: int | None,
    pools: Pools,
) -> Mix:
    """No deal comes twice, and each variant has as many of each difficulty as the others.

    The share of a grade that is too rare goes to the other wanted ones, or else to any plain one.
    """
    whole("the count", count, 1, MOST_PUZZLES)
    whole("the number of variants", variants, 1, MOST_VARIANTS)
    names = {one_of("a difficulty", name, get_args(Difficulty)) for name in difficulties}
    wanted, seed = sorted(names, key=_ORDER.index), seed_of(seed)
    spares = [name for name in _PLAIN if name not in wanted]
    spares.sort(key=lambda name: abs(_ORDER.index(name) - _ORDER.index(wanted[0])))
    found: dict[str, list[Dealt]] = {name: [] for name in wanted + spares}
    left = wanted[:]
    while missing := count - sum(map(len, found.values())) // variants:
        if not left and not spares:
            raise InputValueError(phrase("sheet_error.too_few_puzzles", needed=count * variants))
        left = left or [spares.pop(0)]
        shares = {name: len(range(place, missing, len(left))) for place, name in enumerate(left)}
        for name, share in shares.items():
            new = pools._replace(exclude=found[name])
            more = _up_to(share * variants, name, rules, seed, new)
            found[name] += more[: len(more) - len(more) % variants]
            if len(more) < share * variants:
                left.remove(name)
    sheets = [
        graded(_in_turn(deals[place::variants] for deals in found.values()), rules)
        for place in range(variants)
    ]
    return Mix(sheets, [name for name in wanted if name not in left])


def graded(deals: Iterable[Dealt], rules: Rules) -> list[Chosen]:
    return [Chosen(cards, target, grade(cards, target, rules)) for cards, target in deals]


def hardness(puzzle: Chosen) -> tuple[int, float]:
    return _ORDER.index(puzzle.graded.difficulty), puzzle.graded.score


def _up_to(count: int, difficulty: str, rules: Rules, seed: int, pools: Pools) -> list[Dealt]:
    deals, demands = [], Demands(difficulty, takes_working=True)
    try:
        for puzzle in stream_puzzles(count, rules, seed, demands, pools):
            deals.append((puzzle.cards, puzzle.target))
    except TooFewPuzzles:
        pass
    return deals


def _in_turn(lists: Iterable[list[Dealt]]) -> list[Dealt]:
    return [deal for row in zip_longest(*lists) for deal in row if deal is not None]
