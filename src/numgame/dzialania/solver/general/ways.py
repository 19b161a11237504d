"""From a match in the native search to its exact value, and to expressions: one, or every one.

Each step is redone by the calculator that the referee uses, where a false match fails.
"""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from typing import NamedTuple

from numgame.dzialania._core.expression import Calculator, Expression, ForbiddenStep
from numgame.dzialania._core.general_search import GeneralHand
from numgame.dzialania.solver.general.in_order import step_writer
from numgame.dzialania.solver.general.stages import Stage

Given = int | tuple[int, int]
"""A card, or the numerator and the denominator of an earlier result."""
Node = tuple[int, int, int]
"""A value of some of the cards, as the native search names it."""
Step = tuple[str, bool, tuple[Node, ...]]
"""A sign, whether it is the negated twin, -(a - b) or a ^ (-b), and the operands."""
Leaf = int | tuple[tuple[int, ...], int | None]
"""The index of a kind of card, or a numeral's cards and point."""

_LISTED_SIZE = 3  # the ways of more cards are too many to keep


class _Proof(NamedTuple):
    value: int | Fraction
    step: Step | None


class Ways:
    """The ways in which one dealt hand makes its values."""

    def __init__(
        self, hand: GeneralHand, stage: Stage, given: Sequence[Given], calculator: Calculator
    ) -> None:
        self._hand, self._calculator = hand, calculator
        self._in_order = stage.rules.in_order
        self._write = step_writer(calculator, self._in_order)
        self._kinds = given if self._in_order else list(dict.fromkeys(given))
        # Residues hide their signs. Where signs do not matter, an answer is written with sizes.
        self._drops_signs = not stage.negatives and (stage.changes_signs or not self._in_order)
        self._sizes = hand.sizes()
        self._proofs: dict[Node, _Proof | None] = {}
        self._listed: dict[Node, list[Expression]] = {}

    def nodes(self, value: int, least: int) -> Iterator[Node]:
        """For each part of `least` cards or more that truly makes the value, the smallest first."""
        parts = [part for part, size in enumerate(self._sizes) if size >= least]
        for part in sorted(parts, key=self._sizes.__getitem__):
            node = self._hand.node(part, value)
            if node is not None and (proof := self._proof(node)) and proof.value == value:
                yield node

    def size(self, node: Node) -> int:
        return self._sizes[node[0]]

    def one(self, node: Node) -> Expression:
        """For a node from `nodes`."""
        proof = self._proofs[node]
        assert proof is not None
        if proof.step is None:
            return self._leaf(self._hand.leaves(*node)[0])
        sign, is_negated, operands = proof.step
        parts = list(map(self.one, operands))
        if sign in ("+", "-") and self._drops_signs:
            left, right = (part.value for part in parts)
            sign = "+" if left + right == abs(proof.value) else "-"
            is_negated = sign == "-" and left < right
        return self._step(sign, is_negated, *parts)

    def every(self, node: Node, needs_each_step: bool) -> Iterator[Expression]:
        """Lazily. With `needs_each_step`, none has a step that gives back one of its operands."""
        yield from map(self._leaf, self._hand.leaves(*node))
        seen = set()
        for step in self._hand.last_steps(*node):
            sign, is_negated, operands = step
            if step in seen or (needs_each_step and any(n[1:] == node[1:] for n in operands)):
                continue
            seen.add(step)
            if not all(map(self._is_written, operands)) or (
                is_negated and sign == "-" and not node[1]
            ):
                continue
            for left in self._every_of(operands[0], needs_each_step):
                for right in (
                    self._every_of(operands[1], needs_each_step) if operands[1:] else [None]
                ):
                    try:
                        yield self._step(sign, is_negated, left, right)
                    except ForbiddenStep:
                        break

    def _every_of(self, node: Node, needs_each_step: bool) -> Iterable[Expression]:
        if self.size(node) > _LISTED_SIZE:
            return self.every(node, needs_each_step)
        if node not in self._listed:
            self._listed[node] = list(self.every(node, needs_each_step))
        return self._listed[node]

    def _is_written(self, node: Node) -> bool:
        proof = self._proof(node)
        return proof is not None and not (self._drops_signs and proof.value < 0)

    def _proof(self, node: Node) -> _Proof | None:
        if node not in self._proofs:
            self._proofs[node] = self._prove(node)
        return self._proofs[node]

    def _prove(self, node: Node) -> _Proof | None:
        for leaf in self._hand.leaves(*node):
            if not isinstance(leaf, int):
                return _Proof(self._calculator.numeral(*leaf), None)
            given = self._kinds[leaf]
            if isinstance(given, int):
                return _Proof(given, None)
            return _Proof(given[0] if given[1] == 1 else Fraction(*given), None)
        for step in self._hand.last_steps(*node):
            values = [proof.value for proof in map(self._proof, step[2]) if proof is not None]
            if len(values) == len(step[2]):
                with suppress(ForbiddenStep):
                    return _Proof(self._result(step[0], step[1], *values), step)
        return None

    def _result(
        self, sign: str, is_negated: bool, a: int | Fraction, b: int | Fraction | None = None
    ) -> int | Fraction:
        apply = self._calculator.apply
        if b is None:
            return apply(sign, a)
        if is_negated:
            a, b = (b, a) if sign == "-" else (a, -b)
        if not self._drops_signs or sign == "^" or sign == "root":
            return apply(sign, a, b)
        if sign in ("*", "/"):
            size = apply(sign, max(a, -a), max(b, -b))
            return size if (a < 0) == (b < 0) else -size
        result = a + b if sign == "+" else a - b
        return result.numerator if result.denominator == 1 else result

    def _leaf(self, leaf: Leaf) -> Expression:
        if not isinstance(leaf, int):
            return self._calculator.spell(*leaf)
        card = self._kinds[leaf]
        assert isinstance(card, int)
        return self._calculator.card(card)

    def _step(
        self, sign: str, is_negated: bool, left: Expression, right: Expression | None = None
    ) -> Expression:
        step = self._write
        if right is None or not is_negated:
            return step(sign, left, right)
        if sign == "^":
            return step(sign, left, step("neg", right))
        if not self._in_order:
            return step("-", right, left)
        try:
            return step("+", step("neg", left), right)
        except ForbiddenStep:  # `left` is a card past `max_value`
            return step("neg", step("-", left, right))
