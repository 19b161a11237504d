/* The loops that no compiler vectorises, for each width of vector. `path` is as in vector.pxd.
 *
 * LANES_STEPS appends the size of each `b OP a` that is a whole number from `low` to `high`, and
 * returns the new end. OP is `op`, and `also` unless that is the same. All values are under 2^24.
 * It may read 15 values past `b`, and write 16 past the end.
 * LANES_ALL_STEPS does so for every step on the larger and the smaller, from 1 to `high`, and may
 * read 2 values past `a`.
 * LANES_PACK makes of 64 bytes a word with a bit for each that equals `stamp`.
 * LANES_HELD has a bit for each i where `table[places[i]]` has all of `bits[i]`.
 * LANES_BELOW has a bit for each value under `bound`; both are under 2^63.
 * These two take a `count` from 1 to 64, and may read on to the next multiple of 8. */
#ifndef NUMGAME_LANES_H
#define NUMGAME_LANES_H
#include <stdint.h>

#include "dice/support/vector.h"
#include "numgame/dzialania/_core/operators.h"

#define IS_QUOTIENT(op) ((op) == OPERATOR_OVER || (op) == OPERATOR_UNDER)

#define STEPS_PARAMETERS \
    int op, int also, const int32_t *a, int as, const int32_t *b, int bs, int low, int high, \
        int32_t *out

#define ALL_STEPS_PARAMETERS const int32_t *a, int as, const int32_t *b, int bs, int high, int32_t *out

/* For each mask, the lanes that it holds, in order. `tabulate_lanes` fills it in. */
static int32_t CHOSEN_LANES[256][8] __attribute__((aligned(32)));

static inline void tabulate_lanes(void) {
    for (int mask = 0; mask < 256; mask++)
        for (int lane = 0, count = 0; lane < 8; lane++)
            if (mask >> lane & 1) CHOSEN_LANES[mask][count++] = lane;
}

/* The portable path has 128 bits, in the compiler's own vector types: NEON on Arm, SSE2 on x86. */
typedef int32_t Ints __attribute__((vector_size(16)));
typedef uint32_t Words __attribute__((vector_size(16)));
typedef float Floats __attribute__((vector_size(16)));
typedef uint8_t SixteenBytes __attribute__((vector_size(16)));
typedef uint64_t Halves __attribute__((vector_size(16)));

/* Those types have no spelling for a comparison's bits, or for a shuffle by a table. */
#if defined(__aarch64__)
#include <arm_neon.h>
#define MASK_OF(kept) vaddvq_s32((int32x4_t)((kept) & (Ints){1, 2, 4, 8}))
#define IN_ORDER(four, order) \
    (Ints) vqtbl1q_u8((uint8x16_t)(four), \
                      (uint8x16_t)((Words)vld1q_s32(order) * 0x04040404 + 0x03020100))
#else
#define IN_ORDER(four, order) (Ints){four[order[0]], four[order[1]], four[order[2]], four[order[3]]}
#if defined(__x86_64__)
#include <immintrin.h>
#define MASK_OF(kept) _mm_movemask_ps((__m128)(kept))
#else
#define MASK_OF(kept) ((kept[0] & 1) | (kept[1] & 2) | (kept[2] & 4) | (kept[3] & 8))
#endif
#endif

static inline int32_t *step_portable(int op, Ints x, Ints y, int live, int low, int high, int32_t *out) {
    Ints result, kept;
    if (op == OPERATOR_PLUS || op == OPERATOR_MINUS) {
        Words negative = (Words)(x < y), difference = (Words)x - (Words)y;
        Words whole = op == OPERATOR_PLUS ? (Words)x + (Words)y : (difference ^ negative) - negative;
        result = (Ints)whole, kept = whole - (uint32_t)low <= (uint32_t)(high - low);
    } else {
        Floats fx = __builtin_convertvector(x, Floats), fy = __builtin_convertvector(y, Floats);
        Floats real = op == OPERATOR_TIMES ? fx * fy : op == OPERATOR_OVER ? fy / fx : fx / fy;
        /* First, since processors differ in what they convert a NaN or a huge number to. */
        kept = (real >= (float)low) & (real <= (float)high);
        result = __builtin_convertvector((Floats)((Ints)real & kept), Ints);
        if (IS_QUOTIENT(op)) kept &= __builtin_convertvector(result, Floats) == real;
    }
    int mask = MASK_OF(kept) & live;
    Ints packed = IN_ORDER(result, CHOSEN_LANES[mask]);
    __builtin_memcpy(out, &packed, sizeof packed);
    return out + (0x4332322132212110 >> 4 * mask & 7); /* the bits in each mask, a digit each */
}

