# vector.h says how a kernel is compiled for each path.

cdef extern from "dice/support/vector.h" nogil:
    enum:
        PORTABLE "PORTABLE_PATH"
        AVX2 "AVX2_PATH"
        AVX512 "AVX512_PATH"
    ctypedef void portable_void "PORTABLE_VOID"
    ctypedef void avx2_void "AVX2_VOID"
    ctypedef void avx512_void "AVX512_VOID"
    int widest_vectors()


cdef int vectors() noexcept nogil
