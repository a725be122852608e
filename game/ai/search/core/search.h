/* Principal variation search, in which a move costs the more depth the less it promises.
 * It visits the same nodes as tests/ai/search/reference/search.py, which explains each step. */
#pragma once
#include "estimates.h"
#include "experience.h"
#include "network.h"
#include "pairing.h"

enum {
    PLY = 8,
    FORCING_LENGTH = 3,
    FORCING_REBATE = 2,
    LATE_COST = 2304,
    COST_PER_RANK = 215,
    COST_PER_DEFICIT = 66,
    PRINCIPAL_SHARE = 46,
    TABLE_SLACK = 2,
    MARGIN = 25,
    MARGIN_PER_PLY = 28,
    TRUST = 1336,
    TRUST_PER_BALL = 13,
    ZUGZWANG_FROM = 30,
    ZUGZWANG_VALUE = 1200,
    FIRST_RANK = 1 << 20,
};

static const HistoryWeights SEARCH_HISTORY = {.general = 16, .answer = 68, .sequel = 44, .killer = 48};

/* A position whose moves are about to be searched. */
typedef struct {
    Accumulator acc;
    Ranked list[PEGS];
    int n, deficit;
    Bits forcing;
} Node;

static int search(Task *task, const Position *p, const Accumulator *parent, int depth, int alpha,
                  int beta, int *best_cell);

INLINE int value_after(Task *task, const Position *next, const Accumulator *acc, int depth, int alpha,
                       int beta) {
    int reply;
    return -search(task, next, acc, depth, -beta, -alpha, &reply);
}

/* The most that the position can be worth by the solver's rules. It drops passes from `moves`. */
INLINE int ceiling_of(const Position *p, Bits *moves) {
    if (p->balls < ZUGZWANG_FROM) return WIN;
    Reduced reduced = reduce(p);
    Bits distinct = distinct_moves(&reduced, *moves);
    if (distinct) *moves = distinct;
    Outlook outlook = outlook_of(p, &reduced);
    return outlook == LOSES ? -ZUGZWANG_VALUE : outlook == CANNOT_WIN ? 0 : WIN;
}

INLINE int reduction(int gap, int deficit, bool principal) {
    int cost = LATE_COST + gap * COST_PER_RANK + deficit * COST_PER_DEFICIT;
    return (principal ? (cost >> 6) * PRINCIPAL_SHARE : cost) >> 10;
}

INLINE int search_moves(Task *task, const Position *p, Node *node, int depth, int alpha, int beta,
                        int *best_cell) {
    History *history = &task->experience->history;
    Ranked *list = node->list;
    int n = node->n, best = -WIN, top = rank_of(pick(list, 0, n));
    bool principal = beta > alpha + 1;
    for (int i = 0; i < n; i++)
        if (cell_of(list[i]) == *best_cell) list[i] = ranked(FIRST_RANK, *best_cell);
    for (int i = 0; i < n; i++) {
        Ranked move = pick(list, i, n);
        int cell = cell_of(move);
        int full = depth - PLY + (node->forcing >> cell & 1 ? FORCING_REBATE : 0);
        int reduced = i ? full - reduction(top - rank_of(move), node->deficit, principal) : full;
        if (reduced < 0 && best > -DECIDED) break;
        Position next = play(p, cell);
        note_move(history, p, cell);
        int value = alpha + 1;
        if (i) value = value_after(task, &next, &node->acc, reduced, alpha, alpha + 1);
        if (value > alpha && (!i || (full > 0 && value < DECIDED) || value < beta))
            value = value_after(task, &next, &node->acc, full, alpha, beta);
        if (task->stopped) return 0;
        if (value > best) best = value;
        if (value > alpha || !i) *best_cell = cell;
        if (value > alpha) alpha = value;
        if (value >= beta) {
            note_success(history, p, list, i);
            break;
        }
    }
    return best;
}

static int search(Task *task, const Position *p, const Accumulator *parent, int depth, int alpha,
                  int beta, int *best_cell) {
    History *history = &task->experience->history;
    *best_cell = NO_CELL;
    if (out_of_budget(task) || p->balls == CELLS) return 0;
    Bits moves = safe_moves(p);
    if (!moves) return p->balls + 2 - WIN;
    if (!several(moves)) {
        Position next = play(p, *best_cell = lowest(moves));
        note_move(history, p, *best_cell);
        return value_after(task, &next, parent, depth, alpha, beta);
    }
    uint64_t key = position_key(p);
    if (depth > 0) PREFETCH(&task->estimates.entries[key & task->estimates.mask]);
    Attacks attacks = attacks_of(p);
    if (attacks.forcing & moves) {
        int last = forcing_win(p, attacks.forcing & moves, FORCING_LENGTH, best_cell);
        if (last) return WIN - last;
    }
    int ceiling = ceiling_of(p, &moves);
    if (ceiling <= alpha) return ceiling;

    Node node;
    accumulate(task->weights, p, parent, &node.acc);
    int16_t *correction = correction_of(task->experience, p);
    if (depth <= 0)
        return clamp(corrected(estimate(task->weights, p, &node.acc), correction), -WIN, ceiling);
    bool principal = beta > alpha + 1;
    Estimate known;
    if (probe_estimate(&task->estimates, key, &known) && moves >> known.cell & 1) {
        *best_cell = known.cell;
        bool deep = known.depth + (principal ? 0 : TABLE_SLACK) >= depth;
        if (known.bound & AT_LEAST && known.value >= beta && (deep || known.value >= DECIDED))
            return known.value;
        if (known.bound & AT_MOST && known.value <= alpha && (deep || known.value <= -DECIDED))
            return known.value;
    }
    int first_sight = estimate(task->weights, p, &node.acc);
    node.deficit = 0;
    if (!principal && beta > -DECIDED && alpha < DECIDED) {
        int value = clamp(corrected(first_sight, correction), -WIN, ceiling);
        int lead = (value - beta) * (TRUST - TRUST_PER_BALL * p->balls) >> 10;
        if (lead >= MARGIN + MARGIN_PER_PLY * depth / PLY) return (value + beta) >> 1;
        if (lead < 0) node.deficit = -lead;
    }

    node.forcing = attacks.forcing;
    node.n = rank_moves(task->weights, p, &node.acc, moves, attacks, node.list);
    add_history(history, SEARCH_HISTORY, p, node.list, node.n);
    int best = search_moves(task, p, &node, depth, alpha, beta, best_cell);
    if (task->stopped) return 0;
    if (best > ceiling) best = ceiling;
    int bound = (best > alpha ? AT_LEAST : 0) | (best < beta ? AT_MOST : 0);
    int surprise = clamp(best, -ZUGZWANG_VALUE, ZUGZWANG_VALUE) -
                   clamp(corrected(first_sight, correction), -ZUGZWANG_VALUE, ZUGZWANG_VALUE);
    if (bound & (surprise > 0 ? AT_LEAST : AT_MOST)) learn(correction, surprise, depth / PLY);
    store_estimate(&task->estimates, key, (Estimate){depth, best, bound, *best_cell});
    return best;
}
