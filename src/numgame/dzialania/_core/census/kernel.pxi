# What every census is given. `CensusKernel` in solver/planner.py is their common interface.

from libc.stdint cimport int64_t, uint8_t

cdef enum:
    MOST_SHARED_SETS = 6000  # of one size, which is about 60 MB


cdef class CensusKernel:
    """`targets` rise, and `table` has a row of marks for each hand of `subhands`."""

    cdef Subhands subhands
    cdef const int64_t[::1] targets
    cdef u64[:, ::1] table
    cdef const uint8_t[::1] stop
    cdef u64* wanted  # a row that marks the targets
    cdef Py_ssize_t words  # in a row
    cdef Arena arena
    cdef readonly Py_ssize_t values_made  # for the benchmark, where a change of behaviour shows

    def __cinit__(self, Subhands subhands not None, rules, targets, table, stop):
        self.subhands, self.targets, self.table, self.stop = subhands, targets, table, stop
        self.words = self.table.shape[1]
        self.wanted = <u64*>take_zeroed(&self.arena, self.words * sizeof(u64))
        mark_all(self.wanted, &self.targets[0], self.targets.shape[0])

    def __dealloc__(self):
        release(&self.arena)
