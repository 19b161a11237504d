# One step in exact arithmetic, and the rules that may forbid it.
#
# The solver re-evaluates its answers here and the referee evaluates the players' here, so the two
# cannot disagree. `small_step` in expression.pxd is the short cut for legal steps on small values.

cimport cython

from math import factorial, prod

from numgame.dzialania.limits import LARGEST_WHOLE_VALUE

cdef enum:
    LARGEST_DOUBLE_FACTORIAL = 40  # 32!! is already past any bound

cdef dict NOT_ALLOWED = {
    TIMES: "multiplication_not_allowed",
    OVER: "division_not_allowed",
    POWER: "power_not_allowed",
    ROOT: "root_not_allowed",
    FACTORIAL: "factorial_not_allowed",
    DOUBLE_FACTORIAL: "double_factorial_not_allowed",
    SQUARE_ROOT: "square_root_not_allowed",
    NEGATION: "leading_minus_not_allowed",
}


@cython.final
cdef class Calculator:
    def __init__(self, rules):
        cdef int code
        for code in range(<int>OPERATOR_COUNT):
            rule = RULES[code]
            setting = True if rule is None else getattr(rules, rule)
            self.allowed[code] = setting is not None and setting is not False
        self.multiply, self.divide = self.allowed[<int>TIMES], self.allowed[<int>OVER]
        self.fractions, self.negatives = rules.fractions, rules.negatives
        self.join, self.decimal_point = rules.join, rules.decimal_point
        self.in_order = rules.in_order
        self.max_factorial = rules.max_factorial if self.allowed[<int>FACTORIAL] else -1
        self.max_value, self.bound = None, INT64_MAX
        if (
            not self.fractions
            or self.allowed[<int>POWER]
            or self.allowed[<int>ROOT]
            or self.allowed[<int>SQUARE_ROOT]
            or self.allowed[<int>DOUBLE_FACTORIAL]
        ):
            self.max_value = rules.max_value or LARGEST_WHOLE_VALUE
            self.bound = self.max_value

    def allows(self, str sign):
        """Whether the rules have the operator at all."""
        return self.allowed[<int>BY_SIGN[sign]]

    def apply(self, str sign, a, b=None):
        """The result of one step. It raises ForbiddenStep."""
        return self.calculate(BY_SIGN[sign], a, b)

    def numeral(self, cards, point=None):
        """The value of cards side by side. `point` of them stand before a decimal point."""
        return numeral(self, tuple(cards), NO_POINT if point is None else point).exact()

    def card(self, int64_t value):
        """A card as an expression."""
        return card(value)

    def spell(self, cards, point=None):
        """As `numeral`, but an expression."""
        return numeral(self, tuple(cards), NO_POINT if point is None else point)

    def step(self, str sign, Expression left not None, Expression right=None):
        """As `apply`, but on expressions."""
        cdef int code = BY_SIGN[sign]
        if TABLE[code].operands != 1 + (right is not None):
            raise TypeError(f"{sign} has {TABLE[code].operands} operands")
        return step(self, code, left, right)

    def tidy(self, Expression expression not None):
        """The expression with its sums and products in the order that reads best."""
        return tidy(self, expression)

    cdef object calculate(self, int code, object a, object b):
        cdef Number result, first = number_of(a)
        if small_step(self, code, first, first if b is None else number_of(b), &result):
            return value_of(result)
        if not self.allowed[code]:
            raise ForbiddenStep(NOT_ALLOWED[code])
        return self.allow(result_of(self, code, a, b))

    cdef object allow(self, object value):
        if type(value) is not int:
            if value.denominator == 1:
                value = value.numerator
            elif not self.fractions:
                raise ForbiddenStep("fractional_step")
        if not self.negatives and value < 0:
            raise ForbiddenStep("negative_step")
        if self.max_value is not None and (
            abs(value.numerator) > self.max_value or value.denominator > self.max_value
        ):
            raise ForbiddenStep("value_too_large")
        return value


cdef object result_of(Calculator calculator, int code, object a, object b):
    if code == PLUS:
        return a + b
    if code == MINUS:
        return a - b
    if code == TIMES:
        return a * b
    if code == OVER:
        if not b:
            raise ForbiddenStep("division_by_zero")
        return a // b if type(a) is int and type(b) is int and not a % b else fraction(a, b)
    if code == NEGATION:
        return -a
    if code == POWER:
        return power(a, b, calculator.max_value)
    if code == SQUARE_ROOT:
        return power(a, fraction(1, 2), calculator.max_value)
    if code == ROOT:
        if type(a) is not int or a < 2:
            raise ForbiddenStep("bad_root_index")
        return power(b, fraction(1, a), calculator.max_value)
    if type(a) is not int:
        raise ForbiddenStep("factorial_of_fraction")
    if a < 0:
        raise ForbiddenStep("factorial_of_negative")
    if code == DOUBLE_FACTORIAL:
        if a > LARGEST_DOUBLE_FACTORIAL:
            raise ForbiddenStep("value_too_large")
        return prod(range(a, 1, -2))
    if a > calculator.max_factorial:
        raise ForbiddenStep("factorial_too_large")
    return factorial(a)


cdef object numeral_value(Calculator calculator, tuple cards, int point):
    if not cards or not NO_POINT <= point < len(cards):
        raise ValueError("a numeral needs a card, and one after its point")
    if len(cards) > 1 and not calculator.join:
        raise ForbiddenStep("join_not_allowed")
    if point != NO_POINT and not calculator.decimal_point:
        raise ForbiddenStep("decimal_point_not_allowed")
    if cards[0] == 0 and (len(cards) if point == NO_POINT else point) > 1:
        raise ForbiddenStep("leading_zero")
    whole, _, decimals = numeral_text(cards, point).partition(".")
    digits = int(whole + decimals)
    if not decimals:
        return calculator.allow(digits)
    return calculator.allow(fraction(digits, int("1" + "0" * len(decimals))))


cdef str numeral_text(tuple cards, int point):
    cdef list parts = [str(each) for each in cards]
    if point != NO_POINT:
        parts.insert(point, ".")
    return "".join(parts)
