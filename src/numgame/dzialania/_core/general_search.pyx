"""The search for any rules: any operators of the table, signed values, and a fixed order.

A *part* is some of the cards, and a *split* cuts a part in two. The values of a part are its
numerals, one step on a value from each side of a split, and what steps without a card make of
those. Small parts store their values. Large ones are worked back from a goal, or streamed.

For 2 5 3 and 35 with powers: the part {3} stores 3. Undoing + asks the part {2, 5} for 32, and
that part has stored 7, 3, 10, 2/5, 5/2, 32 and 25.

    fractions.pxi   exact fractions of up to 10**18
    residues.pxi    fractions of any size, as residues modulo a prime
    joins.pxi       the steps that some rules allow
    steps.pxi       what each operator makes, and how it is undone
    shortcuts.pxi   the same for + − × ÷ on residues, faster
    values.pxi      a set of values
    parts.pxi       a hand's parts and splits, and its account of work and memory
    magnitudes.pxi  what the sizes of the cards rule out
    numerals.pxi    the numbers that cards spell
    forward.pxi     all the values of a part
    backward.pxi    whether a part makes one value
    estimates.pxi   what either direction would cost
    targets.pxi     many targets, and the nearest value
    hand.pxi        the class that Python sees

The files in traces/ are another job, which shares this extension so that the build stays short.
"""

cimport cython
from cpython.exc cimport PyErr_CheckSignals
from libc.math cimport INFINITY, fabs, llround, pow, sqrt
from libc.stdint cimport int64_t, uint8_t, uint32_t, uint64_t
from libc.stdlib cimport calloc, free, llabs, malloc
from libc.string cimport memset

from dice.support.bits cimport highest_bit, prefetch
from numgame.dzialania._core.operators cimport (
    ARITHMETIC_OPERATORS,
    DOUBLE_FACTORIAL,
    MINUS,
    NO_OPERATOR,
    OPERATORS,
    OVER,
    PLUS,
    POWER,
    ROOT,
    SQUARE_ROOT,
    TIMES,
    UNDER,
)

ctypedef int64_t i64
ctypedef uint64_t u64

cdef extern from *:
    ctypedef long long i128 "__int128"
    ctypedef unsigned long long u128 "unsigned __int128"

include "general/fractions.pxi"
include "general/residues.pxi"
include "general/joins.pxi"
include "general/steps.pxi"
include "general/shortcuts.pxi"
include "general/values.pxi"
include "general/parts.pxi"
include "general/magnitudes.pxi"
include "general/numerals.pxi"
include "general/forward.pxi"
include "general/backward.pxi"
include "general/estimates.pxi"
include "general/targets.pxi"
include "general/hand.pxi"
include "traces/guide.pxi"
include "traces/tracer.pxi"
