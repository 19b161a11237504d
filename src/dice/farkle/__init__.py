"""Farkle: scoring, the game, best play and bots, under any house rules."""

from dice.farkle.bots import BOTS, simulate
from dice.farkle.game import Game
from dice.farkle.rules import COMMERCIAL, KINGDOM_COME, SIMPLE, STANDARD, ZILCH, Rules
from dice.farkle.rules_file import load_rules
from dice.farkle.scoring import Keep, check_keep, keeps, partitions, score, score_many
from dice.farkle.scoring_table import Combination, Scoring
from dice.farkle.solver.duel import Duel, solve_duel
from dice.farkle.solver.turn import TurnStrategy, solve_turn
from dice.farkle.solver.turn_model import Advice, ApproximationWarning
from dice.table.win_rates import WinRates

__all__ = [
    "BOTS",
    "COMMERCIAL",
    "KINGDOM_COME",
    "SIMPLE",
    "STANDARD",
    "ZILCH",
    "Advice",
    "ApproximationWarning",
    "Combination",
    "Duel",
    "Game",
    "Keep",
    "Rules",
    "Scoring",
    "TurnStrategy",
    "WinRates",
    "check_keep",
    "keeps",
    "load_rules",
    "partitions",
    "score",
    "score_many",
    "simulate",
    "solve_duel",
    "solve_turn",
]
