/* game.ai.search._core. It keeps no state and allocates nothing: Python owns every buffer.
 * _core.pyi describes the functions. */
#define PY_SSIZE_T_CLEAN
#ifndef Py_LIMITED_API
#define Py_LIMITED_API 0x030B0000
#endif
#include <Python.h>
#include <string.h>

#include "arguments.h"
#include "engine.h"

static const Engine *engines[MAX_ENGINES];
static int engine_count;

static int read_engine(PyObject *name, void *engine) {
    const char *text = PyUnicode_AsUTF8AndSize(name, NULL);
    if (!text) return false;
    for (int i = 0; i < engine_count; i++) {
        if (strcmp(text, engines[i]->name) == 0) {
            *(const Engine **)engine = engines[i];
            return true;
        }
    }
    return refuse("this processor has no such instruction set");
}

/* What all three searches are asked with, before arguments of their own. */
typedef struct {
    const Engine *engine;
    PyObject *task;
    Bits first, second;
    Position position;
    Call call;
} Question;

#define QUESTION_FORMAT "O&O!O&O&"
#define QUESTION_FIELDS(q) \
    read_engine, &q.engine, &PyTuple_Type, &q.task, read_cells, &q.first, read_cells, &q.second

/* On success the GIL is released until `answer`. */
static bool begin(Question *q) {
    if (!read_position(q->first, q->second, &q->position) || !read_task(q->task, &q->call))
        return false;
    q->call.thread = PyEval_SaveThread();
    return true;
}

static PyObject *answer(Question *q, int value, int cell) {
    const Task *task = &q->call.task;
    PyEval_RestoreThread(q->call.thread);
    release(&q->call);
    if (PyErr_Occurred()) return NULL;
    return Py_BuildValue("iiLO", value, cell, (long long)task->nodes,
                         task->stopped ? Py_False : Py_True);
}

static PyObject *py_search(PyObject *module, PyObject *args) {
    Question q;
    int depth, alpha, beta, value, cell;
    (void)module;
    if (!PyArg_ParseTuple(args, QUESTION_FORMAT "iii", QUESTION_FIELDS(q), &depth, &alpha, &beta))
        return NULL;
    if (depth < -MAX_DEPTH || depth > MAX_DEPTH || alpha < -WIN || alpha >= beta || beta > WIN)
        return PyErr_Format(PyExc_ValueError, "the depth or the window is out of range");
    if (!begin(&q)) return NULL;
    value = q.engine->search(&q.call.task, &q.position, depth, alpha, beta, &cell);
    return answer(&q, value, cell);
}

static PyObject *py_prove(PyObject *module, PyObject *args) {
    Question q;
    int must_win, proven, cell;
    (void)module;
    if (!PyArg_ParseTuple(args, QUESTION_FORMAT "p", QUESTION_FIELDS(q), &must_win) || !begin(&q))
        return NULL;
    proven = q.engine->prove(&q.call.task, &q.position, must_win, &cell);
    return answer(&q, proven, cell);
}

static PyObject *py_wins_within(PyObject *module, PyObject *args) {
    Question q;
    int moves_left, wins;
    (void)module;
    if (!PyArg_ParseTuple(args, QUESTION_FORMAT "i", QUESTION_FIELDS(q), &moves_left) || !begin(&q))
        return NULL;
    wins = q.engine->wins_within(&q.call.task, &q.position, clamp(moves_left, 0, CELLS / 2));
    return answer(&q, wins, NO_CELL);
}

static PyObject *py_instruction_sets(PyObject *module, PyObject *unused) {
    (void)module, (void)unused;
    PyObject *names = PyTuple_New(engine_count);
    for (int i = 0; names && i < engine_count; i++) {
        PyObject *name = PyUnicode_FromString(engines[i]->name);
        if (!name || PyTuple_SetItem(names, i, name) < 0) Py_CLEAR(names);
    }
    return names;
}

static PyMethodDef functions[] = {
    {"search", py_search, METH_VARARGS, NULL},
    {"prove", py_prove, METH_VARARGS, NULL},
    {"wins_within", py_wins_within, METH_VARARGS, NULL},
    {"instruction_sets", py_instruction_sets, METH_NOARGS, NULL},
    {NULL, NULL, 0, NULL},
};

static PyModuleDef definition = {PyModuleDef_HEAD_INIT, .m_name = "_core", .m_methods = functions};

PyMODINIT_FUNC PyInit__core(void) {
    init_geometry();
    engine_count = usable_engines(engines);
    return PyModule_Create(&definition);
}
