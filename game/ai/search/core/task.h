/* One call from Python: what it may use, and when it must end. */
#pragma once
#include <stddef.h>

#include "weights.h"

enum {
    WIN = 10000, /* less the number of the winning ball */
    DECIDED = WIN - CELLS - 2,
    MAX_DEPTH = 1023,
};

typedef struct {
    uint64_t *entries;
    size_t mask; /* their number, a power of two, less one */
} Table;

typedef struct {
    const Weights *weights;
    Table estimates, proofs;
    const volatile char *stop;
    double deadline;
    int64_t nodes, max_nodes;
    bool stopped; /* once set, results mean nothing and none is stored */
} Task;

double monotonic_seconds(void);

/* Counts a node, unless the task has to end. It looks at the clock often, because a node that is
 * the first to touch a page of a table can take milliseconds. */
INLINE bool out_of_budget(Task *task) {
    if (task->nodes >= task->max_nodes) task->stopped = true;
    if (task->nodes % 16 == 0 && (*task->stop || monotonic_seconds() >= task->deadline))
        task->stopped = true;
    task->nodes += !task->stopped;
    return task->stopped;
}
