/* The loops that no compiler vectorises, for each width of vector. `path` is as in vector.pxd.
 *
 * LANES_STEPS appends the size of each `b OP a` that is a whole number from `low` to `high`, and
 * returns the new end. All values are under 2^24. It may read 15 values past `b`, and write 16
 * past the end.
 * LANES_ALL_STEPS does so for every step on the larger and the smaller, from 1 to `high`.
 * LANES_PACK makes of 64 bytes a word with a bit for each that equals `stamp`. */
#ifndef NUMGAME_LANES_H
#define NUMGAME_LANES_H
#include <stdint.h>

#include "dice/support/vector.h"
#include "numgame/dzialania/_core/operators.h"

#define IS_QUOTIENT(op) ((op) == OPERATOR_OVER || (op) == OPERATOR_UNDER)

#define STEPS_PARAMETERS \
    int op, const int32_t *a, int as, const int32_t *b, int bs, int low, int high, int32_t *out

static inline int32_t *steps_portable(STEPS_PARAMETERS) {
    for (int i = 0; i < as; i++)
        for (int j = 0; j < bs; j++) {
            uint32_t x = op == OPERATOR_OVER ? b[j] : a[i], y = op == OPERATOR_OVER ? a[i] : b[j];
            uint64_t result = op == OPERATOR_PLUS    ? x + y
                              : op == OPERATOR_MINUS   ? (x > y ? x - y : y - x)
                              : op == OPERATOR_TIMES ? (uint64_t)x * y
                                                  : x / (y + !y);
            *out = (int32_t)result;
            out += (result - low <= (uint64_t)(high - low)) &
                   (!IS_QUOTIENT(op) || (y && result * y == x));
        }
    return out;
}

#define ALL_STEPS_PARAMETERS const int32_t *a, int as, const int32_t *b, int bs, int high, int32_t *out

static inline int32_t *all_steps_portable(ALL_STEPS_PARAMETERS) {
    for (int i = 0; i < as; i++)
        for (int j = 0; j < bs; j++) {
            uint64_t x = a[i] > b[j] ? a[i] : b[j], y = a[i] > b[j] ? b[j] : a[i];
            uint32_t quotient = (uint32_t)x / (uint32_t)y;
            uint64_t results[4] = {x + y, x - y, quotient * y == x ? quotient : 0, x * y};
            for (int op = 0; op < 4; op++) {
                *out = (int32_t)results[op];
                out += results[op] - 1 < (uint64_t)high;
            }
        }
    return out;
}

static inline uint64_t pack_portable(const uint8_t *bytes, uint8_t stamp) {
    uint64_t bits = 0;
    for (int i = 0; i < 64; i++) bits |= (uint64_t)(bytes[i] == stamp) << i;
    return bits;
}

#if defined(__x86_64__)
#include <immintrin.h>

/* For each mask, the lanes that it holds, in order. `tabulate_lanes` fills it in. */
static int32_t CHOSEN_LANES[256][8] __attribute__((aligned(32)));

static inline void tabulate_lanes(void) {
    for (int mask = 0; mask < 256; mask++)
        for (int lane = 0, count = 0; lane < 8; lane++)
            if (mask >> lane & 1) CHOSEN_LANES[mask][count++] = lane;
}

#define WITH_AVX2 __attribute__((target("avx2,popcnt"))) static inline

/* A quotient by 0 is infinite or NaN, and either converts to INT32_MIN, as a huge product does. */
WITH_AVX2 int32_t *step_avx2(int op, __m256i x, __m256i y, int live, int low, int high, int32_t *out) {
    __m256 fx = _mm256_cvtepi32_ps(x), fy = _mm256_cvtepi32_ps(y);
    __m256 real = op == OPERATOR_TIMES      ? _mm256_mul_ps(fx, fy)
                  : op == OPERATOR_OVER ? _mm256_div_ps(fy, fx)
                                         : _mm256_div_ps(fx, fy);
    __m256i result = op == OPERATOR_PLUS  ? _mm256_add_epi32(x, y)
                     : op == OPERATOR_MINUS ? _mm256_abs_epi32(_mm256_sub_epi32(x, y))
                                       : _mm256_cvttps_epi32(real);
    __m256i above = _mm256_sub_epi32(result, _mm256_set1_epi32(low));
    __m256 kept = _mm256_castsi256_ps(
        _mm256_cmpeq_epi32(_mm256_min_epu32(above, _mm256_set1_epi32(high - low)), above));
    if (IS_QUOTIENT(op))
        kept = _mm256_and_ps(kept, _mm256_cmp_ps(_mm256_cvtepi32_ps(result), real, _CMP_EQ_OQ));
    int mask = _mm256_movemask_ps(kept) & live;
    __m256i order = _mm256_load_si256((const __m256i *)CHOSEN_LANES[mask]);
    _mm256_storeu_si256((__m256i *)out, _mm256_permutevar8x32_epi32(result, order));
    return out + __builtin_popcount(mask);
}