#define FOR_EACH_FOUR(steps) \
    for (int j = 0; j < bs; j += 4) { \
        int live = bs - j >= 4 ? 15 : (1 << (bs - j)) - 1; \
        Ints y; \
        __builtin_memcpy(&y, b + j, sizeof y); \
        for (int i = 0; i < as; i++) { \
            Ints x = {a[i], a[i], a[i], a[i]}; \
            steps \
        } \
    }

static inline int32_t *steps_portable(STEPS_PARAMETERS) {
    FOR_EACH_FOUR({
        out = step_portable(op, x, y, live, low, high, out);
        if (also != op) out = step_portable(also, x, y, live, low, high, out);
    })
    return out;
}

static inline int32_t *all_steps_portable(ALL_STEPS_PARAMETERS) {
    FOR_EACH_FOUR({
        Ints swap = (x ^ y) & (x < y);
        out = step_portable(OPERATOR_PLUS, x, y, live, 1, high, out);
        out = step_portable(OPERATOR_MINUS, x, y, live, 1, high, out);
        out = step_portable(OPERATOR_UNDER, x ^ swap, y ^ swap, live, 1, high, out);
        out = step_portable(OPERATOR_TIMES, x, y, live, 1, high, out);
    })
    return out;
}

static inline uint64_t pack_portable(const uint8_t *bytes, uint8_t stamp) {
    const SixteenBytes places = {1, 2, 4, 8, 16, 32, 64, 128, 1, 2, 4, 8, 16, 32, 64, 128};
    uint64_t bits = 0;
    for (int i = 0; i < 64; i += 16) {
        SixteenBytes some;
        __builtin_memcpy(&some, bytes + i, sizeof some);
        Halves held = (Halves)((SixteenBytes)(some == stamp) & places);
        for (int half = 0; half < 2; half++) /* the product's top byte is the sum of all eight */
            bits |= held[half] * UINT64_C(0x0101010101010101) >> 56 << (i + 8 * half);
    }
    return bits;
}

#define HELD_PARAMETERS const uint32_t *table, const uint32_t *places, const uint32_t *bits, int count

static inline uint64_t held_portable(HELD_PARAMETERS) {
    uint64_t held = 0;
    while (count--) held = 2 * held + !(bits[count] & ~table[places[count]]);
    return held;
}

static inline uint64_t below_portable(const uint64_t *values, int count, uint64_t bound) {
    uint64_t below = 0;
    while (count--) below = 2 * below + (values[count] < bound);
    return below;
}

#if defined(__x86_64__)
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
        for (int i = 0; i < as; i++) {
            __m256i x = _mm256_set1_epi32(a[i]);
            out = step_avx2(op, x, y, live, low, high, out);
            if (also != op) out = step_avx2(also, x, y, live, low, high, out);
        }
    }
    return out;
}

WITH_AVX2 int32_t *four_steps_avx2(__m256i x, __m256i y, int live, int high, int32_t *out) {
    __m256i larger = _mm256_max_epi32(x, y), smaller = _mm256_min_epi32(x, y);
    out = step_avx2(OPERATOR_PLUS, x, y, live, 1, high, out);
    out = step_avx2(OPERATOR_MINUS, x, y, live, 1, high, out);
    out = step_avx2(OPERATOR_UNDER, larger, smaller, live, 1, high, out);
    return step_avx2(OPERATOR_TIMES, x, y, live, 1, high, out);
}

WITH_AVX2 int32_t *all_steps_avx2(ALL_STEPS_PARAMETERS) {
    if (as > 1 && as <= 4 && bs <= 4) { /* two pairs of cards: each half takes one of a's values */
        int live = ((1 << bs) - 1) * (0x1111 >> 4 * (4 - as));
        __m256i y = _mm256_broadcastsi128_si256(_mm_loadu_si128((const __m128i *)b));
        for (int i = 0; i < 4; i += 2) {
            __m256i x = _mm256_set_m128i(_mm_set1_epi32(a[i + 1]), _mm_set1_epi32(a[i]));
            out = four_steps_avx2(x, y, live >> 4 * i & 255, high, out);
        }
        return out;
    }
    for (int j = 0; j < bs; j += 8) {
        int live = bs - j >= 8 ? 255 : (1 << (bs - j)) - 1;
        __m256i y = _mm256_loadu_si256((const __m256i *)(b + j));
        for (int i = 0; i < as; i++) out = four_steps_avx2(_mm256_set1_epi32(a[i]), y, live, high, out);
    }
    return out;
}

#define WITH_AVX512 __attribute__((target("avx512f,popcnt"))) static inline

