/* Which vector instructions the processor has and the operating system allows. */
#include "engine.h"

#ifdef X86_VECTORS

typedef struct {
    unsigned a, b, c, d;
} Registers;

#if defined(__GNUC__) || defined(__clang__)
#include <cpuid.h>

static Registers cpuid_leaf(unsigned leaf) {
    Registers r;
    __cpuid_count(leaf, 0, r.a, r.b, r.c, r.d);
    return r;
}

static unsigned saved_registers(void) {
    unsigned low, high;
    __asm__ volatile("xgetbv" : "=a"(low), "=d"(high) : "c"(0));
    return low;
}

#else /* MSVC */

static Registers cpuid_leaf(unsigned leaf) {
    int r[4];
    __cpuidex(r, (int)leaf, 0);
    return (Registers){(unsigned)r[0], (unsigned)r[1], (unsigned)r[2], (unsigned)r[3]};
}

static unsigned saved_registers(void) { return (unsigned)_xgetbv(0); }

#endif

enum { POPCNT = 1 << 23, OSXSAVE = 1 << 27, AVX = 1 << 28 };                    /* leaf 1, c */
enum { BMI = 1 << 3, AVX2 = 1 << 5, BMI2 = 1 << 8, AVX512_F_BW = 0x40010000 }; /* leaf 7, b */
enum { AVX512_VNNI = 1 << 11 };                                                 /* leaf 7, c */
enum { YMM_SAVED = 0x06, ZMM_SAVED = 0xE6 };

static bool has_all(unsigned bits, unsigned wanted) { return (bits & wanted) == wanted; }

static int vector_engines(const Engine **engines) {
    int n = 0;
    if (cpuid_leaf(0).a < 7 || !has_all(cpuid_leaf(1).c, POPCNT | OSXSAVE | AVX)) return 0;
    Registers features = cpuid_leaf(7);
    unsigned saved = saved_registers();
    if (!has_all(saved, YMM_SAVED) || !has_all(features.b, AVX2 | BMI | BMI2)) return 0;
    if (has_all(saved, ZMM_SAVED) && has_all(features.b, AVX512_F_BW) && features.c & AVX512_VNNI)
        engines[n++] = &AVX512_ENGINE;
    engines[n++] = &AVX2_ENGINE;
    return n;
}
#endif

int usable_engines(const Engine *engines[MAX_ENGINES]) {
    int n = 0;
#ifdef X86_VECTORS
    n = vector_engines(engines);
#endif
    engines[n++] = &PORTABLE_ENGINE;
    return n;
}
