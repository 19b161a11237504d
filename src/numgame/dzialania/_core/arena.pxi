# Memory for one hand's sets: taken by moving a pointer, and given back all at once.
#
# A copy of an `Arena` is a mark to rewind to. A zeroed `Arena` is empty. In a checked build each
# piece is a block of its own, so that AddressSanitizer sees its end.

from libc.stdlib cimport free, malloc
from libc.string cimport memset


cdef struct Block:
    Block* previous
    size_t size


cdef struct Arena:
    Block* block
    size_t used


cdef extern from *:
    """
    #ifndef NUMGAME_CHECKED
    #define NUMGAME_CHECKED 0
    #endif
    """
    const bint CHECKED "NUMGAME_CHECKED"

cdef enum:
    ALIGNMENT = 16
    SMALLEST_BLOCK = 1 << 16  # small enough to come from the heap, and not from fresh pages
    LARGEST_KEPT_BLOCK = 1 << 23


cdef void* take(Arena* arena, size_t size) except NULL nogil:
    cdef void* piece = try_take(arena, size)
    if piece == NULL:
        with gil:
            raise MemoryError(f"the search could not get {size:,} more bytes")
    return piece


cdef void* take_zeroed(Arena* arena, size_t size) except NULL nogil:
    return memset(take(arena, size), 0, size)


cdef void* try_take(Arena* arena, size_t size) noexcept nogil:
    cdef Block* block = arena.block
    cdef size_t room
    if not CHECKED:
        size = (size + ALIGNMENT - 1) // ALIGNMENT * ALIGNMENT
    if CHECKED or block == NULL or arena.used + size > block.size:
        room = SMALLEST_BLOCK if block == NULL else min(2 * block.size, <size_t>LARGEST_KEPT_BLOCK)
        room = size if CHECKED else max(room, size)
        block = <Block*>malloc(sizeof(Block) + room)
        if block == NULL:
            return NULL
        block.previous = arena.block
        block.size = room
        arena.block = block
        arena.used = 0
    arena.used += size
    return <char*>(block + 1) + arena.used - size


cdef void rewind(Arena* arena, Arena mark) noexcept nogil:
    cdef Block* block
    while arena.block != mark.block:
        block = arena.block
        arena.block = block.previous
        free(block)
    arena.used = mark.used


cdef void recycle(Arena* arena) noexcept nogil:
    """Empty the arena but keep its newest block, which spares the next hand its page faults."""
    cdef Block* kept = arena.block
    if kept == NULL or kept.size > LARGEST_KEPT_BLOCK:
        release(arena)
        return
    arena.block = kept.previous
    release(arena)
    kept.previous = NULL
    arena.block = kept


cdef void release(Arena* arena) noexcept nogil:
    rewind(arena, Arena(NULL, 0))
