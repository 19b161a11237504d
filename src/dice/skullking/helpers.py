"""Skull King's stateless helpers, as JSON in and JSON out."""

from collections.abc import Mapping
from typing import TypedDict

from dice.skullking.odds import SAMPLES, advise_bid, trick_odds
from dice.skullking.pad import round_score
from dice.skullking.rules import Face, Rules
from dice.skullking.tricks import judge, legal_dice
from dice.table.entry import Helper


class TrickResult(TypedDict):
    winner: int
    bonus: int


class TrickOdds(TypedDict):
    chances: list[float]


class LegalDice(TypedDict):
    dice: list[str]


class RoundPoints(TypedDict):
    points: int


class Bids(TypedDict):
    bid: int
    expected_scores: list[float]
    standard_errors: list[float]
    trick_probabilities: list[list[float]]


def trick(rules: Rules, faces: list[Face], dice: list[str | None] | None = None) -> TrickResult:
    """Who takes a trick, counted from 0, and its bonus."""
    winner, bonus = judge(faces, dice, rules)
    return {"winner": winner, "bonus": bonus}


def odds(rules: Rules, dice: list[str]) -> TrickOdds:
    """The chance of each die to take the trick."""
    return {"chances": list(trick_odds(dice, rules))}


def legal(rules: Rules, hand: list[str], played: list[str]) -> LegalDice:
    """The dice of a hand that may be played."""
    return {"dice": list(legal_dice(hand, played, rules))}


def score(rules: Rules, bid: int, tricks: int, round_size: int, bonus: int = 0) -> RoundPoints:
    """The points for a round."""
    return {"points": round_score(bid, tricks, round_size, bonus, rules)}


def advise(
    rules: Rules,
    hand: list[str],
    players: int,
    seat: int = 0,
    seed: int | None = None,
    samples: int = SAMPLES,
) -> Bids:
    """The best bid, and for each bid its expected score and the tricks that come with it."""
    advice = advise_bid(hand, players, seat, rules, seed, samples=samples)
    return {
        "bid": advice.bid,
        "expected_scores": advice.expected_scores.tolist(),
        "standard_errors": advice.standard_errors.tolist(),
        "trick_probabilities": [row.probabilities.tolist() for row in advice.distributions],
    }


HELPERS: Mapping[str, Helper] = {
    helper.__name__: helper for helper in (trick, odds, legal, score, advise)
}
