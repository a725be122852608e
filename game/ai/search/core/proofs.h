/* The solver's table of answers, in buckets of four words:
 *
 *   63      8 7     2 1      0
 *   [ check ][ cost ][ answer ]
 *
 * A new answer replaces the one in its bucket that took the fewest nodes to find. */
#pragma once
#include "task.h"

enum { BUCKET = 4, COST_BITS = 0xFC };

/* BUSY: a thread has begun on the question. That only tells the others to try other moves first. */
typedef enum { NO, YES, BUSY, UNKNOWN } Answer;

/* Two separate hashes: a wrong answer needs the same bucket and the same 55 bits of check. */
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
    ProofKey key = {&table->entries[index & table->mask & ~(size_t)(BUCKET - 1)], check >> 8 | 1};
    PREFETCH(key.bucket);
    return key;
}

INLINE Answer probe_proof(ProofKey key) {
    Answer found = UNKNOWN;
    for (int i = 0; i < BUCKET; i++) {
        uint64_t word = LOAD(&key.bucket[i]);
        if (word >> 8 == key.check) found = (Answer)(word & 3);
    }
    return found;
}

INLINE void store_proof(ProofKey key, Answer answer, int64_t nodes) {
    int chosen = 0, least = COST_BITS + 1;
    for (int i = 0; i < BUCKET; i++) {
        uint64_t word = LOAD(&key.bucket[i]);
        int cost = word >> 8 == key.check ? -1 : (int)(word & COST_BITS);
        if (cost <= least) chosen = i, least = cost;
    }
    uint64_t cost = (uint64_t)highest((Bits)nodes + 2);
    STORE(&key.bucket[chosen], key.check << 8 | cost << 2 | answer);
}
