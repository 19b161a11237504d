"""Evaluates a player's statements as steps, and checks each result that they state."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

from numgame.dzialania._core.expression import OPERATORS, Calculator, ForbiddenStep
from numgame.dzialania.checker._parser import Side, Statement
from numgame.dzialania.checker.limits import MOST_STEPS
from numgame.dzialania.checker.verdict import Fault
from numgame.dzialania.checker.wording import phrase, written
from numgame.dzialania.limits import LARGEST_WHOLE_VALUE
from numgame.dzialania.rules import DZIALANIA, Rules

Value = int | Fraction

UNARY = ("!", "!!", "sqrt", "neg")
EVERY_STEP = replace(DZIALANIA, powers=True, roots=True, square_roots=True, double_factorial=True)

# What a player states, as opposed to works out, is under no house rule. Only the wider steps
# need a bound on its size.
_ANY_PLAIN_STEP = Calculator(DZIALANIA), DZIALANIA
_ANY_STEP = Calculator(EVERY_STEP), EVERY_STEP
_WIDER_SIGNS = {"^", "root", "sqrt", "!!"}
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
    is_stated: bool = False
    """Its value is written after it, as a result or as the start of the next step."""

    @property
    def is_misstated(self) -> bool:
        return self.claimed is not None and self.claimed != self.value

    def claim(self, value: Value, side: Side) -> None:
        self.is_stated = True
        if not self.is_misstated:
            self.claimed, self.claim_position = value, min(token.position for token in side)


def work_out(statements: list[Statement], rules: Rules, cards: int) -> list[Step]:
    """Only the last step may misstate its result: the rules say what comes of that."""
    calculator, most = Calculator(rules), most_steps(cards)
    steps: list[Step] = []
    for statement in statements:
        add_statement(steps, statement, calculator, rules)
        if len(steps) > most:
            raise Fault(phrase("too_long.steps", most=most), steps[most].side[0].position)
    for number, step in enumerate(steps[:-1], 1):
        if step.claimed is not None and step.is_misstated:
            raise _wrong_step(number, step.value, step.claimed, step.claim_position)
    return steps


def most_steps(cards: int) -> int:
    return max(MOST_STEPS, 2 * cards)


def add_statement(
    steps: list[Step], statement: Statement, calculator: Calculator, rules: Rules
) -> None:
    """The first side is a step. Each side after an = goes on from it, or states its value.

    After a fault, the last of the steps is the one that has it.
    """
    is_reversed = claim_comes_first(statement, rules)
    first, *rest = statement[1:] if is_reversed else statement
    steps.append(Step(first, 0))
    steps[-1].value = _evaluate(first, calculator, rules, steps)
    for side in rest:
        if len(side) == 1:  # the usual result, which is one number
            steps[-1].claim(side[0].detail, side)
            continue
        step, value = steps[-1], stated_value(side)
        if runs_on(side, step.value):  # "5 × 6 = 30 + 1"
            step.is_stated = True
            steps.append(Step(side, value, value == step.value))
            _evaluate(side, calculator, rules, steps)  # under the rules, this time
        elif literal(side) is not None:  # "5 − 6 = −1"
            step.claim(value, side)
        elif value != step.value:  # otherwise it only rewrites the step: "(2 + 3) × 6 = 5 × 6"
            stated = side[0].detail if _looks_like_running_on(first, side) else value
            step.claim(stated, side)
            raise _wrong_step(len(steps), step.value, stated, side[0].position)
    if is_reversed:
        steps[-1].claim(stated_value(statement[0]), statement[0])


def claim_comes_first(statement: Statement, rules: Rules) -> bool:
    """As in "30 = 5 × 6". But "−.25 = −1/4" changes the sign of cards that have a point."""
    if len(statement) < 2 or not _is_number(first := statement[0]) or _is_number(statement[1]):
        return False
    is_negated_decimal = rules.decimal_point and len(first) == 2 and "." in first[0].digits
    return not (is_negated_decimal and literal(statement[1]) is not None)


def _looks_like_running_on(first: Side, side: Side) -> bool:
    """Whether a wrong side stated the result as its first number, as in "5 × 6 = 31 + 1".

    It did if both sides are single steps. In postfix order one step on two numbers is three
    tokens, and a number's factorial has the ! second.
    """
    return len(first) <= 3 and (len(side) == 3 or side[1].kind == "!")


def _wrong_step(number: int, value: Value, stated: Value, position: int) -> Fault:
    words = phrase("wrong_step", step=number, value=written(value), claimed=written(stated))
    return Fault(words, position)


def literal(side: Side) -> Value | None:
    """The value, if this is just how a value is written down: 5, -5, 8/3 or -8/3."""
    kinds = tuple([token.kind for token in side]) if len(side) <= 4 else ()
    if kinds not in _LITERALS:
        return None
    numbers: list[Value] = [token.detail for token in side if token.kind == "n"]
    value = numbers[0]
    if len(numbers) == 2:
        if not numbers[1] or not value % numbers[1]:
            return None
        value = Fraction(value, numbers[1])
    return -value if "neg" in kinds else value


def _is_number(side: Side) -> bool:
    return len(side) == 1 or (len(side) == 2 and side[1].kind == "neg")


def runs_on(side: Side, result: Value) -> bool:
    """Does this side start with the result so far, and go on from it?"""
    return any(literal(side[:length]) == result for length in range(1, min(len(side), 5)))


def stated_value(side: Side) -> Value:
    is_plain = _WIDER_SIGNS.isdisjoint([token.kind for token in side])
    return _evaluate(side, *(_ANY_PLAIN_STEP if is_plain else _ANY_STEP))


def _evaluate(
    side: Side, calculator: Calculator, rules: Rules, earlier: Sequence[Step] = ()
) -> Value:
    stack: list[Value] = []
    for index, (sign, number, position, _) in enumerate(side):
        if sign == "n":
            stack.append(number)
            continue
        count = 1 if sign in UNARY else 2
        operands, stack[-count:] = stack[-count:], []
        try:
            # A -4 may be an earlier result, so whether it changes a card's sign is told later.
            if sign == "neg" and side[index - 1].kind == "n":
                stack.append(calculator.apply("-", 0, *operands))
            else:
                stack.append(calculator.apply(sign, *operands))
        except ForbiddenStep as error:
            fraction = _earlier_fraction(side[: index + 1], earlier)
            if fraction is None or error.args[0] != "division_not_allowed":
                raise forbidden(error.args[0], step_text(sign, operands), position, rules) from None
            stack.append(fraction)
    return stack[0]


def _earlier_fraction(side: Side, earlier: Sequence[Step]) -> Value | None:
    """The 7/5 or -7/5 that the side ends in, if a step made it, so that it need divide nothing."""
    value = literal(side[-3:]) or literal(side[-4:])
    return value if value and any(abs(step.value) == abs(value) for step in earlier) else None


def step_text(sign: str, operands: list[Value]) -> str:
    texts = [str(written(value)) for value in operands]
    return OPERATORS[sign].text.format(*(text if text.isdigit() else f"({text})" for text in texts))


def forbidden(code: str, step: str, position: int, rules: Rules) -> Fault:
    """From the code of the calculator's `ForbiddenStep`."""
    if code == "factorial_too_large":
        return Fault(phrase(code, step=step, most=rules.max_factorial), position)
    if code == "value_too_large":
        return Fault(phrase(code, step=step, most=rules.max_value or LARGEST_WHOLE_VALUE), position)
    return Fault(phrase(code, step=step), position)
