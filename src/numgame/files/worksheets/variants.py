"""Chooses the puzzles of a class's worksheets."""

from collections.abc import Iterable, Sequence
from typing import get_args

from dice.support.checks import one_of, whole
from numgame.dzialania.dealer import Pools
from numgame.dzialania.demands import Demands
from numgame.dzialania.effort.grades import Difficulty, grade
from numgame.dzialania.puzzles import Puzzle, stream_puzzles
from numgame.dzialania.rules import Rules

MOST_PUZZLES = 200
MOST_VARIANTS = 26  # A to Z


def choose_variants(
    count: int,
    variants: int,
    difficulties: Sequence[str],
    rising: bool,
    rules: Rules,
    seed: int | None,
    cards: Iterable[int] | None,
    targets: Iterable[int] | None,
) -> list[list[Puzzle]]:
    """No deal comes twice, and each variant has as many of each difficulty as the others."""
    whole("the count", count, 1, MOST_PUZZLES)
    whole("the number of variants", variants, 1, MOST_VARIANTS)
    order = get_args(Difficulty)
    wanted = sorted({one_of("a difficulty", name, order) for name in difficulties}, key=order.index)
    plan = [wanted[place % len(wanted)] for place in range(count)]
    streams = {
        name: stream_puzzles(
            variants * plan.count(name), rules, seed, Demands(name), Pools(cards, targets)
        )
        for name in wanted
    }
    chosen = [[next(streams[name]) for name in plan] for _ in range(variants)]

    def hardness(puzzle: Puzzle) -> tuple[int, float]:
        return order.index(puzzle.difficulty), grade(puzzle.cards, puzzle.target, rules).score

    return [sorted(puzzles, key=hardness) for puzzles in chosen] if rising else chosen
