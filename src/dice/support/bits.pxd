# The compiler's own bit tricks and hints. The two that find a bit need a word that is not zero.

cdef extern from * nogil:
    int bit_count "__builtin_popcountll"(unsigned long long bits)
    int lowest_bit "__builtin_ctzll"(unsigned long long bits)
    int leading_zeros "__builtin_clzll"(unsigned long long bits)
    long expect "__builtin_expect"(long value, long likely)
    void prefetch "__builtin_prefetch"(const void* address)


cdef inline int highest_bit(unsigned long long bits) noexcept nogil:
    return 63 ^ leading_zeros(bits)
