/* The searches, compiled once for each instruction set. All compute the same numbers. */
#pragma once
#include "task.h"

#if defined(__x86_64__) || (defined(_M_X64) && !defined(_M_ARM64EC))
#define X86_VECTORS
#endif

typedef struct {
    const char *name;
    int (*search)(Task *, const Position *, int depth, int alpha, int beta, int *cell);
    bool (*prove)(Task *, const Position *, bool must_win, int *cell);
    bool (*wins_within)(Task *, const Position *, int moves_left);
} Engine;

enum { MAX_ENGINES = 3 };

extern const Engine PORTABLE_ENGINE, AVX2_ENGINE, AVX512_ENGINE;

/* Lists the engines that this processor can run, the fastest first, and returns their number. */
int usable_engines(const Engine *engines[MAX_ENGINES]);
