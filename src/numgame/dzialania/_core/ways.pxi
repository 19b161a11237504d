# From a match in the search to exact expressions: one, or every distinct one.
#
# Each step is redone in exact arithmetic, where a false modular match fails and is passed over.
# Only one expression of each shape is made: a shape is a hash that ignores the order and the grouping
# of each sum and each product.

cimport cython

from numgame.dzialania._core.chains cimport scramble
from numgame.dzialania._core.operators cimport CARD, FACTORIAL, MINUS, OVER, PLUS, TIMES
from numgame.dzialania._core.expression cimport Calculator, Expression, card, step

from numgame.dzialania._core.expression import ForbiddenStep

cdef enum:
    LISTED_SIZE = 4  # the ways of larger sub-hands are too many to wait for


cdef bint stands_for(Hand hand, object exact, u64 value):
    if not hand.arithmetic.modular:
        return exact == value
    prime = hand.arithmetic.field.prime
    expected = exact.denominator * value
    return (exact.numerator - expected) % prime == 0 or (exact.numerator + expected) % prime == 0


cdef Expression trace(Hand hand, Calculator calculator, int mask, u64 value):
    cdef LastStep last
    if not hand.last_step(mask, aim(&hand.arithmetic, value), ANY_STEP, &last):
        raise ForbiddenStep("a residue had two meanings")
    cdef int join = last.meeting.join
    if join == CARD:
        return card(value)
    if join == FACTORIAL:
        return step(calculator, FACTORIAL, trace(hand, calculator, mask, last.meeting.a), None)
    cdef Expression a = trace(hand, calculator, last.split.small, last.meeting.a)
    cdef Expression b = trace(hand, calculator, last.split.large, last.meeting.b)
    if join == TIMES:
        return step(calculator, TIMES, b, a)
    if join == OVER:
        return step(calculator, OVER, b, a)
    if join == UNDER:
        return step(calculator, OVER, a, b)
    # The search keeps no signs, so only the exact values tell a sum from a difference.
    if stands_for(hand, a.value + b.value, value):
        return step(calculator, PLUS, b, a)
    return step(calculator, MINUS, b, a) if b.value >= a.value else step(calculator, MINUS, a, b)


cdef Expression one_way(Hand hand, Calculator calculator, int mask, u64 value):
    """An exact expression for a value that the hand `makes`; None if every match is false."""
    cdef Expression expression
    cdef Way way
    try:
        expression = trace(hand, calculator, mask, value)
        if expression.value == value:
            return expression
    except ForbiddenStep:
        pass
    for way in Ways(hand, calculator, False).of(mask, value):
        if way.expression.value == value:
            return way.expression
    return None


cdef object every_way(Hand hand, Calculator calculator, bint optional, u64 value):
    """A lazy iterator of the exact expressions, fewest cards first.

    If cards are `optional`, a step that gives back one of its operands is not taken.
    """
    return Ways(hand, calculator, optional).answers(value)


cdef struct Shape:
    int chain  # PLUS, TIMES, or CARD for anything else
    u64 kept  # the sum of the hashes of the terms added or the factors multiplied
    u64 undone  # and of those subtracted or divided by


cdef inline u64 digest(Shape shape) noexcept:
    return scramble(shape.kept + scramble(shape.undone + scramble(shape.chain)))


cdef Shape joined(int code, Shape left, Shape right) noexcept:
    cdef int chain = PLUS if code == PLUS or code == MINUS else TIMES
    if left.chain != chain:
        left = Shape(chain, digest(left), 0)
    if right.chain != chain:
        right = Shape(chain, digest(right), 0)
    if code == chain:
        return Shape(chain, left.kept + right.kept, left.undone + right.undone)
    return Shape(chain, left.kept + right.undone, left.undone + right.kept)


@cython.final
@cython.no_gc
@cython.freelist(256)
cdef class Way:
    cdef Expression expression
    cdef Shape shape


cdef Way new_way(Expression expression, Shape shape):
    cdef Way way = Way.__new__(Way)
    way.expression = expression
    way.shape = shape
    return way


