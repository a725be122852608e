#include "geometry.h"

Bits LINE_CELLS[64];
Bits LINES_THROUGH[CELLS];
Bits LINES_ABOVE[CELLS];
uint8_t PLACE_IN_LINE[LINES][CELLS];
Unions LINES_OF_CELLS, CELLS_OF_LINES;

/* Whether a line begins with these two cells: two more such steps stay inside the cube. */
static bool begins_line(int start, int next) {
    for (int shift = 0; shift < 6; shift += 2) {
        int from = start >> shift & 3, to = next >> shift & 3, end = from + 3 * (to - from);
        if (end < 0 || end > 3) return false;
    }
    return true;
}

/* The lines come in the order of game.engine.LINES, which the network's weights rely on. */
static void init_lines(void) {
    int line = 0;
    for (int start = 0; start < CELLS; start++) {
        for (int next = start + 1; next < CELLS; next++) {
            if (next == start + PEGS || !begins_line(start, next)) continue;
            for (int place = 0; place < 4; place++) {
                int cell = start + place * (next - start);
                LINE_CELLS[line] |= BIT(cell);
                LINES_THROUGH[cell] |= BIT(line);
                PLACE_IN_LINE[line][cell] = (uint8_t)place;
            }
            line++;
        }
    }
}

static void init_unions(Unions unions, const Bits members[64]) {
    for (int i = 0; i < 8; i++)
        for (Bits byte = 1; byte < 256; byte++)
            unions[i][byte] = unions[i][byte & (byte - 1)] | members[8 * i + lowest(byte)];
}

void init_geometry(void) {
    init_lines();
    init_unions(LINES_OF_CELLS, LINES_THROUGH);
    init_unions(CELLS_OF_LINES, LINE_CELLS);
    for (int cell = 0; cell < CELLS; cell++) LINES_ABOVE[cell] = lines_through(above(BIT(cell)));
}
