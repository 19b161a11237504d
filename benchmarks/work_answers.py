"""Listing, grading and making puzzles, for `last_release.py` to time on both sides.

Each side orders an answer's steps and draws the grades by its own model, so what is compared is
each answer's numbers, each deal's count of answers and best value, and whether it has a plain one.
"""

import random
import re
from time import perf_counter

import numgame


def deals(preset, count):
    rules, chance = getattr(numgame, preset), random.Random(1)
    return rules, [
        (chance.sample(rules.deck, rules.hand_size), chance.choice(rules.targets))
        for _ in range(count)
    ]


def kind(graded):
    return graded.difficulty if graded.difficulty in ("expert", "impossible") else "plain"


def solutions(preset, count):
    rules, dealt = deals(preset, count)
    list(numgame.solutions(*dealt[0], rules))
    start = perf_counter()
    texts = [[str(found) for found in numgame.solutions(*deal, rules)] for deal in dealt]
    seconds = perf_counter() - start
    return seconds, [[sorted(re.findall(r"\d+", text)) for text in some] for some in texts]


def grade(preset, count):
    rules, dealt = deals(preset, count)
    numgame.grade(*dealt[0], rules)
    start = perf_counter()
    grades = [numgame.grade(*deal, rules) for deal in dealt]
    seconds = perf_counter() - start
    return seconds, [(kind(each), each.answers, each.solution.value) for each in grades]


def generate(preset, count, split):
    rules = getattr(numgame, preset)
    numgame.generate(1, rules, 0)
    start = perf_counter()
    puzzles = numgame.generate(count, rules, 1, split=split)
    seconds = perf_counter() - start
    return seconds, [(each.cards, each.target, kind(each), each.solution.value) for each in puzzles]
