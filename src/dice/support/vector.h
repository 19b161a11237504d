/* Compiles one loop for each width of vector, and calls the right copy.
 *
 * A kernel is a function `void body(void *job, int path)`. `VECTOR_KERNEL(run, body)` defines
 * `void run(int path, void *job)`, which calls a copy of the body that is compiled, with all that
 * it calls, for that path. In each copy `path` is a constant, so a test of it costs nothing.
 * `AVX2_KERNEL` is for a loop that wider vectors do not speed up. In Cython:
 *
 *     cdef extern from * nogil:
 *         "VECTOR_KERNEL(add_rows, add_rows_body)"
 *         void add_rows(int path, void* job)
 *
 *     cdef void add_rows_body "add_rows_body"(void* job, int path) noexcept nogil:
 *         ...
 *
 *     add_rows(vectors(), &job)
 */
#ifndef DICE_VECTOR_H
#define DICE_VECTOR_H

enum { PORTABLE_PATH, AVX2_PATH, AVX512_PATH };

#define KERNEL_COPY(name, body, path, ...) \
    static __attribute__((__VA_ARGS__)) void name(void *job) { body(job, path); }

#if defined(__x86_64__)
#include <cpuid.h>

#define AVX2_TARGET target("avx2,fma,bmi,bmi2,popcnt")
#define AVX512_TARGET target("avx512f,avx512dq,avx512vl,fma,bmi,bmi2,popcnt")

/* Clang's `flatten` inlines only the calls that a copy makes itself. What those call in turn would
 * stay compiled for the portable path, so there every `cdef inline` function is inlined. */
#if defined(__clang__) && defined(CYTHON_INLINE)
#undef CYTHON_INLINE
#define CYTHON_INLINE inline __attribute__((always_inline))
#endif

#define HAS_ALL(word, bits) (((word) & (bits)) == (bits))

/* Not __builtin_cpu_supports, which in Zig's builds finds nothing. */
static inline int widest_vectors(void) {
    enum { AVX_REGISTERS = 0x06, AVX512_REGISTERS = 0xE6 };
    unsigned eax, ebx, ecx, edx, saved; /* the registers that the system keeps for each thread */
    if (!__get_cpuid(1, &eax, &ebx, &ecx, &edx) ||
        !HAS_ALL(ecx, bit_OSXSAVE | bit_AVX | bit_FMA | bit_POPCNT))
        return PORTABLE_PATH;
    __asm__ volatile("xgetbv" : "=a"(saved), "=d"(edx) : "c"(0));
    if (!HAS_ALL(saved, AVX_REGISTERS) || !__get_cpuid_count(7, 0, &eax, &ebx, &ecx, &edx) ||
        !HAS_ALL(ebx, bit_AVX2 | bit_BMI | bit_BMI2))
        return PORTABLE_PATH;
    if (!HAS_ALL(saved, AVX512_REGISTERS) ||
        !HAS_ALL(ebx, bit_AVX512F | bit_AVX512DQ | bit_AVX512VL))
        return AVX2_PATH;
    return AVX512_PATH;
}

#define AVX2_KERNEL(run, body)                                       \
    static void body(void *job, int path);                           \
    KERNEL_COPY(run##_portable, body, PORTABLE_PATH, flatten)        \
    KERNEL_COPY(run##_avx2, body, AVX2_PATH, flatten, AVX2_TARGET)   \
    static inline void run(int path, void *job) {                    \
        (path == PORTABLE_PATH ? run##_portable : run##_avx2)(job);  \
    }

#define VECTOR_KERNEL(run, body)                                           \
    AVX2_KERNEL(run##_narrow, body)                                        \
    KERNEL_COPY(run##_avx512, body, AVX512_PATH, flatten, AVX512_TARGET)   \
    static inline void run(int path, void *job) {                          \
        path == AVX512_PATH ? run##_avx512(job) : run##_narrow(path, job); \
    }
#else
static inline int widest_vectors(void) { return PORTABLE_PATH; }

#define AVX2_KERNEL(run, body)                                \
    static void body(void *job, int path);                    \
    KERNEL_COPY(run##_portable, body, PORTABLE_PATH, flatten) \
    static inline void run(int path, void *job) { run##_portable(job); }

#define VECTOR_KERNEL AVX2_KERNEL
#endif
#endif
