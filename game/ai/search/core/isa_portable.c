/* The searches for whatever the compiler's target is sure to have: on 64-bit ARM that is NEON. */
#include "engine.h"

#if defined(__aarch64__) || defined(_M_ARM64)
#include "neon.h"
#define NAME "neon"
#else
#include "scalar.h"
#define NAME "portable"
#endif

/* After the arithmetic, which it calls. */
#include "entry.h"

const Engine PORTABLE_ENGINE = ENGINE_NAMED(NAME);
