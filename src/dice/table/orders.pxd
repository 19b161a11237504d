# What a game of `episodes.py` can be told in place of an action. That module has the same numbers.

cdef enum:
    RESTART = -1
    RESEED = -2  # restart, on a new stream of dice
    WAIT = -3
