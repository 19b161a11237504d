"""Farkle by brute force, and its duel by plain value iteration."""

from collections import Counter
from functools import cache
from itertools import combinations, product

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


def turn_value(rules, least, top, bank, first_bust, bust):
    """The value of a fresh turn. From `top` points on, the player banks."""

    @cache
    def decide(points, dice, bonuses):
        if points >= max(top, least):
            return bank(points)
        value = roll(points, dice, bonuses)
        return max(value, bank(points)) if points >= least else value

    def roll(points, dice, bonuses):
        value, hit = 0, dice == 1 and rules.last_die_bonus > 0
        extra = rules.last_die_bonus * (bonuses + 1) * hit
        for offer, chance in outcomes(dice, rules).items():
            if offer == "win":
                value += chance
            elif offer:
                value += chance * max(
                    decide(points + gain + extra, left, bonuses + hit) for gain, left in offer
                )
            else:
                value += chance * (bust if points else first_bust)
        return value

    return roll(0, 6, 0)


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

    def least(player):
        return max(1, rules.minimum_bank, 0 if player[1] else rules.opening)

    @cache
    def chase(needed):
        return turn_value(rules, needed, needed, lambda _: 1, 0, 0)

    def update(me, them):
        score, opened, farkles = me

        def bank(points):
            if score + points < rules.goal:
                return 1 - win[them, (score + points, True, 0)]
            if not rules.final_round:
                return 1
            return 1 - chase(max(score + points - them[0] + step, least(them)))

        counted = (score, opened, farkles + 1) if rules.farkle_penalty else me
        if farkles == 2:
            counted = max(floor, score - rules.farkle_penalty), opened, 0
        later = counted if rules.penalty_counts == "any_roll" else (score, opened, 0)
        busts = 1 - win[them, counted], 1 - win[them, later]
        old = win[me, them]
        win[me, them] = turn_value(rules, least(me), rules.goal + beyond - score, bank, *busts)
        return abs(win[me, them] - old)

    order = sorted(win, key=lambda pair: -pair[0][0] - pair[1][0])
    while max([update(*pair) for pair in order]) > 1e-11:
        pass
    return win
