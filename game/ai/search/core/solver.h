/* The exact solver. It answers yes or no: can the side to move win, or can it avoid losing?
 * It keeps all that it learns of a result on the way, so a second question repeats little.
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
    HOLDING_RANK = 1 << 16, /* puts a move first that is known not to lose */
};

static const HistoryWeights PROOF_HISTORY = {.general = 80, .answer = 160, .sequel = 70, .killer = 80};

typedef struct {
    ProofKey key;
    bool must_win;
} Mark;

typedef struct {
    Task *task;
    History history;
    Mark marked[CELLS]; /* the BUSY questions on the way from the root */
    int marks;
    int overtaken;  /* the first of them that another thread has answered, or CELLS */
    Results theirs; /* that answer */
} Solver;

/* The moves of a position, as far as they have been looked at. */
typedef struct {
    Bits open;       /* those without an answer */
    Bits holding;    /* those of them that are known not to lose */
    int winner;      /* one that succeeds, or NO_CELL */
    Results results; /* of the winner, or else of all that have failed */
} Choice;

INLINE bool succeeds(Results r, bool must_win) { return !(r & (must_win ? LOSS | DRAW : LOSS)); }
INLINE bool fails(Results r, bool must_win) { return !(r & (must_win ? VICTORY : VICTORY | DRAW)); }
INLINE bool answers(Results r, bool must_win) { return succeeds(r, must_win) || fails(r, must_win); }

/* The same, as the other side sees it. */
INLINE Results opposite(Results r) { return (r & DRAW) | (r & LOSS) << 2 | (r & VICTORY) >> 2; }

INLINE bool must_unwind(const Solver *s) { return s->task->stopped || s->overtaken < s->marks; }

INLINE Results static_results(const Position *p, const Reduced *r) {
    Results possible = r->your_lines | r->your_threats | r->your_pegs ? ANY_RESULT : DRAW | VICTORY;
    Outlook outlook = outlook_of(p, r);
    return outlook == LOSES ? LOSS : outlook == CANNOT_WIN ? possible & ~VICTORY : possible;
}

/* Notes what is known of a move. Returns whether it succeeds. */
INLINE bool note_results(Choice *c, int cell, Results results, bool must_win) {
    if (succeeds(results, must_win)) {
        c->winner = cell;
        c->results = (results & DRAW) | VICTORY; /* another move may be better still */
        return true;
    }
    if (fails(results, must_win)) {
        c->open ^= BIT(cell);
        c->results |= results & DRAW;
    } else if (!(results & LOSS)) {
        c->holding |= BIT(cell);
    }
    return false;
}

/* Looks at each move without searching it. */
INLINE void probe_moves(const Task *task, const Position *p, bool must_win, Choice *c) {
    ProofKey keys[PEGS];
    int cells[PEGS], n = 0;
    for (Bits rest = c->open; rest;) {
        int cell = take(&rest);
        Position next = play(p, cell);
        Reduced reduced = reduce(&next);
        Bits replies = safe_moves(&next);
        Results reply = replies ? static_results(&next, &reduced) : LOSS;
        if (note_results(c, cell, opposite(reply), must_win)) return;
        if (c->open & BIT(cell) && several(replies)) { /* the table has no forced positions */
            cells[n] = cell;
            keys[n++] = reduced_key(&task->proofs, &reduced);
        }
    }
    /* A loop of its own, so that all the buckets are fetched from memory at once. */
    for (int i = 0; i < n; i++)
        if (note_results(c, cells[i], opposite(probe_proof(keys[i])), must_win)) return;
}

static Results prove(Solver *s, const Position *p, const Accumulator *parent, bool must_win,
                     bool may_defer, int *winner);

