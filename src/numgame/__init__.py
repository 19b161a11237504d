"""Solve and referee Działania, Countdown and the 24 game."""

from numgame._census import Census, census
from numgame._check import check
from numgame.batch import Batch, reachable, solve_many
from numgame.bots import BOTS
from numgame.expression import Expression
from numgame.game import Game
from numgame.puzzles import Puzzle, generate
from numgame.rules import COUNTDOWN, DZIALANIA, TWENTY_FOUR, Rules
from numgame.scoring import DealScore, score_deal
from numgame.solver import Solution, solutions, solve
from numgame.verdict import Reason, Verdict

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
