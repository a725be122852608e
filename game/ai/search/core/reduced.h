/* What is left to play for in a position. Balls matter only through the lines they leave open, so
 * very different boards late in a game are the same problem, and the solver answers it once. */
#pragma once
#include "proofs.h"

typedef struct {
    /* A line through its owner's threat is left out: that one cell wins anyway. */
    Bits my_lines, your_lines;
    Bits my_threats, your_threats;
    Bits my_pegs, your_pegs; /* top cells of the pegs that the side can still fill alone */
    Bits live;               /* the free cells of pegs on which something is at stake */
    Bits spare;              /* the other free cells: a move there is a pass */
} Reduced;

INLINE Bits stacked(Bits threats) { return threats & threats << 16; }

INLINE Reduced reduce(const Position *p) {
    Bits empty = ~occupied(p);
    /* No game gets past a cell that both sides threaten, or past two threats on each other. */
    Bits last =
        (p->my_threats & p->your_threats) | stacked(p->my_threats) | stacked(p->your_threats);
    Bits beyond = above(last), reachable = empty & ~beyond;
    Reduced r;
    r.my_threats = p->my_threats & reachable;
    r.your_threats = p->your_threats & reachable;
    r.my_lines = p->my_lines & ~lines_through(p->my_threats | beyond);
    r.your_lines = p->your_lines & ~lines_through(p->your_threats | beyond);
    r.my_pegs = peg_completions(~p->yours) & reachable;
    r.your_pegs = peg_completions(~p->mine) & reachable;
    Bits stakes = cells_on(r.my_lines | r.your_lines) | r.my_threats | r.your_threats;
    r.live = pegs_of((stakes | r.my_pegs | r.your_pegs) & empty) * PEG_A1 & empty;
    r.spare = empty ^ r.live;
    return r;
}

/* Whoever is winning answers a pass with a pass, so only an odd one out makes a difference. */
INLINE bool has_pass(const Reduced *r) { return count(r->spare) & 1; }

INLINE Bits distinct_moves(const Reduced *r, Bits moves) {
    Bits passes = moves & r->spare;
    return (moves ^ passes) | (has_pass(r) ? passes & (0 - passes) : 0);
}

INLINE ProofKey reduced_key(const Table *table, const Reduced *r) {
    Bits rest = r->my_pegs | r->your_pegs >> 16 | (Bits)has_pass(r);
    const Bits words[] = {r->live,       r->my_lines,     r->your_lines,
                          r->my_threats, r->your_threats, rest};
    return proof_key(table, words, 6);
}
