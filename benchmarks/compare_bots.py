"""How often each bot wins, with 95% confidence intervals."""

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


COMPARISONS = (win_rates,)
