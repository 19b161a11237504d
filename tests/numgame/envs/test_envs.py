from importlib import import_module

import numpy as np
import pytest

from dice.table import IllegalMove

pettingzoo = pytest.importorskip("pettingzoo.test")
envs = import_module("numgame.envs")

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
