cimport cython

from dice.farkle._core.scoring cimport DICE
from dice.farkle._core.turn_rules cimport Book

cdef extern from "<float.h>":
    const double FORBIDDEN "(-DBL_MAX)"  # what banking is worth where it is not allowed

cdef enum:
    LANES = 16


cdef struct Lanes:
    # One value for each of the positions that are solved side by side.
    double at[LANES]


cdef struct Node:
    # The rolls that offer the choices of node `parent`, and one more. A 1 and a 5 among three dice
    # are the path root -> (50, 2 left) -> (100, 2 left) -> (150, 1 left), less what is never best.
    int parent  # counts from 1 within its tree; 0 is the root, which offers nothing
    int offset  # from the present points' row of `values` to where the choice leads
    double chance  # of the rolls that offer exactly this path; 0 for a node that is only on the way


@cython.final
cdef class Turn:
    # What the dice can do under one set of rules. Threads may share it.
    cdef Book book
    cdef Node* nodes
    cdef int starts[DICE + 2]  # the tree of n dice is nodes[starts[n]:starts[n + 1]]
    cdef double farkle[DICE + 1]  # the chance of no score, by the number of dice
    cdef double six_of_a_kind  # the chance that six dice win outright
    cdef readonly int margin  # more than any one roll scores

    cdef int layers(self, int top, int bonuses) noexcept nogil


@cython.final
cdef class TurnWorkspace:
    cdef Turn turn
    cdef void* memory

    # The question, which the caller fills in.
    cdef Lanes* bank  # what banking is worth, for each number of points below top + margin
    cdef Lanes bust  # what a farkle is worth
    cdef double outright  # what an outright win is worth
    cdef int top  # from these points on the player banks
    cdef int bonuses  # already won in this turn

    # The answer.
    cdef Lanes fresh  # the value of rolling six dice with no points
    cdef double* rolls  # unless NULL: lane 0's value of rolling, by [layer, points, dice - 1]

    # Scratch.
    cdef Lanes* values  # the better of banking and rolling, by [points, dice - 1], in this layer
    cdef Lanes* hot  # the same for six dice in the layer above, where a bonus leads
    cdef Lanes* best  # the best choice on the path to each node of one tree

    cdef void evaluate(self) noexcept nogil
