/* The network's arithmetic in plain C, for any processor. */
#pragma once
#include <string.h>

#include "weights.h"

INLINE void update_layer(const Weights *weights, const FirstLayer *from, const Change *change,
                         FirstLayer *to) {
    int16_t sums[WIDTH];
    memcpy(sums, from->sums, sizeof sums);
    for (int k = 0; k < change->adds; k++) {
        const int16_t *row = weights->rows[change->added[k]];
        for (int i = 0; i < WIDTH; i++) sums[i] = (int16_t)(sums[i] + row[i]);
    }
    for (int k = 0; k < change->removes; k++) {
        const int16_t *row = weights->rows[change->removed[k]];
        for (int i = 0; i < WIDTH; i++) sums[i] = (int16_t)(sums[i] - row[i]);
    }
    memcpy(to->sums, sums, sizeof sums);
    for (int i = 0; i < WIDTH; i++)
        to->units[i] = (uint8_t)clamp(sums[i] >> SUM_SHIFT, 0, FULLY_ON);
}

INLINE void narrow_layer(const Head *head, const uint8_t *units, int32_t *sums) {
    int32_t products[NARROW] = {0};
    for (int group = 0; group < WIDTH / 4; group++, units += 4) {
        if (!(units[0] | units[1] | units[2] | units[3])) continue;
        for (int i = 0; i < NARROW; i++) {
            const int8_t *w = head->narrow[group][i];
            products[i] += (int16_t)(units[0] * w[0] + units[1] * w[1]) +
                           (int16_t)(units[2] * w[2] + units[3] * w[3]);
        }
    }
    for (int i = 0; i < NARROW; i++)
        sums[i] = (int32_t)((int64_t)head->narrow_bias[i] + products[i]);
}

INLINE int dot(const int8_t *weights, const uint8_t *units) {
    int sum = 0;
    for (int i = 0; i < WIDTH; i++) sum += weights[i] * units[i];
    return sum;
}
