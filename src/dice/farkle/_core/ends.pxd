cimport cython

from dice.farkle._core.turn cimport LANES, TurnWorkspace


@cython.final
cdef class Ends:
    # Its tables are as wide as the workspace's.
    cdef TurnWorkspace space

    # The answer. What is missing from 1 is the chance of an outright win.
    cdef double* banked  # the chance of each bank, by points below top + margin
    cdef double busted[LANES]

    # Scratch, which is all zero between calls.
    cdef double* mass  # the chance to get to [points, column] in this layer
    cdef double* hot  # the same for all the dice in the layer above

    cdef void follow(self) noexcept nogil
