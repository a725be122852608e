/* The solver's table of answers, in buckets of four words:
 *
 *   63      7 6     1    0
 *   [ check ][ cost ][ answer ]
 *
 * A new answer replaces the one in its bucket that took the fewest nodes to find. */
#pragma once
#include "task.h"

enum { BUCKET = 4, UNKNOWN = -1 };

/* Two separate hashes: a wrong answer needs the same bucket and the same 57 bits of check. */
typedef struct {
    uint64_t *bucket;
    uint64_t check;
} ProofKey;

INLINE ProofKey proof_key(const Table *table, const Bits *words, int n) {
    uint64_t index = 0, check = 0;
    for (int i = 0; i < n; i++) {
        index = (index ^ index >> 32 ^ words[i]) * 0x9E3779B97F4A7C15u;
        check = (check ^ check >> 29) * 0xD6E8FEB86659FD93u + (words[i] ^ words[i] >> 31);
    }
    index = scramble(index), check = scramble(check);
    ProofKey key = {&table->entries[index & table->mask & ~(size_t)(BUCKET - 1)], check >> 7 | 1};
    PREFETCH(key.bucket);
    return key;
}

INLINE int probe_proof(ProofKey key) {
    for (int i = 0; i < BUCKET; i++) {
        uint64_t word = LOAD(&key.bucket[i]);
        if (word >> 7 == key.check) return (int)(word & 1);
    }
    return UNKNOWN;
}

INLINE void store_proof(ProofKey key, bool answer, int64_t nodes) {
    int cheapest = 0;
    for (int i = 1; i < BUCKET; i++)
        if ((LOAD(&key.bucket[i]) & 126) < (LOAD(&key.bucket[cheapest]) & 126)) cheapest = i;
    uint64_t cost = (uint64_t)highest((Bits)nodes + 2);
    STORE(&key.bucket[cheapest], key.check << 7 | cost << 1 | answer);
}
