/* The network's arithmetic on ARM's 128-bit vectors. */
#pragma once
#include <arm_neon.h>
#include <string.h>

#include "weights.h"

typedef int32x4_t Vector;

INLINE int8x16_t as_bytes(Vector v) { return vreinterpretq_s8_s32(v); }
INLINE int16x8_t as_shorts(Vector v) { return vreinterpretq_s16_s32(v); }

INLINE Vector load(const void *from) { return vreinterpretq_s32_s8(vld1q_s8(from)); }
INLINE void store(void *to, Vector v) { vst1q_s8(to, as_bytes(v)); }
INLINE Vector add32(Vector a, Vector b) { return vaddq_s32(a, b); }
INLINE Vector spread32(int32_t word) { return vdupq_n_s32(word); }
INLINE int total32(Vector v) { return vaddvq_s32(v); }

INLINE Vector add16(Vector a, Vector b) {
    return vreinterpretq_s32_s16(vaddq_s16(as_shorts(a), as_shorts(b)));
}

INLINE Vector sub16(Vector a, Vector b) {
    return vreinterpretq_s32_s16(vsubq_s16(as_shorts(a), as_shorts(b)));
}

INLINE Vector clip_to_bytes(Vector a, Vector b) {
    int8x16_t bytes =
        vcombine_s8(vqshrn_n_s16(as_shorts(a), SUM_SHIFT), vqshrn_n_s16(as_shorts(b), SUM_SHIFT));
    return vreinterpretq_s32_s8(vmaxq_s8(bytes, vdupq_n_s8(0)));
}

/* Units are at most 127, so they can be taken as signed, and the sum of a pair fits 16 bits. */
INLINE Vector add_products(Vector sums, Vector units, Vector weights) {
    int8x16_t a = as_bytes(units), b = as_bytes(weights);
#ifdef __ARM_FEATURE_DOTPROD /* Apple's processors */
    return vdotq_s32(sums, a, b);
#else
    int16x8_t low = vmull_s8(vget_low_s8(a), vget_low_s8(b));
    return vpadalq_s16(sums, vpaddq_s16(low, vmull_high_s8(a, b)));
#endif
}

#include "vectors.h"
