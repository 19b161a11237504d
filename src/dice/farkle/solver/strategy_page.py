"""A turn's strategy as one page of figures, to take to the table."""

from collections.abc import Iterator
from operator import ge
from typing import Any

from dice.farkle.rules_in_force import rules_in_force
from dice.farkle.scoring_table import scoring_rows
from dice.farkle.solver.turn import Plan, TurnStrategy, plan_for

_PAGE_POINTS = (*range(50, 1000, 50), 1000, 1100, 1200, 1500, 2000, 2500, 3000)
_BONUSES_SHOWN = 3


def strategy_page(strategy: TurnStrategy) -> dict[str, Any]:
    """Its "dice" and "worth" hold until a last-die bonus is won, and "after_bonus" from then on."""
    rules = strategy.rules
    plan = plan_for(rules, strategy.opened, strategy.farkles)
    won = range(1, _BONUSES_SHOWN + 1) if rules.last_die_bonus else ()
    return {
        "title": "Farkle: the most points in a turn",
        "rules": list(map(str, rules_in_force(rules))),
        "scoring": scoring_rows(rules.scoring),
        "expected_points": strategy.expected_points,
        "farkle_probability": strategy.farkle_probability,
        **_tables(plan, 0),
        "after_bonus": [{"bonuses": bonuses, **_tables(plan, bonuses)} for bonuses in won],
        "notes": list(strategy.notes),
        "caveats": list(_caveats(strategy)),
    }


def _tables(plan: Plan, bonuses: int) -> dict[str, Any]:
    model = plan.model
    places = [model.loadout.places_of(hand) for hand in range(model.loadout.hands)]
    hands = sorted(range(len(places)), key=lambda hand: (len(places[hand]), places[hand]))
    won = model.book.bonuses_worth(bonuses)  # the turn holds at least so much
    rows = sorted({won + model.units_to_reach(points) for points in _PAGE_POINTS})
    thresholds = _thresholds_after(plan, bonuses) if bonuses else plan.thresholds()

    def cell(held: int, hand: int) -> dict[str, Any]:
        bank, roll = plan.worth(held, hand, bonuses)
        if not model.book.may_bank(hand == model.full):
            return {"value": roll, "bank": False}
        return {"value": max(bank, roll), "bank": bank >= roll}

    return {
        "dice": [
            {
                "dice": len(places[hand]),
                "farkle_probability": model.farkle[hand],
                "bank_at": thresholds[hand],
            }
            | ({"places": list(places[hand])} if model.loadout.is_mixed else {})
            for hand in hands
        ],
        "worth": [
            {"points": held * model.unit, "by_dice": [cell(held, hand) for hand in hands]}
            for held in rows
        ],
    }


def _thresholds_after(plan: Plan, bonuses: int) -> list[int | None]:
    """By hand. The next bonus is larger than the first, so the player rolls on for longer."""
    model = plan.model
    won = model.book.bonuses_worth(bonuses)
    worth, length = plan.stakes.worth(won, bonuses), plan.stakes.length(won, bonuses)
    # As in the plan, only the first half of a table that does not end at the goal is exact.
    held = range(won + 1, won + 2 + (length if plan.stops_at_the_goal else length // 2))

    def threshold(hand: int) -> int | None:
        if not model.book.may_bank(hand == model.full):
            return None
        return next(
            (units * model.unit for units in held if ge(*worth(units, hand, bonuses))), None
        )

    return list(map(threshold, range(model.loadout.hands)))


def _caveats(strategy: TurnStrategy) -> Iterator[str]:
    rules = strategy.rules
    yield (
        "This card makes the most points, and knows no scores. Near the goal, or far behind, "
        "other moves win more often: ask `numgame farkle advise` with the scores."
    )
    if rules.opening:
        yield (
            "It is for a player who has banked before. For the first bank, add --no-opened."
            if strategy.opened
            else "It is for a player who has not yet banked."
        )
    if rules.farkle_penalty:
        yield f"It counts {strategy.farkles} farkles towards the penalty; --farkles changes that."
    if rules.last_die_bonus:
        yield (
            "Count a bonus, and its points, as soon as its die has scored. "
            f"After more than {_BONUSES_SHOWN} bonuses in one turn, ask advise with --bonuses."
        )
    for note in strategy.notes:
        yield f"{note[0].upper()}{note[1:]}."
