/* The loops over a hand's outcomes, for one position or sixteen. Compilers do not vectorise them
 * reliably, so they are written with vectors of the widest size that each path has. */
#ifndef FARKLE_OUTCOME_LOOPS_H
#define FARKLE_OUTCOME_LOOPS_H
#include <stddef.h>
#if defined(__x86_64__)
#include <immintrin.h>
#endif

typedef struct {
    int keeps, count;
    const int *offsets;
    const double *chances;
} Run;

#define EACH(count) _Pragma("GCC unroll 8") for (int part = 0; part < count; part++)
#define AT(table, offset) (table + (size_t)(offset) * N)[part]

/* Adds each outcome's chance times the value of its best keep to `total`. It stores nothing on the
 * way, which is faster than sharing the maxima of like outcomes. */
#define SUM_LOOP(name, target, V, lanes, larger) \
    target static inline void add_one_##name( \
        const int *offsets, int keeps, double chance, const V *value, V *sum) { \
        enum { N = lanes }; \
        V most[N]; \
        EACH(N) most[part] = AT(value, offsets[0]); \
        for (int keep = 1; keep < keeps; keep++) \
            EACH(N) most[part] = larger(most[part], AT(value, offsets[keep])); \
        EACH(N) sum[part] += chance * most[part]; \
    } \
    target static inline void add_run_##name( \
        const Run *run, int keeps, const V *value, V *sum, V *apart) { \
        const int *offsets = run->offsets; \
        const double *chance = run->chances, *last = chance + run->count - 1; \
        for (; chance < last; chance += 2, offsets += 2 * (size_t)keeps) { \
            add_one_##name(offsets, keeps, chance[0], value, sum); \
            add_one_##name(offsets + keeps, keeps, chance[1], value, apart); \
        } \
        if (chance == last) add_one_##name(offsets, keeps, *chance, value, sum); \
    } \
    target static inline void sum_##name( \
        const Run *run, const Run *end, const double *values, double *total) { \
        const V *value = (const V *)values; \
        V sum[lanes], apart[lanes]; /* two sums, so that additions overlap */ \
        EACH(lanes) sum[part] = ((V *)total)[part], apart[part] = (V){0}; \
        for (; run < end; run++) { \
            if (run->keeps == 1) add_run_##name(run, 1, value, sum, apart); \
            else if (run->keeps == 2) add_run_##name(run, 2, value, sum, apart); \
            else if (run->keeps == 3) add_run_##name(run, 3, value, sum, apart); \
            else if (run->keeps == 4) add_run_##name(run, 4, value, sum, apart); \
            else add_run_##name(run, run->keeps, value, sum, apart); \
        } \
        EACH(lanes)((V *)total)[part] = sum[part] + apart[part]; \
    }

/* Sends each outcome's share of `rolling` to the mass of its best keep; of equals, the first. */
#define SPREAD_LOOP(name, target, V, lanes, larger, if_equal) \
    target static inline void spread_##name( \
        const Run *run, const Run *end, const double *values, const double *rolling, \
        double *masses) { \
        enum { N = lanes }; \
        const V *value = (const V *)values; \
        V from[N], most[N], rest[N], *mass = (V *)masses; \
        EACH(N) __builtin_memcpy(&from[part], (const V *)rolling + part, sizeof(V)); \
        for (; run < end; run++) { \
            const int *offsets = run->offsets, last = run->keeps - 1, count = run->count; \
            for (int index = 0; index < count; index++, offsets += last + 1) { \
                double chance = run->chances[index]; \
                EACH(N) rest[part] = chance * from[part], most[part] = AT(value, offsets[last]); \
                for (int keep = 0; keep < last; keep++) \
                    EACH(N) most[part] = larger(most[part], AT(value, offsets[keep])); \
                for (int keep = 0; keep < last; keep++) EACH(N) { \
                    V taken = rest[part] * if_equal(most[part], AT(value, offsets[keep])); \
                    AT(mass, offsets[keep]) += taken; \
                    rest[part] -= taken; \
                } \
                EACH(N) AT(mass, offsets[last]) += rest[part]; \
            } \
        } \
    }

