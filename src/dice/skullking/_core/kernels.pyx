"""Skull King's kernels. Each included file uses only those above it."""

cimport cython
from cpython.mem cimport PyMem_Calloc, PyMem_Free
from libc.math cimport exp
from libc.stdint cimport int8_t, int64_t, uint8_t, uint16_t, uint32_t, uint64_t
from libc.string cimport memset

from dice.support.bits cimport bit_count, expect, highest_bit, lowest_bit
from dice.table.orders cimport RESEED, WAIT
from dice.table.random cimport below, next_word, stream_of

include "tricks.pxi"
include "rulebook.pxi"
include "blind_odds.pxi"
include "tactics.pxi"
include "plan.pxi"
include "round.pxi"
include "rounds.pxi"
include "episodes.pxi"
