/* Zugzwang without search. The side that is not to move follows: it answers each ball on top of it.
 *
 *     4   F   F   F   .        M  goes to the mover, F to the follower
 *     3   M   M   o   T        T  a threat of the follower in layer 3, which shifts its peg
 *     2   F   ?   o   M        ?  the lowest cell of a peg with an odd number to fill. These are
 *     1   M   o   o   ?           answered with each other, so there must be an even number
 *
 * If the mover has no line in what it can get, it cannot win; if the follower has one, it loses. */
#pragma once
#include "reduced.h"

typedef enum { STILL_OPEN, CANNOT_WIN, LOSES } Outlook;

/* Whether the odd cells can be paired so that each of these lines holds a pair. */
INLINE bool pairs_refute(Bits lines, Bits odd) {
    while (lines) {
        Bits cells = LINE_CELLS[lowest(lines)] & odd;
        if (!several(cells)) return false;
        int a = take(&cells), b = take(&cells);
        odd ^= BIT(a) | BIT(b);
        lines &= ~(LINES_THROUGH[a] & LINES_THROUGH[b]);
    }
    return true;
}

/* `shifted` are threats of the follower in layer 3 that cannot be blocked yet. */
INLINE Outlook follow(const Position *p, const Reduced *e, Bits shifted) {
    Bits empty = ~occupied(p), pegs = (shifted >> 32) * PEG_A1;
    Bits upper = (LAYER(1) | LAYER(3)) ^ pegs;
    Bits odd = playable(p) & upper, followers = upper & empty & ~odd;
    Bits denied = followers | above(followers & p->your_threats);
    if (e->my_threats & ~denied) return STILL_OPEN;
    if (!pairs_refute(e->my_lines & ~lines_through(denied), odd)) return STILL_OPEN;
    bool completes =
        followers & p->your_threats || p->your_lines & ~lines_through(empty & ~followers);
    return completes ? LOSES : CANNOT_WIN;
}

INLINE Outlook outlook_of(const Position *p, const Reduced *e) {
    Bits high = e->your_threats & LAYER(2) & ~playable(p);
    if (p->balls & 1) {
        /* Each shifted peg leaves its top cell unplayed, which makes the number even. */
        while (high)
            if (follow(p, e, BIT(take(&high))) == LOSES) return LOSES;
        return e->my_lines | e->my_threats | e->my_pegs ? STILL_OPEN : CANNOT_WIN;
    }
    if (several(high)) {
        Bits two = BIT(lowest(high)) | BIT(highest(high));
        if (follow(p, e, two) == LOSES) return LOSES;
    }
    return follow(p, e, 0);
}
