cdef struct Block:
    Block* previous
    size_t size


cdef struct Arena:
    Block* block
    size_t used


cdef void* try_take(Arena* arena, size_t size) noexcept nogil
cdef void* take(Arena* arena, size_t size) except NULL nogil
cdef void rewind(Arena* arena, Arena mark) noexcept nogil
cdef void recycle(Arena* arena) noexcept nogil
cdef void release(Arena* arena) noexcept nogil
