/* Sets of cells and of lines as 64-bit words, and what differs between compilers. */
#pragma once
#include <stdbool.h>
#include <stdint.h>

typedef uint64_t Bits;

#define BIT(index) ((Bits)1 << (index))

#if defined(__GNUC__) || defined(__clang__)

#define INLINE static inline __attribute__((always_inline))
#define PREFETCH(address) __builtin_prefetch(address)
/* Threads share the tables without locks. An entry is one word, so it is never seen torn. */
#define LOAD(address) __atomic_load_n(address, __ATOMIC_RELAXED)
#define STORE(address, word) __atomic_store_n(address, word, __ATOMIC_RELAXED)

INLINE int lowest(Bits bits) { return __builtin_ctzll(bits); }
INLINE int highest(Bits bits) { return 63 - __builtin_clzll(bits); }
INLINE int count(Bits bits) { return __builtin_popcountll(bits); }

#else /* MSVC */
#include <intrin.h>

#define INLINE static __forceinline
#define PREFETCH(address) ((void)(address))
#define LOAD(address) (*(const volatile uint64_t *)(address))
#define STORE(address, word) (*(volatile uint64_t *)(address) = (word))

INLINE int lowest(Bits bits) {
    unsigned long index;
    _BitScanForward64(&index, bits);
    return (int)index;
}

INLINE int highest(Bits bits) {
    unsigned long index;
    _BitScanReverse64(&index, bits);
    return (int)index;
}

INLINE int count(Bits bits) {
    int found = 0;
    for (; bits; bits &= bits - 1) found++;
    return found;
}

#endif

INLINE bool several(Bits bits) { return (bits & (bits - 1)) != 0; }

/* Removes the lowest member of a set and returns it. */
INLINE int take(Bits *bits) {
    int index = lowest(*bits);
    *bits &= *bits - 1;
    return index;
}

INLINE int clamp(int value, int low, int high) {
    return value < low ? low : value > high ? high : value;
}

/* Spreads every bit of a word over all the others. */
INLINE uint64_t scramble(uint64_t word) {
    word = (word ^ word >> 32) * 0x9E3779B97F4A7C15u;
    word = (word ^ word >> 29) * 0xBF58476D1CE4E5B9u;
    return word ^ word >> 32;
}
