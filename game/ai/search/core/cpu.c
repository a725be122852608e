/* Which vector instructions the processor has and the operating system allows. */
#include "engine.h"

#ifdef X86_VECTORS
#include <cpuid.h>

static bool has_all(unsigned bits, unsigned wanted) { return (bits & wanted) == wanted; }

static int vector_engines(const Engine **engines) {
    enum { YMM_SAVED = 0x06, ZMM_SAVED = 0xE6, AVX512_VNNI = 1 << 11 };
    unsigned a, b, c, d, saved;
    int n = 0;
    if (!__get_cpuid(1, &a, &b, &c, &d) || !has_all(c, bit_OSXSAVE | bit_AVX | bit_POPCNT))
        return 0;
    __asm__ volatile("xgetbv" : "=a"(saved), "=d"(d) : "c"(0));
    if (!__get_cpuid_count(7, 0, &a, &b, &c, &d)) return 0;
    if (!has_all(saved, YMM_SAVED) || !has_all(b, bit_AVX2 | bit_BMI | bit_BMI2)) return 0;
    if (has_all(saved, ZMM_SAVED) && has_all(b, bit_AVX512F | bit_AVX512BW) && c & AVX512_VNNI)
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
