/* Turns what Python hands over into a Task and a Position, trusting none of it. */
#pragma once
#include <Python.h>

#include "proofs.h"

enum { WEIGHTS, ESTIMATES, PROOFS, EXPERIENCE, STOP, BUFFERS };

typedef struct {
    Task task;                  /* first, so that a pointer to it is one to the call */
    Py_buffer buffers[BUFFERS]; /* held while the GIL is released, so none can move or shrink */
    PyThreadState *thread;      /* while the GIL is released */
} Call;

/* Lets Python's signal handlers run. If one raises, the search ends and the exception stands. */
static bool interrupted(Task *task) {
    Call *call = (Call *)task;
    PyEval_RestoreThread(call->thread);
    bool raised = PyErr_CheckSignals() < 0;
    call->thread = PyEval_SaveThread();
    return raised;
}

static void release(Call *call) {
    for (int i = 0; i < BUFFERS; i++) PyBuffer_Release(&call->buffers[i]);
}

static bool refuse(const char *reason) {
    PyErr_SetString(PyExc_ValueError, reason);
    return false;
}

static bool is_aligned(const Py_buffer *buffer) { return (uintptr_t)buffer->buf % 8 == 0; }

static bool read_table(const Py_buffer *buffer, Table *table) {
    size_t size = (size_t)buffer->len;
    if (size < BUCKET * sizeof(uint64_t) || several(size) || !is_aligned(buffer))
        return refuse("a table must be aligned, and its size a power of two from 32 bytes");
    *table = (Table){buffer->buf, size / sizeof(uint64_t) - 1};
    return true;
}

static bool read_buffers(Call *call) {
    const Py_buffer *buffers = call->buffers;
    if (buffers[WEIGHTS].len != sizeof(Weights) || !is_aligned(&buffers[WEIGHTS]))
        return refuse("the weights have the wrong size or alignment");
    if (buffers[EXPERIENCE].len != EXPERIENCE_BYTES || !is_aligned(&buffers[EXPERIENCE]))
        return refuse("the experience has the wrong size or alignment");
    if (buffers[STOP].len < 1) return refuse("the stop flag is empty");
    call->task.weights = buffers[WEIGHTS].buf;
    call->task.experience = buffers[EXPERIENCE].buf;
    call->task.stop = buffers[STOP].buf;
    return read_table(&buffers[ESTIMATES], &call->task.estimates) &&
           read_table(&buffers[PROOFS], &call->task.proofs);
}

/* _core.pyi describes `task`. On success, release the call. */
static bool read_task(PyObject *task, Call *call) {
    Py_buffer *b = call->buffers;
    long long nodes;
    double seconds;
    if (!PyArg_ParseTuple(task, "y*w*w*w*y*Ld", &b[WEIGHTS], &b[ESTIMATES], &b[PROOFS],
                          &b[EXPERIENCE], &b[STOP], &nodes, &seconds))
        return false;
    double now = monotonic_seconds();
    call->task = (Task){
        .interrupted = interrupted,
        .deadline = now + seconds,
        .next_poll = now + POLL_SECONDS,
        .max_nodes = nodes,
    };
    if (seconds == seconds ? read_buffers(call) : refuse("the time is not a number")) return true;
    release(call);
    return false;
}

/* A converter for "O&". Unlike "K" it refuses numbers that do not fit. */
static int read_cells(PyObject *number, void *cells) {
    *(Bits *)cells = PyLong_AsUnsignedLongLong(number);
    return !PyErr_Occurred();
}

static bool has_line(Bits balls) {
    for (int line = 0; line < LINES; line++)
        if (!(LINE_CELLS[line] & ~balls)) return true;
    return (peg_completions(balls) & balls) != 0;
}

static bool read_position(Bits first, Bits second, Position *p) {
    Bits taken = first | second;
    int lead = count(first) - count(second);
    if (first & second || taken >> 16 & ~taken || lead < 0 || lead > 1)
        return refuse("no game has such a position");
    *p = position_of(first, second);
    if (has_line(first) || has_line(second) || playable(p) & p->my_threats)
        return refuse("a four is on the board or can be made at once");
    return true;
}
