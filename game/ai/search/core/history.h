/* Which moves have been working during this search or proof. The same few answers refute most
 * moves, so this corrects the policy, which sees only one position. It halves the size of a proof. */
#pragma once
#include "network.h"

enum { ALWAYS = 1024 }; /* the score of a move that never fails; one that always does has the negative */

typedef struct {
    /* Scores by side to move and cell: in general, after the other's last ball, after its own. */
    int16_t general[2][CELLS], answer[2][CELLS][CELLS], sequel[2][CELLS][CELLS];
    int16_t killer[CELLS][CELLS]; /* by the number of balls and cell */
    uint8_t path[CELLS + 2]; /* path[n + 2] is the cell played with n balls on the board */
} History;

/* What a score of ALWAYS in each table adds to a move's rank. */
typedef struct {
    int general, answer, sequel, killer;
} HistoryWeights;

INLINE void note_move(History *h, const Position *p, int cell) {
    h->path[p->balls + 2] = (uint8_t)cell;
}

INLINE void add_history(const History *h, HistoryWeights w, const Position *p, Ranked *list, int n) {
    int side = p->balls & 1, last = h->path[p->balls + 1], own = h->path[p->balls];
    for (int i = 0; i < n; i++) {
        int cell = cell_of(list[i]);
        int sum = w.general * h->general[side][cell] + w.answer * h->answer[side][last][cell] +
                  w.sequel * h->sequel[side][own][cell] + w.killer * h->killer[p->balls][cell];
        list[i] += ranked(sum >> 10, 0);
    }
}

INLINE void drift(int16_t *score, int goal, int slowness) {
    *score = (int16_t)(*score + ((goal - *score) >> slowness));
}

/* The move at `winner` has worked, and those before it have not. */
INLINE void note_success(History *h, const Position *p, const Ranked *list, int winner) {
    for (int i = 0; i <= winner; i++) {
        int cell = cell_of(list[i]), side = p->balls & 1, goal = i == winner ? ALWAYS : -ALWAYS;
        drift(&h->killer[p->balls][cell], goal, 2);
        drift(&h->general[side][cell], goal, 4);
        drift(&h->answer[side][h->path[p->balls + 1]][cell], goal, 3);
        drift(&h->sequel[side][h->path[p->balls]][cell], goal, 3);
    }
}
