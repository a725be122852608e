/* Prints what each instruction set computes for the positions on standard input, with no Python,
 * so that it can be built for another processor. check/processors.py drives it. */
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "../../game/ai/search/core/engine.h"

enum { ENTRIES = 1 << 14, MAX_NODES = 20000 };

static Weights networks[2];
static uint64_t tables[2][ENTRIES];
static uint64_t experience[EXPERIENCE_BYTES / sizeof(uint64_t)];

static Task fresh_task(const Weights *weights) {
    memset(tables, 0, sizeof tables);
    memset(experience, 0, sizeof experience);
    return (Task){
        .weights = weights,
        .estimates = {tables[0], ENTRIES - 1},
        .proofs = {tables[1], ENTRIES - 1},
        .experience = (struct Experience *)experience,
        .stop = "",
        .deadline = INFINITY,
        .next_poll = INFINITY,
        .max_nodes = MAX_NODES,
    };
}

static void print(const Task *task, int result, int cell) {
    if (task->stopped) printf(" -");
    else printf(" %d/%d/%" PRId64, result, cell, task->nodes);
}

static void answer(const Engine *engine, const Position *p) {
    int cell;
    printf("%s", engine->name);
    for (int depth = 0; depth <= 48; depth += 48) {
        Task task = fresh_task(&networks[0]);
        int value = engine->search(&task, p, depth, -WIN, WIN, &cell);
        print(&task, value, cell);
    }
    Task task = fresh_task(&networks[1]);
    bool wins = p->balls >= 32 && engine->prove(&task, p, true, &cell);
    print(&task, wins, cell);
    task = fresh_task(&networks[0]);
    wins = engine->wins_within(&task, p, 4);
    print(&task, wins, NO_CELL);
    printf("\n");
}

/* The arguments are network.bin and solver.bin. A line of input is both sides' balls in hex. */
int main(int count, char **paths) {
    for (int i = 0; i < 2; i++) {
        FILE *file = i + 1 < count ? fopen(paths[i + 1], "rb") : NULL;
        if (!file || fread(&networks[i], sizeof(Weights), 1, file) != 1) return 2;
        fclose(file);
    }
    init_geometry();
    const Engine *engines[MAX_ENGINES];
    int n = usable_engines(engines);
    for (Bits first, second; scanf("%" SCNx64 " %" SCNx64, &first, &second) == 2;) {
        Position p = position_of(first, second);
        for (int i = 0; i < n; i++) answer(engines[i], &p);
    }
    return 0;
}
