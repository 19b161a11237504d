"""One hand's sets at one stage, and the questions that they answer. Every match is confirmed."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from numgame.dzialania._core.expression import Calculator, Expression
from numgame.dzialania._core.general_search import GeneralHand
from numgame.dzialania.solver.general.stages import Stage
from numgame.dzialania.solver.general.ways import Given, Ways

if TYPE_CHECKING:  # one deal must not load numpy
    import numpy as np
    from numpy.typing import NDArray

SEEMS_MADE = 2
"""The native search's verdict where only a residue matches."""
_FEW_TO_CONFIRM = 64  # more go to the native search on exact fractions first


class Sets:
    """Any method may raise TooMuchWork. `least` is the fewest cards to use."""

    def __init__(
        self,
        stage: Stage,
        given: Sequence[Given],
        calculator: Calculator,
        stop: bytearray | None,
        lowest: int = 0,
    ) -> None:
        """They may lack the values below `lowest`, which spares much work on a far target."""
        self.lowest = lowest
        self.stage, self._given, self._calculator, self._stop = stage, given, calculator, stop
        self.hand = GeneralHand(*stage, stop)
        self.hand.deal(list(given), lowest)

    @cached_property
    def _ways(self) -> Ways:
        return Ways(self.hand, self.stage, self._given, self._calculator)

    @cached_property
    def _exact(self) -> "Sets":
        return Sets(self.stage.exact(), self._given, self._calculator, self._stop)

    def cards_needed(self, value: int, least: int) -> int:
        """0 if the value cannot be made."""
        node = next(self._ways.nodes(value, least), None)
        return 0 if node is None else self._ways.size(node)

    def answer(self, value: int, least: int) -> Expression | None:
        """With the fewest cards."""
        node = next(self._ways.nodes(value, least), None)
        return None if node is None else self._calculator.tidy(self._ways.one(node))

    def answers(self, value: int, least: int) -> Iterator[Expression]:
        """Lazily, those with the fewest cards first. Some differ only in order or grouping."""
        for node in self._ways.nodes(value, least):
            yield from self._ways.every(node, least < len(self._given))

    def nearest(self, target: int, least: int, prefers_fewer: bool) -> int | None:
        """The nearest value but the target itself. Of two, that of fewer cards, or the lower."""
        below_zero = self.stage.negatives and self.stage.rules.in_order
        distance: int | None = 0
        while distance is not None:
            values = [target - distance, target + distance] if distance else []
            needs = {v: self.cards_needed(v, least) for v in values if v >= 0 or below_zero}
            if made := [value for value in needs if needs[value]]:
                return min(made, key=needs.__getitem__) if prefers_fewer else made[0]
            distance = self.hand.next_distance(target, distance + 1, least, below_zero)
        return None

    def reach(
        self,
        targets: "NDArray[np.int64]",
        least: int,
        ends: tuple[int, int],
        reached: "NDArray[np.uint8]",
    ) -> None:
        """Write 1 or 0 for each. All targets of all calls lie between the `ends`."""
        self.hand.reach(targets, least, *ends, reached)
        if self.stage.bound:
            return
        (places,) = (reached == SEEMS_MADE).nonzero()
        proved = reached[places] * 0
        if len(places) > _FEW_TO_CONFIRM:
            self._exact.reach(targets[places], least, ends, proved)
        reached[places] = 1
        for place in places[proved == 0]:
            reached[place] = self.cards_needed(int(targets[place]), least) > 0
