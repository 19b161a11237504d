cdef extern from "dice/support/vector.h" nogil:
    ctypedef void portable_void "PORTABLE_VOID"
    ctypedef void avx2_void "AVX2_VOID"
    ctypedef void avx512_void "AVX512_VOID"
    int widest_vectors()

cdef enum:
    PORTABLE
    AVX2
    AVX512


cdef int vectors() noexcept nogil
