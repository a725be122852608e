/* The part of CPython's stable ABI that the core uses, for systems without Python's own headers,
 * such as Debian without python3-dev. The layouts are fixed for every Python 3 from 3.11 on. */
#pragma once
#include <stddef.h>
#include <stdint.h>

typedef intptr_t Py_ssize_t;
typedef struct PyThreadState PyThreadState;
typedef struct {
    Py_ssize_t references;
    void *type;
} PyObject;

typedef struct {
    void *buf;
    PyObject *obj;
    Py_ssize_t len, itemsize;
    int readonly, ndim;
    char *format;
    Py_ssize_t *shape, *strides, *suboffsets;
    void *internal;
} Py_buffer;

enum { METH_VARARGS = 1, METH_NOARGS = 4 };
typedef struct {
    const char *name;
    PyObject *(*function)(PyObject *, PyObject *);
    int flags;
    const char *doc;
} PyMethodDef;

typedef struct {
    struct {
        PyObject object;
        void *init;
        Py_ssize_t index;
        PyObject *copy;
    } m_base;
    const char *m_name, *m_doc;
    Py_ssize_t m_size;
    PyMethodDef *m_methods;
    void *m_slots, *m_traverse, *m_clear, *m_free;
} PyModuleDef;

extern PyObject PyTuple_Type, _Py_TrueStruct, _Py_FalseStruct, *PyExc_ValueError;

int PyArg_ParseTuple(PyObject *, const char *, ...);
void PyBuffer_Release(Py_buffer *);
int PyErr_CheckSignals(void);
PyObject *PyErr_Format(PyObject *, const char *, ...);
PyObject *PyErr_Occurred(void);
void PyErr_SetString(PyObject *, const char *);
void PyEval_RestoreThread(PyThreadState *);
PyThreadState *PyEval_SaveThread(void);
unsigned long long PyLong_AsUnsignedLongLong(PyObject *);
PyObject *PyModule_Create2(PyModuleDef *, int);
PyObject *PyTuple_New(Py_ssize_t);
int PyTuple_SetItem(PyObject *, Py_ssize_t, PyObject *);
const char *PyUnicode_AsUTF8AndSize(PyObject *, Py_ssize_t *);
PyObject *PyUnicode_FromString(const char *);
PyObject *Py_BuildValue(const char *, ...);
void Py_DecRef(PyObject *);

#define PyMODINIT_FUNC __attribute__((visibility("default"))) PyObject *
#define PyModuleDef_HEAD_INIT {.object = {.references = 1}}
#define PyModule_Create(definition) PyModule_Create2(definition, 3)
#define Py_CLEAR(object) (Py_DecRef(object), (object) = NULL)
#define Py_False (&_Py_FalseStruct)
#define Py_True (&_Py_TrueStruct)
