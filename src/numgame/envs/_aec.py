"""One environment for any game that has an encoding."""

from collections.abc import Mapping
from typing import Any, ClassVar

import numpy as np
from numpy.typing import NDArray

from dice.support.checks import one_of, whole
from dice.table import Action, Chance, IllegalMove
from numgame._extras import needing
from numgame.envs._encodings import Encoding
from numgame.referee import Match

with needing("pettingzoo"):
    from gymnasium import spaces
    from pettingzoo import AECEnv

Observation = dict[str, NDArray[Any]]


class MatchEnv(AECEnv[str, Observation, int]):  # type: ignore[misc]  # PettingZoo has no types
    _RENDER_MODES: ClassVar = ["ansi"]

    def __init__(
        self, game: str, encoding: type[Encoding], players: int, rules: Any, render_mode: str | None
    ) -> None:
        super().__init__()
        self.metadata = {
            "name": f"{game}_v0",
            "render_modes": self._RENDER_MODES,
            "is_parallelizable": False,
        }
        self.render_mode = render_mode and one_of("render_mode", render_mode, self._RENDER_MODES)
        self.possible_agents = [
            f"player_{seat}" for seat in range(whole("players", players, 1, 99))
        ]
        self.match = Match(game, self.possible_agents, rules)
        self._encoding = encoding(self.match.rules, players)
        self._seeds = Chance()
        count, size = self._encoding.actions, len(self._encoding.features(self.match.view(0)))
        self.action_spaces = {agent: spaces.Discrete(count) for agent in self.possible_agents}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(-1e9, 1e9, (size,), np.float32),
                action_mask=spaces.Box(0, 1, (count,), np.int8),
            )
            for agent in self.possible_agents
        }

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: Mapping[str, Any] | None = None) -> None:
        if seed is not None:
            self._seeds = Chance(seed, "matches")
        self.agents = self.possible_agents[:]
        self.match = Match(self.match.game, self.agents, self.match.rules, self._seeds.below(2**64))
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self._move_on()

    def observe(self, agent: str) -> Observation:
        seat = self.possible_agents.index(agent)
        view, mask = self.match.view(seat), np.zeros(self._encoding.actions, np.int8)
        if agent == self.agent_selection:
            mask[list(self._legal(seat, view))] = 1
        features = np.array(self._encoding.features(view), np.float32)
        return {"observation": features, "action_mask": mask}

    def step(self, action: int) -> None:
        agent = self.agent_selection
        if self.terminations[agent]:
            self._was_dead_step(action)
            return
        seat = self.possible_agents.index(agent)
        legal = self._legal(seat, self.match.view(seat))
        number = whole("an action", np.asarray(action)[()], 0, self._encoding.actions - 1)
        if number not in legal:
            raise IllegalMove("masked_action", f"the mask allows {sorted(legal)}, not {number}")
        self.match.apply(seat, legal[number])
        self._move_on()

    def render(self) -> str | None:
        return repr(self.match) if self.render_mode else None

    def close(self) -> None:
        pass

    def _legal(self, seat: int, view: Mapping[str, Any]) -> dict[int, Action]:
        return {self._encoding.number(move, view): move for move in self.match.legal_actions(seat)}

    def _move_on(self) -> None:
        match = self.match
        self.agent_selection = self.agents[match.to_act[0] if match.to_act else 0]
        if match.is_over:
            cost = 1 / len(self.agents)
            for seat, agent in enumerate(self.agents):
                self.rewards[agent] = (seat in match.winners) / len(match.winners) - cost
                self.terminations[agent] = True
            self._accumulate_rewards()
