"""The native environments: Gymnasium's rules, and the same games as a `Match` on the same dice."""

import copy
import pickle
import re
import subprocess
import sys
import tracemalloc
from collections import Counter
from dataclasses import replace
from importlib import import_module

import numpy as np
import pytest
from examples import ROOT
from farkle_tables import COARSE, DEVIL, FAIR, MIXED, ODD, SMALL
from packaging.version import Version

from dice import farkle, skullking
from dice.support.errors import InputError
from dice.table import IllegalMove
from reference.random import Stream

gymnasium = pytest.importorskip("gymnasium")
pytest.importorskip("pettingzoo")
envs = import_module("numgame.envs")
twins = import_module("env_twins")

pytestmark = pytest.mark.filterwarnings("ignore::dice.farkle.ApproximationWarning")
both = pytest.mark.parametrize("make", [envs.farkle_vector_env, envs.skullking_vector_env])

# With few ways to score, three first rolls running do farkle.
RARE = farkle.Rules(scoring=farkle.Scoring(singles=(100, 0, 0, 0, 0, 0)), goal=1500)
OFTEN_ALIKE = [farkle.Die([1, 0, 0, 0, 0, 3])] * 6
SIX_MIXED = [ODD, DEVIL, FAIR, ODD, DEVIL, farkle.Die([1, 2, 3, 4, 5, 6])]
FARKLE_TABLES = {
    "opening": ({"opening": 600, "minimum_bank": 200}, "banked"),
    "penalty": ({"farkle_penalty": 300, "dice": 3, "goal": 600}, "penalty"),
    "any roll": (
        {"farkle_penalty": 100, "penalty_counts": "any_roll", "dice": 4, "goal": 700},
        "penalty",
    ),
    "last die": ({"last_die_bonus": 200, "dice": 3}, "second_try"),
    "six of a kind": ({"six_of_a_kind_wins": True, "loadouts": [OFTEN_ALIKE]}, "six_of_a_kind"),
    "final round": ({"final_round": True, "must_roll_hot_dice": True}, "final_round"),
    "exact finish": ({"exact_finish": True, "goal": 700}, "overshot"),
    "piggyback": ({"piggyback": True, "opening": 300}, "took_over"),
    "loadouts": ({"loadouts": [SIX_MIXED, None, SIX_MIXED[::-1]], "final_round": True}, "places"),
    "mixed piggyback": ({"loadouts": [SIX_MIXED] * 3, "piggyback": True}, "took_over"),
    "won before a move": ({"goal": 100}, "banked"),
}


def any_allowed(info, chance):
    mask = info["action_mask"]
    return (chance.random(mask.shape) * mask).argmax(axis=1)


def played_alike(env, new_twin, steps, check=None):
    """Holds each game to its twin, step by step. Returns how often each kind of event came."""
    chance, seen, ends = np.random.default_rng(1), Counter(), 0
    observations, info = env.reset(seed=5)
    games = [new_twin(Stream.numbered(5, game)) for game in range(env.num_envs)]
    for _ in range(steps):
        assert env.observation_space.contains(observations)
        actions = any_allowed(info, chance)
        for game, twin in enumerate(games):
            features, mask = twin.observe()
            assert observations[game].tolist() == features.tolist()
            assert info["action_mask"][game].tolist() == mask.tolist()
            if not twin.match.is_over:
                action = twin.legal()[actions[game]]
                assert env.action_of(actions[game], game) == action
                assert env.index_of(action, game) == actions[game]
                if check:
                    check(twin, info, game)
        before = info
        observations, rewards, terminated, truncated, info = env.step(actions)
        for game, twin in enumerate(games):
            if "regret" in info:
                cost = 0 if twin.match.is_over else before["action_costs"][game, actions[game]]
                assert info["regret"][game] == cost
            assert rewards[game] == twin.step(actions[game])
            assert (terminated[game], truncated[game]) == (twin.match.is_over, False)
            if twin.match.is_over:
                ends += 1
                seen.update(key for e in twin.match.events() for key in (e["type"], *e))
    assert ends
    return seen


@pytest.mark.parametrize("steps", [70, pytest.param(1500, marks=pytest.mark.slow)])
@pytest.mark.parametrize("name", FARKLE_TABLES)
def test_farkle_is_the_match_on_the_same_dice(name, steps):
    changes, sign = FARKLE_TABLES[name]
    rules, bots = replace(RARE, **changes), ["threshold", None, "best-points"]
    if name == "six of a kind":
        bots = [None, "threshold"]
    env = envs.farkle_vector_env(2, len(bots), rules, bots=bots)
    assert played_alike(env, lambda stream: twins.Farkle(rules, bots, stream), steps)[sign]


