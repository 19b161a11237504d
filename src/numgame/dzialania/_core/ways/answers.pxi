# A deal's distinct answers, each in its easiest order: listed lazily, or weighed for a grade.
#
# They come in stages: whole steps without factorial, then fractions and small factorials, then
# all that the rules allow. Within a stage the fewest cards come first. Weighing many deals holds
# no GIL; of each deal's answers only the easiest is kept, in postfix. An answer of the first stage
# is called plain, and counts as easier than any other.
#
# For 2 3 4 and 24, the first stage gives 4 × 3 × 2, and the second 4! × (3 − 2) and its like.

cimport cython
from libc.math cimport INFINITY, exp, log, rint

from numgame.dzialania._core.answers cimport Effort, Orders
from numgame.dzialania._core.expression cimport card, step

# With more cards, factorials and wider steps make answers countless, so few of those are weighed.
FEW_CARDS = 4
MOST_WIDER_WAYS = 100

cdef enum:
    MOST_KEPT_ENTRIES = 4096


cdef struct Weighing:
    u64 cards[MOST_CARDS]  # sorted
    u64 target
    bint is_exact, has_plain
    int count, fewest_steps
    double least  # the lowest cost
    double mass  # the sum of exp(least − cost)
    int length
    int postfix[MOST_TRACED]  # of the easiest: each card, or −1 − the operator of a step


