"""How long work will take, guessed from the rules alone, and so which valuation a table gets.

The constants are fitted to timings of random tables on one core. Most guesses are right to within
three times. None depends on the machine or on the cache, so neither changes a bot's moves.
"""

from collections import Counter
from functools import lru_cache
from itertools import combinations
from math import comb, inf, prod
from typing import Literal, NamedTuple

from dice.farkle._core.turn_rules import Rulebook
from dice.farkle.die import likeness
from dice.farkle.limits import (
    LONGEST_TURN,
    MOST_PLAYERS,
    MOST_POSITIONS,
    MOST_SOLVED_PLAYERS,
    PENALTIES_BELOW_ZERO,
    QUICK_SECONDS,
    ROUGH_PENALTIES_BELOW_ZERO,
)
from dice.farkle.rules import FARKLES_FOR_PENALTY, Rules, dice_at, points_unit
from dice.table.work import Work

_FAIR_ROLLS = 924
_MOST_SIZE = 1500  # of all the loadouts held at once; their tables then take some 200 MB
_USUAL_REACH = 700  # units that a turn all but never adds, under the standard table
_USUAL_COMBINATION = 60  # the standard table's largest, in units

# Seconds, with fair dice.
_POSITION_ROW = 3.5e-8  # one unit of one position's turn, in a sweep
_TURN_ROW = 3e-7  # one unit of a turn that is solved alone
_CUP = 3e-4  # listing the rolls
_OUTCOMES = 5e-4  # merging them
_WILD_TABLE = 0.05  # scoring every roll with wild faces
_STEP = 2e-5
_MOVE = 1e-4  # around a bot's choice
_ADVICE = 1e-3  # around the solving of its turn


class Method(NamedTuple):
    """The best valuation of a table that is quick."""

    source: Literal["game", "duels", "paces"]
    """A solved game, or an estimate from each pair's duel or each player's points a turn."""
    knows_all_dice: bool
    """If not, a player takes the others to roll fair dice."""
    has_exact_leads: bool
    """Whether a final round is solved, rather than estimated."""
    seconds: float
    """For one seat's first advice."""


class _Costs(NamedTuple):
    """Of one loadout, in seconds."""

    size: float
    """Its rolls, as a multiple of those of six fair dice."""
    cup: float
    turn: float
    """One turn, from the first roll to where it all but ends."""
    plan: float
    """Everything that playing for points needs, or chasing a lead."""
    lead: float
    """One chaser in a final round."""


@lru_cache(maxsize=64)
def first_alike(rules: Rules, players: int) -> tuple[int, ...]:
    """For each seat, the first seat whose dice roll as its own do."""
    loadouts = [tuple(map(likeness, dice_at(rules, seat))) for seat in range(players)]
    return tuple(map(loadouts.index, loadouts))


@lru_cache(maxsize=64)
def _costs(rules: Rules, players: int) -> tuple[_Costs, ...]:
    """By seat."""
    unit, table = points_unit(rules), rules.scoring
    largest = max([table.nothing, *(entry.points for entry in table.combinations())]) / unit
    usual = max(*table.singles, *table.triples, 1) / unit * 3  # a rare large one adds less
    reach = _USUAL_REACH * max(1, (largest + 3 * usual) / 4 / _USUAL_COMBINATION)
    rows = min(reach + Rulebook(rules, unit).least_bank(False), LONGEST_TURN)
    layers = 1 + (unit * rows / rules.last_die_bonus) ** 0.5 if rules.last_die_bonus else 1

    def of_dice(seat: int) -> _Costs:
        kinds = Counter(map(likeness, dice_at(rules, seat)))
        size = max(1, prod(comb(count + 6, 6) for count in kinds.values()) / _FAIR_ROLLS)
        cup = _CUP * size
        turn = min(_TURN_ROW * rows * layers * size**0.6, QUICK_SECONDS / 2)
        plan = cup + _OUTCOMES * size + min(5 * turn, QUICK_SECONDS)
        return _Costs(size, cup, turn, plan, turn * min(reach, LONGEST_TURN) / 8)

    alike = first_alike(rules, players)
    by_first = {seat: of_dice(seat) for seat in set(alike)}
    return tuple(by_first[seat] for seat in alike)


def seconds_to_solve(rules: Rules, sizes: list[float], players: int, rough: bool = False) -> float:
    """A game whose sides have dice of these sizes. A `rough` duel only corrects for a penalty."""
    book, penalty = Rulebook(rules, unit := points_unit(rules)), rules.farkle_penalty
    below_zero = ROUGH_PENALTIES_BELOW_ZERO if rough else PENALTIES_BELOW_ZERO
    rows = book.goal + below_zero * penalty // unit
    streaks = FARKLES_FOR_PENALTY if penalty else 1
    if len(sizes) * (rows * streaks) ** players > MOST_POSITIONS or (
        rules.piggyback and players > 2
    ):
        return inf
    top = max(rows, book.least_bank(False)) + 50 + 200 * rules.final_round
    seconds = _POSITION_ROW * float(rows) ** players * top * sum(sizes)
    for applies, factor in (
        (penalty, 0.7 if rough else 3**players),
        (penalty and not rough and rules.penalty_counts == "any_roll", 5),
        (rules.last_die_bonus, 5 if rules.final_round else 2.5),
        (rules.piggyback and not rough, 40 if rules.final_round else 10),
        (rules.exact_finish and players == 2, 2),
        (players == 3, 2.5),
    ):
        seconds *= factor if applies else 1
    return seconds