@cython.final
cdef class Ways:
    cdef Hand hand
    cdef Calculator calculator
    cdef bint optional
    cdef dict lists

    def __cinit__(self, Hand hand, Calculator calculator, bint optional):
        self.hand = hand
        self.optional = optional
        self.calculator = calculator
        self.lists = {}

    def answers(self, u64 value):
        cdef Mask masks[MASKS]
        cdef int index
        cdef Way way
        for index in range(self.hand.subhands(1 if self.optional else self.hand.size, masks)):
            for way in self.of(masks[index], value):
                if way.expression.value == value:
                    yield way.expression

    cdef list listed(self, int mask, u64 value):
        cdef list ways = self.lists.get((mask, value))
        if ways is None:
            ways = self.lists[mask, value] = list(self.of(mask, value))
        return ways

    def of(self, int mask, u64 value):
        """Yield each distinct way for exactly these cards to make the value."""
        cdef set seen = set()
        cdef list found = []
        cdef Way a, b, way
        cdef int join, small, large, root = factorial_root(&self.hand.arithmetic, value)
        if size_of(mask) == 1 and self.hand.card(mask) == value:
            yield new_way(card(value), Shape(CARD, value, 0))
        for join, small, a_value, large, wanted in self.meetings(mask, value):
            for b_value in (wanted,) if wanted is not None else self.any_value(large):
                for b in (
                    self.listed(large, b_value)
                    if size_of(large) <= LISTED_SIZE
                    else self.of(large, b_value)
                ):
                    for a in self.listed(small, a_value):
                        self.connect(join, a, b, value, seen, found)
                    if found:
                        yield from found
                        found.clear()
        if root != NO_FACTORIAL:
            for way in self.of(mask, root):
                if way.expression.value == root:
                    yield new_way(
                        step(self.calculator, FACTORIAL, way.expression, None),
                        Shape(CARD, digest(way.shape), 1),
                    )

    def any_value(self, int mask):
        cdef ValueSet* values = self.hand.operands(mask)
        cdef Py_ssize_t index
        for index in range(values.count):
            yield values.values[index]

    cdef list meetings(self, int mask, u64 value):
        """Every last step, with none left out for regrouping. A `b` of None is any value."""
        cdef Hand hand = self.hand
        cdef Goal goal = aim(&hand.arithmetic, value)
        cdef Split splits[MOST_SPLITS]
        cdef Split split
        cdef Steps steps = steps_of(&hand.arithmetic)
        cdef u64 partners[<int>ARITHMETIC_OPERATORS]
        cdef ValueSet* small
        cdef ValueSet* large
        cdef Py_ssize_t index
        cdef u64 a, b
        cdef int join, count = hand.splits(mask, splits)
        cdef list meetings = []
        if value > hand.arithmetic.max_value:
            return meetings
        for split in splits[:count]:
            small = hand.operands(split.small)
            large = hand.values(split.large) if size_of(split.large) <= hand.stored_size else NULL
            for index in range(small.count):
                a = small.values[index]
                if self.optional and a == value:
                    continue
                sum_partners(steps, goal, a, partners)
                product_partners(steps, goal, a, inverse_at(small, index), partners)
                for join in range(<int>ARITHMETIC_OPERATORS):
                    b = partners[join]
                    if b == NOTHING or (self.optional and b == value):
                        continue
                    if holds(large, b) if large else hand.makes(split.large, b):
                        meetings.append((join, split.small, a, split.large, b))
                if a == 0 and value == 0:
                    if hand.arithmetic.multiply:
                        meetings.append((<int>TIMES, split.small, a, split.large, None))
                    if hand.arithmetic.divide:
                        meetings.append((<int>UNDER, split.small, a, split.large, None))
        return meetings

    cdef void connect(self, int join, Way a, Way b, u64 value, set seen, list found):
        if join == TIMES:
            self.offer(TIMES, b, a, seen, found)
        elif join == OVER:
            self.offer(OVER, b, a, seen, found)
        elif join == UNDER:
            self.offer(OVER, a, b, seen, found)
        elif join == PLUS or join == MINUS:
            x, y = a.expression.value, b.expression.value
            if stands_for(self.hand, x + y, value):
                self.offer(PLUS, b, a, seen, found)
            if stands_for(self.hand, abs(x - y), value):
                if y >= x:
                    self.offer(MINUS, b, a, seen, found)
                if x >= y:
                    self.offer(MINUS, a, b, seen, found)

    cdef void offer(self, int code, Way left, Way right, set seen, list found):
        cdef Shape shape = joined(code, left.shape, right.shape)
        key = digest(shape)
        if key in seen:
            return
        try:
            expression = step(self.calculator, code, left.expression, right.expression)
        except ForbiddenStep:
            return
        seen.add(key)
        found.append(new_way(expression, shape))
