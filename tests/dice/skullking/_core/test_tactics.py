import pytest

from dice.skullking import BOTS, Game, Rules
from dice.table import TABLE, Chance
from reference import skullking as plain

ROUNDING = 0.01  # the kernel rounds each of its many terms down to 1/65,536


@pytest.mark.parametrize("free", [False, True])
@pytest.mark.parametrize(
    "players", [3, 4, *(pytest.param(n, marks=pytest.mark.slow) for n in (5, 6))]
)
def test_the_rule_based_player_against_the_reference(players, free):
    rules, chance = Rules(special_lead="free" if free else "next_sets_colour"), Chance(1)
    for _ in range(10):
        game = Game(players, rules)
        while not game.is_over:
            if game.chance_due:
                game.apply(TABLE, game.draw(chance))
                continue
            view = game.view(seat := game.to_act[0])
            action = BOTS["rule-based"](view, rules, chance)
            if action["type"] == "bid":
                worth = sum(plain.strength(die, players) for die in view["hand"])
                assert abs(action["tricks"] - worth) < 0.5 + ROUNDING
            else:
                played, faces = ([die[part] for die in view["trick"]] for part in ("die", "face"))
                needed = view["bids"][seat] - view["tricks"][seat]
                misses = plain.misses(view["hand"], played, faces, needed, players, free)
                assert misses[action["die"]] < min(misses.values()) + ROUNDING
            game.apply(seat, chance.choice([action, *game.legal_actions(seat)]))