@pytest.mark.parametrize(
    ("bots", "changes"),
    [
        ([None], {"piggyback": True}),
        ([None], {"final_round": True, "farkle_penalty": 100, "dice": 3, "goal": 500}),
        ([None, "random"], {}),
        (["best-duel", None], {"last_die_bonus": 100}),
        (["best-duel", "best-duel", None, "best-duel"], {"goal": 1000}),
    ],
    ids=str,
)
def test_farkle_alone_and_with_each_bot(bots, changes):
    rules = replace(RARE, **changes)
    env = envs.farkle_vector_env(2, len(bots), rules, bots=bots)
    played_alike(env, lambda stream: twins.Farkle(rules, bots, stream), 80)


@pytest.mark.parametrize("steps", [60, pytest.param(600, marks=pytest.mark.slow)])
@pytest.mark.parametrize(
    "rules",
    [
        replace(COARSE, goal=1500),
        replace(SMALL, goal=800, opening=300, last_die_bonus=100, farkle_penalty=100),
        replace(COARSE, goal=800, six_of_a_kind_wins=True, must_roll_hot_dice=True),
        replace(SMALL, final_round=True, last_die_bonus=100),
        replace(SMALL, goal=700, piggyback=True, exact_finish=True),
        replace(SMALL, piggyback=True, final_round=True, loadouts=[MIXED[0]] * 2),
        replace(SMALL, loadouts=MIXED),
    ],
    ids=["plain", "special", "hot dice", "final", "exact piggyback", "final piggyback", "loadouts"],
)
def test_each_cost_is_that_of_the_exact_advice(rules, steps):
    def check(twin, info, game):
        advice = twin.match.advice(1)
        expected = np.full(128, np.inf)
        for move in advice:
            expected[env.index_of(move["action"], game)] = advice[0]["value"] - move["value"]
        assert info["action_costs"][game] == pytest.approx(expected, abs=1e-7)

    bots = ["best-duel", None]
    env = envs.farkle_vector_env(2, 2, rules, bots=bots, regret=True)
    played_alike(env, lambda stream: twins.Farkle(rules, bots, stream), steps, check)


@pytest.mark.parametrize("games", [2, pytest.param(40, marks=pytest.mark.slow)])
@pytest.mark.parametrize(
    ("bots", "changes"),
    [
        ([None, "rule-based", "rule-based", "rule-based"], {}),
        (["random", "rule-based", None], {"special_lead": "free", "bonus_needs_bid": False}),
        (["rule-based", None, "random", "random", "rule-based", "random"], {}),
        ([None, "random", "random"], {"rounds": 1, "zero_bid_points": 20}),  # often a tie
        (["rule-based", "random", None], {"rounds": 12}),
    ],
    ids=str,
)
def test_skull_king_is_the_match_on_the_same_dice(bots, changes, games):
    rules = skullking.Rules(**changes)
    env = envs.skullking_vector_env(games, len(bots), rules, bots=bots)
    steps = 92 if rules.rounds == 12 else 48
    played_alike(env, lambda stream: twins.SkullKing(rules, bots, stream), steps)


def history(env, seed, steps=60):
    chance, (*seen, info) = np.random.default_rng(1), env.reset(seed=seed)
    for _ in range(steps):
        *results, info = env.step(any_allowed(info, chance))
        seen += *results, *info.values()
    env.close()
    return b"".join(each.tobytes() for each in seen)


@pytest.mark.parametrize(
    "make",
    [
        lambda threads: envs.skullking_vector_env(50, threads=threads),
        lambda threads: envs.farkle_vector_env(
            50, 2, {"goal": 2000}, bots="best-duel", threads=threads, regret=True
        ),
    ],
    ids=["skullking", "farkle"],
)
def test_results_depend_on_the_seed_and_not_on_the_threads(make):
    env = make(1)
    assert history(env, 1) == history(make(3), 1) == history(env, 1) != history(env, 2)
    assert history(env, None) != history(env, None)


