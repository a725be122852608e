/* The solver's table of what is known, in buckets of four words:
 *
 *   63      9 8     4   3    2        0
 *   [ check ][ cost ][ busy ][ results ]
 *
 * A new entry replaces the one in its bucket that took the fewest nodes to find. */
#pragma once
#include "task.h"

enum { BUCKET = 4, COST_SHIFT = 4, MAX_COST = 31, CHECK_SHIFT = 9 };

/* A set of the results that are still possible for the side to move. */
typedef unsigned Results;
enum { LOSS = 1, DRAW = 2, VICTORY = 4, ANY_RESULT = 7 };

/* Beside the results: a thread has begun here. That only tells the others to try other moves first. */
enum { BUSY = 8 };

/* Two separate hashes: a wrong answer needs the same bucket and the same 54 bits of check. */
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
    index = scramble(index), check = scramble(check) >> CHECK_SHIFT | 1;
    ProofKey key = {&table->entries[index & table->mask & ~(size_t)(BUCKET - 1)], check};
    PREFETCH(key.bucket);
    return key;
}

INLINE Results probe_proof(ProofKey key) {
    Results found = ANY_RESULT;
    for (int i = 0; i < BUCKET; i++) {
        uint64_t word = LOAD(&key.bucket[i]);
        if (word >> CHECK_SHIFT == key.check) found = word & (BUSY | ANY_RESULT);
    }
    return found;
}

INLINE void store_proof(ProofKey key, Results results, int64_t nodes) {
    int chosen = 0, least = MAX_COST;
    for (int i = 0; i < BUCKET; i++) {
        uint64_t word = LOAD(&key.bucket[i]);
        int cost = word >> CHECK_SHIFT == key.check ? -1 : (int)(word >> COST_SHIFT & MAX_COST);
        if (cost <= least) chosen = i, least = cost;
    }
    uint64_t cost = (uint64_t)clamp(highest((Bits)nodes + 2), 0, MAX_COST);
    STORE(&key.bucket[chosen], key.check << CHECK_SHIFT | cost << COST_SHIFT | results);
}
