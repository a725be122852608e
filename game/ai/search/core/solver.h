/* The exact solver. It answers yes or no: can the side to move win, or can it avoid losing? */
#pragma once
#include "history.h"
#include "network.h"
#include "pairing.h"

enum {
    PROOF_FORCING_LENGTH = 5,
    PROBE_MOVES_UNTIL = 49, /* balls; with more, a subtree is cheaper than a look at every move */
};

/* The answer if it needs no search, else UNKNOWN. */
INLINE int static_answer(const Position *p, const Reduced *e, bool must_win) {
    if (!must_win && !(e->your_lines | e->your_threats | e->your_pegs)) return true;
    Outlook outlook = outlook_of(p, e);
    return outlook == LOSES || (outlook == CANNOT_WIN && must_win) ? false : UNKNOWN;
}

/* Looks at each move without searching it. Returns one that is known to succeed, or NO_CELL, and
 * takes those that are known to fail out of `moves`. */
INLINE int probe_moves(const Task *task, const Position *p, bool must_win, Bits *moves) {
    ProofKey keys[PEGS];
    int cells[PEGS], n = 0;
    for (Bits rest = *moves; rest;) {
        int cell = take(&rest);
        Position next = play(p, cell);
        Reduced reduced = reduce(&next);
        int reply = static_answer(&next, &reduced, !must_win);
        if (reply == false) return cell;
        if (reply == true) {
            *moves ^= BIT(cell);
        } else {
            cells[n] = cell;
            keys[n++] = reduced_key(&task->proofs, &reduced, !must_win);
        }
    }
    /* A loop of its own, so that all the buckets are fetched from memory at once. */
    for (int i = 0; i < n; i++) {
        int reply = probe_proof(keys[i]);
        if (reply == false) return cells[i];
        if (reply == true) *moves ^= BIT(cells[i]);
    }
    return NO_CELL;
}

static bool prove(Task *task, History *history, const Position *p, const Accumulator *parent, bool must_win,
                  int *winner);

/* The first of the moves that succeeds, likely ones first, or NO_CELL. */
INLINE int try_moves(Task *task, History *history, const Position *p, const Accumulator *parent,
                     bool must_win, Bits moves, Attacks attacks) {
    Accumulator acc;
    Ranked list[PEGS];
    accumulate(task->weights, p, parent, &acc);
    int n = rank_moves(task->weights, p, &acc, moves, attacks, list);
    for (int i = 0; i < n; i++) list[i] += ranked(history_bonus(history, p, cell_of(list[i])), 0);
    for (int i = 0; i < n && !task->stopped; i++) {
        int cell = cell_of(pick(list, i, n));
        Position next = play(p, cell);
        note_move(history, p, cell);
        if (prove(task, history, &next, &acc, !must_win, NULL)) continue;
        for (int tried = 0; tried <= i; tried++) update_history(history, p, cell_of(list[tried]), tried == i);
        return cell;
    }
    return NO_CELL;
}

/* Only the root asks for the `winner`: the cell that makes the answer yes. */
static bool prove(Task *task, History *history, const Position *p, const Accumulator *parent, bool must_win,
                  int *winner) {
    if (out_of_budget(task) || p->balls == CELLS) return !must_win;
    Bits moves = safe_moves(p);
    if (!moves) return false;
    int cell = lowest(moves);
    if (winner) *winner = cell;
    if (!several(moves)) {
        Position next = play(p, cell);
        note_move(history, p, cell);
        return !prove(task, history, &next, parent, !must_win, NULL);
    }
    Reduced reduced = reduce(p);
    ProofKey key = reduced_key(&task->proofs, &reduced, must_win);
    int known = static_answer(p, &reduced, must_win);
    if (known != UNKNOWN) return known;
    Attacks attacks = attacks_of(p);
    Bits forcing = attacks.forcing & moves;
    if (forcing && forcing_win(p, forcing, PROOF_FORCING_LENGTH, winner ? winner : &cell))
        return true;
    known = probe_proof(key);
    if (known == false || (known == true && !winner)) return known;

    int64_t before = task->nodes;
    moves = distinct_moves(&reduced, moves);
    cell = p->balls < PROBE_MOVES_UNTIL ? probe_moves(task, p, must_win, &moves) : NO_CELL;
    if (cell == NO_CELL && moves)
        cell = try_moves(task, history, p, parent, must_win, moves, attacks);
    if (task->stopped) return false;
    if (winner) *winner = cell;
    if (known == UNKNOWN) store_proof(key, cell != NO_CELL, task->nodes - before);
    return cell != NO_CELL;
}
