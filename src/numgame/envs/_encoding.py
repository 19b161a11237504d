"""Positions and actions as numbers, for training. docs/learning.md gives the layouts."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from dice.support.checks import shown, whole
from dice.support.phrases import Phrasebook
from dice.table import Action, IllegalMove
from numgame.referee.log import Log

Features = NDArray[np.float32]
Mask = NDArray[np.int8]

Legal = tuple[dict[int, Action], Mask]
"""The actions by their indices, and their mask."""

NO_GAME = "no game is under way, so reset first"

_phrase = Phrasebook(
    {
        "masked_action": "the mask allows [{allowed:, }], not {action}",
        "masked_action.of_many": "in game {game} the mask allows [{allowed:, }], not {action}",
        "masked_action.ended": "the episode has ended, so no move is due",
        "malformed_action.no_index": "{action} has no index; a move looks like {example}",
    }
)


class Encoding(ABC):
    """Of one game, for its rules and its number of players."""

    actions: int

    @abstractmethod
    def __init__(self, rules: Any, players: int) -> None: ...

    @abstractmethod
    def bounds(self) -> tuple[Features, Features]:
        """The least and the most that each feature can be."""

    @abstractmethod
    def reset(self) -> None:
        """Before `legal` and `features` follow another match."""

    @abstractmethod
    def legal(self, log: Log, seat: int) -> Legal: ...

    @abstractmethod
    def features(self, log: Log, seat: int) -> Features: ...

    @abstractmethod
    def action(self, index: int, seat: int, features: Features) -> Action:
        """For an index that the mask allows, beside these features."""

    @abstractmethod
    def index(self, action: Action, seat: int, features: Features) -> int:
        """Raises a `KeyError` for an action of another shape."""

    def checked_index(self, action: object, seat: int, features: Features, mask: Mask) -> int:
        _check_due(mask)
        try:
            if isinstance(action, Mapping):
                return allowed_by(mask, self.index(action, seat, features))
        except KeyError:
            pass
        given, example = shown(action), str(self.action(int(mask.argmax()), seat, features))
        raise IllegalMove(_phrase("malformed_action.no_index", action=given, example=example))


def as_bounds(pairs: Iterable[tuple[float, float]]) -> tuple[Features, Features]:
    """No range is left without a width, since learners scale their inputs by it."""
    low, high = np.array(list(pairs), np.float32).T
    return low.copy(), np.where(high > low, high, low + 1)


@lru_cache(maxsize=4096)
def mask_of(actions: int, *legal: int) -> Mask:
    mask = np.zeros(actions, np.int8)
    mask[list(legal)] = 1
    return mask


def checked_action(index: object, actions: int) -> int:
    plain = index[()] if isinstance(index, np.ndarray) else index
    return whole("an action", plain, 0, actions - 1)


def allowed_by(mask: Mask, index: object) -> int:
    if not mask[checked := checked_action(index, len(mask))]:
        _check_due(mask)
        raise IllegalMove(_phrase("masked_action", allowed=_allowed(mask), action=checked))
    return checked


def masked_in(game: int, mask: Mask, index: int) -> IllegalMove:
    allowed = _allowed(mask)
    return IllegalMove(_phrase("masked_action.of_many", game=game, allowed=allowed, action=index))


def _check_due(mask: Mask) -> None:
    if not mask.any():
        raise IllegalMove(_phrase("masked_action.ended"))


def _allowed(mask: Mask) -> list[int]:
    return [int(index) for index in np.flatnonzero(mask)]
