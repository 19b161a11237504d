# An answer as a tree of steps. Only `card`, `numeral` and `step` make one, so each value in it is
# exact and each step legal.

cimport cython


@cython.final
@cython.no_gc
@cython.freelist(256)
cdef class Expression:
    """A number, or one step on smaller expressions. Immutable; the solver makes them."""

    def __init__(self):
        raise TypeError("an Expression comes from solve() or solutions()")

    @property
    def value(self):
        """What it comes to: an int, or a Fraction that is not whole."""
        return self.exact()

    @property
    def operator(self):
        """One of + - * / ! ^ root sqrt !! neg; or None for a card, or a number made of cards."""
        return ROWS[self.code].sign

    @property
    def operands(self):
        """What the step works on: none, one or two expressions. A root's index is its first."""
        if self.left is None:
            return ()
        return (self.left,) if self.right is None else (self.left, self.right)

    @property
    def cards(self):
        """The cards used, sorted."""
        cdef list cards = []
        add_cards(self, cards)
        cards.sort()
        return tuple(cards)

    def format(self, *, bint ascii=False):
        """One line, with no bracket that a reader does not need."""
        return line_of(self, ascii, False)

    def steps(self, *, bint ascii=False):
        """Each step as a line of text, such as "55 × 6 = 330", in working order."""
        cdef list lines = []
        add_steps(self, lines, ascii, True)
        return tuple(lines)

    cdef object exact(self):
        if self.known is None:
            self.known = value_of(self.number)
        return self.known

    def __str__(self):
        return line_of(self, False, False)

    def __repr__(self):
        return f"<Expression {self}>"

    def __eq__(self, other):
        if not isinstance(other, Expression):
            return NotImplemented
        return str(self) == str(other) and self.cards == other.cards

    def __hash__(self):
        return hash(str(self))

    def __reduce__(self):
        cdef object stored = TABLE[self.code].stored
        return _restore, (stored, self.left, self.right, self.exact(), self.spelling)


def _restore(int stored, Expression left, Expression right, value, tuple spelling=None):
    cdef Expression expression
    cdef int code
    for code in range(<int>OPERATOR_COUNT):
        if TABLE[code].stored == stored and code != UNDER:
            expression = new_expression(code, left, right, number_of(value))
            expression.known, expression.spelling = value, spelling
            return expression
    raise ValueError(f"the expression has an operator of a later version of numgame: {stored}")


cdef int add_cards(Expression part, list cards) except -1:
    if part.code == CARD:
        cards.append(part.exact())
    elif part.code == NUMERAL:
        cards.extend(part.spelling[0])
    else:
        add_cards(part.left, cards)
        if part.right is not None:
            add_cards(part.right, cards)
    return 0


cdef int add_steps(Expression part, list lines, bint ascii, bint is_last) except -1:
    if part.left is None:
        return 0
    add_steps(part.left, lines, ascii, False)
    if part.right is not None:
        add_steps(part.right, lines, ascii, False)
    # A minus before a card or a result needs no line of its own: the next step shows it, as (−8).
    # One before a decimal does, since the next step shows −.5 as (−1/2).
    if part.code != NEGATION or is_last or has_point(part.left) or part.left.exact() < 0:
        lines.append(line_of(part, ascii, True))
    return 0


cdef bint has_point(Expression part):
    return part.code == NUMERAL and part.spelling[1] != NO_POINT


cdef Expression new_expression(int code, Expression left, Expression right, Number number):
    cdef Expression expression = Expression.__new__(Expression)
    expression.code, expression.number = code, number
    expression.left, expression.right = left, right
    return expression


cdef Expression card(int64_t value):
    return new_expression(CARD, None, None, Number(value, 1))


cdef Expression numeral(Calculator calculator, tuple cards, int point):
    """The cards side by side, `point` of them before a decimal point. One alone is just a card."""
    if len(cards) == 1 and point == NO_POINT:
        return card(cards[0])
    value = numeral_value(calculator, cards, point)
    cdef Expression expression = new_expression(NUMERAL, None, None, number_of(value))
    expression.known, expression.spelling = value, (cards, point)
    return expression


cdef Expression step(Calculator calculator, int code, Expression left, Expression right):
    """`right` is None for a step on one operand. It raises ForbiddenStep."""
    cdef Number result
    cdef Number second = (left if right is None else right).number
    if small_step(calculator, code, left.number, second, &result):
        return new_expression(code, left, right, result)
    value = calculator.calculate(code, left.exact(), None if right is None else right.exact())
    cdef Expression expression = new_expression(code, left, right, number_of(value))
    expression.known = value
    return expression
