"""A turn's strategy as one page of figures, to take to the table."""

from typing import Any

from dice.farkle.rules import DICE
from dice.farkle.solver.turn import TurnStrategy, plan_for

_PAGE_POINTS = (*range(50, 1000, 50), 1000, 1100, 1200, 1500, 2000, 2500, 3000)


def strategy_page(strategy: TurnStrategy) -> dict[str, Any]:
    plan = plan_for(strategy.rules, strategy.opened, strategy.farkles)
    model, counts = plan.model, range(1, DICE + 1)
    rows = sorted({model.units_to_reach(points) for points in _PAGE_POINTS})

    def cell(bank: float, roll: float) -> dict[str, Any]:
        return {"value": max(bank, roll), "bank": bank >= roll}

    return {
        "expected_points": strategy.expected_points,
        "farkle_probability": strategy.farkle_probability,
        "dice": [
            {"dice": count, "farkle_probability": model.farkle[count], "bank_at": bank_at}
            for count, bank_at in zip(counts, strategy.thresholds, strict=True)
        ],
        "worth": [
            {
                "points": held * model.unit,
                "by_dice": [cell(*plan.worth(held, n, 0)) for n in counts],
            }
            for held in rows
        ],
        "notes": list(strategy.notes),
    }