WITH_AVX512 int32_t *step_avx512(int op, __m512i x, __m512i y, __mmask16 live, int low, int high,
                                 int32_t *out) {
    __m512 fx = _mm512_cvtepi32_ps(x), fy = _mm512_cvtepi32_ps(y);
    __m512 real = op == OPERATOR_TIMES  ? _mm512_mul_ps(fx, fy)
                  : op == OPERATOR_OVER ? _mm512_div_ps(fy, fx)
                                        : _mm512_div_ps(fx, fy);
    __m512i result = op == OPERATOR_PLUS    ? _mm512_add_epi32(x, y)
                     : op == OPERATOR_MINUS ? _mm512_abs_epi32(_mm512_sub_epi32(x, y))
                                            : _mm512_cvttps_epi32(real);
    __m512i above = _mm512_sub_epi32(result, _mm512_set1_epi32(low));
    __mmask16 mask = _mm512_mask_cmple_epu32_mask(live, above, _mm512_set1_epi32(high - low));
    if (IS_QUOTIENT(op)) mask &= _mm512_cmp_ps_mask(_mm512_cvtepi32_ps(result), real, _CMP_EQ_OQ);
    /* In a register: compressing straight to memory is very slow on Zen 4. */
    _mm512_storeu_si512(out, _mm512_maskz_compress_epi32(mask, result));
    return out + __builtin_popcount(mask);
}

WITH_AVX512 int32_t *steps_avx512(STEPS_PARAMETERS) {
    for (int j = 0; j < bs; j += 16) {
        __mmask16 live = bs - j >= 16 ? 0xFFFF : (1 << (bs - j)) - 1;
        __m512i y = _mm512_loadu_si512(b + j);
        for (int i = 0; i < as; i++) {
            __m512i x = _mm512_set1_epi32(a[i]);
            out = step_avx512(op, x, y, live, low, high, out);
            if (also != op) out = step_avx512(also, x, y, live, low, high, out);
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

/* Eight plain loads, since the gather instruction is very slow on many processors. */
WITH_AVX2 uint64_t held_avx2(HELD_PARAMETERS) {
    uint64_t held = 0;
    for (int i = (count - 1) & ~7; i >= 0; i -= 8) {
        const uint32_t *at = places + i;
        __m256i words = _mm256_setr_epi32(table[at[0]], table[at[1]], table[at[2]], table[at[3]],
                                          table[at[4]], table[at[5]], table[at[6]], table[at[7]]);
        __m256i lacking = _mm256_andnot_si256(words, _mm256_loadu_si256((const __m256i *)(bits + i)));
        __m256i whole = _mm256_cmpeq_epi32(lacking, _mm256_setzero_si256());
        held = held << 8 | _mm256_movemask_ps(_mm256_castsi256_ps(whole));
    }
    return held & UINT64_MAX >> (64 - count);
}

WITH_AVX2 uint64_t below_avx2(const uint64_t *values, int count, uint64_t bound) {
    uint64_t below = 0;
    for (int i = (count - 1) & ~3; i >= 0; i -= 4) {
        __m256i four = _mm256_loadu_si256((const __m256i *)(values + i));
        __m256i under = _mm256_cmpgt_epi64(_mm256_set1_epi64x(bound), four);
        below = below << 4 | _mm256_movemask_pd(_mm256_castsi256_pd(under));
    }
    return below & UINT64_MAX >> (64 - count);
}

#define LANES_STEPS(path, ...) \
    ((path) == AVX512_PATH ? steps_avx512(__VA_ARGS__) \
                 : (path) == AVX2_PATH ? steps_avx2(__VA_ARGS__) : steps_portable(__VA_ARGS__))
#define LANES_ALL_STEPS(path, ...) \
    ((path) ? all_steps_avx2(__VA_ARGS__) : all_steps_portable(__VA_ARGS__))
#define LANES_PACK(path, ...) ((path) ? pack_avx2(__VA_ARGS__) : pack_portable(__VA_ARGS__))
#define LANES_HELD(path, ...) ((path) ? held_avx2(__VA_ARGS__) : held_portable(__VA_ARGS__))
#define LANES_BELOW(path, ...) ((path) ? below_avx2(__VA_ARGS__) : below_portable(__VA_ARGS__))
#else
#define LANES_HELD(path, ...) held_portable(__VA_ARGS__)
#define LANES_BELOW(path, ...) below_portable(__VA_ARGS__)
#define LANES_STEPS(path, ...) steps_portable(__VA_ARGS__)
#define LANES_ALL_STEPS(path, ...) all_steps_portable(__VA_ARGS__)
#define LANES_PACK(path, ...) pack_portable(__VA_ARGS__)
#endif
#endif
