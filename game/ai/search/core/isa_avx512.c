/* The network's arithmetic on 512-bit vectors. It runs only where cpu.c finds them. */
#include "engine.h"

#ifdef X86_VECTORS
#include <immintrin.h>
#include <string.h>

#ifdef __clang__
#pragma clang attribute push( \
    __attribute__((target("avx512f,avx512bw,avx512vnni,bmi,bmi2,popcnt"))), apply_to = function)
#elif defined(__GNUC__) /* MSVC allows any intrinsic anywhere */
#pragma GCC target("avx512f,avx512bw,avx512vnni,bmi,bmi2,popcnt")
#endif

typedef __m512i Vector;

INLINE Vector load(const void *from) { return _mm512_loadu_si512(from); }
INLINE void store(void *to, Vector v) { _mm512_storeu_si512(to, v); }
INLINE Vector add16(Vector a, Vector b) { return _mm512_add_epi16(a, b); }
INLINE Vector sub16(Vector a, Vector b) { return _mm512_sub_epi16(a, b); }
INLINE Vector add32(Vector a, Vector b) { return _mm512_add_epi32(a, b); }
INLINE Vector spread32(int32_t word) { return _mm512_set1_epi32(word); }

INLINE Vector clip_to_bytes(Vector a, Vector b) {
    Vector bytes =
        _mm512_packs_epi16(_mm512_srai_epi16(a, SUM_SHIFT), _mm512_srai_epi16(b, SUM_SHIFT));
    Vector order = _mm512_set_epi64(7, 5, 3, 1, 6, 4, 2, 0);
    return _mm512_permutexvar_epi64(order, _mm512_max_epi8(bytes, spread32(0)));
}

INLINE Vector add_products(Vector sums, Vector units, Vector weights) {
    return _mm512_dpbusd_epi32(sums, units, weights);
}

INLINE int total32(Vector v) { return _mm512_reduce_add_epi32(v); }

#include "vectors.h"

/* After the vector code, which it calls. */
#include "entry.h"

#ifdef __clang__
#pragma clang attribute pop
#endif

const Engine AVX512_ENGINE = ENGINE_NAMED("avx512");
#endif
