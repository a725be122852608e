/* One call from Python: what it may use, and when it must end. */
#pragma once
#include <stddef.h>

#include "weights.h"

enum {
    WIN = 10000, /* less the number of the winning ball */
    DECIDED = WIN - CELLS - 2,
    MAX_DEPTH = 1023,
    EXPERIENCE_BYTES = 1 << 16,
};

typedef struct {
    uint64_t *entries;
    size_t mask; /* their number, a power of two, less one */
} Table;

typedef struct Task {
    const Weights *weights;
    Table estimates, proofs;
    struct Experience *experience; /* of this thread alone */
    const char *stop; /* another thread may set it */
    bool (*interrupted)(struct Task *); /* asked every so often, for Ctrl-C */
    double deadline, next_poll;
    int64_t nodes, max_nodes;
    bool stopped; /* once set, results mean nothing and none is stored */
} Task;

#define POLL_SECONDS 0.25

double monotonic_seconds(void);

static inline bool told_to_end(Task *task) {
    double now = monotonic_seconds();
    if (LOAD_FLAG(task->stop) || now >= task->deadline) return true;
    if (now < task->next_poll) return false;
    task->next_poll = now + POLL_SECONDS;
    return task->interrupted(task);
}

/* Counts a node, unless the task has to end. It looks at the clock often, because a node that is
 * the first to touch a page of a table can take milliseconds. */
INLINE bool out_of_budget(Task *task) {
    if (task->stopped || task->nodes >= task->max_nodes ||
        (task->nodes % 16 == 0 && told_to_end(task)))
        return task->stopped = true;
    task->nodes++;
    return false;
}
