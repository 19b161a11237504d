import pytest

from dice.skullking import BOTS, Game, Rules
from dice.skullking._core.kernels import Plan
from dice.skullking._position import position_in
from dice.table import TABLE, Chance
from reference import skullking as plain

ROUNDING = 0.05  # in points: the kernel's chances are whole numbers of 1/65,536


@pytest.mark.parametrize(
    ("players", "free", "needs_bid", "rounds"),
    [
        (3, False, True, 5),
        (4, True, False, 4),
        pytest.param(4, False, True, 7, marks=pytest.mark.slow),
        pytest.param(5, False, True, 4, marks=pytest.mark.slow),
    ],
)
def test_plans_against_the_reference(players, free, needs_bid, rounds):
    lead = "free" if free else "next_sets_colour"
    rules = Rules(special_lead=lead, bonus_needs_bid=needs_bid, rounds=rounds)
    game, chance = Game(players, rules), Chance(1)
    while not game.is_over:
        if game.chance_due:
            game.apply(TABLE, game.draw(chance))
            continue
        view = game.view(seat := game.to_act[0])
        position = position_in(view, rules)
        if position.bids:
            bid, won = view["bids"][seat], view["tricks"][seat]
            played, faces = ([die[part] for die in view["trick"]] for part in ("die", "face"))
            outlooks = plain.planner(
                bid, view["round"], position.bonuses[seat], players, free, needs_bid
            )(tuple(view["hand"]), won, played, frozenset(faces), len(faces))
            plan = Plan(position.tactics, position, bid)
            kind, points = plan.play(position.hand, position.dice, position.faces, won)
            assert points == pytest.approx(max(outlooks.values())[0], abs=ROUNDING)
            assert points == pytest.approx(outlooks[position.bag.names[kind]][0], abs=ROUNDING)
        game.apply(seat, BOTS["rule-based"](view, rules, chance))
