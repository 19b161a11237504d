/* Return types that compile one function, and all that it calls, for wider vectors.
 * Call such a function only if widest_vectors() allows it. Off x86-64 they are plain `void`. */
#ifndef DICE_VECTOR_H
#define DICE_VECTOR_H
#define PORTABLE_VOID __attribute__((flatten)) void
#if defined(__x86_64__)
#define AVX2_VOID __attribute__((target("avx2,fma,bmi,bmi2"), flatten)) void
#define AVX512_VOID \
    __attribute__((target("avx512f,avx512dq,avx512vl,fma,bmi,bmi2"), flatten)) void

static inline int widest_vectors(void) {
    if (!__builtin_cpu_supports("avx2") || !__builtin_cpu_supports("fma") ||
        !__builtin_cpu_supports("bmi") || !__builtin_cpu_supports("bmi2"))
        return 0;
    return 1 + (__builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512vl"));
}
#else
#define AVX2_VOID void
#define AVX512_VOID void
static inline int widest_vectors(void) { return 0; }
#endif
#endif