def _seconds_for_game(rules: Rules, players: int) -> float:
    if players > MOST_SOLVED_PLAYERS:
        return inf
    sides = _costs(rules, players)[: players if any(first_alike(rules, players)) else 1]
    return seconds_to_solve(rules, [side.size for side in sides], players)


@lru_cache(maxsize=64)
def method_for(rules: Rules, players: int) -> Method:
    """For two players or more."""
    costs, alike = _costs(rules, players), first_alike(rules, players)
    plans = sum(costs[seat].plan for seat in set(alike))
    size = sum(costs[seat].size for seat in set(alike))
    knows_all_dice = (plans <= QUICK_SECONDS and size <= _MOST_SIZE) or len(set(alike)) <= 2
    if not knows_all_dice:
        plans = 2 * max(each.plan for each in costs)
    leads = sum(each.lead for each in costs) if rules.final_round and players > 2 else 0
    has_exact_leads = leads <= QUICK_SECONDS
    besides = plans + leads * has_exact_leads
    pairs = {frozenset((alike[a], alike[b])) for a, b in combinations(range(players), 2)}
    duels = sum(
        seconds_to_solve(rules, [costs[seat].size for seat in pair], 2, rough=True)
        for pair in pairs
    )
    if knows_all_dice and (game := _seconds_for_game(rules, players)) <= QUICK_SECONDS:
        return Method("game", True, has_exact_leads, game + besides)
    if knows_all_dice and duels <= QUICK_SECONDS:
        return Method("duels", True, has_exact_leads, duels + besides)
    return Method("paces", knows_all_dice, has_exact_leads, besides)


def seconds(rules: Rules, work: Work) -> float:
    """The `seconds` of Farkle's entry."""
    players = min(max(work.players, len(work.bots), 1), MOST_PLAYERS)
    if work.kind == "helper":
        return _seconds_for_helper(rules, work)
    if work.kind in ("step", "draw"):
        return _STEP * (20 if rules.loadouts else 1)  # keeps of mixed dice are listed each time
    if work.kind == "setup":
        return _seconds_for_setup(rules, players, work.bots)
    if work.kind == "move" and work.name != "best-duel":
        # The stand-in has no setup, and a large table's rolls do not all stay in memory.
        cup = max(each.cup for each in _costs(rules, players)) if rules.loadouts else 0
        return (_ADVICE * 2 if work.name == "best-points" else _MOVE) + 4 * cup
    move = _seconds_for_move(rules, players)
    if work.kind == "move":
        return move
    return _seconds_for_advice(rules, players) + move * work.steps / 2


def _seconds_for_move(rules: Rules, players: int) -> float:
    """One move's values, once the table's duels are solved."""
    costs = _costs(rules, players)
    seconds = _ADVICE * 2 + max(each.turn for each in costs)
    if rules.final_round and players > 2 and method_for(rules, players).has_exact_leads:
        seconds += sum(each.lead for each in costs) / 10  # few moves are near the goal
    return seconds


def _seconds_for_advice(rules: Rules, players: int) -> float:
    solving = method_for(rules, players).seconds if players > 1 else _costs(rules, 1)[0].plan
    return _ADVICE + _seconds_to_score(rules) + solving


def _seconds_to_score(rules: Rules) -> float:
    return _WILD_TABLE * any(die.wilds for dice in rules.loadouts for die in dice)


def _seconds_for_setup(rules: Rules, players: int, bots: tuple[str | None, ...]) -> float:
    costs, alike = _costs(rules, players), first_alike(rules, players)
    plans = (1 + bool(rules.opening)) * (1 + bool(rules.farkle_penalty))
    total = _STEP * players * (20 if rules.loadouts else 1) + _seconds_to_score(rules)
    seated = {(seat, bot) for seat, bot in zip(alike, bots, strict=False) if bot is not None}
    if sum(costs[seat].size for seat, _ in seated) > _MOST_SIZE:
        return inf
    for seat, bot in seated:
        solves = {"best-points": plans, "best-duel": 1}.get(bot, 0)
        total += costs[seat].cup + solves * costs[seat].plan
    return total + (_seconds_for_advice(rules, players) if "best-duel" in bots else 0)


def _seconds_for_helper(rules: Rules, work: Work) -> float:
    if work.name != "advise":
        return _STEP * 10 + _seconds_to_score(rules)
    mine, theirs = work.arguments.get("mine"), work.arguments.get("theirs")
    if mine is None and theirs is None:
        return _seconds_for_advice(rules, 1)
    others = theirs if isinstance(theirs, list | tuple) else [theirs]
    players = min(max(1 + len(others), 2), MOST_PLAYERS)
    if work.arguments.get("exact") is not True:
        return _seconds_for_advice(rules, players)
    costs = _costs(rules, players)
    if any(isinstance(score, int) and score >= rules.goal for score in others[:MOST_PLAYERS]):
        return _ADVICE + sum(each.plan + each.lead for each in costs)
    return _ADVICE + sum(each.plan for each in costs) + _seconds_for_game(rules, players)
