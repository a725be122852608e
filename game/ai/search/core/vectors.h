/* The network's arithmetic for any width of Vector. scalar.h says the same in plain C. */
#pragma once
#include "weights.h"

enum {
    BYTES = sizeof(Vector),
    SHORTS = BYTES / 2,
    INTS = BYTES / 4,
};

/* Unrolled, the small arrays of vectors below stay in registers. */
#define UNROLLED(i, n) UNROLL for (int i = 0; i < (n); i++)

INLINE void update_layer(const Weights *weights, const FirstLayer *from, const Change *change,
                         FirstLayer *to) {
    Vector sums[WIDTH / SHORTS];
    UNROLLED (i, WIDTH / SHORTS) sums[i] = load(from->sums + i * SHORTS);
    for (int k = 0; k < change->adds; k++) {
        const int16_t *row = weights->rows[change->added[k]];
        UNROLLED (i, WIDTH / SHORTS) sums[i] = add16(sums[i], load(row + i * SHORTS));
    }
    for (int k = 0; k < change->removes; k++) {
        const int16_t *row = weights->rows[change->removed[k]];
        UNROLLED (i, WIDTH / SHORTS) sums[i] = sub16(sums[i], load(row + i * SHORTS));
    }
    UNROLLED (i, WIDTH / SHORTS) store(to->sums + i * SHORTS, sums[i]);
    UNROLLED (i, WIDTH / BYTES)
        store(to->units + i * BYTES, clip_to_bytes(sums[2 * i], sums[2 * i + 1]));
}

INLINE void narrow_layer(const Head *head, const uint8_t *units, int32_t *sums) {
    enum { PARTS = NARROW / INTS, WAYS = BYTES / 16 };
    Vector partial[WAYS][PARTS];
    UNROLLED (way, WAYS)
        UNROLLED (i, PARTS) partial[way][i] = spread32(0);
    for (int group = 0; group < WIDTH / 4; group += WAYS) {
        /* Several sums side by side, so that no multiplication waits for the one before. */
        UNROLLED (way, WAYS) {
            int32_t four;
            memcpy(&four, units + 4 * (group + way), sizeof four);
            UNROLLED (i, PARTS) {
                Vector weights = load(head->narrow[group + way][i * INTS]);
                partial[way][i] = add_products(partial[way][i], spread32(four), weights);
            }
        }
    }
    UNROLLED (i, PARTS) {
        Vector sum = load(head->narrow_bias + i * INTS);
        UNROLLED (way, WAYS) sum = add32(sum, partial[way][i]);
        store(sums + i * INTS, sum);
    }
}

INLINE int dot(const int8_t *weights, const uint8_t *units) {
    Vector sums = spread32(0);
    UNROLLED (i, WIDTH / BYTES)
        sums = add_products(sums, load(units + i * BYTES), load(weights + i * BYTES));
    return total32(sums);
}
