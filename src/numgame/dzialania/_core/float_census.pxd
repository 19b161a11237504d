from numgame.dzialania._core.arithmetic cimport u64


cdef bytes marks_between(const u64* cards, int size, bint optional, u64 low, u64 high)
