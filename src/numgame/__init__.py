"""Solve and referee Działania, Countdown and the 24 game."""

from numgame.dzialania.bots import BOTS
from numgame.dzialania.checker.check import check
from numgame.dzialania.checker.verdict import Reason, Verdict
from numgame.dzialania.game import Game
from numgame.dzialania.puzzles import Puzzle, generate
from numgame.dzialania.rules import COUNTDOWN, DZIALANIA, TWENTY_FOUR, Rules
from numgame.dzialania.scoring import DealScore, score_deal
from numgame.dzialania.solver.batches import Batch, reachable, solve_many
from numgame.dzialania.solver.census import Census, census
from numgame.dzialania.solver.solve import Expression, Solution, solutions, solve

__all__ = [
    "BOTS",
    "COUNTDOWN",
    "DZIALANIA",
    "TWENTY_FOUR",
    "Batch",
    "Census",
    "DealScore",
    "Expression",
    "Game",
    "Puzzle",
    "Reason",
    "Rules",
    "Solution",
    "Verdict",
    "census",
    "check",
    "generate",
    "reachable",
    "score_deal",
    "solutions",
    "solve",
    "solve_many",
]