#define ROW_LOOPS(name, target, V, N, larger, any_above) \
    target static inline int above_##name( \
        const double *mine, const double *other, double slack, int entries) { \
        V most = *(const V *)mine - *(const V *)other; \
        for (int part = 1; part < entries * N; part++) \
            most = larger(most, ((const V *)mine)[part] - ((const V *)other)[part]); \
        return any_above(most, slack); \
    } \
    target static inline void choose_##name(double *to, const double *one, const double *other) { \
        EACH(N) ((V *)to)[part] = larger(((const V *)one)[part], ((const V *)other)[part]); \
    }

#define LOOPS(name, target, V, lanes, larger, any_above) \
    SUM_LOOP(name, target, V, lanes, larger) ROW_LOOPS(name, target, V, lanes, larger, any_above)

#define LARGER(a, b) ((a) > (b) ? (a) : (b))
#define IF_EQUAL(a, b) ((double)((a) == (b)))
#define ABOVE(a, b) ((a) > (b))
LOOPS(alone, , double, 1, LARGER, ABOVE)
SPREAD_LOOP(alone, , double, 1, LARGER, IF_EQUAL)

/* The portable path has 128 bits, in the compiler's own vector types: NEON on Arm, SSE2 on x86. */
typedef double TwoValues __attribute__((vector_size(16), may_alias));
typedef long long TwoMasks __attribute__((vector_size(16)));

static inline TwoValues larger_of_two(TwoValues a, TwoValues b) {
#if defined(__x86_64__)
    return _mm_max_pd(a, b); /* the same, which GCC would spell in four instructions */
#else
    TwoMasks is_first = (TwoMasks)(a > b);
    return (TwoValues)((is_first & (TwoMasks)a) | (~is_first & (TwoMasks)b));
#endif
}

#define IF_EQUAL_2(a, b) (TwoValues)((TwoMasks)((a) == (b)) & (TwoMasks)(TwoValues){1, 1})
#define ABOVE_2(a, b) ((a)[0] > (b) || (a)[1] > (b))
LOOPS(portable, , TwoValues, 8, larger_of_two, ABOVE_2)
SPREAD_LOOP(portable, , TwoValues, 8, larger_of_two, IF_EQUAL_2)

/* Paths 0 to 2 are those of vector.pxd, and 3 is one position alone. */
#if defined(__x86_64__)
#define FOR_AVX2 __attribute__((target("avx2,fma")))
#define FOR_AVX512 __attribute__((target("avx512f")))
#define IF_EQUAL_4(a, b) _mm256_and_pd(_mm256_cmp_pd(a, b, _CMP_EQ_OQ), _mm256_set1_pd(1))
#define IF_EQUAL_8(a, b) _mm512_maskz_mov_pd(_mm512_cmpeq_pd_mask(a, b), _mm512_set1_pd(1))
#define ABOVE_4(a, b) _mm256_movemask_pd(_mm256_cmp_pd(a, _mm256_set1_pd(b), _CMP_GT_OQ))
#define ABOVE_8(a, b) _mm512_cmp_pd_mask(a, _mm512_set1_pd(b), _CMP_GT_OQ)
LOOPS(avx2, FOR_AVX2, __m256d, 4, _mm256_max_pd, ABOVE_4)
LOOPS(avx512, FOR_AVX512, __m512d, 2, _mm512_max_pd, ABOVE_8)
SPREAD_LOOP(avx2, FOR_AVX2, __m256d, 4, _mm256_max_pd, IF_EQUAL_4)
SPREAD_LOOP(avx512, FOR_AVX512, __m512d, 2, _mm512_max_pd, IF_EQUAL_8)
#define BY_WIDTH(loop, path, ...) \
    ((path) == 2   ? loop##_avx512(__VA_ARGS__) \
     : (path) == 1 ? loop##_avx2(__VA_ARGS__) \
                   : loop##_portable(__VA_ARGS__))
#else
#define BY_WIDTH(loop, path, ...) loop##_portable(__VA_ARGS__)
#endif

#define ON_PATH(loop, path, ...) \
    ((path) == 3 ? loop##_alone(__VA_ARGS__) : BY_WIDTH(loop, path, __VA_ARGS__))
#define sum_outcomes(...) ON_PATH(sum, __VA_ARGS__)
#define spread_outcomes(...) ON_PATH(spread, __VA_ARGS__)
#define exceeds(...) (ON_PATH(above, __VA_ARGS__) != 0)
#define keep_larger(...) ON_PATH(choose, __VA_ARGS__)
#endif
