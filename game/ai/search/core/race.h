/* Whether a win can be forced within so many moves: the question behind every puzzle. */
#pragma once
#include "pairing.h"
#include "proofs.h"

typedef struct {
    Task *task;
    Bits killers[CELLS]; /* by the number of balls, the move that last succeeded there */
} Race;

/* Takes the likeliest of the moves: the killer, then forcing ones, then building ones. */
INLINE int take_likeliest(Bits *moves, Bits killer, Attacks attacks) {
    Bits among = *moves & killer;
    if (!among) among = *moves & attacks.forcing;
    if (!among) among = *moves & attacks.building;
    int cell = lowest(among ? among : *moves);
    *moves ^= BIT(cell);
    return cell;
}

static bool wins_within(Race *race, const Position *p, int moves_left);

/* Whether the opponent, who has `moves_left` moves, wins against every move. */
static bool loses_within(Race *race, const Position *p, int moves_left) {
    if (p->balls == CELLS) return false;
    Bits moves = safe_moves(p);
    if (!moves || moves_left < 2) return !moves;
    Attacks attacks = attacks_of(p);
    while (moves) {
        int cell = take_likeliest(&moves, race->killers[p->balls], attacks);
        Position next = play(p, cell);
        if (!wins_within(race, &next, moves_left)) {
            race->killers[p->balls] = BIT(cell);
            return false;
        }
    }
    return true;
}

static bool wins_within(Race *race, const Position *p, int moves_left) {
    Task *task = race->task;
    Bits moves = safe_moves(p);
    if (moves_left < 2 || !moves || out_of_budget(task)) return false;
    int cell;
    Attacks attacks = attacks_of(p);
    if (forcing_win(p, attacks.forcing & moves, moves_left - 1, &cell)) return true;

    const Bits question[] = {p->mine, p->yours, (Bits)moves_left};
    ProofKey key = proof_key(&task->proofs, question, 3);
    if (moves_left > 2) {
        Reduced reduced = reduce(p);
        if (outlook_of(p, &reduced) != STILL_OPEN) return false;
        Results known = probe_proof(key);
        if (known != ANY_RESULT) return known == VICTORY;
    }
    int64_t before = task->nodes;
    bool wins = false;
    while (moves && !wins) {
        cell = take_likeliest(&moves, race->killers[p->balls], attacks);
        Position next = play(p, cell);
        wins = loses_within(race, &next, moves_left - 1);
    }
    if (task->stopped) return false;
    if (wins) race->killers[p->balls] = BIT(cell);
    if (moves_left > 2) store_proof(key, wins ? VICTORY : LOSS | DRAW, task->nodes - before);
    return wins;
}
