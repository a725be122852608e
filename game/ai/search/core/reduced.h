/* What is left to play for in a position. Balls matter only through the lines they leave open, so
 * very different boards late in a game are the same problem, and the solver answers it once. */
#pragma once
#include "proofs.h"

INLINE Bits lines_through(Bits cells) { return intersecting(LINE_CELLS, LINES_THROUGH, cells); }
INLINE Bits cells_on(Bits lines) { return intersecting(LINES_THROUGH, LINE_CELLS, lines); }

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
    Reduced e;
    e.my_threats = p->my_threats & reachable;
    e.your_threats = p->your_threats & reachable;
    e.my_lines = p->my_lines & ~lines_through(p->my_threats | beyond);
    e.your_lines = p->your_lines & ~lines_through(p->your_threats | beyond);
    e.my_pegs = peg_completions(~p->yours) & reachable;
    e.your_pegs = peg_completions(~p->mine) & reachable;
    Bits stakes = cells_on(e.my_lines | e.your_lines) | e.my_threats | e.your_threats;
    e.live = pegs_of((stakes | e.my_pegs | e.your_pegs) & empty) * PEG_A1 & empty;
    e.spare = empty ^ e.live;
    return e;
}

/* Whoever is winning answers a pass with a pass, so only an odd one out makes a difference. */
INLINE bool has_pass(const Reduced *e) { return count(e->spare) & 1; }

INLINE Bits distinct_moves(const Reduced *e, Bits moves) {
    Bits passes = moves & e->spare;
    return (moves ^ passes) | (has_pass(e) ? passes & (0 - passes) : 0);
}

INLINE ProofKey reduced_key(const Table *table, const Reduced *e, bool must_win) {
    Bits rest = e->my_pegs | e->your_pegs >> 16 | (Bits)has_pass(e) << 1 | must_win;
    const Bits words[] = {e->live,       e->my_lines,     e->your_lines,
                          e->my_threats, e->your_threats, rest};
    return proof_key(table, words, 6);
}
