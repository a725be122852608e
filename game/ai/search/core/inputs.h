/* What the network sees of a position: a list of the inputs that are on.
 *
 *   per peg          its stack of balls
 *   per side, cell   a threat there
 *   per side, line   which one or two balls the side has in a line that is open to it
 */
#pragma once
#include "tactics.h"

enum {
    STACKS = 32,
    PATTERNS = 10,
    THREAT_INPUTS = PEGS * STACKS,
    LINE_INPUTS = THREAT_INPUTS + 2 * CELLS,
    INPUTS = LINE_INPUTS + 2 * LINES * PATTERNS,
    MAX_ACTIVE = PEGS + 2 * CELLS + LINES,
    MOVE_KINDS = 3,
};

/* The same facts as in a Position, by the side that began (0) and the other (1). */
typedef struct {
    Bits balls[2], threats[2];
    Bits lines[2]; /* open, with one or two balls */
    Bits two;
} Features;

INLINE Features features_of(const Position *p) {
    Bits begun = p->one & ~p->three;
    int me = p->balls & 1;
    Features f;
    f.balls[me] = p->mine, f.balls[!me] = p->yours;
    f.threats[me] = p->my_threats, f.threats[!me] = p->your_threats;
    f.lines[me] = p->my_lines & begun, f.lines[!me] = p->your_lines & begun;
    f.two = p->two;
    return f;
}

/* A 1 above the top ball, and below it a 1 for each ball of the side that began. */
INLINE int stack_input(const Features *f, int peg) {
    const Bits gather = 0x0001000200040008u;
    Bits first = f->balls[0] >> peg & PEG_A1, second = f->balls[1] >> peg & PEG_A1;
    return peg * STACKS + (int)((2 * first + second) * gather >> 48) + 1;
}

INLINE int line_input(const Features *f, int side, int line) {
    Bits balls = f->balls[side] & LINE_CELLS[line];
    int low = PLACE_IN_LINE[line][lowest(balls)], high = PLACE_IN_LINE[line][highest(balls)];
    return LINE_INPUTS + (side * LINES + line) * PATTERNS + high * (high + 1) / 2 + low;
}

/* Lists the inputs that are on in `f` but not in `other`, and returns their number. The two are
 * of one game, and `pegs` are those that differ. */
INLINE int list_inputs(const Features *f, const Features *other, Bits pegs, int *inputs) {
    int n = 0;
    while (pegs) inputs[n++] = stack_input(f, take(&pegs));
    for (int side = 0; side < 2; side++) {
        for (Bits cells = f->threats[side] & ~other->threats[side]; cells;)
            inputs[n++] = THREAT_INPUTS + side * CELLS + take(&cells);
    }
    Bits grown = f->two ^ other->two;
    Bits seconds = f->lines[1] & (~other->lines[1] | grown);
    for (Bits lines = (f->lines[0] & (~other->lines[0] | grown)) | seconds; lines;) {
        int line = take(&lines);
        inputs[n++] = line_input(f, (int)(seconds >> line & 1), line);
    }
    return n;
}

INLINE int list_all_inputs(const Features *f, int *inputs) {
    const Features nothing = {{0, 0}, {0, 0}, {0, 0}, 0};
    return list_inputs(f, &nothing, LAYER(0), inputs);
}

/* The policy has weights of its own for a quiet, a building and a forcing move on each cell. */
INLINE int move_output(Attacks attacks, int cell) {
    int kind = attacks.forcing >> cell & 1 ? 2 : (int)(attacks.building >> cell & 1);
    return kind * CELLS + cell;
}
