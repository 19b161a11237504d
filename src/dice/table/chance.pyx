"""Chance for matches and puzzles: BLAKE2b over the seed, the stream and a counter."""

from libc.stdint cimport UINT32_MAX, uint32_t, uint64_t

from hashlib import blake2b

from dice.support.checks import seed_of, whole
from dice.support.errors import InputValueError

cdef enum:
    WORDS = 16  # of 32 bits, in one digest


cdef class Chance:
    """Seeded randomness that is the same on every machine, and that outcomes do not give away.

    Each `stream` of a seed is independent, and costs about a microsecond to open.
    """

    cdef str prefix
    cdef bytes block
    cdef uint64_t used

    def __cinit__(self, seed=None, str stream=""):
        self.prefix = f"{seed_of(seed)} {stream} "

    cdef uint32_t word(self) except? 0:
        cdef int place = self.used % WORDS
        if place == 0 or self.block is None:
            self.block = blake2b(f"{self.prefix}{self.used // WORDS}".encode()).digest()
        self.used += 1
        cdef const unsigned char* at = <const unsigned char*>self.block + 4 * place
        return <uint32_t>at[0] << 24 | at[1] << 16 | at[2] << 8 | at[3]

    cdef Py_ssize_t index(self, Py_ssize_t count) except -1:
        cdef uint64_t word
        if not 1 <= count <= UINT32_MAX:
            return self.below_any(count)
        while True:  # a word from the last, short run of remainders would favour the low ones
            word = self.word()
            if word - word % count + count - 1 <= UINT32_MAX:
                return word % count

    cdef object below_any(self, count):
        if count < 1:
            raise InputValueError(f"there is nothing to choose from: the count is {count}")
        number = 0
        for _ in range(count.bit_length() // 32 + 3):  # 64 bits to spare hide a remainder's bias
            number = number << 32 | self.word()
        return number % count

    def below(self, count):
        """A whole number from 0 to count - 1."""
        count = whole("count", count, 1, 1 << 64)
        return self.index(count) if count <= UINT32_MAX else self.below_any(count)

    def roll(self, Py_ssize_t dice):
        """The faces of so many fair dice.

        >>> Chance(1).roll(3) == Chance(1).roll(3)
        True
        """
        return [self.index(6) + 1 for _ in range(dice)]

    def choice(self, options):
        """One of the options, each as likely."""
        return options[self.index(len(options))]

    def choices(self, options, Py_ssize_t count):
        """Draw and put back."""
        return [options[self.index(len(options))] for _ in range(count)]

    def sample(self, options, Py_ssize_t count):
        """Draw without putting back."""
        cdef tuple given = tuple(options)  # which copies no tuple
        cdef dict moved = {}  # the last option that is left takes the place of each one drawn
        cdef list drawn = []
        cdef Py_ssize_t place, left = len(given)
        for _ in range(count):
            place = self.index(left)
            left -= 1
            drawn.append(moved.get(place, given[place]))
            moved[place] = moved.pop(left, given[left])
        return drawn

    def __reduce__(self):
        return type(self), (0,), (self.prefix, self.used)

    def __setstate__(self, state):
        self.prefix, self.used = state
        self.block = None
