"""The checker beside the last release's."""

import work_checker
from compare_search import draw_deals
from last_release import beside_release
from measure import Row

import numgame


def checks():
    for preset, game in (("COUNTDOWN", "Countdown"), ("TWENTY_FOUR", "24")):
        rules = getattr(numgame, preset)
        hands, targets = zip(*draw_deals(rules, 20_000), strict=True)
        near = [target + place % 2 for place, target in enumerate(targets)]
        texts = [each.format(ascii=True) for each in numgame.solve_many(hands, near, rules)]
        (ours, _), (theirs, _) = beside_release(
            work_checker.check_many, preset, texts, hands, targets
        )
        note = "20,000 legal answers, half of them off the target"
        yield Row(f"`check_many`, {game}, one answer", ours, "release", theirs, note)


COMPARISONS = (checks,)
