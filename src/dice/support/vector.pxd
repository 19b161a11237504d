# vector.h says how a kernel is compiled for each path.

cdef extern from "dice/support/vector.h" nogil:
    enum:
        PORTABLE "PORTABLE_PATH"
        AVX2 "AVX2_PATH"
        AVX512 "AVX512_PATH"
    int widest_vectors()


cdef int vectors() noexcept nogil
