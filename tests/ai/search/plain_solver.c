/* Exact answers from the rules alone, fast enough to check the core on many positions.
 * It shares no code with the core, and remembers whole positions, not hashes. */
#include <stdint.h>

typedef uint64_t Cells;

static Cells lines[76];

void set_lines(const Cells *masks) {
    for (int i = 0; i < 76; i++) lines[i] = masks[i];
}

static Cells playable(Cells taken) { return (taken << 16 | 0xFFFF) & ~taken; }

static Cells threats(Cells balls, Cells others) {
    Cells found = 0;
    for (int i = 0; i < 76; i++) {
        Cells missing = lines[i] & ~balls;
        found |= missing & (missing - 1) ? 0 : missing;
    }
    return found & ~others;
}

static Cells safe_moves(Cells mine, Cells yours) {
    Cells moves = playable(mine | yours), danger = threats(yours, mine), blocks = moves & danger;
    return blocks & (blocks - 1) ? 0 : (blocks ? blocks : moves) & ~(danger >> 16);
}

/* Whether the side to move, which has no four to make, succeeds. The `attacker` must make a four
 * before there are more than `last` balls; the other side must prevent that. */
int succeeds(Cells mine, Cells yours, int attacker, int last) {
    static struct {
        Cells mine, yours;
        int question, answer;
    } memo[1 << 20];
    if (__builtin_popcountll(mine | yours) + 2 + attacker > last) return !attacker;
    int slot = (mine * 0x9E3779B97F4A7C15u + yours * 0xD6E8FEB86659FD93u) >> 44;
    int question = 2 * last + attacker;
    if (memo[slot].mine == mine && memo[slot].yours == yours && memo[slot].question == question)
        return memo[slot].answer;

    /* Moves that make a threat come first. */
    Cells moves[16], later[16], before = threats(mine, yours);
    int n = 0, quiet = 0, answer = 0;
    for (Cells rest = safe_moves(mine, yours); rest; rest &= rest - 1) {
        Cells move = rest & -rest;
        if (threats(mine | move, yours) & ~before) moves[n++] = move;
        else later[quiet++] = move;
    }
    while (quiet) moves[n++] = later[--quiet];
    for (int i = 0; i < n && !answer; i++)
        answer = !succeeds(yours, mine | moves[i], !attacker, last);
    memo[slot].mine = mine, memo[slot].yours = yours;
    memo[slot].question = question, memo[slot].answer = answer;
    return answer;
}

static Cells any_of(Cells cells, uint64_t *seed) {
    *seed = *seed * 6364136223846793005u + 1442695040888963407u;
    for (int skip = (*seed >> 33) % __builtin_popcountll(cells); skip; skip--) cells &= cells - 1;
    return cells & -cells;
}

/* Sets `sides` to the mover's and the other's balls in a random position with a choice of moves.
 * Of several random moves it plays the one with the fewest threats, so that the game lasts. */
void random_position(uint64_t *seed, int balls, int tries, Cells *sides) {
    for (;;) {
        Cells mine = 0, yours = 0, moves = 0xFFFF;
        for (int ball = 0; ball < balls && moves; ball++) {
            Cells best = 0;
            for (int i = 0, least = 99; i < tries; i++) {
                Cells after = mine | any_of(moves, seed);
                int made = __builtin_popcountll(threats(after, yours));
                if (made < least) least = made, best = after;
            }
            mine = yours, yours = best;
            moves = safe_moves(mine, yours);
        }
        sides[0] = mine, sides[1] = yours;
        if (moves & (moves - 1)) return;
    }
}
