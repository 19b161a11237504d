cimport cython
from libc.stdint cimport int32_t

from numgame.dzialania._core.arithmetic cimport u64
from numgame.dzialania._core.exact cimport Calculator
from numgame.dzialania._core.expression cimport Expression
from numgame.dzialania._core.hand cimport Hand
from numgame.dzialania._core.lanes cimport OVERRUN, Run

cdef enum:
    UNKNOWN = -1  # in place of a mask: floats cannot tell
    MASKS = 64
    SLOTS = 2048
    # A pair of values makes at most four. So three cards make 48, and need 960.
    VALUES_ROOM = 20 * 48 + 15 * 4 + 6 + OVERRUN
    ROOM = VALUES_ROOM + 20 * 960 + 15 * 48 + 6 * 4 + 1 + 48 * 4 * 4 + OVERRUN


cdef struct Find:
    # The cards `core` make `value`; with the `pair`, if any, and the `rest` that makes the target.
    int core, pair, rest
    int32_t value


@cython.final
cdef class FloatSearch:
    cdef Hand hand
    cdef bint started
    cdef int32_t target
    cdef u64 built, needed  # a bit for each mask
    cdef Run values[MASKS]
    cdef Run needs[MASKS]
    cdef u64 holders[SLOTS]  # by a value's low bits: the masks that may make it
    cdef int32_t* values_end
    cdef int32_t* needs_end
    cdef int32_t room[ROOM]
    cdef int32_t ceiling[MASKS]  # no value of these cards is higher
    cdef Find found

    cdef int fewest(self, u64 target, int least, int most) noexcept nogil
    cdef Expression answer(self, Calculator calculator)
    cdef Expression made_from(self, Calculator calculator, int mask, int32_t value)
