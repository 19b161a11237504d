# Draws deals at random, with none twice. It is here since a test set takes ten draws for each deal.
#
# A deal is known by its text, such as b"[3, 3, 8, 8] 24", and its split by a hash of that text with
# the cards sorted. Neither may ever change: people's test sets rest on them.

cimport cython
from cpython.object cimport PyObject


cdef extern from "Python.h":
    void PyObject_GC_UnTrack(PyObject*)

cdef enum:
    MOST_CARDS = 64
    ONE_TEST_IN = 10
    REPEATS_BEFORE_GIVING_UP = 200

PASSED_AT_ONCE = 10

cdef object empty_hash = None  # made on first need, since hashlib is slow to import


cpdef bytes deal_text(cards, uint64_t target, bint keeps_order=False):
    """For checked cards."""
    cdef uint64_t ordered[MOST_CARDS]
    cdef char text[23 * (MOST_CARDS + 1)]
    cdef char* end = text + 1
    cdef uint64_t card
    cdef int place, size = 0
    for card in cards:
        place = size
        while place and not keeps_order and ordered[place - 1] > card:
            ordered[place] = ordered[place - 1]
            place -= 1
        ordered[place] = card
        size += 1
    text[0] = c"["
    for place in range(size):
        end = put_digits(end, ordered[place])
        end[0], end[1] = c"," if place + 1 < size else c"]", c" "
        end += 2
    return text[:put_digits(end, target) - text]


cdef char* put_digits(char* end, uint64_t whole) noexcept:
    if whole >= 10:
        end = put_digits(end, whole // 10)
    end[0] = c"0" + whole % 10
    return end + 1


cpdef bint is_test(bytes text) except -1:
    global empty_hash
    if empty_hash is None:
        from hashlib import blake2b
        empty_hash = blake2b(digest_size=8)
    cdef object state = empty_hash.copy()
    state.update(text)
    cdef bytes hashed = state.digest()
    cdef uint64_t number = 0
    cdef unsigned char byte
    for byte in hashed:
        number = number << 8 | byte
    return number % ONE_TEST_IN == 0


@cython.final
cdef class Draws:
    """Each new (cards, target) of the split, and a None for every PASSED_AT_ONCE others.

    `draw` gives the cards, and `choose` the target. If it `may_end`, it does so once repeats are
    the rule, and `seen` then has the text of every deal drawn.
    """

    cdef object draw, choose, split
    cdef set seen
    cdef bint keeps_order, may_end
    cdef int repeats, passed

    def __cinit__(self, draw, choose, set seen not None, split, bint keeps_order, bint may_end):
        self.draw, self.choose, self.seen, self.split = draw, choose, seen, split
        self.keeps_order, self.may_end = keeps_order, may_end
        # Bytes make no cycle, and a collector that walks millions of them makes the time quadratic.
        PyObject_GC_UnTrack(<PyObject*>seen)

    def __iter__(self):
        return self

    def __next__(self):
        cdef int most_passed = PASSED_AT_ONCE
        cdef bint is_wanted, is_new, wants_test = self.split == "test"
        while self.passed < most_passed:
            if self.may_end and self.repeats == REPEATS_BEFORE_GIVING_UP:
                raise StopIteration
            cards, target = self.draw(), self.choose()
            text = deal_text(cards, target)
            is_wanted = self.split is None or is_test(text) == wants_test
            self.passed += 1
            if not is_wanted and not self.may_end:  # or a test set would keep ten deals for each
                continue
            if self.keeps_order:
                text = deal_text(cards, target, True)
            is_new = text not in self.seen
            self.repeats = 0 if is_new else self.repeats + self.may_end
            self.seen.add(text)
            if is_wanted and is_new:
                self.passed -= 1
                return tuple(cards), target
        self.passed = 0
        return None
