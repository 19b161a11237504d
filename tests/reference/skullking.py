"""Skull King dice as the rule book has it, and the rule-based player as the manual has it."""

from collections import Counter
from functools import cache
from itertools import product
from math import prod

BAG = {
    "king": (1, ["king"] * 4 + ["flag"] * 2),
    "pirate": (3, ["pirate"] * 4 + ["flag"] * 2),
    "mermaid": (2, ["mermaid"] * 4 + ["flag"] * 2),
    "black": (7, [5, 5, 6, 6, 7, 7]),
    "blue": (7, [3, 3, 4, 4, 5, 5]),
    "red": (8, [1, 1, 2, 2, 3, 3]),
    "yellow": (8, ["flag", "flag", "flag", 1, 1, 7]),
}
SPECIAL = ("king", "pirate", "mermaid")
DICE = [name for name, (count, _) in BAG.items() for _ in range(count)]


def winner(faces):
    if "king" in faces and "mermaid" in faces:
        best = "mermaid"
    else:
        best = next((character for character in SPECIAL if character in faces), None)
    if best is None:
        best = max(faces, key=lambda face: 0 if face == "flag" else face)
    return max(place for place, face in enumerate(faces) if face == best)


def bonus(faces):
    best = faces[winner(faces)]
    if best == "king":
        return 30 * faces.count("pirate")
    return 50 if best == "mermaid" and "king" in faces else 0


def colour(played, free=False):
    if free and played and played[0] in SPECIAL:
        return None
    return next((die for die in played if die not in SPECIAL), None)


def legal(hand, played, free=False):
    led = colour(played, free)
    if led not in hand:
        return list(hand)
    return [die for die in hand if die == led or die in SPECIAL]


def score(bid, tricks, size, bonuses, needs_bid=True):
    if bid == tricks:
        return (20 * bid if bid else 10 * size) + bonuses
    return (-10 * abs(bid - tricks) if bid else -10 * size) + (0 if needs_bid else bonuses)


def deal(hand, players, seat, chance):
    bag = DICE[:]
    for die in hand:
        bag.remove(die)
    drawn = chance.sample(bag, len(hand) * (players - 1))
    hands = [drawn[other :: players - 1] for other in range(players - 1)]
    hands.insert(seat, list(hand))
    return hands


def random_round(hand, players, seat, chance, free=False):
    """How many tricks the hand takes when everyone plays at random. Seat 0 leads."""
    hands, leader, taken = deal(hand, players, seat, chance), 0, 0
    for _ in hand:
        played, faces = [], []
        for step in range(players):
            held = hands[(leader + step) % players]
            die = chance.choice(legal(held, played, free))
            held.remove(die)
            played.append(die)
            faces.append(chance.choice(BAG[die][1]))
        leader = (leader + winner(faces)) % players
        taken += leader == seat
    return taken


SHOWS = Counter(face for die in DICE for face in BAG[die][1])


@cache
def blind(count):
    """The chance of each set of faces that so many dice show, each drawn from the full bag."""
    if not count:
        return {frozenset(): 1}
    chances = Counter()
    for faces, chance in blind(count - 1).items():
        for face, sides in SHOWS.items():
            chances[faces | {face}] += chance * sides / SHOWS.total()
    return chances


@cache
def chance_to_take(die, before, after):
    """After the faces `before`, with so many blind dice to come."""
    return sum(
        chance / 6 * (winner([*before, face, *later]) == len(before))
        for face in BAG[die][1]
        for later, chance in blind(after).items()
    )


@cache
def strength(die, players):
    return sum(
        chance * chance_to_take(die, before, players - 1 - place) / players
        for place in range(players)
        for before, chance in blind(place).items()
    )


def prize(die, faces, after):
    """In tricks: what a bonus on the table is worth risking, at 20 points to a trick."""
    bonus = {"mermaid": 50 * ("king" in faces), "king": 30 * ("pirate" in faces)}.get(die, 0)
    return bonus and min(2, bonus * chance_to_take(die, faces, after) / 20)


def misses(hand, played, faces, needed, players, free=False):
    """For each legal die: how far from the tricks needed its player then expects to end."""
    held, after = sum(strength(die, players) for die in hand), players - 1 - len(faces)
    return {
        die: abs(held - strength(die, players) + chance_to_take(die, tuple(faces), after) - needed)
        - (needed > 0) * prize(die, tuple(faces), after)
        for die in legal(hand, played, free)
    }


@cache
def met(count, free):
    """The chance of each colour to follow and set of faces, after so many blind dice."""
    if not count:
        return {((), frozenset()): 1}
    chances = Counter()
    for (played, faces), chance in met(count - 1, free).items():
        for die in DICE:
            led = colour([*played, die], free)
            for face in BAG[die][1]:
                chances[(led or "king",), faces | {face}] += chance / 6 / len(DICE)
    return chances


@cache
def bonus_to_expect(die, before, after):
    return sum(
        prod(SHOWS[other] / SHOWS.total() for other in later) / 6 * bonus([*before, face, *later])
        for face in BAG[die][1]
        if face in SPECIAL
        for later in product(SHOWS, repeat=after)
        if winner([*before, face, *later]) == len(before)
    )


def planner(bid, size, bonuses, players, free, needs_bid):
    """A function that gives each legal die's points, and the chance that a bonus will count."""

    def outlooks(hand, won, played, faces, place):
        after, found = players - 1 - place, {}
        for die in set(legal(hand, played, free)):
            rest = hand[: hand.index(die)] + hand[hand.index(die) + 1 :]
            wins = chance_to_take(die, faces, after)
            high, low = ahead(rest, won + 1, True), ahead(rest, won, False)
            points, counts = (wins * a + (1 - wins) * b for a, b in zip(high, low, strict=True))
            found[die] = points + bonus_to_expect(die, faces, after) * high[1], counts
        return found

    @cache
    def ahead(hand, won, leads):
        if not hand:
            return score(bid, won, size, bonuses, needs_bid), won == bid or not needs_bid
        places, points, counts = [0] if leads else range(1, players), 0, 0
        for place in places:
            for (played, faces), chance in met(place, free).items():
                best = max(outlooks(hand, won, played, faces, place).values())
                points += chance * best[0] / len(places)
                counts += chance * best[1] / len(places)
        return points, counts

    return outlooks