WITH_AVX2 int32_t *steps_avx2(STEPS_PARAMETERS) {
    for (int j = 0; j < bs; j += 8) {
        int live = bs - j >= 8 ? 255 : (1 << (bs - j)) - 1;
        __m256i y = _mm256_loadu_si256((const __m256i *)(b + j));
        for (int i = 0; i < as; i++)
            out = step_avx2(op, _mm256_set1_epi32(a[i]), y, live, low, high, out);
    }
    return out;
}

WITH_AVX2 int32_t *all_steps_avx2(ALL_STEPS_PARAMETERS) {
    for (int j = 0; j < bs; j += 8) {
        int live = bs - j >= 8 ? 255 : (1 << (bs - j)) - 1;
        __m256i y = _mm256_loadu_si256((const __m256i *)(b + j));
        for (int i = 0; i < as; i++) {
            __m256i x = _mm256_set1_epi32(a[i]);
            __m256i larger = _mm256_max_epi32(x, y), smaller = _mm256_min_epi32(x, y);
            out = step_avx2(OPERATOR_PLUS, x, y, live, 1, high, out);
            out = step_avx2(OPERATOR_MINUS, x, y, live, 1, high, out);
            out = step_avx2(OPERATOR_UNDER, larger, smaller, live, 1, high, out);
            out = step_avx2(OPERATOR_TIMES, x, y, live, 1, high, out);
        }
    }
    return out;
}

__attribute__((target("avx512f,popcnt"))) static inline int32_t *steps_avx512(STEPS_PARAMETERS) {
    const __m512i least = _mm512_set1_epi32(low), span = _mm512_set1_epi32(high - low);
    for (int j = 0; j < bs; j += 16) {
        __mmask16 live = bs - j >= 16 ? 0xFFFF : (1 << (bs - j)) - 1;
        __m512i y = _mm512_loadu_si512(b + j);
        __m512 fy = _mm512_cvtepi32_ps(y);
        for (int i = 0; i < as; i++) {
            __m512i x = _mm512_set1_epi32(a[i]);
            __m512 fx = _mm512_cvtepi32_ps(x);
            __m512 real = op == OPERATOR_TIMES      ? _mm512_mul_ps(fx, fy)
                          : op == OPERATOR_OVER ? _mm512_div_ps(fy, fx)
                                                 : _mm512_div_ps(fx, fy);
            __m512i result = op == OPERATOR_PLUS  ? _mm512_add_epi32(x, y)
                             : op == OPERATOR_MINUS ? _mm512_abs_epi32(_mm512_sub_epi32(x, y))
                                               : _mm512_cvttps_epi32(real);
            __mmask16 mask =
                _mm512_mask_cmple_epu32_mask(live, _mm512_sub_epi32(result, least), span);
            if (IS_QUOTIENT(op))
                mask &= _mm512_cmp_ps_mask(_mm512_cvtepi32_ps(result), real, _CMP_EQ_OQ);
            /* In a register: compressing straight to memory is very slow on Zen 4. */
            _mm512_storeu_si512(out, _mm512_maskz_compress_epi32(mask, result));
            out += __builtin_popcount(mask);
        }
    }
    return out;
}

WITH_AVX2 uint64_t pack_avx2(const uint8_t *bytes, uint8_t stamp) {
    const __m256i *halves = (const __m256i *)bytes, wanted = _mm256_set1_epi8(stamp);
    uint32_t low = _mm256_movemask_epi8(_mm256_cmpeq_epi8(_mm256_loadu_si256(halves), wanted));
    uint32_t high = _mm256_movemask_epi8(_mm256_cmpeq_epi8(_mm256_loadu_si256(halves + 1), wanted));
    return (uint64_t)high << 32 | low;
}

#define LANES_STEPS(path, ...) \
    ((path) == AVX512_PATH ? steps_avx512(__VA_ARGS__) \
                 : (path) == AVX2_PATH ? steps_avx2(__VA_ARGS__) : steps_portable(__VA_ARGS__))
#define LANES_ALL_STEPS(path, ...) \
    ((path) ? all_steps_avx2(__VA_ARGS__) : all_steps_portable(__VA_ARGS__))
#define LANES_PACK(path, ...) ((path) ? pack_avx2(__VA_ARGS__) : pack_portable(__VA_ARGS__))
#else
static inline void tabulate_lanes(void) {}
#define LANES_STEPS(path, ...) steps_portable(__VA_ARGS__)
#define LANES_ALL_STEPS(path, ...) all_steps_portable(__VA_ARGS__)
#define LANES_PACK(path, ...) pack_portable(__VA_ARGS__)
#endif
#endif
