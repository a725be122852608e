/* Zugzwang without search. The side that is not to move follows: it answers each ball on top of it.
 *
 *     4   F   F   F   .        M  goes to the mover, F to the follower
 *     3   M   M   o   T        T  a threat of the follower in layer 3, which shifts its peg
 *     2   F   ?   o   M        ?  the lowest cell of a peg with an odd number to fill. These are
 *     1   M   o   o   ?           answered with each other, so there must be an even number
 *
 * If the mover has no line in what it can get, it cannot win; if the follower has one, it loses.
 * A line in M and ? cells can still be stopped by agreeing on a pair of its cells, of which the
 * follower gets one. Allis named these rules for Connect Four in the plane:
 *
 *   baseinverse   two playable cells. Taking an M cell gives up the F cell above it.
 *   highinverse   two cells above ? cells: whichever ? the mover takes, the follower plays on top.
 *                 That gives up the F cells above the pair.
 *   aftereven     no pair is needed if the follower completes a line of its own first. */
#pragma once
#include "reduced.h"

typedef enum { STILL_OPEN, CANNOT_WIN, LOSES } Outlook;

typedef struct {
    Bits sure;    /* the F cells that have not been given up */
    Bits odd;     /* the ? cells that are in no pair yet */
    Bits even;    /* the playable M cells that may be paired, and are in no pair yet */
    Bits stopped; /* lines that hold a pair */
} Plan;

INLINE Bits lowest_two(Bits cells) {
    Bits rest = cells & (cells - 1);
    return cells ^ (rest & (rest - 1));
}

INLINE Bits line_joining(Bits pair) {
    return LINES_THROUGH[lowest(pair)] & LINES_THROUGH[highest(pair)];
}

/* Stops a line with the pair that gives up least. Returns whether there is one. */
INLINE bool add_pair(Plan *plan, Bits line, Bits shifted_pegs) {
    Bits odd = line & plan->odd, even = line & plan->even;
    Bits raised = line & (plan->odd & ~shifted_pegs) << 16;
    Bits pair;
    if (several(odd)) {
        pair = lowest_two(odd);
    } else if (odd && even) {
        pair = odd | BIT(lowest(even));
        plan->sure &= ~((pair ^ odd) << 16);
    } else if (several(even) || several(raised)) {
        pair = lowest_two(several(even) ? even : raised);
        plan->odd &= ~(pair >> 16);
        plan->sure &= ~(pair << 16);
        plan->stopped |= line_joining(pair << 16); /* it still gets one of the two given up */
    } else {
        return false;
    }
    plan->odd &= ~pair;
    plan->even &= ~pair;
    plan->stopped |= line_joining(pair);
    return true;
}

/* Those of the mover's `lines` that it could fill before the follower fills one of `completed`. */
INLINE Bits in_time(Bits lines, Bits completed, Bits empty) {
    while (lines && completed) {
        Bits later = lines;
        for (Bits cells = LINE_CELLS[take(&completed)] & empty; cells;)
            later &= LINES_ABOVE[take(&cells)];
        lines ^= later;
    }
    return lines;
}

/* `shifted` are threats of the follower in layer 3 that cannot be blocked yet. */
INLINE Outlook follow(const Position *p, const Reduced *r, Bits shifted) {
    Bits empty = ~occupied(p), shifted_pegs = (shifted >> 32) * PEG_A1;
    Bits upper = (LAYER(1) | LAYER(3)) ^ shifted_pegs;
    /* The follower must keep the cell above if it wins there, or if the mover would. */
    Bits needed = shifted_pegs | (p->your_threats | r->my_pegs) >> 16;
    Plan plan = {
        .sure = upper & empty & ~playable(p),
        .odd = playable(p) & upper,
        .even = playable(p) & ~upper & ~needed,
    };
    for (;;) {
        Bits sure = plan.sure, denied = sure | above(sure & p->your_threats);
        if (r->my_threats & ~denied) return STILL_OPEN;
        Bits completed = p->your_lines & ~lines_through(empty & ~sure);
        Bits open = in_time(r->my_lines & ~lines_through(denied), completed, empty);
        while (open &= ~plan.stopped)
            if (!add_pair(&plan, LINE_CELLS[lowest(open)], shifted_pegs)) return STILL_OPEN;
        /* Cells that were given up may have opened more lines. */
        if (plan.sure == sure) return completed || sure & p->your_threats ? LOSES : CANNOT_WIN;
    }
}

INLINE Outlook outlook_of(const Position *p, const Reduced *r) {
    Bits high = r->your_threats & LAYER(2) & ~playable(p);
    if (p->balls & 1) {
        /* Each shifted peg leaves its top cell unplayed, which makes the number even. */
        while (high)
            if (follow(p, r, BIT(take(&high))) == LOSES) return LOSES;
        return r->my_lines | r->my_threats | r->my_pegs ? STILL_OPEN : CANNOT_WIN;
    }
    if (several(high)) {
        Bits two = BIT(lowest(high)) | BIT(highest(high));
        if (follow(p, r, two) == LOSES) return LOSES;
    }
    return follow(p, r, 0);
}
