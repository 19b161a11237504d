from importlib import import_module

import numpy as np
import pytest

from dice.skullking.rules import FACE_NUMBERS
from dice.support.errors import InputError
from dice.table import IllegalMove

pettingzoo = pytest.importorskip("pettingzoo.test")
envs = import_module("numgame.envs")
ResetNeeded = import_module("gymnasium.error").ResetNeeded

both = pytest.mark.parametrize("make", [envs.farkle_env, envs.skullking_env])


@both
@pytest.mark.filterwarnings("ignore::UserWarning")  # it warns of any observation that has a mask
def test_pettingzoos_own_tests(make):
    pettingzoo.api_test(make(), num_cycles=1000)
    pettingzoo.seed_test(make)


@both
def test_the_mask_is_the_legal_actions_and_the_winner_gains(make):
    env, chance, rewards = make(3), np.random.default_rng(1), {}
    env.reset(seed=1)
    with pytest.raises(IllegalMove):
        env.step(env.last()[0]["action_mask"].argmin())
    for agent in env.agent_iter():
        observation, rewards[agent], over, _, _ = env.last()
        allowed = np.flatnonzero(observation["action_mask"])
        assert len(allowed) == len(env.match.legal_actions(int(agent[-1])))
        env.step(None if over else chance.choice(allowed))
    assert [agent for agent in sorted(rewards) if rewards[agent] > 0] == [
        f"player_{seat}" for seat in env.match.winners
    ]
    assert sum(rewards.values()) == pytest.approx(0)


@both
def test_rendering_and_state(make, capsys):
    pettingzoo.render_test(lambda render_mode: make(render_mode=render_mode))
    assert "player_0" in capsys.readouterr().out
    (env := make(3)).reset(seed=1)
    assert env.state_space.contains(env.state())
    assert env.state().tolist() == [
        x for agent in env.agents for x in env.observe(agent)["observation"]
    ]


def random_steps(env, count=10**6):
    chance = np.random.default_rng(1)
    for agent in env.agent_iter(count):
        observation, _, over, cut, _ = env.last()
        yield agent, observation, over, cut
        env.step(None if over or cut else chance.choice(np.flatnonzero(observation["action_mask"])))


@both
@pytest.mark.filterwarnings("ignore::UserWarning")
def test_bots_and_truncation(make):
    env = make(3, bots={0: "random", 2: "random"})
    pettingzoo.api_test(env, num_cycles=200)
    assert env.possible_agents == ["player_1"]
    (env := make(3, max_steps=5)).reset(seed=1)
    assert [cut for *_, cut in random_steps(env)] == [False] * 5 + [True] * 3


@both
def test_a_copy_draws_fresh_dice(make):
    (env := make(3)).reset(seed=1)
    assert len(list(random_steps(env, 4))) == 4
    twins, before = [env.copy(1), env.copy(1), env.copy(2)], env.match.record()
    assert all(np.array_equal(twin.state(), env.state()) for twin in twins)
    first, same, other = (
        [seen["observation"].tolist() for _, seen, *_ in random_steps(twin, 40)] for twin in twins
    )
    assert (first == same != other, env.match.record()) == (True, before)


def test_skull_king_observations_are_the_seats_views():
    (env := envs.skullking_env(3)).reset(seed=1)
    names = [die.name for die in env.match.rules.bag]
    for _ in random_steps(env):
        for seat, agent in enumerate(env.possible_agents):
            view = env.match.view(seat)
            expected = [view["round"], *map(view["hand"].count, names)]
            for other in ((seat + step) % 3 for step in range(3)):
                bid, own = (
                    view["bids"][other],
                    [d["die"] for d in view["played"] if d["seat"] == other],
                )
                shown = [
                    (names.index(d["die"]), FACE_NUMBERS[d["face"]])
                    for d in view["trick"]
                    if d["seat"] == other
                ]
                expected += view["scores"][other] / 100, -1 if bid is None else bid
                expected += (
                    view["tricks"][other],
                    view["bonuses"][other] / 100,
                    view["leader"] == other,
                )
                expected += [*(shown[0] if shown else (-1, -1)), *map(own.count, names)]
            assert np.array_equal(env.observe(agent)["observation"], np.float32(expected))


