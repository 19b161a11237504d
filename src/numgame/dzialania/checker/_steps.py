"""Evaluates a player's statements as steps, and checks each result that they state."""

from dataclasses import dataclass
from fractions import Fraction

from numgame.dzialania._core.expression import Calculator, ForbiddenStep
from numgame.dzialania.checker._parser import Side, Statement
from numgame.dzialania.checker.verdict import Fault, Reason, written
from numgame.dzialania.limits import LARGEST_WHOLE_VALUE
from numgame.dzialania.rules import DZIALANIA, Rules

MOST_STEPS = 30

Value = int | Fraction

# What a player states, as opposed to works out, is under no house rule.
_ANY_STEP = Calculator(DZIALANIA)
_LITERALS = {
    ("n",),
    ("n", "neg"),
    ("n", "n", "/"),
    ("n", "neg", "n", "/"),
    ("n", "n", "/", "neg"),
}


@dataclass(slots=True)
class Step:
    side: Side
    value: Value
    may_restate: bool = False
    """It may only repeat the step before it, as "30 × 1" may in "5 × 6 = 30 × 1"."""
    claimed: Value | None = None
    claim_position: int = 0

    @property
    def is_misstated(self) -> bool:
        return self.claimed is not None and self.claimed != self.value

    def claim(self, value: Value, side: Side) -> None:
        if not self.is_misstated:
            self.claimed, self.claim_position = value, min(token[2] for token in side)


def work_out(statements: list[Statement], rules: Rules, cards: int) -> list[Step]:
    """Only the last step may misstate its result: the rules say what comes of that."""
    calculator, most = Calculator(rules), max(MOST_STEPS, 2 * cards)
    steps: list[Step] = []
    for statement in statements:
        _add_statement(steps, statement, calculator, rules)
        if len(steps) > most:
            position = steps[most].side[0][2]
            raise Fault(Reason.TOO_LONG, f"the limit of an answer is {most} steps", position)
    for number, step in enumerate(steps[:-1], 1):
        if step.claimed is not None and step.is_misstated:
            raise _wrong_step(number, step.value, step.claimed, step.claim_position)
    return steps


def _add_statement(
    steps: list[Step], statement: Statement, calculator: Calculator, rules: Rules
) -> None:
    """The first side is a step. Each side after an = goes on from it, or states its value."""
    claim_comes_first = (  # as in "30 = 5 × 6"
        len(statement) > 1 and _is_number(statement[0]) and not _is_number(statement[1])
    )
    first, *rest = statement[1:] if claim_comes_first else statement
    steps.append(Step(first, _evaluate(first, calculator, rules)))
    for side in rest:
        step, value = steps[-1], _evaluate(side, _ANY_STEP, DZIALANIA)
        if _runs_on(side, step.value):  # "5 × 6 = 30 + 1"
            steps.append(Step(side, _evaluate(side, calculator, rules), value == step.value))
        elif literal(side) is not None:  # "5 × 6 = 30"
            step.claim(value, side)
        elif value != step.value:  # otherwise it only rewrites the step: "(2 + 3) × 6 = 5 × 6"
            stated = side[0][1] if _looks_like_running_on(first, side) else value
            raise _wrong_step(len(steps), step.value, stated, side[0][2])
    if claim_comes_first:
        steps[-1].claim(_evaluate(statement[0], _ANY_STEP, DZIALANIA), statement[0])


def _looks_like_running_on(first: Side, side: Side) -> bool:
    """Whether a wrong side stated the result as its first number, as in "5 × 6 = 31 + 1".

    It did if both sides are single steps. In postfix order one step on two numbers is three
    tokens, and a number's factorial has the ! second.
    """
    return len(first) <= 3 and (len(side) == 3 or side[1][0] == "!")


def _wrong_step(number: int, value: Value, stated: Value, position: int) -> Fault:
    message = f"step {number} is wrong: it makes {written(value)}, not {written(stated)}"
    return Fault(Reason.WRONG_STEP, message, position)


def literal(side: Side) -> Value | None:
    """The value, if this is just how a value is written down: 5, -5, 8/3 or -8/3."""
    kinds = tuple([token[0] for token in side]) if len(side) <= 4 else ()
    if kinds not in _LITERALS:
        return None
    numbers: list[Value] = [token[1] for token in side if token[0] == "n"]
    value = numbers[0]
    if len(numbers) == 2:
        if not numbers[1] or not value % numbers[1]:
            return None
        value = Fraction(value, numbers[1])
    return -value if "neg" in kinds else value


def _is_number(side: Side) -> bool:
    return len(side) == 1 or (len(side) == 2 and side[1][0] == "neg")


def _runs_on(side: Side, result: Value) -> bool:
    """Does this side start with the result so far, and go on from it?"""
    return any(literal(side[:length]) == result for length in range(1, min(len(side), 5)))


def _evaluate(side: Side, calculator: Calculator, rules: Rules) -> Value:
    stack: list[Value] = []
    apply = calculator.apply
    for kind, number, position in side:
        if kind == "n":
            stack.append(number)
            continue
        b = stack.pop()
        a = 0 if kind in ("!", "neg") else stack.pop()
        try:
            stack.append(
                apply("!", b) if kind == "!" else apply("-" if kind == "neg" else kind, a, b)
            )
        except ForbiddenStep as error:
            reason = Reason(error.args[0])
            raise Fault(reason, _explain(reason, kind, a, b, rules), position) from None
    return stack[0]


def _explain(reason: Reason, kind: str, a: Value, b: Value, rules: Rules) -> str:
    left, right = (
        written(value) if type(value) is int and value >= 0 else f"({written(value)})"
        for value in (a, b)
    )
    sign = {"+": "+", "-": "−", "*": "×", "/": "÷"}.get(kind)
    step = f"{left} {sign} {right}" if sign else f"{right}!" if kind == "!" else f"−{right}"
    return (
        f"{step}: "
        + {
            Reason.DIVISION_BY_ZERO: "nothing can be divided by zero",
            Reason.FACTORIAL_OF_FRACTION: "a fraction has no factorial",
            Reason.FACTORIAL_OF_NEGATIVE: "a negative number has no factorial",
            Reason.FACTORIAL_TOO_LARGE: f"the largest factorial allowed is {rules.max_factorial}!",
            Reason.FACTORIAL_NOT_ALLOWED: "these rules allow no factorial",
            Reason.MULTIPLICATION_NOT_ALLOWED: "these rules allow no multiplication",
            Reason.DIVISION_NOT_ALLOWED: "these rules allow no division",
            Reason.FRACTIONAL_STEP: "these rules allow no fraction on the way",
            Reason.NEGATIVE_STEP: "these rules allow no negative value on the way",
            Reason.VALUE_TOO_LARGE: "these rules allow no value above "
            f"{rules.max_value or LARGEST_WHOLE_VALUE:,}",
        }[reason]
    )
