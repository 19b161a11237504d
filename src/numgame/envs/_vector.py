"""Gymnasium's interface to many native games at once."""

import os
from collections.abc import Callable, Collection, Mapping
from concurrent.futures import wait
from functools import partial
from itertools import pairwise
from typing import Any, NoReturn

import numpy as np
from numpy.typing import NDArray

from dice.support.checks import items, one_of, seed_of, shown, whole
from dice.support.errors import InputTypeError, InputValueError
from dice.support.threads import Threads, thread_count
from dice.table import Action
from dice.table.episodes import RESEED, RESTART, WAIT, EpisodesMaker, Outputs
from numgame._extras import needing
from numgame.envs._encoding import Encoding, Features, allowed_by, masked_in
from numgame.envs.limits import MOST_ENVS
from numgame.referee.limits import MOST_MATCH_STEPS

with needing("pettingzoo"):
    from gymnasium import spaces
    from gymnasium.error import ResetNeeded
    from gymnasium.vector import AutoresetMode, VectorEnv
    from gymnasium.vector.utils import batch_space

NativeBots = str | Mapping[int, str | None] | Collection[str | None]
Flags = NDArray[np.bool_]
Info = dict[str, Any]


def seated(bots: object, players: int, names: Collection[str]) -> list[str | None]:
    """By seat, with None for the learner, who sits first unless `bots` leaves another seat free."""
    listed: list[Any]
    if isinstance(bots, str):
        listed = [one_of("a native bot", bots, names)] * (players - 1)
    elif isinstance(bots, Mapping):
        by_seat = {whole("a bot's seat", seat, 0, players - 1): bots[seat] for seat in bots}
        listed = [by_seat.get(seat) for seat in range(players)]
    else:
        listed = items("bots", bots, players - 1, players)
    listed = [None] * (players - len(listed)) + listed
    checked = [bot if bot is None else one_of("a native bot", bot, names) for bot in listed]
    if (free := checked.count(None)) != 1:
        raise InputValueError(f"bots must leave one seat for the learner, and they leave {free}")
    return checked


def not_copyable() -> TypeError:
    """Even a shallow copy is refused, since it would move the games of the original."""
    return TypeError("a native environment cannot be copied or pickled, so make another")


