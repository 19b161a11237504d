"""One native game as a plain Gymnasium environment."""

from collections.abc import Mapping
from typing import Any, NoReturn

import numpy as np

from dice.support.checks import seed_of
from dice.table import Action
from numgame._extras import needing
from numgame.envs._encoding import NO_GAME, Features, checked_action
from numgame.envs._vector import GamesEnv, Info, not_copyable

with needing("pettingzoo"):
    from gymnasium import Env
    from gymnasium.error import ResetNeeded

_MASKED_REWARD = -1.0


class GameEnv(Env[Features, Any]):
    """Gymnasium's tools try actions without a mask, so a masked one is no error here.

    It costs 1, leaves the game as it was, and counts towards `max_steps`.
    """

    def __init__(self, games: GamesEnv) -> None:
        self.metadata = {"name": games.metadata["name"], "render_modes": []}
        self.observation_space = games.single_observation_space
        self.action_space = games.single_action_space
        self.seat, self._games = games.seat, games
        self._observation = np.zeros(0, np.float32)
        self._info: Info = {}
        self._steps_left = 0

    def reset(
        self, *, seed: int | None = None, options: Mapping[str, Any] | None = None
    ) -> tuple[Features, Info]:
        """Without a seed, the game goes on with its stream of dice."""
        super().reset(seed=None if seed is None else seed_of(seed))
        self._steps_left = 0
        observation, info = self._see(*self._games.reset(seed=seed))
        self._steps_left = self._games.max_steps
        return observation, {**info, "was_masked": False}

    def step(self, action: int | Action) -> tuple[Features, float, bool, bool, Info]:
        """Takes an index, or a match's action."""
        if not self._steps_left:
            raise ResetNeeded(NO_GAME)
        mask = self._info["action_mask"]
        index = checked_action(
            self.index_of(action) if isinstance(action, Mapping) else action, len(mask)
        )
        if mask[index]:
            observations, rewards, ended, _, infos = self._games.step(np.array([index]))
            observation, info = self._see(observations, infos)
            reward, is_over = float(rewards[0]), bool(ended[0])
        else:
            observation, reward, is_over = self._observation.copy(), _MASKED_REWARD, False
            info = {key: value.copy() for key, value in self._info.items()}
            if "regret" in info:
                info["regret"] = np.float32(0)
        self._steps_left = 0 if is_over else self._steps_left - 1
        info["was_masked"] = not mask[index]
        return observation, reward, is_over, not is_over and not self._steps_left, info

    def action_of(self, index: int) -> Action:
        """The match's action that an index stands for, as the game stands."""
        return self._games.action_of(index)

    def index_of(self, action: Action) -> int:
        """The index of a match's action, as the game stands."""
        return self._games.index_of(action)

    def __reduce__(self) -> NoReturn:
        raise not_copyable()

    def _see(self, observations: Features, infos: Info) -> tuple[Features, Info]:
        self._observation = observations[0]
        self._info = {key: value[0] for key, value in infos.items() if not key.startswith("_")}
        return self._observation.copy(), {key: value.copy() for key, value in self._info.items()}
