/* The functions of an Engine. Each isa_*.c includes this after its own vector code. */
#pragma once
#include <string.h>

#include "engine.h"
#include "race.h"
#include "search.h"
#include "solver.h"

static int start_search(Task *task, const Position *p, int depth, int alpha, int beta, int *cell) {
    return search(task, p, NULL, depth, alpha, beta, cell);
}

static bool start_proof(Task *task, const Position *p, bool must_win, int *cell) {
    History history;
    memset(&history, 0, sizeof history);
    *cell = NO_CELL;
    return prove(task, &history, p, NULL, must_win, cell);
}

#define ENGINE_NAMED(name) {name, start_search, start_proof, wins_within}
