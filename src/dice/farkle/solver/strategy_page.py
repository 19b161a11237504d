"""A turn's strategy as one page of figures, to take to the table."""

from typing import Any

from dice.farkle.solver.turn import TurnStrategy, plan_for

_PAGE_POINTS = (*range(50, 1000, 50), 1000, 1100, 1200, 1500, 2000, 2500, 3000)


def strategy_page(strategy: TurnStrategy) -> dict[str, Any]:
    plan = plan_for(strategy.rules, strategy.opened, strategy.farkles)
    model, thresholds = plan.model, plan.thresholds()
    places = [model.loadout.places_of(hand) for hand in range(model.loadout.hands)]
    hands = sorted(range(len(places)), key=lambda hand: (len(places[hand]), places[hand]))
    rows = sorted({model.units_to_reach(points) for points in _PAGE_POINTS})

    def cell(held: int, hand: int) -> dict[str, Any]:
        bank, roll = plan.worth(held, hand, 0)
        if not model.book.may_bank(hand == model.full):
            return {"value": roll, "bank": False}
        return {"value": max(bank, roll), "bank": bank >= roll}

    return {
        "expected_points": strategy.expected_points,
        "farkle_probability": strategy.farkle_probability,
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
            {
                "points": held * model.unit,
                "by_dice": [cell(held, hand) for hand in hands],
            }
            for held in rows
        ],
        "notes": list(strategy.notes),
    }
