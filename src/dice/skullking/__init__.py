"""Skull King dice: tricks, the score pad, the game, odds and bots."""

from dice.skullking.bots import BOTS, simulate
from dice.skullking.game import Game
from dice.skullking.odds import (
    BidAdvice,
    PlayAdvice,
    TrickDistribution,
    advise_bid,
    advise_play,
    trick_distribution,
    trick_odds,
)
from dice.skullking.pad import PadRow, ScorePad, round_score
from dice.skullking.rules import STANDARD, Die, Rules
from dice.skullking.tricks import check_play, legal_dice, trick_bonus, trick_winner
from dice.table.win_rates import WinRates

__all__ = [
    "BOTS",
    "STANDARD",
    "BidAdvice",
    "Die",
    "Game",
    "PadRow",
    "PlayAdvice",
    "Rules",
    "ScorePad",
    "TrickDistribution",
    "WinRates",
    "advise_bid",
    "advise_play",
    "check_play",
    "legal_dice",
    "round_score",
    "simulate",
    "trick_bonus",
    "trick_distribution",
    "trick_odds",
    "trick_winner",
]
