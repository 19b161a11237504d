"""An answer as a tree of steps, and how it is written for people."""

cimport cython

from numgame.dzialania._core.exact cimport CARD, FACTORIAL, MINUS, OVER, PLUS, TIMES

from numgame.dzialania._core.exact import ForbiddenStep

cdef tuple OPERATORS = (None, "+", "-", "*", "/", "!")
cdef tuple UNICODE = (None, " + ", " − ", " × ", " ÷ ")
cdef tuple ASCII = (None, " + ", " - ", " * ", " / ")
cdef int[6] BINDING = [3, 0, 0, 1, 1, 2]


@cython.final
@cython.no_gc
@cython.freelist(256)
cdef class Expression:
    """A card, or one step on smaller expressions. Immutable; the solver makes them."""

    def __init__(self):
        raise TypeError("an Expression comes from solve() or solutions()")

    @property
    def operator(self):
        """One of + - * / !, or None for a card."""
        return OPERATORS[self.code]

    @property
    def operands(self):
        """What the step works on: nothing for a card, and one expression for a factorial."""
        if self.code == CARD:
            return ()
        return (self.left,) if self.right is None else (self.left, self.right)

    @property
    def cards(self):
        """The cards used, sorted."""
        cdef list cards = []
        self.walk(cards, [])
        cards.sort()
        return tuple(cards)

    def format(self, *, bint ascii=False):
        """One line, with no bracket that the order of the steps does not need."""
        cdef list parts = []
        self.write(parts, ASCII if ascii else UNICODE, False)
        return "".join(parts)

    def steps(self, *, bint ascii=False):
        """Each step as a line of text, such as "55 × 6 = 330", in working order."""
        cdef list steps = []
        self.walk([], steps)
        return tuple([describe(part, ASCII if ascii else UNICODE) for part in steps])

    cdef void write(self, list parts, tuple symbols, bint bracket):
        if bracket:
            parts.append("(")
        if self.code == CARD:
            parts.append(str(self.value))
        elif self.code == FACTORIAL:
            self.left.write(parts, symbols, self.left.code != CARD)
            parts.append("!")
        else:
            self.left.write(parts, symbols, BINDING[self.left.code] < BINDING[self.code])
            parts.append(symbols[self.code])
            self.right.write(parts, symbols, BINDING[self.right.code] <= BINDING[self.code])
        if bracket:
            parts.append(")")

    cdef void walk(self, list cards, list steps):
        if self.code == CARD:
            cards.append(self.value)
            return
        self.left.walk(cards, steps)
        if self.right is not None:
            self.right.walk(cards, steps)
        steps.append(self)

    def __str__(self):
        return self.format()

    def __repr__(self):
        return f"<Expression {self.format()}>"

    def __eq__(self, other):
        if not isinstance(other, Expression):
            return NotImplemented
        return self.format() == other.format()

    def __hash__(self):
        return hash(self.format())

    def __reduce__(self):
        return _restore, (self.code, self.left, self.right, self.value)


cpdef Expression _restore(int code, Expression left, Expression right, value):
    cdef Expression expression = Expression.__new__(Expression)
    expression.code = code
    expression.left = left
    expression.right = right
    expression.value = value
    return expression


cdef str describe(Expression part, tuple symbols):
    if part.code == FACTORIAL:
        return f"{part.left.value}! = {part.value}"
    return f"{operand(part.left)}{symbols[part.code]}{operand(part.right)} = {part.value}"


cdef str operand(Expression part):
    return str(part.value) if type(part.value) is int else f"({part.value})"


cdef Expression card(object value):
    return _restore(CARD, None, None, value)


cdef Expression step(Calculator calculator, int code, Expression left, Expression right):
    """The only way to join expressions, so each one's value is exact and each step legal."""
    value = calculator.calculate(code, left.value, None if right is None else right.value)
    return _restore(code, left, right, value)


cdef Expression tidy(Calculator calculator, Expression expression):
    """Write each sum as a + b − c − d and each product as a × b ÷ c ÷ d, largest first.

    That order needs the fewest brackets, and adds no negative or fractional step. A division
    that comes out whole goes early, which keeps the values small.
    """
    cdef int code = expression.code, forward, place
    cdef list kept = [], undone = []
    cdef Expression chain, part
    if code == CARD:
        return expression
    if code == FACTORIAL:
        return step(calculator, code, tidy(calculator, expression.left), None)
    forward = PLUS if code == PLUS or code == MINUS else TIMES
    gather(calculator, expression, forward, kept, undone)
    try:
        chain = kept.pop(first_divisible(kept, undone) if forward == TIMES else 0)
        for part in kept:
            place = divisor_of(chain, undone) if forward == TIMES else -1
            while place >= 0:
                chain = step(calculator, OVER, chain, undone.pop(place))
                place = divisor_of(chain, undone)
            chain = step(calculator, forward, chain, part)
        for part in undone:
            chain = step(calculator, MINUS if forward == PLUS else OVER, chain, part)
    except ForbiddenStep:  # it passes `max_value`, or needs a × that the rules lack
        return step(
            calculator, code, tidy(calculator, expression.left), tidy(calculator, expression.right)
        )
    return chain


cdef int divisor_of(Expression dividend, list divisors) except -2:
    cdef int place
    for place in range(len(divisors)):
        if dividend.value % (<Expression>divisors[place]).value == 0:
            return place
    return -1


cdef int first_divisible(list factors, list divisors) except -1:
    cdef int place
    for place in range(len(factors)):
        if divisor_of(factors[place], divisors) >= 0:
            return place
    return 0


cdef void gather(Calculator calculator, Expression part, int forward, list kept, list undone):
    cdef Py_ssize_t place = 0
    if BINDING[part.code] == BINDING[forward]:
        gather(calculator, part.left, forward, kept, undone)
        if part.code == forward:
            gather(calculator, part.right, forward, kept, undone)
        else:
            gather(calculator, part.right, forward, undone, kept)
        return
    while place < len(kept) and (<Expression>kept[place]).value >= part.value:
        place += 1
    kept.insert(place, tidy(calculator, part))
