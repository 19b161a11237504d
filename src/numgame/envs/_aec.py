"""One environment for any game that has an encoding."""

from collections.abc import Iterable, Mapping
from copy import deepcopy
from typing import Any, ClassVar

import numpy as np
from numpy.typing import NDArray

from dice.support.checks import one_of, whole
from dice.table import Action, Chance
from numgame._extras import needing
from numgame.envs._encoding import NO_GAME, Encoding, allowed_by, mask_of
from numgame.referee import Match
from numgame.referee.driver import advance
from numgame.referee.limits import MOST_MATCH_STEPS
from numgame.referee.match import Bots, state_of
from numgame.referee.registry import entry_for

with needing("pettingzoo"):
    from gymnasium import spaces
    from gymnasium.error import ResetNeeded
    from pettingzoo import AECEnv

Observation = dict[str, NDArray[Any]]

_TURN_ENDS = ("banked", "farkle", "six_of_a_kind")
_LAST_STEPS = MOST_MATCH_STEPS - 1000  # a match this long is truncated before it is refused


def names_for(game: str, players: int) -> list[str]:
    seats = entry_for(game).players
    return [f"player_{seat}" for seat in range(whole("players", players, seats[0], seats[-1]))]


class MatchEnv(AECEnv[str, Observation, int]):  # type: ignore[misc]  # PettingZoo has no types
    _RENDER_MODES: ClassVar = ["ansi", "human"]
    _steps_followed = -1  # of the match, when the mask was made

    def __init__(
        self,
        game: str,
        encoding: type[Encoding],
        players: int,
        rules: Any,
        render_mode: str | None,
        bots: Bots | None,
        max_steps: int | None,
    ) -> None:
        super().__init__()
        self.metadata = {
            "name": f"{game}_v0",
            "render_modes": self._RENDER_MODES,
            "is_parallelizable": False,
        }
        self.render_mode = render_mode and one_of("render_mode", render_mode, self._RENDER_MODES)
        self._names = names_for(game, players)
        self._bots, self._seeds = bots, Chance()
        self._max_steps = (
            MOST_MATCH_STEPS if max_steps is None else whole("max_steps", max_steps, 1, 2**53)
        )
        self.match = Match(game, self._names, rules, bots=bots)
        self._seats = {self._names[at]: at for at, bot in enumerate(self.match.bots) if not bot}
        whole("the number of seats without a bot", len(self._seats), 1, players)
        self.possible_agents = list(self._seats)
        self._encoding = encoding(self.match.rules, players)
        self._encoding.reset()
        count, (low, high) = self._encoding.actions, self._encoding.bounds()
        self.action_spaces = {agent: spaces.Discrete(count) for agent in self.possible_agents}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(low, high),
                action_mask=spaces.Box(0, 1, (count,), np.int8),
            )
            for agent in self.possible_agents
        }
        self.state_space = spaces.Box(np.tile(low, players), np.tile(high, players))

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: Mapping[str, Any] | None = None) -> None:
        if seed is not None:
            self._seeds = Chance(seed, "matches")
        self.agents, self._steps, old = self.possible_agents[:], 0, self.match
        self.match = Match(
            old.game, self._names, old.rules, self._seeds.below(2**64), bots=self._bots
        )
        self._encoding.reset()
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self._move_on()

    def copy(self, seed: int | None = None) -> "MatchEnv":
        """For search: it stands as this one does, but draws other dice from here on."""
        twin = deepcopy(self, {id(self._bots): self._bots})
        twin.match, twin._seeds = self.match.copy(seed), Chance(seed, "matches")
        return twin

    def agent_iter(self, max_iter: int = 2**63) -> Iterable[str]:
        self._catch_up()
        agents: Iterable[str] = super().agent_iter(max_iter)
        return agents

    def last(self, observe: bool = True) -> Any:
        self._catch_up()
        return super().last(observe)

    def observe(self, agent: str) -> Observation:
        self._catch_up()
        mask = self._mask if agent == self.agent_selection else mask_of(self._encoding.actions)
        features = self._encoding.features(state_of(self.match).log, self._seats[agent])
        return {"observation": features, "action_mask": mask.copy()}

    def state(self) -> NDArray[np.float32]:
        """Every seat's observation in a row, so with every secret."""
        return np.concatenate([self._features(seat) for seat in range(len(self._names))])

    def action_of(self, index: int) -> Action:
        """The match's action that an index stands for, for the agent who is to move."""
        self._catch_up()
        return deepcopy(self._legal[allowed_by(self._mask, index)])

    def index_of(self, action: Action) -> int:
        """The index of a match's action, for the agent who is to move."""
        self._catch_up()
        seat = self._seats[self.agent_selection]
        return self._encoding.checked_index(action, seat, self._features(seat), self._mask)

    def step(self, action: int | Action) -> None:
        """Takes an index, or a match's action."""
        self._catch_up()
        if not self.agents:
            raise ResetNeeded(NO_GAME)
        agent = self.agent_selection
        if self.terminations[agent] or self.truncations[agent]:
            self._was_dead_step(action)
            return
        if type(action) is not int or action not in self._legal:
            index = self.index_of(action) if isinstance(action, Mapping) else action
            action = allowed_by(self._mask, index)
        state = state_of(self.match)
        seen = len(state.log.events)
        state.take(self._seats[agent], self._legal[action])
        advance(state)
        state.check_not_cut_short()
        self._steps += 1
        if len(self._names) == 1:  # with nobody to beat, each turn costs 1
            ended = (event.public["type"] in _TURN_ENDS for event in state.log.events[seen:])
            self.rewards[agent] = self._cumulative_rewards[agent] = float(-sum(ended))
        self._move_on()
        if self.render_mode == "human":
            self.render()

    def render(self) -> str | None:
        if self.render_mode is None:
            return None
        match = self.match
        screen, view = entry_for(match.game).screen(match.players, match.rules), match.view(None)
        told = (event["text"] for event in match.events(None, max(0, view["last_event"] - 3)))
        text = "\n".join([*told, *screen.totals(view["scores"])])
        if self.render_mode == "ansi":
            return text
        print(text, end="\n\n")
        return None

    def close(self) -> None:
        pass

    def _features(self, seat: int) -> NDArray[np.float32]:
        return self._encoding.features(state_of(self.match).log, seat)

    def _catch_up(self) -> None:
        """With any move that was made on `match` itself."""
        if not hasattr(self, "agents"):
            raise ResetNeeded(NO_GAME)
        if self._legal and self._steps_followed != len(state_of(self.match).log.steps):
            self._move_on()

    def _move_on(self) -> None:
        log = state_of(self.match).log
        self._steps_followed = len(log.steps)
        game, seats = log.game, log.game.to_act
        self.agent_selection = self._names[seats[0]] if seats else self.agents[0]
        self._legal: dict[int, Action]
        if seats and self._steps < self._max_steps and len(log.steps) < _LAST_STEPS:
            self._legal, self._mask = self._encoding.legal(log, seats[0])
            return
        self._legal, self._mask = {}, mask_of(self._encoding.actions)
        if seats:
            self.truncations = dict.fromkeys(self.agents, True)
            return
        self.terminations = dict.fromkeys(self.agents, True)
        if game.players == 1:
            return
        for agent, seat in self._seats.items():
            self.rewards[agent] = (seat in game.winners) / len(game.winners) - 1 / game.players
        self._accumulate_rewards()
