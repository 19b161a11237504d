from collections.abc import Iterator
from typing import TypeAlias, final

from _typeshed import ReadableBuffer, WriteableBuffer

from numgame.dzialania.rules import Rules

_Given: TypeAlias = int | tuple[int, int]
_Node: TypeAlias = tuple[int, int, int]

MODULUS: int

class TooMuchWork(Exception): ...

@final
class GeneralHand:
    work_left: int
    def __init__(
        self,
        rules: Rules,
        bound: int,
        negatives: bool,
        changes_signs: bool,
        stop: bytearray | None = None,
    ) -> None: ...
    def deal(self, values: list[_Given], lowest: int) -> None: ...
    def sizes(self) -> list[int]: ...
    def estimate(self, least: int, trial: float) -> tuple[float, float]: ...
    def reach(
        self, targets: ReadableBuffer, least: int, low: int, high: int, out: WriteableBuffer
    ) -> None: ...
    def reach_states(
        self, states: list[list[_Given]], targets: list[int], chosen: list[int], optional: bool
    ) -> bytearray: ...
    def next_distance(
        self, target: int, distance: int, least: int, below_zero: bool
    ) -> int | None: ...
    def node(self, part: int, value: int) -> _Node | None: ...
    def leaves(
        self, part: int, top: int, bottom: int
    ) -> list[int | tuple[tuple[int, ...], int | None]]: ...
    def last_steps(
        self, part: int, top: int, bottom: int
    ) -> Iterator[tuple[str, bool, tuple[_Node, ...]]]: ...