@cython.final
@cython.no_gc
cdef class DealAnswers:
    """It has the use of `search` while it lives. With `most_ways`, a stage stops after so many."""

    cdef Search search
    cdef Ways ways
    cdef Orders orders
    cdef bint any_cards
    cdef Py_ssize_t most_ways, most_wider_ways, few_cards, ways_left
    cdef u64 value
    cdef int stage, count, place, mask_count
    cdef Mask masks[MASKS]
    cdef Side side

    def __cinit__(
        self, Search search not None, rules, Effort effort, bint any_cards, Py_ssize_t most_ways=-1
    ):
        search.follow(rules)
        self.search, self.any_cards, self.most_ways = search, any_cards, most_ways
        self.ways, self.orders = Ways(search.calculator), Orders(rules, effort)
        self.few_cards, self.most_wider_ways = FEW_CARDS, min(most_ways, MOST_WIDER_WAYS)
        self.stage = 2  # nothing is dealt

    def resume(self, rules):
        """Take up the search again under the same rules. False if a new one would be leaner."""
        self.search.follow(rules)
        self.ways.kept.clear()
        return max(self.ways.lists.size, self.orders.seen.size) <= MOST_KEPT_ENTRIES

    def of(self, cards, u64 value):
        """An iterator of (cost, expression)."""
        self.search.prepare(cards, self.search.rules)
        self.start(value)
        return self

    @property
    def is_plain(self):
        """Of the last answer given."""
        return self.stage == 0

    def __iter__(self):
        return self

    def __next__(self):
        cdef bint found
        with nogil:
            found = self.advance()
        if not found:
            raise StopIteration
        return self.orders.cost, expression_of(self.search.calculator, self.orders.easiest)

    def exactness(self, list deals):
        """For each (cards, target): whether there is an exact answer, and whether a plain one."""
        return self.each(deals, False)

    def weigh(self, list deals):
        """The fields of a `Tally` for each (cards, target); or None with no answer."""
        return self.each(deals, True)

    cdef list each(self, list deals, bint weighs):
        """The hands are of one size."""
        cdef Py_ssize_t index, count = len(deals)
        cdef Weighing* rows = <Weighing*>checked(calloc(count + 1, sizeof(Weighing)))
        cdef Weighing* row
        cdef list results = []
        cdef int size = 0
        try:
            for index in range(count):
                cards, rows[index].target = deals[index]
                size = sort_cards(cards, rows[index].cards)
            with nogil:
                for index in range(count):
                    row = &rows[index]
                    self.search.deal(row.cards, size)
                    if weighs:
                        self.weigh_deal(row)
                    else:
                        self.try_deal(row)
            for index in range(count):
                row = &rows[index]
                results.append(self.weighed(row) if weighs else (row.is_exact, row.has_plain))
            return results
        finally:
            free(rows)

    cdef int try_deal(self, Weighing* row) except -1 nogil:
        cdef int size = self.search.size, least = 1 if self.any_cards else size
        self.search.plain.check_stop()
        row.is_exact = row.has_plain = self.search.fewest_plain(row.target, least, size) != 0
        if not row.has_plain and self.goes_beyond_plain(row.target):
            row.is_exact = self.search.reaches_beyond_plain(row.target, least)
        return 0

    cdef bint goes_beyond_plain(self, u64 value) noexcept nogil:
        cdef const Arithmetic* widest = &self.search.full.arithmetic
        if widest.multiply and widest.divide and widest.max_factorial == NO_FACTORIAL:
            return widest.modular and fractions_may_help(
                self.search.plain.cards, self.search.size, value
            )
        return self.search.beyond_plain

    cdef int weigh_deal(self, Weighing* row) except -1 nogil:
        cdef double cost, easiest = INFINITY
        self.start(row.target)
        row.least, row.fewest_steps = INFINITY, MOST_TRACED
        while self.advance():
            cost = self.orders.cost
            if cost < row.least:
                row.mass, row.least = row.mass * exp(cost - row.least) + 1, cost
            else:
                row.mass += exp(row.least - cost)
            row.fewest_steps = min(row.fewest_steps, count_steps(self.orders.easiest))
            if self.stage == 0:
                row.has_plain = True
            elif row.has_plain:
                continue
            if rint(1e9 * cost) < easiest:  # rounded, so that the order of a sum breaks no tie
                easiest = rint(1e9 * cost)
                row.length = write_postfix(self.orders.easiest, row.postfix) - row.postfix
        row.count = self.count
        return 0

    cdef tuple weighed(self, Weighing* row):
        cdef list stack = []
        cdef Expression right
        cdef int token
        if not row.count:
            return None
        for token in row.postfix[:row.length]:
            if token >= 0:
                stack.append(card(token))
            else:
                right = None if -1 - token == FACTORIAL else stack.pop()
                stack.append(step(self.search.calculator, -1 - token, stack.pop(), right))
        return row.count, row.has_plain, row.least - log(row.mass), stack[0], row.fewest_steps

    cdef void start(self, u64 value) noexcept nogil:
        self.value, self.count = value, 0
        self.orders.aim(value, self.any_cards)
        self.enter(self.search.plain, 0)

    cdef void enter(self, Hand hand, int stage) noexcept nogil:
        self.stage, self.place, self.side = stage, 0, Side(NULL, NULL)
        self.mask_count = hand.subhands(1 if self.any_cards else hand.size, self.masks)
        self.ways.start(hand, self.any_cards)
        self.ways_left = self.most_ways
        if stage and self.is_countless():
            self.ways_left = 0 if self.count else self.most_wider_ways

    cdef bint is_countless(self) noexcept nogil:
        return (
            self.most_ways >= 0
            and self.search.size > self.few_cards
            and self.search.calculator.allowed[<int>FACTORIAL]
        )

    cdef int advance(self) except -1 nogil:
        """Whether there is one more answer, which `orders` then holds."""
        cdef const Way* way
        while True:
            if self.ways_left and self.ways.next_of(&self.side, &way):
                if is_exactly(&way.node, self.value):
                    self.ways_left -= 1
                    if self.orders.offer(&way.node):
                        self.count += 1
                        return True
            elif self.ways_left and self.place < self.mask_count:
                self.side.cursor = self.ways.open(self.masks[self.place], self.value)
                self.place += 1
            elif self.stage == 0 and self.goes_beyond_plain(self.value):
                self.search.deal_beyond_plain()
                self.enter(self.search.small, 1)
            elif self.stage == 1 and self.search.beyond_small:
                self.enter(self.search.full, 2)
            else:
                return False


cdef int count_steps(const Node* node) noexcept nogil:
    if node == NULL or node.left == NULL:
        return 0
    return 1 + count_steps(node.left) + count_steps(node.right)


cdef int* write_postfix(const Node* node, int* end) noexcept nogil:
    if node.left:
        end = write_postfix(node.left, end)
    if node.right:
        end = write_postfix(node.right, end)
    end[0] = node.number.top if node.code == CARD else -1 - node.code
    return end + 1
