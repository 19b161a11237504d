"""Farkle with any dice and any players, by brute force. A hand is a tuple of places in a loadout.

A turn's value is a tuple with each player's chance, the mover's first.
"""

from collections import Counter
from functools import cache
from itertools import combinations, product
from math import prod

from reference.farkle import as_one, least_of

WILD = "*"


def dice_of(rules, seat):
    """(weights, wild faces) for each place."""
    if seat < len(rules.loadouts):
        return tuple((die.weights, die.wilds) for die in rules.loadouts[seat])
    return (((1,) * 6, ()),) * rules.dice


@cache
def combination(faces, table, alone):
    plain, wilds = [face for face in faces if face != WILD], faces.count(WILD)
    if wilds and not alone and (len(faces) < 3 or not plain):
        return 0
    stand_ins = product(range(1, 7), repeat=wilds)
    return max(as_one(tuple(sorted([*plain, *more])), table) for more in stand_ins)


@cache
def worth(faces, table, alone):
    """If every die must score; else 0."""
    best = combination(faces, table, alone)
    for size in range(1, len(faces)):
        for part in set(combinations(faces, size)):
            rest = tuple(sorted((Counter(faces) - Counter(part)).elements(), key=str))
            if combination(part, table, alone) and worth(rest, table, alone):
                best = max(best, combination(part, table, alone) + worth(rest, table, alone))
    return best


def counted(dice, hand, faces):
    shown = (
        WILD if face in dice[place][1] else face for place, face in zip(hand, faces, strict=True)
    )
    return tuple(shown)


def keeps(rules, dice, hand, faces):
    """{kept places: points}"""
    shown = dict(zip(hand, counted(dice, hand, faces), strict=True))
    found = {
        kept: worth(
            tuple(sorted(map(shown.get, kept), key=str)), rules.scoring, rules.wilds_score_alone
        )
        for size in range(1, len(hand) + 1)
        for kept in combinations(hand, size)
    }
    found = {kept: points for kept, points in found.items() if points}
    if not found and len(hand) == 6 and rules.scoring.nothing:
        return {hand: rules.scoring.nothing}
    return found


def wins(rules, shown):
    plain = set(shown) - {WILD}
    alike = len(plain) == 1 or (not plain and rules.wilds_score_alone)
    return rules.six_of_a_kind_wins and len(shown) == 6 and alike


@cache
def outcomes(rules, dice, hand):
    """The chance of each tuple of (points, hand left), most points first; or of "win"."""
    chances, everything = Counter(), tuple(range(len(dice)))
    sides = [[face for face in range(1, 7) if dice[place][0][face - 1]] for place in hand]

    def first_of_its_like(left):
        return min(
            other
            for other in combinations(everything, len(left))
            if sorted(dice[place] for place in other) == sorted(dice[place] for place in left)
        )

    for faces in product(*sides):
        chance = prod(
            dice[place][0][face - 1] / sum(dice[place][0])
            for place, face in zip(hand, faces, strict=True)
        )
        offer = {
            (points, tuple(place for place in hand if place not in kept))
            for kept, points in keeps(rules, dice, hand, faces).items()
        }
        offer = {(points, first_of_its_like(left)) for points, left in offer}
        ranked = tuple(sorted(offer, key=lambda keep: (-keep[0], -len(keep[1]), keep[1])))
        chances["win" if wins(rules, counted(dice, hand, faces)) else ranked] += chance
    if len(hand) == 1 and rules.last_die_bonus:
        miss = chances[()]
        return {offer: p * (1 + miss if offer else miss) for offer, p in chances.items()}
    return chances


def rolling(rules, dice, least, top, bank, first_bust, bust, cap=float("inf")):
    """The value of rolling, by (points, hand, bonuses, is it the first roll).

    `bank(points, hand left)`; no hand is left by hot dice. From `top` on the player always banks.
    Points past `cap` are a farkle.
    """
    everything, outright = tuple(range(len(dice))), (1,) + (0,) * (len(bust) - 1)

    outcomes_of = cache(lambda hand: outcomes(rules, dice, hand))

    @cache
    def decide(points, left, bonuses):
        if points > cap:
            return bust
        if points >= max(top, least):
            return bank(points, left)
        value = roll(points, left or everything, bonuses)
        may_bank = points >= least and (left or not rules.must_roll_hot_dice)
        return bank(points, left) if may_bank and bank(points, left)[0] >= value[0] else value

    def roll(points, hand, bonuses, is_first=False):
        total, hit = [0] * len(bust), len(hand) == 1 and rules.last_die_bonus > 0
        points += rules.last_die_bonus * (bonuses + 1) * hit
        for offer, chance in outcomes_of(hand).items():
            if offer == "win":
                value = outright
            elif offer:
                moves = (decide(points + gain, left, bonuses + hit) for gain, left in offer)
                value = max(moves, key=lambda chances: chances[0])
            else:
                value = first_bust if is_first else bust
            total = [before + chance * part for before, part in zip(total, value, strict=True)]
        return tuple(total)

    return roll


