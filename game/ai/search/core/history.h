/* Which moves have been working during this proof. The same few answers refute most defences, so
 * this corrects the policy, which sees only one position, and halves the size of a proof. */
#pragma once
#include "position.h"

enum {
    ALWAYS = 1024, /* the score of a move that never fails; one that always does has the negative */
    /* What a score of ALWAYS adds to a move's rank. */
    GENERAL_WEIGHT = 80,
    ANSWER_WEIGHT = 160,
    SEQUEL_WEIGHT = 70,
    KILLER_WEIGHT = 80,
};

typedef struct {
    /* Scores by side to move and cell: in general, after the other's last ball, after its own. */
    int16_t general[2][CELLS], answer[2][CELLS][CELLS], sequel[2][CELLS][CELLS];
    int16_t killer[CELLS][CELLS]; /* by the number of balls and cell */
    uint8_t path[CELLS + 2]; /* path[n + 2] is the cell played with n balls on the board */
} History;

INLINE void note_move(History *h, const Position *p, int cell) {
    h->path[p->balls + 2] = (uint8_t)cell;
}

INLINE int history_bonus(const History *h, const Position *p, int cell) {
    int side = p->balls & 1, last = h->path[p->balls + 1], own = h->path[p->balls];
    return (GENERAL_WEIGHT * h->general[side][cell] + ANSWER_WEIGHT * h->answer[side][last][cell] +
            SEQUEL_WEIGHT * h->sequel[side][own][cell] + KILLER_WEIGHT * h->killer[p->balls][cell]) /
           ALWAYS;
}

INLINE void drift(int16_t *score, int goal, int slowness) {
    *score = (int16_t)(*score + ((goal - *score) >> slowness));
}

INLINE void update_history(History *h, const Position *p, int cell, bool worked) {
    int side = p->balls & 1, goal = worked ? ALWAYS : -ALWAYS;
    drift(&h->killer[p->balls][cell], goal, 2);
    drift(&h->general[side][cell], goal, 4);
    drift(&h->answer[side][h->path[p->balls + 1]][cell], goal, 3);
    drift(&h->sequel[side][h->path[p->balls]][cell], goal, 3);
}
