/* The 128-bit products that C has no portable spelling for. Needs GCC or Clang. */
#ifndef NUMGAME_WIDE_H
#define NUMGAME_WIDE_H
#include <stdint.h>

static inline uint64_t high_product(uint64_t a, uint64_t b) {
    return (uint64_t)(((unsigned __int128)a * b) >> 64);
}

static inline uint64_t saturating_product(uint64_t a, uint64_t b) {
    uint64_t product;
    return __builtin_mul_overflow(a, b, &product) ? UINT64_MAX : product;
}
#endif
