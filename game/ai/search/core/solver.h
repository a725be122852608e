/* The exact solver. It answers yes or no: can the side to move win, or can it avoid losing?
 *
 * Threads that ask the same question share the work through the table alone, as in ABDADA: each
 * marks the large subtrees that it is in, and leaves a marked one until it has tried the others. */
#pragma once
#include "history.h"
#include "network.h"
#include "pairing.h"
#include "proofs.h"

enum {
    PROOF_FORCING_LENGTH = 3,
    PROBE_MOVES_UNTIL = 52, /* balls; with more, a subtree is cheaper than a look at every move */
    SHARE_UNTIL = 42,       /* balls; with more, a subtree is too small to share */
    BUSY_COST = 4096,       /* nodes, so that a mark is seldom replaced */
};

static const HistoryWeights PROOF_HISTORY = {.general = 80, .answer = 160, .sequel = 70, .killer = 80};

typedef struct {
    Task *task;
    History history;
    ProofKey marked[CELLS]; /* the BUSY questions on the way from the root */
    int marks;
    int overtaken; /* the first of them that another thread has answered, or CELLS */
    Answer theirs; /* that answer */
} Solver;

INLINE Answer opposite(Answer answer) { return answer <= YES ? (Answer)!answer : answer; }

INLINE bool must_unwind(const Solver *s) { return s->task->stopped || s->overtaken < s->marks; }

INLINE Answer static_answer(const Position *p, const Reduced *r, bool must_win) {
    if (!must_win && !(r->your_lines | r->your_threats | r->your_pegs)) return YES;
    Outlook outlook = outlook_of(p, r);
    return outlook == LOSES || (outlook == CANNOT_WIN && must_win) ? NO : UNKNOWN;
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
        Answer reply = static_answer(&next, &reduced, !must_win);
        if (reply == NO) return cell;
        if (reply == YES) {
            *moves ^= BIT(cell);
        } else {
            cells[n] = cell;
            keys[n++] = reduced_key(&task->proofs, &reduced, !must_win);
        }
    }
    /* A loop of its own, so that all the buckets are fetched from memory at once. */
    for (int i = 0; i < n; i++) {
        Answer reply = probe_proof(keys[i]);
        if (reply == NO) return cells[i];
        if (reply == YES) *moves ^= BIT(cells[i]);
    }
    return NO_CELL;
}

static Answer prove(Solver *s, const Position *p, const Accumulator *parent, bool must_win,
                    bool may_defer, int *winner);

/* The first of the moves that succeeds, likely ones first, or NO_CELL. */
INLINE int try_moves(Solver *s, const Position *p, const Accumulator *parent, bool must_win,
                     Bits moves, Attacks attacks) {
    Accumulator acc;
    Ranked list[2 * PEGS]; /* a deferred move is listed again */
    accumulate(s->task->weights, p, parent, &acc);
    int n = rank_moves(s->task->weights, p, &acc, moves, attacks, list), end = n;
    add_history(&s->history, PROOF_HISTORY, p, list, n);
    for (int i = 0; i < end; i++) {
        int cell = cell_of(i < n ? pick(list, i, n) : list[i]);
        Position next = play(p, cell);
        note_move(&s->history, p, cell);
        Answer reply = prove(s, &next, &acc, !must_win, 0 < i && i < n, NULL);
        if (must_unwind(s)) break;
        if (reply == BUSY) list[end++] = list[i];
        if (reply != NO) continue;
        note_success(&s->history, p, list, i);
        return cell;
    }
    return NO_CELL;
}

/* Marks a question as BUSY, and looks whether one above it has been answered meanwhile. */
INLINE void mark(Solver *s, ProofKey key) {
    Answer known;
    for (int i = s->marks - 1; i >= 0; i--)
        if ((known = probe_proof(s->marked[i])) <= YES) s->overtaken = i, s->theirs = known;
    s->marked[s->marks++] = key;
    store_proof(key, BUSY, BUSY_COST);
}

/* Gives up the last marked question. Unwinding ends at the one that another thread answered. */
INLINE Answer abandon(Solver *s) {
    ProofKey key = s->marked[--s->marks];
    if (probe_proof(key) == BUSY) store_proof(key, UNKNOWN, 0);
    if (s->overtaken != s->marks) return UNKNOWN;
    s->overtaken = CELLS;
    return s->theirs;
}

/* Only the root asks for the `winner`: the cell that makes the answer yes. The answer is BUSY only
 * if the caller `may_defer`, and means nothing if the caller `must_unwind`. */
static Answer prove(Solver *s, const Position *p, const Accumulator *parent, bool must_win,
                    bool may_defer, int *winner) {
    Task *task = s->task;
    if (out_of_budget(task) || p->balls == CELLS) return must_win ? NO : YES;
    Bits moves = safe_moves(p);
    if (!moves) return NO;
    int cell = lowest(moves);
    if (winner) *winner = cell;
    if (!several(moves)) {
        Position next = play(p, cell);
        note_move(&s->history, p, cell);
        return opposite(prove(s, &next, parent, !must_win, may_defer, NULL));
    }
    Reduced reduced = reduce(p);
    ProofKey key = reduced_key(&task->proofs, &reduced, must_win);
    Answer known = static_answer(p, &reduced, must_win);
    if (known != UNKNOWN) return known;
    Attacks attacks = attacks_of(p);
    Bits forcing = attacks.forcing & moves;
    if (forcing && forcing_win(p, forcing, PROOF_FORCING_LENGTH, winner ? winner : &cell))
        return YES;
    known = probe_proof(key);
    if (known == NO || (known == YES && !winner) || (known == BUSY && may_defer)) return known;

    int64_t before = task->nodes;
    bool shared = p->balls < SHARE_UNTIL && !winner;
    moves = distinct_moves(&reduced, moves);
    cell = p->balls < PROBE_MOVES_UNTIL ? probe_moves(task, p, must_win, &moves) : NO_CELL;
    if (cell == NO_CELL && moves) {
        if (shared) mark(s, key);
        cell = try_moves(s, p, parent, must_win, moves, attacks);
        if (must_unwind(s)) return shared ? abandon(s) : UNKNOWN;
        s->marks -= shared;
    }
    if (winner) *winner = cell;
    Answer answer = cell == NO_CELL ? NO : YES;
    store_proof(key, answer, task->nodes - before);
    return answer;
}
