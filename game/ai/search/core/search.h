/* Principal variation search, in which a move costs the more depth the less the policy likes it.
 * It visits the same nodes as reference/search.py, which explains the steps. */
#pragma once
#include "estimates.h"
#include "network.h"

enum {
    PLY = 8,
    FORCING_LENGTH = 3,
    RANK_PER_DEPTH = 6,
    LATE_COST = 2,
    PRUNE_BELOW = 12,
    MARGIN = 30,
    MARGIN_PER_DEPTH = 5,
    FIRST_RANK = 1 << 20,
};

static int search(Task *task, const Position *p, const Accumulator *parent, int depth, int alpha,
                  int beta, int *best_cell);

INLINE int value_after(Task *task, const Position *next, const Accumulator *acc, int depth, int alpha,
                       int beta) {
    int reply;
    return -search(task, next, acc, depth, -beta, -alpha, &reply);
}

INLINE int search_moves(Task *task, const Position *p, const Accumulator *acc, Ranked *list, int n,
                        int depth, int alpha, int beta, int *best_cell) {
    int best = -WIN, top = rank_of(pick(list, 0, n));
    for (int i = 0; i < n; i++)
        if (cell_of(list[i]) == *best_cell) list[i] = ranked(FIRST_RANK, *best_cell);
    for (int i = 0; i < n && alpha < beta; i++) {
        Ranked move = pick(list, i, n);
        int full = depth - PLY, reduced = full;
        if (i) reduced -= LATE_COST + (top - rank_of(move)) / RANK_PER_DEPTH;
        if (reduced < -PRUNE_BELOW && best > -DECIDED) break;
        Position next = play(p, cell_of(move));
        int value = alpha + 1;
        if (i) value = value_after(task, &next, acc, reduced, alpha, alpha + 1);
        if (value > alpha && (!i || (full > 0 && value < DECIDED) || value < beta))
            value = value_after(task, &next, acc, full, alpha, beta);
        if (task->stopped) return 0;
        if (value > best) best = value;
        if (value > alpha || !i) *best_cell = cell_of(move);
        if (value > alpha) alpha = value;
    }
    return best;
}

static int search(Task *task, const Position *p, const Accumulator *parent, int depth, int alpha,
                  int beta, int *best_cell) {
    *best_cell = NO_CELL;
    if (out_of_budget(task) || p->balls == CELLS) return 0;
    Bits moves = safe_moves(p);
    if (!moves) return p->balls + 2 - WIN;
    if (!several(moves)) {
        Position next = play(p, *best_cell = lowest(moves));
        return value_after(task, &next, parent, depth, alpha, beta);
    }
    uint64_t key = position_key(p);
    if (depth > 0) PREFETCH(&task->estimates.entries[key & task->estimates.mask]);
    Attacks attacks = attacks_of(p);
    if (attacks.forcing & moves) {
        int last = forcing_win(p, attacks.forcing & moves, FORCING_LENGTH, best_cell);
        if (last) return WIN - last;
    }

    Accumulator acc;
    accumulate(task->weights, p, parent, &acc);
    if (depth <= 0) return estimate(task->weights, p, &acc);
    Estimate known;
    if (probe_estimate(&task->estimates, key, &known) && moves >> known.cell & 1) {
        *best_cell = known.cell;
        bool deep = known.depth >= depth;
        if (known.bound & AT_LEAST && known.value >= beta && (deep || known.value >= DECIDED))
            return known.value;
        if (known.bound & AT_MOST && known.value <= alpha && (deep || known.value <= -DECIDED))
            return known.value;
    }
    if (beta == alpha + 1 && beta > -DECIDED) {
        int value = estimate(task->weights, p, &acc);
        if (value - MARGIN - MARGIN_PER_DEPTH * depth >= beta) return (value + beta) >> 1;
    }

    Ranked list[PEGS];
    int n = rank_moves(task->weights, p, &acc, moves, attacks, list);
    int best = search_moves(task, p, &acc, list, n, depth, alpha, beta, best_cell);
    if (task->stopped) return 0;
    int bound = (best > alpha ? AT_LEAST : 0) | (best < beta ? AT_MOST : 0);
    store_estimate(&task->estimates, key, (Estimate){depth, best, bound, *best_cell});
    return best;
}
