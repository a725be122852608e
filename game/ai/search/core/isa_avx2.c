/* The network's arithmetic on 256-bit vectors. It runs only where cpu.c finds them. */
#include "engine.h"

#ifdef X86_VECTORS
#include <immintrin.h>
#include <string.h>

#ifdef __clang__
#pragma clang attribute push(__attribute__((target("avx2,bmi,bmi2,popcnt"))), apply_to = function)
#elif defined(__GNUC__) /* MSVC allows any intrinsic anywhere */
#pragma GCC target("avx2,bmi,bmi2,popcnt")
#endif

typedef __m256i Vector;

INLINE Vector load(const void *from) { return _mm256_loadu_si256((const Vector *)from); }
INLINE void store(void *to, Vector v) { _mm256_storeu_si256((Vector *)to, v); }
INLINE Vector add16(Vector a, Vector b) { return _mm256_add_epi16(a, b); }
INLINE Vector sub16(Vector a, Vector b) { return _mm256_sub_epi16(a, b); }
INLINE Vector add32(Vector a, Vector b) { return _mm256_add_epi32(a, b); }
INLINE Vector spread32(int32_t word) { return _mm256_set1_epi32(word); }

INLINE Vector clip_to_bytes(Vector a, Vector b) {
    Vector bytes =
        _mm256_packs_epi16(_mm256_srai_epi16(a, SUM_SHIFT), _mm256_srai_epi16(b, SUM_SHIFT));
    return _mm256_permute4x64_epi64(_mm256_max_epi8(bytes, spread32(0)), 0xD8);
}

/* Units are at most 127, so the 16-bit pairs in between cannot saturate. */
INLINE Vector add_products(Vector sums, Vector units, Vector weights) {
    Vector pairs = _mm256_maddubs_epi16(units, weights);
    return add32(sums, _mm256_madd_epi16(pairs, _mm256_set1_epi16(1)));
}

INLINE int total32(Vector v) {
    __m128i sum = _mm_add_epi32(_mm256_castsi256_si128(v), _mm256_extracti128_si256(v, 1));
    sum = _mm_add_epi32(sum, _mm_shuffle_epi32(sum, 0x4E));
    return _mm_cvtsi128_si32(_mm_add_epi32(sum, _mm_shuffle_epi32(sum, 0xB1)));
}

#include "vectors.h"

/* After the vector code, which it calls. */
#include "entry.h"

#ifdef __clang__
#pragma clang attribute pop
#endif

const Engine AVX2_ENGINE = ENGINE_NAMED("avx2");
#endif
