/* The functions of an Engine. Each isa_*.c includes this after its own vector code. */
#pragma once
#include <string.h>

#include "engine.h"
#include "race.h"
#include "search.h"
#include "solver.h"

static int start_search(Task *task, const Position *p, int depth, int alpha, int beta, int *cell) {
    memset(task->experience->history.path, 0, sizeof task->experience->history.path);
    return search(task, p, NULL, depth, alpha, beta, cell);
}

static bool start_proof(Task *task, const Position *p, bool must_win, int *cell) {
    Solver solver = {.task = task, .overtaken = CELLS};
    *cell = NO_CELL;
    return succeeds(prove(&solver, p, NULL, must_win, false, cell), must_win);
}

static bool start_race(Task *task, const Position *p, int moves_left) {
    Race race = {.task = task};
    return wins_within(&race, p, moves_left);
}

#define ENGINE_NAMED(name) {name, start_search, start_proof, start_race}