/* Searches the open moves, likely ones first, until one succeeds. */
INLINE void try_moves(Solver *s, const Position *p, const Accumulator *parent, bool must_win,
                      Attacks attacks, Choice *c) {
    Accumulator acc;
    Ranked list[2 * PEGS]; /* a deferred move is listed again */
    accumulate(s->task->weights, p, parent, &acc);
    int n = rank_moves(s->task->weights, p, &acc, c->open, attacks, list), end = n;
    add_history(&s->history, PROOF_HISTORY, p, list, n);
    for (int i = 0; c->holding && i < n; i++)
        if (c->holding >> cell_of(list[i]) & 1) list[i] += ranked(HOLDING_RANK, 0);
    for (int i = 0; i < end; i++) {
        int cell = cell_of(i < n ? pick(list, i, n) : list[i]);
        Position next = play(p, cell);
        note_move(&s->history, p, cell);
        Results reply = prove(s, &next, &acc, !must_win, 0 < i && i < n, NULL);
        if (must_unwind(s)) return;
        if (!answers(reply, !must_win)) {
            list[end++] = list[i];
        } else if (note_results(c, cell, opposite(reply), must_win)) {
            note_success(&s->history, p, list, i);
            return;
        }
    }
}

/* Marks a question as BUSY, and looks whether one above it has been answered meanwhile. */
INLINE void mark(Solver *s, Mark question, Results known) {
    for (int i = s->marks - 1; i >= 0; i--) {
        Results theirs = probe_proof(s->marked[i].key);
        if (answers(theirs, s->marked[i].must_win)) s->overtaken = i, s->theirs = theirs;
    }
    s->marked[s->marks++] = question;
    store_proof(question.key, known | BUSY, BUSY_COST);
}

/* Gives up the last marked question. Unwinding ends at the one that another thread answered. */
INLINE Results abandon(Solver *s) {
    ProofKey key = s->marked[--s->marks].key;
    Results known = probe_proof(key);
    if (known & BUSY) store_proof(key, known & ANY_RESULT, 0);
    if (s->overtaken != s->marks) return ANY_RESULT;
    s->overtaken = CELLS;
    return s->theirs;
}

/* Only the root asks for the `winner`: the cell that makes the answer yes. The results leave the
 * question open only if the caller `may_defer`, and mean nothing if the caller `must_unwind`. */
static Results prove(Solver *s, const Position *p, const Accumulator *parent, bool must_win,
                     bool may_defer, int *winner) {
    Task *task = s->task;
    if (out_of_budget(task) || p->balls == CELLS) return DRAW;
    Bits moves = safe_moves(p);
    if (!moves) return LOSS;
    int cell = lowest(moves);
    if (winner) *winner = cell;
    if (!several(moves)) {
        Position next = play(p, cell);
        note_move(&s->history, p, cell);
        return opposite(prove(s, &next, parent, !must_win, may_defer, NULL));
    }
    Reduced reduced = reduce(p);
    ProofKey key = reduced_key(&task->proofs, &reduced);
    Results known = static_results(p, &reduced);
    if (answers(known, must_win)) return known;
    Attacks attacks = attacks_of(p);
    Bits forcing = attacks.forcing & moves;
    if (forcing && forcing_win(p, forcing, PROOF_FORCING_LENGTH, winner ? winner : &cell))
        return VICTORY;
    Results stored = probe_proof(key);
    known &= stored;
    if (fails(known, must_win) || (succeeds(known, must_win) && !winner)) return known;
    if (stored & BUSY && may_defer) return known;

    int64_t before = task->nodes;
    bool shared = p->balls < SHARE_UNTIL && !winner;
    Choice choice = {.open = distinct_moves(&reduced, moves), .winner = NO_CELL, .results = LOSS};
    if (p->balls < PROBE_MOVES_UNTIL) probe_moves(task, p, must_win, &choice);
    if (choice.winner == NO_CELL && choice.open) {
        if (shared) mark(s, (Mark){key, must_win}, known);
        try_moves(s, p, parent, must_win, attacks, &choice);
        if (must_unwind(s)) return shared ? abandon(s) : ANY_RESULT;
        s->marks -= shared;
    }
    if (winner) *winner = choice.winner;
    known &= choice.results;
    store_proof(key, known, task->nodes - before);
    return known;
}
