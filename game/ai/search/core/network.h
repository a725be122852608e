/* The network's value of a position and its order of the moves.
 * The including file supplies update_layer, narrow_layer and dot for its instruction set. */
#pragma once
#include "weights.h"

enum { MAX_ESTIMATE = 4000 };

/* A position as the network has seen it. Later positions start from its sums. */
typedef struct {
    FirstLayer layer;
    Features features;
} Accumulator;

INLINE void accumulate(const Weights *weights, const Position *p, const Accumulator *parent, Accumulator *acc) {
    static const FirstLayer blank = {{0}, {0}};
    Change change;
    acc->features = features_of(p);
    if (parent) {
        const Features *now = &acc->features, *then = &parent->features;
        Bits pegs = pegs_of(occupied(p) ^ then->balls[0] ^ then->balls[1]);
        change.adds = list_inputs(now, then, pegs, change.added);
        change.removes = list_inputs(then, now, pegs, change.removed);
    } else {
        change.adds = list_all_inputs(&acc->features, change.added);
        change.removes = 0;
    }
    update_layer(weights, parent ? &parent->layer : &blank, &change, &acc->layer);
}

/* 256 times the log-odds of the side to move. */
INLINE int estimate(const Weights *weights, const Position *p, const Accumulator *acc) {
    const Head *head = &weights->heads[p->balls & 1];
    int32_t sums[NARROW];
    narrow_layer(head, acc->layer.units, sums);
    /* Unsigned, so that even senseless weights cannot overflow. */
    uint32_t total = (uint32_t)head->value_bias[0];
    for (int i = 0; i < NARROW; i++)
        total += (uint32_t)clamp(sums[i] >> NARROW_SHIFT, 0, FULLY_ON) * (uint32_t)head->value[i];
    return clamp((int32_t)total >> VALUE_SHIFT, -MAX_ESTIMATE, MAX_ESTIMATE);
}

/* A move and its rank in one number, so that moves sort as plain integers. */
typedef int32_t Ranked;

INLINE Ranked ranked(int rank, int cell) { return rank * CELLS + cell; }
INLINE int cell_of(Ranked move) { return move & (CELLS - 1); }
INLINE int rank_of(Ranked move) { return move >> 6; }

/* Ranks each move by 64 times the logarithm of its chance to be best, plus a constant. */
INLINE int rank_moves(const Weights *weights, const Position *p, const Accumulator *acc, Bits moves,
                      Attacks attacks, Ranked *list) {
    const Head *head = &weights->heads[p->balls & 1];
    int n = 0;
    while (moves) {
        int cell = take(&moves), output = move_output(attacks, cell);
        int64_t sum =
            (int64_t)head->policy_bias[output] + dot(head->policy[output], acc->layer.units);
        list[n++] = ranked((int16_t)(sum >> POLICY_SHIFT), cell);
    }
    return n;
}

/* Moves the best of list[from..n) to `from`. Most nodes need only the first few. */
INLINE Ranked pick(Ranked *list, int from, int n) {
    Ranked best = list[from];
    for (int i = from + 1; i < n; i++) {
        Ranked other = list[i];
        list[i] = other < best ? other : best;
        best = other < best ? best : other;
    }
    return list[from] = best;
}