@both
def test_a_refused_step_moves_no_game(make):
    env, other = make(3, threads=2), make(3)
    with pytest.raises(gymnasium.error.ResetNeeded):
        env.step(np.zeros(3, int))
    (_, info), _ = env.reset(seed=1), other.reset(seed=1)
    good, masked = info["action_mask"].argmax(axis=1), info["action_mask"][2].argmin()
    info["action_mask"][:] = 1  # it is the caller's copy
    for last in (masked, -1, -2, -3, env.single_action_space.n, 2**32 + good[2], 2**63 - 1):
        with pytest.raises(IllegalMove, match="in game 2 the mask allows") as refused:
            env.step(np.array([*good[:2], last]))
        assert refused.value.code == "masked_action"
    for wrong in (good[:2], good[:, None], good[0], good * 1.0, good > 0, None, [1, [2], 3], "abc"):
        with pytest.raises(InputError, match="actions must"):
            env.step(wrong)
    assert np.array_equal(env.step(good.astype(np.uint8))[0], other.step(good.tolist())[0])


@both
def test_truncation_and_the_step_that_starts_again(make):
    env, chance = make(4, max_steps=3), np.random.default_rng(1)
    assert env.metadata["autoreset_mode"] is gymnasium.vector.AutoresetMode.NEXT_STEP
    _, info = env.reset(seed=1)
    for step in range(1, 9):
        actions = np.full(4, 999) if step % 4 == 0 else any_allowed(info, chance)
        _, rewards, terminated, truncated, info = env.step(actions)
        assert truncated.tolist() == [step % 4 == 3] * 4
        assert info["action_mask"].any(axis=1).tolist() == (~truncated).tolist()
        assert not rewards.any() and not terminated.any()


def test_some_games_can_be_reset_alone():
    env = envs.skullking_vector_env(3)
    first, _ = env.reset(seed=1)
    later = env.step([0, 0, 0])[0]
    mixed, _ = env.reset(seed=1, options={"reset_mask": np.array([False, True, False])})
    assert mixed.tolist() == [later[0].tolist(), first[1].tolist(), later[2].tolist()]


@pytest.mark.skipif(
    Version(gymnasium.__version__) < Version("1.2.2"), reason="its two wrappers do not fit together"
)
def test_gymnasiums_wrappers_take_it():
    wrappers, chance = gymnasium.wrappers.vector, np.random.default_rng(1)
    env = envs.farkle_vector_env(8, 2, {"goal": 500}, regret=True)
    env = wrappers.DictInfoToList(wrappers.RecordEpisodeStatistics(env))
    (_, infos), returns = env.reset(seed=1), set()
    for _ in range(40):
        masks = np.array([info["action_mask"] for info in infos])
        *_, infos = env.step(any_allowed({"action_mask": masks}, chance))
        returns |= {float(info["episode"]["r"]) for info in infos if "episode" in info}
    assert returns == {-0.5, 0.5}


@pytest.mark.parametrize(
    ("make", "words"),
    [
        (lambda: envs.farkle_vector_env(0), "num_envs"),
        (lambda: envs.farkle_vector_env(10**9), "num_envs"),
        (lambda: envs.farkle_vector_env(1, 33), "1 to 32"),
        (lambda: envs.farkle_vector_env(1, threads=0), "threads"),
        (lambda: envs.farkle_vector_env(1, 3, regret=True), "two players"),
        (lambda: envs.farkle_vector_env(1, 3, bots={1: "random"}), "they leave 2"),
        (lambda: envs.farkle_vector_env(1, bots=["random"] * 2), "they leave 0"),
        (lambda: envs.farkle_vector_env(1, bots=[farkle.BOTS["random"]]), "a native bot"),
        (lambda: envs.skullking_vector_env(1, bots="advice"), "a native bot"),
        (lambda: envs.skullking_vector_env(1, 6, {"rounds": 7}), "dice"),
        (lambda: envs.farkle_vector_env(1).reset(seed=-1), "seed"),
        (lambda: envs.farkle_vector_env(2).reset(options={"reset_mask": [0, 1]}), "booleans"),
    ],
)
def test_refusals_name_the_cause(make, words):
    with pytest.raises(InputError, match=words):
        make()


def test_a_learner_who_can_never_move_is_an_error_and_no_hang():
    env = envs.farkle_vector_env(1000, 1, {"loadouts": [[[0, 1, 0, 0, 0, 0]] * 2], "dice": 2})
    with pytest.raises(InputError, match="had no move"):
        env.reset()
    with pytest.raises(gymnasium.error.ResetNeeded):
        env.step(np.ones(1000, int))


