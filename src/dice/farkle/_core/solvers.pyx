"""Farkle's solvers, bots, simulator and episodes: one extension, built from the files below.

Read them in this order, since each builds on those before it. Points are counted in units, the
greatest common divisor of all the points in the rules.
"""

cimport cython
from cpython.exc cimport PyErr_CheckSignals
from cpython.ref cimport PyObject
from libc.math cimport INFINITY, exp, fabs, sqrt
from libc.stdint cimport int8_t, int32_t, int64_t, uint8_t, uint32_t, uint64_t
from libc.stdlib cimport free, realloc
from libc.string cimport memcpy, memset

from dice.farkle._core.scoring cimport DICE, ROLLS, WILD, ScoreTable, index_parts, roll_index
from dice.farkle._core.turn_rules cimport (
    FARKLES_FOR_PENALTY,
    GAME_GOES_ON,
    GAME_IS_WON,
    NOBODY,
    Book,
    Kept,
    Race,
    Rulebook,
    Standing,
    after_bank,
    after_farkle,
    after_keep,
    after_scoring_roll,
    after_turn,
    bonus_for,
    bonuses_worth,
    ending,
    first_standing,
    is_stranded,
    least_bank,
    may_bank,
    may_take_over,
    needed_to_lead,
    new_race,
    overshoots,
    tries,
    wins_outright,
)
from dice.support.bits cimport bit_count
from dice.support.vector cimport vectors
from dice.table.orders cimport RESEED, WAIT
from dice.table.random cimport below, stream_of

from math import comb

import numpy as np

from dice.farkle._core.scoring import SORTED_ROLLS
from dice.support.errors import InputValueError

# One turn.
include "cup.pxi"
include "outcomes.pxi"
include "workspace.pxi"
include "turn.pxi"
include "ends.pxi"

# A whole game of two or three.
include "final_round.pxi"
include "payoffs.pxi"
include "mover.pxi"
include "batch.pxi"
include "sweep.pxi"

# Any table.
include "estimate.pxi"
include "valuation.pxi"
include "solved_turns.pxi"
include "players.pxi"

# Games.
include "game.pxi"
include "simulator.pxi"
include "regret.pxi"
include "places.pxi"
include "episodes.pxi"
