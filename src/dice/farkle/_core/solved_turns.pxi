# The turns of a solved game that have been worked out so far, so that none is worked out twice.
#
# A solved game has only the chances at the start of each turn. A player who moves in a thousand
# games by turns would have to solve its turn again for every move, which takes a hundred times as
# long as the move. So each turn's table is kept, until `memory` is full.
#
# The tables lie end to end, each after its `top`. `starts` has, by position, where its table
# begins, or 0. If the first turn that is kept has a top of 200 and fair dice, its start is 1, and
# the next one's is 1 + 200 × 6 + 1.
#
# Threads may share it. Invariant: a start is written only once its table is whole, and a table
# never changes. Two threads may keep the same turn, which only wastes room.

cdef struct Rolls:
    # What rolling is worth, by [bonuses, points below top, hand].
    const double* values
    Py_ssize_t top
    double bust
    double first_bust


@cython.final
cdef class SolvedTurns:
    cdef int64_t[::1] starts
    cdef double[::1] memory
    cdef int64_t used
    cdef size_t others

    def __cinit__(self, Payoffs payoffs, int64_t most_bytes):
        cdef int64_t top = payoffs.highest_top, positions = payoffs.win.shape[0]
        cdef int64_t largest = 1 + payoffs.turn.layers(top, 0) * top * payoffs.turn.hands
        self.starts, self.others = np.zeros(positions, np.int64), payoffs.others
        self.memory = np.empty(min(positions * largest, most_bytes // 8))

    cdef bint find(self, int me, int them, Rolls* rolls) noexcept nogil:
        cdef int64_t start = atomic_load(&self.starts[me * self.others + them], ORDERED)
        if start:
            rolls.values, rolls.top = &self.memory[start], <Py_ssize_t>self.memory[start - 1]
        return start != 0

    cdef void keep(self, int me, int them, TurnWorkspace space) noexcept nogil:
        cdef int64_t size = <int64_t>space.turn.layers(space.top, 0) * space.top * space.turn.hands
        cdef int64_t start = atomic_add(&self.used, 1 + size, ORDERED) + 1
        if start + size <= self.memory.shape[0]:
            self.memory[start - 1] = space.top
            memcpy(&self.memory[start], space.rolls, size * sizeof(double))
            atomic_store(&self.starts[me * self.others + them], start, ORDERED)
