/* The search's table. An entry is one word:
 *
 *   63      34 33   24 23    8 7     6 5    0
 *   [ check  ][ depth ][ value ][ bound ][ cell ]
 */
#pragma once
#include "task.h"

enum { AT_LEAST = 1, AT_MOST = 2 }; /* an exact value is both */

typedef struct {
    int depth, value, bound, cell;
} Estimate;

INLINE uint64_t position_key(const Position *p) { return scramble(scramble(p->mine) + p->yours); }

INLINE bool probe_estimate(const Table *table, uint64_t key, Estimate *found) {
    uint64_t word = LOAD(&table->entries[key & table->mask]);
    found->depth = (int)(word >> 24 & MAX_DEPTH);
    found->value = (int)(word >> 8 & 0xFFFF) - WIN;
    found->bound = (int)(word >> 6 & 3);
    found->cell = (int)(word & 63);
    return found->bound && word >> 34 == key >> 34;
}

INLINE void store_estimate(const Table *table, uint64_t key, Estimate e) {
    uint64_t word = key >> 34 << 34 | (uint64_t)e.depth << 24;
    word |= (uint64_t)((e.value + WIN) & 0xFFFF) << 8 | (uint64_t)(e.bound << 6 | e.cell);
    STORE(&table->entries[key & table->mask], word);
}
