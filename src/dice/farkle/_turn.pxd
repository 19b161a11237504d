cimport cython

from dice.farkle._scoring cimport DICE

cdef extern from "<float.h>":
    const double FORBIDDEN "(-DBL_MAX)"  # what banking is worth where it is not allowed

cdef enum:
    LANES = 16


cdef struct Lanes:
    double at[LANES]


cdef struct Node:
    int parent
    int offset
    double chance


@cython.final
cdef class Turn:
    cdef Node* nodes
    cdef int starts[DICE + 2]
    cdef double farkle[DICE + 1]
    cdef double six_of_a_kind
    cdef int bonus
    cdef readonly int margin

    cdef int layers(self, int top, int bonuses) noexcept nogil


@cython.final
cdef class Sheet:
    cdef Turn turn
    cdef void* memory
    cdef Lanes* bank
    cdef Lanes* values
    cdef Lanes* hot
    cdef Lanes* best
    cdef Lanes bust
    cdef Lanes fresh
    cdef double outright
    cdef int top
    cdef int bonuses
    cdef double* rolls

    cdef void evaluate(self) noexcept nogil
