"""Farkle by brute force, its duel by plain value iteration, and its games and bots."""

from collections import Counter
from functools import cache, partial, reduce
from itertools import combinations, product

import numpy as np

ROWS = {1: "singles", 3: "triples", 4: "four_of_a_kind", 5: "five_of_a_kind", 6: "six_of_a_kind"}
SHAPES = {(2, 2, 2): "three_pairs", (2, 4): "four_and_a_pair", (3, 3): "two_triples"}
RUNS = {"123456": "straight", "12345": "low_straight", "23456": "high_straight"}


def as_one(dice, table):
    digits, shape = "".join(map(str, dice)), tuple(sorted(Counter(dice).values()))
    points = [dict(table.other).get(digits, 0)]
    if len(shape) == 1 and len(dice) in ROWS:
        points.append(getattr(table, ROWS[len(dice)])[dice[0] - 1])
    points += [getattr(table, name) for name in (SHAPES.get(shape), RUNS.get(digits)) if name]
    return max(points)


def parts(dice):
    return {part for size in range(1, len(dice) + 1) for part in combinations(dice, size)}


@cache
def splits(dice, table):
    """Each way to split all the sorted dice into combinations."""
    if not dice:
        return {()}
    return {
        tuple(sorted((part, *rest)))
        for part in parts(dice)
        if as_one(part, table)
        for rest in splits(tuple(sorted((Counter(dice) - Counter(part)).elements())), table)
    }


@cache
def keeps(roll, table):
    found = {
        part: max(sum(as_one(dice, table) for dice in split) for split in splits(part, table))
        for part in parts(roll)
        if splits(part, table)
    }
    return {roll: table.nothing} if not found and len(roll) == 6 and table.nothing else found


@cache
def outcomes(count, rules):
    """The chance of each set of (points, dice left); "win" for six of a kind."""
    chances = Counter()
    for roll, ways in Counter(map(tuple, map(sorted, product(range(1, 7), repeat=count)))).items():
        offer = frozenset(
            (points, count - len(dice) or 6) for dice, points in keeps(roll, rules.scoring).items()
        )
        wins = rules.six_of_a_kind_wins and count == 6 and len(set(roll)) == 1
        chances["win" if wins else offer] += ways / 6**count
    if count == 1 and rules.last_die_bonus:
        miss = chances[frozenset()]
        return {offer: p * (1 + miss if offer else miss) for offer, p in chances.items()}
    return chances


def turn_value(*turn):
    """The value of a fresh turn."""
    return rolling(*turn)(0, 6, 0)


def rolling(rules, least, top, bank, first_bust, bust, best=max):
    """The value of rolling, by (points, dice, bonuses). From `top` points on, the player banks."""

    @cache
    def decide(points, dice, bonuses):
        if points >= max(top, least):
            return bank(points)
        value = roll(points, dice, bonuses)
        return best([value, bank(points)]) if points >= least else value

    def roll(points, dice, bonuses):
        value, hit = 0, dice == 1 and rules.last_die_bonus > 0
        extra = rules.last_die_bonus * (bonuses + 1) * hit
        for offer, chance in outcomes(dice, rules).items():
            if offer == "win":
                value += chance
            elif offer:
                value += chance * best(
                    decide(points + gain + extra, left, bonuses + hit) for gain, left in offer
                )
            else:
                value += chance * (bust if points else first_bust)
        return value

    return roll


@cache
def chase(rules, needed):
    return turn_value(rules, needed, needed, lambda _: 1, 0, 0)


def lead_holds(rules, lead, chasers, top, step=50):
    """The chance that none of so many level chasers, each playing to win, passes this lead.

    All the leads up to `top` are worked out side by side, from the last chaser back. A turn's
    chance to farkle is the slope of its value in what a farkle is worth.
    """
    leads, busts = np.arange(lead, top, step), np.array([[0], [1e-9]])
    holds = np.ones(len(leads))

    def bank(later, points):
        return np.where(points > leads, np.interp(points, leads, later), -1) + 0 * busts

    for _ in range(chasers):
        best = partial(reduce, np.maximum)
        value = turn_value(rules, 1, top, cache(partial(bank, holds)), busts, busts, best)
        holds = holds * (value[1] - value[0]) / 1e-9
    return holds[0]


def payoffs(rules, floor, step, win, me, them):
    """The mover's chance after a bank of some points, a farkle at once, and a later one."""
    score, opened, farkles = me

    def bank(points):
        if score + points < rules.goal:
            return 1 - win[them, (score + points, True, 0)]
        if not rules.final_round:
            return 1
        return 1 - chase(rules, max(score + points - them[0] + step, least_of(rules, them[1])))

    counted = (score, opened, farkles + 1) if rules.farkle_penalty else me
    if farkles == 2:
        counted = max(floor, score - rules.farkle_penalty), opened, 0
    later = counted if rules.penalty_counts == "any_roll" else (score, opened, 0)
    return bank, 1 - win[them, counted], 1 - win[them, later]


