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


def rewards(count=2000):
    puzzles = numgame.generate(count, numgame.COUNTDOWN_TASKS, seed=1)
    hands, targets = [each.cards for each in puzzles], [each.target for each in puzzles]
    thought = 30 * "Try 9 * 5 = 45, which is too large. Then 45 - 8 * 2 = 29, so go back.\n"
    lines = [each.solution.expression.format(ascii=True) for each in puzzles]
    steps = ["\n".join(each.solution.expression.steps(ascii=True)) for each in puzzles]
    for name, texts in (
        ("a tag", [f"<think>{thought}</think>\n<answer>{line}</answer>" for line in lines]),
        ("steps in a tag", [f"<think>{thought}</think>\n<answer>{s}</answer>" for s in steps]),
        ("a box", [f"{thought}The answer is \\boxed{{{line}}}." for line in lines]),
    ):
        (ours, _), (theirs, _) = beside_release(work_checker.rewards, texts, hands, targets)
        note = f"{count:,} right completions, each with {len(thought):,} characters of reasoning"
        yield Row(f"`reward`, {name}, one completion", ours, "release", theirs, note)


COMPARISONS = (checks, rewards)
