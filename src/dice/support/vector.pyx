"""Which vector instructions the kernels use: the widest that this processor has."""

PATHS = ("portable", "avx2", "avx512")[:widest_vectors() + 1]

cdef int chosen = widest_vectors()


cdef int vectors() noexcept nogil:
    return chosen


def use(path):
    """For tests and benchmarks, which compare the paths."""
    global chosen
    chosen = PATHS.index(path)