def points_a_turn(rules, top, cap=float("inf")):
    dice = dice_of(rules, 0)
    roll = rolling(rules, dice, 1, top, lambda points, _: (min(points, cap),), (0,), (0,))
    return lambda points=0, hand=(): roll(points, hand or tuple(range(len(dice))), 0)[0]


class Game:
    """A position is (seat, a (score, opened, farkles) for each player from the mover on).

    A turn may go `beyond` points past the goal.
    """

    def __init__(self, rules, players, step, beyond=0):
        self.rules, self.players, self.step, self.beyond = rules, players, step, beyond
        self.floor = -rules.farkle_penalty
        self._last_turn, self.fresh = cache(self.turn), cache(self.fresh)
        self.chances, self.rolls = {}, {}

    def positions(self):
        """By falling sum."""
        rules = self.rules
        standings = [
            (score, opened, farkles)
            for score in range(self.floor, rules.goal, self.step)
            for opened in (True, False)
            if opened or (rules.opening and score <= 0)
            for farkles in range(3 if rules.farkle_penalty else 1)
        ]
        seats = range(self.players if rules.loadouts else 1)
        positions = product(seats, product(standings, repeat=self.players))
        return sorted(positions, key=lambda position: -sum(score for score, *_ in position[1]))

    def best_reply(self, position):
        """Its chances by one turn of best play, given `chances` for the turns that follow."""
        self.rolls[position] = self.turn(*position)
        return self.fresh(self.rolls[position])

    def fresh(self, roll):
        return roll(0, tuple(range(self.rules.dice)), 0, True)

    def after(self, seat, mover, others, points=0, left=()):
        """The chances, the mover's first, once their turn has ended on this standing."""
        rules, players = self.rules, (*others, mover)
        position = (seat + 1) % self.players if rules.loadouts else 0, players
        best = max(score for score, *_ in players)
        if best >= rules.goal and (not rules.final_round or others[0][0] >= rules.goal):
            leader = [score for score, *_ in players].index(best)
            chances = tuple(float(place == leader) for place in range(self.players))
        else:
            roll = self.last_turn(*position) if best >= rules.goal else self.rolls.get(position)
            chances = self.fresh(roll) if best >= rules.goal else self.chances[position]
            if rules.piggyback and left and others[0][1] and roll:
                chances = max(chances, roll(points, left, 0, True), key=lambda each: each[0])
        return (chances[-1], *chances[:-1])

    def last_turn(self, seat, players):
        """Of those who have rolled, only who leads and by how much can matter."""
        goal, scores = self.rules.goal, [score for score, *_ in players]
        closer = next(place for place, score in enumerate(scores) if score >= goal)
        done = (
            (score if place == scores.index(max(scores)) else goal, True, 0)
            for place, score in enumerate(scores)
        )
        return self._last_turn(seat, players[:closer] + tuple(done)[closer:])

    def turn(self, seat, players):
        rules, ((score, opened, farkles), *others) = self.rules, players
        best = max(score for score, *_ in players)

        @cache
        def bank(points, left):
            if best >= rules.goal and score + points <= best:  # it changes nothing
                return self.after(seat, players[0], others)
            return self.after(
                seat, (score + points, True, 0), others, points, left if rules.piggyback else ()
            )

        counted = (score, opened, farkles + 1) if rules.farkle_penalty else players[0]
        if farkles == 2:
            counted = max(self.floor, score - rules.farkle_penalty), opened, 0
        later = counted if rules.penalty_counts == "any_roll" else (score, opened, 0)
        busts = (self.after(seat, standing, others) for standing in (counted, later))
        top = max(rules.goal + self.beyond, best + 1) - score
        cap = rules.goal - score if rules.exact_finish else float("inf")
        dice, least = dice_of(rules, seat), least_of(rules, opened)
        return rolling(rules, dice, least, top, bank, *busts, cap)
