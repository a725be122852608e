/* A position as the side to move sees it, with its lines kept up to date ball by ball. */
#pragma once
#include "geometry.h"

typedef struct {
    Bits mine, yours;              /* balls */
    Bits my_threats, your_threats; /* free cells that would complete a line */
    Bits my_lines, your_lines;     /* lines without a ball of the other side */
    Bits one, two, three;          /* lines that hold at least so many balls */
    int balls;
} Position;

INLINE Bits occupied(const Position *p) { return p->mine | p->yours; }

INLINE Bits playable(const Position *p) { return (occupied(p) << 16 | LAYER(0)) & ~occupied(p); }

INLINE Position play(const Position *p, int cell) {
    Bits through = LINES_THROUGH[cell], mine = p->mine | BIT(cell);
    Bits threats = p->my_threats | peg_completions(mine);
    for (Bits made = through & p->my_lines & p->two; made;) threats |= LINE_CELLS[take(&made)];
    return (Position){
        .mine = p->yours,
        .yours = mine,
        .my_threats = p->your_threats & ~BIT(cell),
        .your_threats = threats & ~(mine | p->yours),
        .my_lines = p->your_lines & ~through,
        .your_lines = p->my_lines,
        .one = p->one | through,
        .two = p->two | (p->one & through),
        .three = p->three | (p->two & through),
        .balls = p->balls + 1,
    };
}

static inline Position position_of(Bits first, Bits second) {
    Bits taken = first | second;
    Position p = {.balls = count(taken)};
    p.mine = p.balls & 1 ? second : first;
    p.yours = taken ^ p.mine;
    p.my_threats = peg_completions(p.mine) & ~taken;
    p.your_threats = peg_completions(p.yours) & ~taken;
    for (int line = 0; line < LINES; line++) {
        Bits cells = LINE_CELLS[line];
        int held = count(cells & taken);
        if (held >= 1) p.one |= BIT(line);
        if (held >= 2) p.two |= BIT(line);
        if (held >= 3) p.three |= BIT(line);
        if (!(cells & p.yours)) p.my_lines |= BIT(line);
        if (!(cells & p.mine)) p.your_lines |= BIT(line);
        if (held == 3 && !(cells & p.yours)) p.my_threats |= cells & ~taken;
        if (held == 3 && !(cells & p.mine)) p.your_threats |= cells & ~taken;
    }
    return p;
}
