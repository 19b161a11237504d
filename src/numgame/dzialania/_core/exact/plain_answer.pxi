# Evaluates the commonest kind of answer: cards, + − × ÷, round brackets and one stated result.
#
# It gives up on anything else, a fault included, and the full reader then names the cause.

cimport cython

cdef enum:
    LONGEST = 900  # below the full reader's limits
    DEEPEST = 40
    MOST_DIGITS = 9


cdef inline int operator_of(Py_UCS4 char) noexcept:
    if char in "*x×":
        return TIMES
    if char in "/÷":
        return OVER
    return PLUS if char == "+" else MINUS if char in "-−" else NO_OPERATOR


@cython.final
cdef class Reader:
    cdef Calculator calculator
    cdef str text
    cdef list left, used
    cdef Py_ssize_t place, first

    cdef Py_UCS4 peek(self) noexcept:
        """The next character that is no space, or a space at the end."""
        while self.place < len(self.text):
            if self.text[self.place] != " ":
                return self.text[self.place]
            self.place += 1
        return " "

    cdef object number(self):
        cdef long value = 0
        cdef Py_ssize_t start = self.place
        while self.place < len(self.text) and "0" <= self.text[self.place] <= "9":
            if self.place - start == MOST_DIGITS:
                return None
            value = 10 * value + <long>self.text[self.place] - 48
            self.place += 1
        return value if self.place > start else None

    cdef object factor(self, int depth):
        if self.peek() == "(" and depth < DEEPEST:
            self.place += 1
            value = self.chain(PLUS, depth + 1)
            if self.peek() != ")":
                return None
            self.place += 1
            return value
        if not self.used:
            self.first = self.place
        value = self.number()
        if value not in self.left:
            return None
        self.left.remove(value)
        self.used.append(value)
        return value

    cdef object chain(self, int forward, int depth):
        """A sum of products, or a product of factors."""
        cdef int code
        total = self.chain(TIMES, depth) if forward == PLUS else self.factor(depth)
        while total is not None:
            code = operator_of(self.peek())
            if code == NO_OPERATOR or TABLE[code].chain != forward:
                break
            self.place += 1
            term = self.chain(TIMES, depth) if forward == PLUS else self.factor(depth)
            total = None if term is None else self.calculator.calculate(code, total, term)
        return total


def plain_answer(str text not None, list cards not None, Calculator calculator not None):
    """(value, cards used, where the first is, the stated result, where it is), or None."""
    cdef Reader reader = Reader.__new__(Reader)
    cdef Py_ssize_t claim_position = 0
    if len(text) > LONGEST or calculator.in_order:
        return None
    reader.calculator, reader.text, reader.left, reader.used = calculator, text, cards[:], []
    try:
        value, claimed = reader.chain(PLUS, 0), None
    except ForbiddenStep:
        return None
    if value is not None and reader.peek() == "=":
        reader.place += 1
        reader.peek()
        claim_position = reader.place
        claimed = reader.number()
        if claimed is None:
            return None
    if value is None or reader.peek() != " ":
        return None
    reader.used.sort()
    return value, tuple(reader.used), reader.first, claimed, claim_position
