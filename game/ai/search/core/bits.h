/* Sets of cells and of lines as 64-bit words, and what differs between compilers. */
#pragma once
#include <stdbool.h>
#include <stdint.h>

typedef uint64_t Bits;

#define BIT(index) ((Bits)1 << (index))

#if defined(__GNUC__) || defined(__clang__)

#define INLINE static inline __attribute__((always_inline))
#define PREFETCH(address) __builtin_prefetch(address)
#define UNROLL _Pragma("GCC unroll 16")
/* Threads share the tables without locks. An entry is one word that holds its own check, so it is
 * never seen torn and depends on no other write. A lost update only costs the work again. */
#define LOAD(address) __atomic_load_n(address, __ATOMIC_RELAXED)
#define STORE(address, word) __atomic_store_n(address, word, __ATOMIC_RELAXED)
#define LOAD_FLAG(address) LOAD(address)

INLINE int lowest(Bits bits) { return __builtin_ctzll(bits); }
INLINE int highest(Bits bits) { return 63 - __builtin_clzll(bits); }
INLINE int count(Bits bits) { return __builtin_popcountll(bits); }

#else /* MSVC */
#include <intrin.h>

#define INLINE static __forceinline
#ifdef _M_X64
#define PREFETCH(address) _mm_prefetch((const char *)(address), _MM_HINT_T0)
#else
#define PREFETCH(address) ((void)(address))
#endif
#define UNROLL
#define LOAD_FLAG(address) (*(const volatile char *)(address))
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

/* Not __popcnt64, which old processors lack. */
INLINE int count(Bits bits) {
    bits -= bits >> 1 & 0x5555555555555555u;
    bits = (bits & 0x3333333333333333u) + (bits >> 2 & 0x3333333333333333u);
    return (int)(((bits + (bits >> 4)) & 0x0F0F0F0F0F0F0F0Fu) * 0x0101010101010101u >> 56);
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