class GamesEnv(VectorEnv[Features, NDArray[np.int64], NDArray[Any]]):
    """A game that has ended starts again at the next step, which ignores its action."""

    def __init__(
        self,
        name: str,
        encoding: Encoding,
        prepare: Callable[[], EpisodesMaker],
        seat: int,
        num_envs: int,
        threads: int | None,
        max_steps: int | None,
        has_regret: bool = False,
    ) -> None:
        # First, since Gymnasium may close an environment whose arguments were refused.
        self._executors: dict[int, Threads] = {}  # by process: a fork has no threads
        self.metadata = {
            "name": name,
            "render_modes": [],
            "autoreset_mode": AutoresetMode.NEXT_STEP,
        }
        self.num_envs = count = whole("num_envs", num_envs, 1, MOST_ENVS)
        self.seat, self._encoding, self._has_regret = seat, encoding, has_regret
        self.max_steps = (
            MOST_MATCH_STEPS if max_steps is None else whole("max_steps", max_steps, 1, 2**53)
        )
        (low, high), actions = encoding.bounds(), encoding.actions
        self.single_observation_space = spaces.Box(low, high)
        self.single_action_space = spaces.Discrete(actions)
        self.observation_space = batch_space(self.single_observation_space, count)
        self.action_space = batch_space(self.single_action_space, count)
        self._outputs = Outputs(
            np.zeros((count, len(low)), np.float32),
            np.zeros((count, actions), np.int8),
            np.zeros(count),
            np.zeros(count, np.uint8),
            np.zeros((count, actions * has_regret), np.float32),
        )
        self._row_starts = np.arange(count) * actions
        self._steps, self._is_done = np.zeros(count, np.int64), np.zeros(count, bool)
        self._is_running = self._is_seeded = False
        parts = min(thread_count(threads), count)
        self._parts, new_episodes = [], prepare()  # last, since it may solve a game
        for first, end in pairwise(count * part // parts for part in range(parts + 1)):
            own = Outputs._make(each[first:end] for each in self._outputs)
            self._parts.append((slice(first, end), new_episodes(first, own)))

    def reset(
        self, *, seed: int | None = None, options: Mapping[str, Any] | None = None
    ) -> tuple[Features, Info]:
        """Start every game again, or those that `options["reset_mask"]` marks.

        Without a seed, each game goes on with its stream of dice.
        """
        chosen = self._chosen(options)
        is_new = seed is not None or not self._is_seeded
        if is_new:
            super().reset(seed=(seed := seed_of(seed)))
        self._run(np.where(chosen, RESEED if is_new else RESTART, WAIT), seed or 0)
        self._is_seeded, self._steps[chosen], self._is_done[chosen] = True, 0, False
        return self._outputs.observations.copy(), self._info()

    def step(self, actions: NDArray[np.int64]) -> tuple[Features, NDArray[Any], Flags, Flags, Info]:
        """One action for each game. If any is refused, no game moves."""
        self._check_running()
        outputs, was_done = self._outputs, self._is_done
        orders, cells = self._checked(actions)
        regret = None
        if self._has_regret:
            regret = np.where(was_done, np.float32(0), outputs.costs.take(cells, mode="clip"))
        orders[was_done], self._steps[was_done] = RESTART, -1
        self._run(orders, 0)
        self._steps += 1
        terminated, truncated = outputs.ended.astype(bool), self._steps >= self.max_steps
        if truncated.any():
            truncated &= ~terminated
            outputs.masks[truncated], outputs.costs[truncated] = 0, np.inf
        self._is_done = terminated | truncated
        observations, rewards = outputs.observations.copy(), outputs.rewards.copy()
        return observations, rewards, terminated, truncated, self._info(regret)

    def action_of(self, index: int, game: int = 0) -> Action:
        """The match's action that an index stands for, in one game as it stands."""
        features, mask = self._rows_of(game)
        return self._encoding.action(allowed_by(mask, index), self.seat, features)

    def index_of(self, action: Action, game: int = 0) -> int:
        """The index of a match's action, in one game as it stands."""
        return self._encoding.checked_index(action, self.seat, *self._rows_of(game))

    def close_extras(self, **options: Any) -> None:
        if executor := self._executors.pop(os.getpid(), None):
            executor.shutdown()

    def __reduce__(self) -> NoReturn:
        raise not_copyable()

    def _rows_of(self, game: int) -> tuple[Features, NDArray[np.int8]]:
        self._check_running()
        game = whole("game", game, 0, self.num_envs - 1)
        return self._outputs.observations[game], self._outputs.masks[game]

    def _check_running(self) -> None:
        if not self._is_running:
            raise ResetNeeded("no games are under way, so reset them all first")

    def _chosen(self, options: Mapping[str, Any] | None) -> Flags:
        if options is not None and not isinstance(options, Mapping):
            raise InputTypeError(f"options must be a dictionary, not {shown(options)}")
        chosen = (options or {}).get("reset_mask")
        if chosen is None:
            return np.ones(self.num_envs, bool)
        flags = self._one_each("reset_mask", chosen, "b", "booleans")
        if not flags.all():
            self._check_running()
        return flags

    def _one_each(self, name: str, values: object, kinds: str, kind: str) -> NDArray[Any]:
        try:
            array = np.asarray(values)
        except ValueError:  # rows of different lengths
            array = np.asarray(None)
        if array.dtype.kind not in kinds:
            raise InputTypeError(f"{name} must be an array of {kind}, not of {array.dtype}")
        if array.shape != (self.num_envs,):
            raise InputValueError(
                f"{name} must have the shape ({self.num_envs},), not {array.shape}"
            )
        return array

    def _checked(self, actions: object) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
        """A copy of the actions, and where each is in the masks."""
        given = self._one_each("actions", actions, "iu", "integers")
        orders, masks = given.astype(np.int64), self._outputs.masks
        cells = orders + self._row_starts
        # Without its sign, a negative number is too large. Such a number may point anywhere.
        is_in_range = orders.view(np.uint64) < masks.shape[1]
        is_fine = is_in_range & masks.take(cells, mode="clip").view(bool) | self._is_done
        if not is_fine.all():
            game = int(is_fine.argmin())
            raise masked_in(game, masks[game], int(given[game]))
        return orders, cells

    def _run(self, orders: NDArray[np.int64], seed: int) -> None:
        """The caller's thread takes the first part. After an error, the games need a reset."""
        (rows, episodes), *others = self._parts
        self._is_running = False
        if others and os.getpid() not in self._executors:
            self._executors = {os.getpid(): Threads(len(others))}
        jobs = []
        try:
            for their_rows, theirs in others:
                job = partial(theirs.step, orders[their_rows], seed)
                jobs.append(self._executors[os.getpid()].submit(job))
            episodes.step(orders[rows], seed)
        finally:
            if jobs:
                wait(jobs)
        for started in jobs:
            started.result()
        self._is_running = True

    def _info(self, regret: NDArray[np.float32] | None = None) -> Info:
        """Gymnasium gives each key a twin, which says for which games it is there."""
        info: Info = {"action_mask": self._outputs.masks.copy()}
        info["_action_mask"] = np.ones(self.num_envs, bool)
        if self._has_regret:
            info["regret"] = np.zeros(self.num_envs, np.float32) if regret is None else regret
            info["_regret"] = np.ones(self.num_envs, bool)
            info["action_costs"] = self._outputs.costs.copy()
            info["_action_costs"] = np.ones(self.num_envs, bool)
        return info