def test_farkle_with_other_dice_and_piggyback():
    dice = [[4, 1, 4, 1, 4, 1], *[[1] * 6] * 4]
    env = envs.farkle_env(2, {"dice": 5, "piggyback": True, "goal": 3000, "loadouts": [dice] * 2})
    env.reset(seed=1)
    for agent, observation, _, _ in random_steps(env):
        assert observation["action_mask"].sum() == len(env.match.legal_actions(int(agent[-1])))
    assert any(event["type"] == "took_over" for event in env.match.events(None))


@pytest.mark.parametrize(
    ("make", "rules"),
    [
        (envs.farkle_env, {"goal": 1500, "piggyback": True, "exact_finish": True}),
        (
            envs.farkle_env,
            {"goal": 900, "dice": 3, "loadouts": [[[4, 1, 4, 1, 4, 1], *[[1] * 6] * 2]]},
        ),
        (envs.skullking_env, {"rounds": 2}),
    ],
)
def test_a_matchs_action_is_a_step(make, rules):
    (env := make(3, rules)).reset(seed=1)
    while not env.match.is_over:
        seat, mask = int(env.agent_selection[-1]), env.last()[0]["action_mask"]
        legal = env.match.legal_actions(seat)
        assert sorted(map(env.index_of, legal)) == np.flatnonzero(mask).tolist()
        assert [env.action_of(env.index_of(action)) for action in legal] == legal
        assert env.state_space.contains(env.state())
        for wrong in ({"type": "resign"}, {"type": "roll"}, {}, {"type": "bank", "keep": [2]}):
            with pytest.raises(IllegalMove):
                env.step(wrong)
        env.step(env.match.hint(seat))


@both
def test_calls_before_and_after_an_episode_name_the_cause(make):
    env = make(3, max_steps=2)
    asks = [lambda: env.action_of(1), lambda: env.index_of({"type": "bank", "keep": [1]})]
    for call in (*asks, env.last, env.agent_iter, lambda: env.observe("player_0")):
        with pytest.raises(ResetNeeded):
            call()
    for _ in range(2):
        with pytest.raises(ResetNeeded):
            env.step(1)
        env.reset(seed=1)
        with pytest.raises(IllegalMove, match=r"a move looks like .*'(keep|tricks)'"):
            env.index_of({"type": "bank"})
        list(random_steps(env))
    for call in asks:
        with pytest.raises(IllegalMove, match="the episode has ended"):
            call()


@pytest.mark.parametrize("make", [envs.skullking_env, lambda n: envs.skullking_vector_env(1, n)])
def test_players_are_refused_as_a_number(make):
    with pytest.raises(InputError, match="players must be from 3 to 6, not 7"):
        make(7)


@pytest.mark.parametrize(
    ("make", "rules"), [(envs.farkle_env, {"goal": 600}), (envs.skullking_env, {"rounds": 2})]
)
def test_a_move_on_the_match_itself_is_followed(make, rules):
    env, stepped = make(3, rules), make(3, rules)
    env.reset(seed=1), stepped.reset(seed=1)
    while not env.match.is_over:
        action = stepped.action_of(np.flatnonzero(stepped.last()[0]["action_mask"])[-1])
        env.match.apply(env.match.to_act[0], action)
        stepped.step(action)
        np.testing.assert_equal(env.last(), stepped.last())
    assert env.rewards == stepped.rewards


def test_one_who_plays_alone_pays_for_each_turn():
    (env := envs.farkle_env(1, {"goal": 2000})).reset(seed=1)
    before, total = len(env.match.events()), 0
    for _ in random_steps(env):
        total += env.last()[1]
    turns = sum(event["type"] in ("banked", "farkle") for event in env.match.events(None, before))
    assert total == -turns < -2


def test_points_past_the_bounds_are_shown_at_them():
    ones = {"goal": 100, "loadouts": [[[1, 0, 0, 0, 0, 0]] * 6]}
    (env := envs.farkle_env(1, ones)).reset(seed=1)
    (vector := envs.farkle_vector_env(1, 1, ones)).reset(seed=1)
    for action in [63] * 40 + [127]:
        env.step(action)
        (observation,) = vector.step([action])[0]
        assert observation.tolist() == env.state().tolist()
    assert observation[[6, 9]].tolist() == env.state_space.high[[6, 9]].tolist() == [601, 601]
