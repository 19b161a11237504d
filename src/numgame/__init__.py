"""Solve and referee Działania, Countdown and the 24 game."""

from numgame._census import Census, census
from numgame.batch import Batch, reachable, solve_many
from numgame.expression import Expression
from numgame.rules import COUNTDOWN, DZIALANIA, TWENTY_FOUR, Rules
from numgame.solver import Solution, solutions, solve

__all__ = [
    "COUNTDOWN",
    "DZIALANIA",
    "TWENTY_FOUR",
    "Batch",
    "Census",
    "Expression",
    "Rules",
    "Solution",
    "census",
    "reachable",
    "solutions",
    "solve",
    "solve_many",
]
