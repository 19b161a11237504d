import pytest

from numgame import KRYPTO, MATH_DICE, Rules, load_rules
from numgame.dzialania.rules import WIDER, is_wider, whole_steps


def test_a_rule_file_takes_ranges(tmp_path):
    path = tmp_path / "class.toml"
    path.write_text('preset = "year-game"\ntargets = "1–20"\ndeck = ["0-3", "2..3", 25, "7, 8"]')
    rules = load_rules(path)
    assert rules.targets == tuple(range(1, 21))
    assert rules.deck == (0, 1, 2, 2, 3, 3, 7, 8, 25)


@pytest.mark.parametrize(
    ("targets", "cause"),
    [("9-1", "is empty"), ("0-999999999", "100,000 items"), ("many", "whole number"), ("", "1 to")],
)
def test_bad_ranges(targets, cause):
    with pytest.raises(ValueError, match=cause):
        Rules(targets=targets)


@pytest.mark.parametrize("name", WIDER)
def test_whole_steps_keep_only_the_order(name):
    rules = Rules(**{name: True})
    assert is_wider(rules) and is_wider(whole_steps(rules)) == (name == "in_order")


def test_the_presets_hold_what_their_games_do():
    assert len(KRYPTO.deck) == 56
    assert len(MATH_DICE.targets) == 59  # the distinct entries of the 12 × 12 table
