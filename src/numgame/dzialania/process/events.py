"""What a trace is made of."""

from fractions import Fraction
from typing import Any, Literal, NamedTuple

Kind = Literal["reach", "try", "back", "succeed", "give_up"]


class TraceEvent(NamedTuple):
    """One thing that a search did, and the state that it concerns."""

    kind: Kind
    """A "reach" takes up a state, at first the deal. A "try" works out one step from the state
    that was last taken up, and concerns the state after it. A "back" returns to an earlier state.
    A trace ends with "succeed" or "give_up"."""
    values: tuple[int | Fraction, ...]
    steps: tuple[str, ...]
    """Those that lead from the deal to the state, such as "44 + 19 = 63"."""
    node: tuple[int, ...]
    """The state's place in the tree of tries: (2, 0) is the first try from the deal's third."""
    target: int
    solvable: bool | None
    """Whether the target can be made from the values. None if they are too many to settle."""
    answer: str | None = None
    """On success, the whole answer as one expression."""

    def to_json(self) -> dict[str, Any]:
        """Plain JSON values. Each of `values` is text, such as "8/3", which `can_reach` reads."""
        lists = {"values": map(str, self.values), "steps": self.steps, "node": self.node}
        return self._asdict() | {name: list(each) for name, each in lists.items()}
