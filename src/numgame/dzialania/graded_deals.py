"""Deals for a table that wants them solvable, and how often a table's rules give no such deal."""

from contextlib import suppress
from functools import lru_cache

from dice.support.errors import InputValueError
from dice.table import Chance
from numgame.dzialania.effort.weighing import Deal, answers_for
from numgame.dzialania.messages import GradedDeal
from numgame.dzialania.rules import Rules, exhaustive_size

_PATIENCE = 20_000  # plain searches for one deal, since a class is waiting
_SAMPLES = 20, 180  # the second is drawn only if the first leaves a doubt
_MOST_SAMPLED_CARDS = 6  # more cards make nearly any target, and cost too much to try
MOSTLY = 0.5


def graded_deal(talon: list[int], rules: Rules, chance: Chance) -> GradedDeal:
    """One of the rules' difficulty; failing that, any that is solvable; failing that, any."""
    # These load numpy.
    from numgame.dzialania.dealer import Pools
    from numgame.dzialania.demands import Demands
    from numgame.dzialania.puzzles import stream_puzzles

    left = Pools(talon=tuple(sorted(talon)))
    for wanted in dict.fromkeys([rules.difficulty, "solvable"]):
        demands = Demands(None if wanted == "solvable" else wanted, takes_working=True)
        with suppress(InputValueError):  # none turned up
            seed = chance.below(2**64)
            (found,) = stream_puzzles(1, rules, seed, demands, left, patience=_PATIENCE)
            cards, target = list(found.cards), found.target
            return {
                "type": "deal",
                "cards": cards,
                "target": target,
                "difficulty": found.difficulty,
            }
    cards, target = chance.sample(talon, rules.hand_size), chance.choice(rules.targets)
    return {"type": "deal", "cards": cards, "target": target, "difficulty": "unknown"}


@lru_cache(maxsize=64)
def share_impossible(rules: Rules) -> float | None:
    """Of a fixed sample of deals, those with no exact answer. None if they are too dear to try."""
    size, chance = rules.hand_size, Chance(0, "sample of deals")
    if size > min(_MOST_SAMPLED_CARDS, exhaustive_size(rules)):
        return None
    impossible = tried = 0
    with answers_for(rules, size, any_cards=rules.all_cards == "optional") as answers:
        for count in _SAMPLES:
            deals: list[Deal] = [
                (chance.sample(rules.deck, size), chance.choice(rules.targets))
                for _ in range(count)
            ]
            impossible += sum(
                found is not None and not found[0] for found in answers.exactness(deals)
            )
            tried += count
            if impossible < tried * MOSTLY / 3:
                break
    return impossible / tried