def duel(rules, floor, step, beyond=0):
    """The mover's chance for each pair of (score, opened, farkles).

    With a final round, a player may go on to `beyond` points past the goal.
    """
    scores = range(floor, rules.goal, step)
    players = [
        (score, opened, farkles)
        for score in scores
        for opened in (True, False)
        if opened or (rules.opening and score <= 0)
        for farkles in range(3 if rules.farkle_penalty else 1)
    ]
    win = dict.fromkeys(product(players, players), 0.5)

    def update(me, them):
        old, top = win[me, them], rules.goal + beyond - me[0]
        ends = payoffs(rules, floor, step, win, me, them)
        win[me, them] = turn_value(rules, least_of(rules, me[1]), top, *ends)
        return abs(win[me, them] - old)

    order = sorted(win, key=lambda pair: -pair[0][0] - pair[1][0])
    while max([update(*pair) for pair in order]) > 1e-11:
        pass
    return win


def least_of(rules, opened):
    return max(1, rules.minimum_bank, 0 if opened else rules.opening)


def moves(view, rules):
    """(keep, turn points, dice left, bonuses) for each keep: most points, then fewest dice."""
    roll = tuple(sorted(view["roll"]))
    hit = len(roll) == 1 and rules.last_die_bonus > 0
    held = view["turn_points"] + hit * rules.last_die_bonus * (view["bonuses"] + 1)
    offer = sorted(keeps(roll, rules.scoring).items(), key=lambda k: (-k[1], len(k[0]), k[0]))
    return [
        (list(keep), held + points, len(roll) - len(keep) or 6, view["bonuses"] + hit)
        for keep, points in offer
    ]


def action(keep, banks):
    return {"type": "bank" if banks else "roll", "keep": keep}


def random_bot(view, rules, stream):
    offer = moves(view, rules)
    keep, points, _, _ = offer[stream.below(len(offer))]
    least = least_of(rules, view["opened"][view["seat"]])
    return action(keep, points >= least and stream.below(2))


def aims(view, rules):
    """The least that a sensible bot banks, and what ends its game or takes the lead at the end."""
    mine, least = view["scores"][view["seat"]], least_of(rules, view["opened"][view["seat"]])
    if view["final_round"]:
        least = max(least, max(view["scores"]) + 1 - mine)
    return least, max(least, rules.goal - mine)


def threshold_bot(view, rules, stream):
    (keep, points, left, _), (least, enough) = moves(view, rules)[0], aims(view, rules)
    return action(keep, points >= enough or (points >= max(least, 300) and left < 6))


def best_moves(view, rules, least, bank, roll):
    """Every action whose value is the highest, but for rounding."""
    valued = []
    for keep, points, left, bonuses in moves(view, rules):
        valued.append((roll(points, left, bonuses), action(keep, False)))
        if points >= least:
            valued.append((bank(points), action(keep, True)))
    best = max(value for value, _ in valued)
    return [move for value, move in valued if value >= best - 1e-9 * max(1, abs(best))]


def game(rules, bots, stream):
    """The winner and the scores. A bot is a function of (view, rules, stream)."""
    seats = len(bots)
    scores, opened, farkles = [0] * seats, [not rules.opening] * seats, [0] * seats
    seat, last_round = stream.below(seats), []
    while len(last_round) < seats:
        points, dice, bonuses = 0, 6, 0
        while True:
            roll = tuple(sorted(stream.roll(dice)))
            if dice == 1 and rules.last_die_bonus and not keeps(roll, rules.scoring):
                roll = tuple(stream.roll(1))
            if rules.six_of_a_kind_wins and roll == roll[:1] * 6:
                return seat, scores
            if not keeps(roll, rules.scoring):
                counts = rules.penalty_counts == "any_roll" or points == 0
                farkles[seat] += bool(rules.farkle_penalty and counts)
                if farkles[seat] == 3:
                    scores[seat], farkles[seat] = scores[seat] - rules.farkle_penalty, 0
                break
            if rules.penalty_counts == "first_roll":
                farkles[seat] = 0
            view = {"seat": seat, "players": seats, "scores": scores, "opened": opened}
            view |= {"farkles": farkles, "final_round": bool(last_round), "roll": list(roll)}
            view |= {"turn_points": points, "bonuses": bonuses}
            chosen = bots[seat](view, rules, stream)
            _, points, dice, bonuses = next(m for m in moves(view, rules) if m[0] == chosen["keep"])
            if chosen["type"] == "bank":
                scores[seat], opened[seat], farkles[seat] = scores[seat] + points, True, 0
                break
        if last_round or scores[seat] >= rules.goal:
            if not rules.final_round:
                return seat, scores
            last_round.append(seat)
        seat = (seat + 1) % seats
    return max(last_round, key=scores.__getitem__), scores  # of equal totals, the earlier
