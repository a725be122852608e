/* The exact solver. It answers yes or no: can the side to move win, or can it avoid losing? */
#pragma once
#include "pairing.h"
#include "search.h"

#ifndef SCOUT_UNTIL
#define SCOUT_UNTIL 40
#endif
#ifndef SD
#define SD 2
#endif
#ifndef ETC_UNTIL
#define ETC_UNTIL 52
#endif
#ifndef VAL_UNTIL
#define VAL_UNTIL 50
#endif
#ifndef FL
#define FL 3
#endif
#ifndef VW
#define VW 16
#endif
#ifndef SKIP
#define SKIP -600
#endif

/* The answer if it needs no search, else UNKNOWN. */
INLINE int evident(const Position *p, const Essence *e, bool must_win) {
    if (!must_win && !(e->your_lines | e->your_threats | e->your_pegs)) return true;
    Outlook outlook = outlook_of(p, e);
    return outlook == LOSES || (outlook == CANNOT_WIN && must_win) ? false : UNKNOWN;
}

static bool prove(Task *task, const Position *p, const View *earlier, bool must_win, int *winner) {
    if (out_of_budget(task) || p->balls == CELLS) return !must_win;
    Bits moves = safe_moves(p);
    if (!moves) return false;
    int cell = lowest(moves);
    if (winner) *winner = cell;
    if (!several(moves)) {
        Position next = play(p, cell);
        return !prove(task, &next, earlier, !must_win, NULL);
    }
    Essence essence = essence_of(p);
    ProofKey key = essence_key(&task->proofs, &essence, must_win);
    int answer = evident(p, &essence, must_win);
    if (answer != UNKNOWN) return answer;
    Attacks attacks = attacks_of(p);
    if (attacks.forcing & moves && forcing_win(p, attacks.forcing & moves, FL, winner ? winner : &cell))
        return true;
    if (!winner && (answer = recall_proof(key)) != UNKNOWN) return answer;

    int64_t before = task->nodes;
    moves = distinct_moves(&essence, moves);
    answer = false;
    if (p->balls < ETC_UNTIL && !winner) {
        ProofKey keys[PEGS];
        int cells[PEGS], n = 0;
        for (Bits rest = moves; rest;) {
            Position next = play(p, cell = take(&rest));
            Essence e = essence_of(&next);
            int reply = evident(&next, &e, !must_win);
            if (reply == false) return true;
            if (reply == true) moves ^= BIT(cell);
            else cells[n] = cell, keys[n++] = essence_key(&task->proofs, &e, !must_win);
        }
        for (int i = 0; i < n; i++) {
            int reply = recall_proof(keys[i]);
            if (reply == false) return true;
            if (reply == true) moves ^= BIT(cells[i]);
        }
    }
    View view;
    Ranked list[PEGS];
    look(task->weights, p, earlier, &view);
    int n = rank_moves(task->weights, p, &view, moves, attacks, list);
    if (n > 1 && p->balls < VAL_UNTIL && estimate(task->weights, p, &view) > SKIP) {
        int depth = p->balls < SCOUT_UNTIL ? (SCOUT_UNTIL - p->balls) * SD : 0;
        for (int i = 0; i < n; i++) {
            Position next = play(p, cell = cell_of(list[i]));
            int value = clamp(value_after(task, &next, &view, depth, -WIN, WIN), -MAX_ESTIMATE, MAX_ESTIMATE);
            list[i] = ranked(rank_of(list[i]) + value * VW / 16, cell);
        }
    }
    for (int i = 0; i < n && !answer; i++) {
        Position next = play(p, cell = cell_of(pick(list, i, n)));
        answer = !prove(task, &next, &view, !must_win, NULL);
        if (task->stopped) return false;
    }
    if (winner) *winner = cell;
    store_proof(key, answer, task->nodes - before);
    return answer;
}
