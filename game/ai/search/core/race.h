/* Whether a win can be forced within so many moves: the question behind every puzzle. */
#pragma once
#include "proofs.h"

static bool wins_within(Task *task, const Position *p, int moves_left);

/* Whether the opponent, who has `moves_left` moves, wins against every move. */
static bool loses_within(Task *task, const Position *p, int moves_left) {
    if (p->balls == CELLS) return false;
    for (Bits moves = safe_moves(p); moves;) {
        Position next = play(p, take(&moves));
        if (!wins_within(task, &next, moves_left)) return false;
    }
    return true;
}

static bool wins_within(Task *task, const Position *p, int moves_left) {
    Bits moves = safe_moves(p);
    if (moves_left < 2 || !moves || out_of_budget(task)) return false;
    int cell;
    Attacks attacks = attacks_of(p);
    if (forcing_win(p, attacks.forcing & moves, moves_left - 1, &cell)) return true;

    const Bits question[] = {p->mine, p->yours, (Bits)moves_left};
    ProofKey key = proof_key(&task->proofs, question, 3);
    int known = probe_proof(key);
    if (known != UNKNOWN) return known;
    int64_t before = task->nodes;
    bool wins = false;
    while (moves && !wins) {
        Position next = play(p, take(&moves));
        wins = loses_within(task, &next, moves_left - 1);
    }
    if (task->stopped) return false;
    store_proof(key, wins, task->nodes - before);
    return wins;
}
