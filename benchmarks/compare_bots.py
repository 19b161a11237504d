"""How often each bot wins, with 95% confidence intervals."""

import json
import subprocess

from compare_release import release_python
from measure import Row

from dice import farkle, skullking


def win_rates():
    for name, game, games, bot, other, others in (
        ("Farkle", farkle, 200_000, "best-points", "threshold", 1),
        *(("Farkle", farkle, 40_000, "best-duel", "best-points", count) for count in (1, 3)),
        ("Skull King", skullking, 4000, "rule-based", "random", 3),
        ("Skull King", skullking, 4000, "advice", "rule-based", 3),
    ):
        result = game.simulate([bot, *[other] * others], games, seed=2)
        low, high = result.intervals[0]
        note = (
            f"wins {result.rates[0]:.1%} ({low:.1%} to {high:.1%}) of {games:,}; "
            f"an even share is {1 / (others + 1):.1%}"
        )
        yield Row(f"{name}, {bot} against {others} {other}", None, note=note)


RELEASE_BOT = """
import json, sys
from dice import skullking
from dice.table import Chance
chance = Chance(7)
for line in sys.stdin:
    print(json.dumps(skullking.BOTS["advice"](json.loads(line), skullking.STANDARD, chance)))
"""


def advice_beside_the_release(games=4000):
    command = [release_python(), "-u", "-c", RELEASE_BOT]
    with subprocess.Popen(command, stdin=-1, stdout=-1, text=True) as child:

        def released(view, rules, chance):
            print(json.dumps(view), file=child.stdin, flush=True)
            return json.loads(child.stdout.readline())

        rates = skullking.simulate(["advice", *[released] * 3], games, seed=1)
    note = f"{games:,} games; {str(rates).splitlines()[0]}; the goal is 29%"
    yield Row("Skull King: `advice` against three of the release's", None, note=note)


COMPARISONS = (
    advice_beside_the_release,
    win_rates,
)
