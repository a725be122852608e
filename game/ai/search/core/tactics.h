/* Moves that are forced, and wins made of nothing but forcing moves.
 *
 * Searches play safe moves only, so the side to move never has a four to make. */
#pragma once
#include "position.h"

INLINE Bits must_block(const Position *p) { return playable(p) & p->your_threats; }

/* The moves after which the opponent cannot win at once. */
INLINE Bits safe_moves(const Position *p) {
    Bits blocks = must_block(p);
    if (several(blocks)) return 0;
    return (blocks ? blocks : playable(p)) & ~(p->your_threats >> 16);
}

typedef struct {
    Bits building; /* moves that make three in an open line */
    Bits forcing;  /* moves that threaten to win with the next ball */
} Attacks;

INLINE Attacks attacks_of(const Position *p) {
    Bits ready = playable(p), empty = ~occupied(p);
    Bits third_on_peg = p->mine << 16 & p->mine << 32 & LAYER(2);
    Attacks found = {0, p->my_threats >> 16 | third_on_peg};
    for (Bits pairs = p->my_lines & p->two & ~p->three; pairs;) {
        Bits gaps = LINE_CELLS[take(&pairs)] & empty;
        found.building |= gaps;
        found.forcing |= gaps & ~ready ? 0 : gaps;
    }
    found.building &= ready;
    found.forcing &= ready;
    return found;
}

/* The number of the ball that ends a win by at most `length` forcing moves in a row, or 0.
 * `moves` are the safe forcing moves; `first` receives the one that begins the win. */
static inline int forcing_win(const Position *p, Bits moves, int length, int *first) {
    Position answered[PEGS];
    int cells[PEGS], lines = 0;
    while (moves) {
        int cell = take(&moves);
        Position next = play(p, cell);
        Bits block = safe_moves(&next);
        if (!block) {
            *first = cell;
            return p->balls + 3;
        }
        if (length > 1) {
            cells[lines] = cell;
            answered[lines++] = play(&next, lowest(block));
        }
    }
    for (int i = 0; i < lines; i++) {
        Bits more = attacks_of(&answered[i]).forcing & safe_moves(&answered[i]);
        int last = more ? forcing_win(&answered[i], more, length - 1, first) : 0;
        if (last) {
            *first = cells[i];
            return last;
        }
    }
    return 0;
}
