/* The layout of assets/engine/network.bin, which is used in place. All of it is little-endian. */
#pragma once
#include "inputs.h"

enum {
    WIDTH = 128, /* units of the first layer */
    NARROW = 32, /* units of the second, which only the value uses */
    MOVE_OUTPUTS = MOVE_KINDS * CELLS,
    FULLY_ON = 127,
    SUM_SHIFT = 2,
    NARROW_SHIFT = 6,
    VALUE_SHIFT = 10,
    POLICY_SHIFT = 6,
};

typedef struct {
    int8_t narrow[WIDTH / 4][NARROW][4]; /* four inputs side by side, as vector units multiply */
    int8_t policy[MOVE_OUTPUTS][WIDTH];
    int32_t narrow_bias[NARROW];
    int32_t policy_bias[MOVE_OUTPUTS];
    int32_t value[NARROW];
    int32_t value_bias[16]; /* only the first counts; the rest pad to a cache line */
} Head;

typedef struct {
    int16_t rows[INPUTS][WIDTH];
    Head heads[2]; /* by the side to move */
} Weights;

typedef struct {
    int16_t sums[WIDTH];  /* of the rows of all inputs that are on */
    uint8_t units[WIDTH]; /* the sums, scaled and clipped */
} FirstLayer;

/* The rows to add to a first layer, and those to take away. */
typedef struct {
    int added[MAX_ACTIVE], removed[MAX_ACTIVE];
    int adds, removes;
} Change;
