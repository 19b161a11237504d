# Every way for a sub-hand to make a value, one at a time, as native nodes.
#
# A way is a meeting (a last step, with a value for each side of a split) and a way for each side.
# Each step is redone in exact arithmetic, where a false modular match fails and is passed over.
# Of the ways that differ only in the order or the grouping of a sum or a product, the first is
# given. For 2 3 4 and 24, that is (4 × 3) × 2 from the meeting 2 | 12; those of 3 | 8 and 4 | 6
# have the same shape.
#
# The ways of a small sub-hand are listed once, in the hand's arena. Those of a large one are too
# many to wait for, so a Cursor walks through them, and holds only the current one.

cimport cython
from libc.stdlib cimport calloc, free, realloc

from numgame.dzialania._core.answers cimport (
    Entry,
    Node,
    Shape,
    Table,
    card_node,
    digest,
    empty,
    entry_for,
    fill,
    join,
    shape_after,
)
from numgame.dzialania._core.expression cimport Calculator, Expression, value_of
from numgame.dzialania._core.number cimport Number, small_result
from numgame.dzialania._core.operators cimport (
    ARITHMETIC_OPERATORS,
    CARD,
    FACTORIAL,
    MINUS,
    OVER,
    PLUS,
    TIMES,
    UNDER,
)

cdef enum:
    LISTED_SIZE = 4
    # The steps that join two ways, as bits: 1 << operator for b ∘ a, and these for a − b and a ÷ b.
    A_MINUS_B = 1 << ARITHMETIC_OPERATORS
    A_OVER_B = 1 << UNDER


cdef struct Way:
    Node node
    Shape shape
    Way* next  # in a list


cdef struct SplitMeeting:
    Split split
    Meeting meeting  # a `b` of NOTHING is any value, for 0 × b and 0 ÷ b


cdef struct Side:
    # Goes through the ways of one sub-hand and value: along their list, or by a cursor.
    const Way* listed
    Cursor* cursor


cdef struct Cursor:
    int mask
    u64 value
    int root  # the number whose factorial the value is, or NO_FACTORIAL
    SplitMeeting* meetings
    Py_ssize_t count, room
    Py_ssize_t place  # of the meeting: -1 for the lone card, and `count` for the factorial
    Py_ssize_t any_place  # of `b` in its set, if any value will do
    Side large  # or, for the factorial, its operand
    const Way* a
    const Way* b
    int steps  # those still to take between `a` and `b`
    Table seen  # the shapes given so far
    Way way
    Cursor* next_idle
    Cursor* next_made


