/* What the search has learned while thinking about one move. It lasts from call to call.
 *
 * The network misjudges positions with the same threats in the same way, because those decide the
 * zugzwang. So each set of threats keeps a correction: how far searches have ended from estimates.
 * Corrections by open lines or by the last moves add nothing, and adjusting the weights harms. */
#pragma once
#include "history.h"
#include "task.h"

enum {
    CORRECTIONS = 4096,
    CORRECTION_SHIFT = 4, /* a correction counts sixteenths of a value */
    MAX_CORRECTION = 9000,
    MAX_SURPRISE = 400,
    MAX_LESSON_PLIES = 12,
    LEARNING_RATE = 6, /* in 1024ths of the surprise, for each ply searched */
};

typedef struct Experience {
    History history;
    int16_t corrections[2][CORRECTIONS]; /* by the side to move, and a hash of the threats */
} Experience;

_Static_assert(sizeof(Experience) <= EXPERIENCE_BYTES, "Python must give it more room");

INLINE int16_t *correction_of(Experience *e, const Position *p) {
    uint64_t key = scramble(scramble(p->my_threats) + p->your_threats);
    return &e->corrections[p->balls & 1][key % CORRECTIONS];
}

INLINE int corrected(int estimate, const int16_t *correction) {
    return estimate + (*correction >> CORRECTION_SHIFT);
}

/* A search of so many plies has ended `surprise` above the corrected estimate. */
INLINE void learn(int16_t *correction, int surprise, int plies) {
    int weight = clamp(plies + 1, 1, MAX_LESSON_PLIES) * LEARNING_RATE;
    int step = clamp(surprise, -MAX_SURPRISE, MAX_SURPRISE) * weight >> (10 - CORRECTION_SHIFT);
    *correction = (int16_t)clamp(*correction + step, -MAX_CORRECTION, MAX_CORRECTION);
}
