/* Cells and lines. A cell is bit 16 * layer + peg, as in game/engine/geometry.py.
 *
 * The 60 lines that do not run up a peg fit into one word, so a set of them is as cheap as a set
 * of cells. The other 16 need no table: they are three shifts. */
#pragma once
#include "bits.h"

enum { CELLS = 64, PEGS = 16, LINES = 60, NO_CELL = -1 };

#define LAYER(index) ((Bits)0xFFFF << 16 * (index))
#define PEG_A1 ((Bits)0x0001000100010001u)
#define ALL_LINES (BIT(LINES) - 1)

extern Bits LINE_CELLS[64]; /* the last four are empty */
extern Bits LINES_THROUGH[CELLS];
extern Bits LINES_ABOVE[CELLS]; /* through any cell higher up on the same peg */
extern uint8_t PLACE_IN_LINE[LINES][CELLS]; /* 0 to 3 */

/* For each byte of a set and each value of that byte, the union of what its members stand for. */
typedef Bits Unions[8][256];
extern Unions LINES_OF_CELLS, CELLS_OF_LINES;

void init_geometry(void);

INLINE Bits unite(Unions unions, Bits set) {
    Bits found = 0;
    UNROLL for (int i = 0; i < 8; i++) found |= unions[i][set >> 8 * i & 255];
    return found;
}

INLINE Bits lines_through(Bits cells) { return unite(LINES_OF_CELLS, cells); }
INLINE Bits cells_on(Bits lines) { return unite(CELLS_OF_LINES, lines); }

/* The pegs that these cells are on, as bottom cells. */
INLINE Bits pegs_of(Bits cells) {
    cells |= cells >> 32;
    return (cells | cells >> 16) & LAYER(0);
}

/* Every cell higher up on a peg than one of these. */
INLINE Bits above(Bits cells) { return cells << 16 | cells << 32 | cells << 48; }

/* The top cell of each peg whose other three cells are among these. */
INLINE Bits peg_completions(Bits cells) { return cells << 16 & cells << 32 & cells << 48; }