@cython.final
cdef class Ways:
    """If cards are `optional`, a step that gives back one of its operands is not taken."""

    cdef Calculator calculator
    cdef list kept  # the values that no node can hold
    cdef void* hand  # borrowed, so that it can be set without the GIL
    cdef bint optional
    cdef Table lists  # by value and mask
    cdef Marks marks[MASKS]
    cdef Cursor* idle
    cdef Cursor* made

    def __cinit__(self, Calculator calculator):
        self.calculator, self.kept = calculator, []

    def __dealloc__(self):
        cdef Cursor* cursor
        while self.made:
            cursor, self.made = self.made, self.made.next_made
            free(cursor.meetings)
            free(cursor.seen.entries)
            free(cursor)
        free(self.lists.entries)

    cdef void start(self, Hand hand, bint optional) noexcept nogil:
        """Forget all lists and cursors. The hand must not be dealt again while they are used."""
        cdef Cursor* cursor = self.made
        self.hand, self.optional, self.idle = <void*>hand, optional, self.made
        empty(&self.lists)
        memset(self.marks, 0, sizeof(Marks) << hand.size)
        while cursor:
            cursor.next_idle = cursor.next_made
            cursor = cursor.next_made

    cdef Cursor* open(self, int mask, u64 value) except NULL nogil:
        if self.idle == NULL:
            self.idle = <Cursor*>checked(calloc(1, sizeof(Cursor)))
            self.idle.next_made, self.made = self.made, self.idle
        cdef Cursor* cursor = self.idle
        self.idle = cursor.next_idle
        cursor.mask, cursor.value, cursor.place, cursor.large = mask, value, -1, Side(NULL, NULL)
        cursor.count = cursor.steps = 0
        cursor.a = cursor.b = NULL
        empty(&cursor.seen)
        if SIZE[mask] > 1:
            list_meetings(<Hand>self.hand, self.optional, self.marks, cursor)
        return cursor

    cdef int open_side(self, int mask, u64 value, Side* side) except -1 nogil:
        side[0] = Side(NULL, NULL)
        if SIZE[mask] > LISTED_SIZE:
            side.cursor = self.open(mask, value)
            return 0
        return self.list_ways(mask, value, &side.listed)

    cdef int next_of(self, Side* side, const Way** way) except -1 nogil:
        """Whether there is one more."""
        way[0] = side.listed
        if side.listed:
            side.listed = side.listed.next
        elif side.cursor and self.advance(side.cursor):
            way[0] = &side.cursor.way
        elif side.cursor:
            side.cursor.next_idle, self.idle = self.idle, side.cursor
            side.cursor = NULL
        return way[0] != NULL

    cdef int list_ways(self, int mask, u64 value, const Way** first) except -1 nogil:
        cdef Entry* entry = entry_for(&self.lists, value, mask)
        if entry.age == self.lists.age:
            first[0] = <const Way*>entry.item
            return 0
        cdef Side side = Side(NULL, self.open(mask, value))
        cdef const Way* way
        cdef Way* head = NULL
        cdef Way** link = &head
        while self.next_of(&side, &way):
            link[0] = <Way*>take(&(<Hand>self.hand).arena, sizeof(Way))
            link[0][0] = way[0]
            link = &link[0].next
        link[0], first[0] = NULL, head
        entry = entry_for(&self.lists, value, mask)  # the table may have grown
        fill(&self.lists, entry, value, mask, head)
        return 0

    cdef int advance(self, Cursor* cursor) except -1 nogil:
        """Put the next way in `cursor.way`, if there is one."""
        cdef SplitMeeting* at
        if cursor.place < 0:
            self.enter(cursor, 0)
            if SIZE[cursor.mask] == 1 and (<Hand>self.hand).card(cursor.mask) == cursor.value:
                cursor.way.node = card_node(cursor.value)
                cursor.way.shape = Shape(CARD, cursor.value, 0)
                return True
        while cursor.place < cursor.count:
            at = &cursor.meetings[cursor.place]
            while cursor.steps:
                if self.take_step(cursor):
                    return True
            if cursor.a and cursor.a.next:
                cursor.a = cursor.a.next
            elif self.next_of(&cursor.large, &cursor.b):
                self.list_ways(at.split.small, at.meeting.a, &cursor.a)
                (<Hand>self.hand).check_stop()
            else:
                cursor.a = NULL
                if at.meeting.b != NOTHING or not self.open_any(cursor, at.split.large):
                    self.enter(cursor, cursor.place + 1)
            if cursor.a:
                cursor.steps = steps_for(
                    <Hand>self.hand, at.meeting.join, &cursor.a.node, &cursor.b.node, cursor.value
                )
        while self.next_of(&cursor.large, &cursor.b):
            if is_exactly(&cursor.b.node, cursor.root) and join(
                self.calculator, self.kept, FACTORIAL, &cursor.b.node, NULL, &cursor.way.node
            ):
                cursor.way.shape = shape_after(FACTORIAL, cursor.b.shape, cursor.b.shape)
                return True
        return False

    cdef int enter(self, Cursor* cursor, Py_ssize_t place) except -1 nogil:
        """Open the large side of this meeting; or past the last, the operand of a factorial."""
        cdef SplitMeeting* at
        cursor.place, cursor.any_place = place, 0
        if place < cursor.count:
            at = &cursor.meetings[place]
            if at.meeting.b != NOTHING:
                self.open_side(at.split.large, at.meeting.b, &cursor.large)
            return 0
        cursor.root = factorial_root(&(<Hand>self.hand).arithmetic, cursor.value)
        if cursor.root != NO_FACTORIAL:
            self.open_side(cursor.mask, cursor.root, &cursor.large)
        return 0

    cdef int open_any(self, Cursor* cursor, int mask) except -1 nogil:
        """Open the next value of the set, if there is one."""
        cdef ValueSet* values = (<Hand>self.hand).operands(mask)
        if cursor.any_place == values.count:
            return False
        self.open_side(mask, values.values[cursor.any_place], &cursor.large)
        cursor.any_place += 1
        return True

    cdef int take_step(self, Cursor* cursor) except -1 nogil:
        """Whether the next of the cursor's steps is legal, and makes a new shape."""
        cdef int code = lowest_bit(cursor.steps)
        cdef const Way* left = cursor.b
        cdef const Way* right = cursor.a
        cursor.steps &= cursor.steps - 1
        if 1 << code & (A_MINUS_B | A_OVER_B):
            code, left, right = OVER if code == UNDER else MINUS, right, left
        cursor.way.shape = shape_after(code, left.shape, right.shape)
        cdef u64 key = digest(cursor.way.shape)
        cdef Entry* entry = entry_for(&cursor.seen, key, 0)
        if entry.age == cursor.seen.age or not join(
            self.calculator, self.kept, code, &left.node, &right.node, &cursor.way.node
        ):
            return False
        fill(&cursor.seen, entry, key, 0, NULL)
        return True


cdef inline bint is_exactly(const Node* node, u64 value) noexcept nogil:
    return node.number.bottom == 1 and <u64>node.number.top == value