@both
def test_steps_keep_no_memory(make):
    env = make(64)
    _, info = env.reset(seed=1)
    tracemalloc.start()
    sizes = []
    for _ in range(300):
        *_, info = env.step(info["action_mask"].argmax(axis=1))
        sizes.append(tracemalloc.get_traced_memory()[0])
    tracemalloc.stop()
    assert sizes[-1] - sizes[50] < 20_000  # the list of sizes takes half of that


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("options", [{}, {"players": 1}, {"rules": {"goal": 1000}, "regret": True}])
def test_the_plain_environment_passes_gymnasiums_check(options):
    import_module("gymnasium.utils.env_checker").check_env(envs.farkle_gym_env(**options))


def test_the_plain_environment_is_one_game_of_the_vector():
    env, vector = (
        envs.farkle_gym_env(2, {"goal": 1000}),
        envs.farkle_vector_env(1, 2, {"goal": 1000}),
    )
    (observation, info), _, is_over = env.reset(seed=3), vector.reset(seed=3), False
    while not is_over:
        same, reward, *ends, refused = env.step(info["action_mask"].argmin())
        assert (same.tolist(), reward, ends) == (observation.tolist(), -1, [False, False])
        assert refused["was_masked"]
        index = np.flatnonzero(info["action_mask"])[-1]
        observation, reward, is_over, _, info = env.step(env.action_of(index))
        expected = [each[0].tolist() for each in vector.step([index])[:3]]
        assert [observation.tolist(), reward, is_over] == expected
    with pytest.raises(gymnasium.error.ResetNeeded):
        env.step(1)
    (env := envs.farkle_gym_env(max_steps=2)).reset()
    assert [env.step(0)[3] for _ in range(2)] == [False, True]


def test_info_always_has_the_same_keys():
    options = {"rules": {"goal": 500}, "regret": True}
    listed = gymnasium.wrappers.vector.DictInfoToList(envs.farkle_vector_env(1, **options))
    (info,) = listed.reset(seed=1)[1]
    for _ in range(30):
        assert info.keys() == {"action_mask", "action_costs", "regret"}
        (info,) = listed.step([info["action_mask"].argmax()])[4]
    env = envs.farkle_gym_env(rules={"goal": 2000}, regret=True)
    first = env.reset(seed=2)[1]
    worst = env.step(np.where(first["action_mask"], first["action_costs"], -1).argmax())[4]
    masked = env.step(0)[4]
    assert first.keys() == worst.keys() == masked.keys()
    assert first["regret"] == masked["regret"] == 0 < worst["regret"]


def test_at_a_low_goal_regret_is_what_is_missing_from_the_best_plays_wins():
    def wins_and_regret(choose):
        env = envs.farkle_vector_env(4000, 2, {"goal": 500}, bots="best-duel", regret=True)
        info, goes_on, wins, regret = env.reset(seed=1)[1], np.ones(4000, bool), 0, 0
        while goes_on.any():
            _, rewards, ended, _, info = env.step(choose(info))
            wins += np.mean(goes_on & (rewards > 0))
            regret += np.mean(goes_on * info["regret"])
            goes_on &= ~ended
        return wins + regret

    best = wins_and_regret(lambda info: info["action_costs"].argmin(axis=1))
    last = wins_and_regret(lambda info: 127 - info["action_mask"][:, ::-1].argmax(axis=1))
    assert last == pytest.approx(best, abs=0.03) and best > 0.55


@pytest.mark.parametrize("make", [envs.farkle_gym_env, lambda: envs.skullking_vector_env(1)])
@pytest.mark.parametrize("duplicate", [copy.copy, copy.deepcopy, pickle.dumps])
def test_native_games_are_not_copied(make, duplicate):
    with pytest.raises(TypeError, match="cannot be copied or pickled"):
        duplicate(make())


@pytest.mark.slow
def test_the_example_learns():
    command = [sys.executable, ROOT / "docs/train_farkle.py"]
    printed = subprocess.run(command, capture_output=True, check=True, text=True).stdout
    regrets, wins = np.array(re.findall(r"regret ([\d.]+)% .* wins ([\d.]+)%", printed), float).T
    assert regrets[-1] < min(5, regrets[0] / 3)
    # Against the exact player, all that is missing from an even share is regret.
    assert (regrets + wins)[-5:].mean() == pytest.approx(50, abs=1)
