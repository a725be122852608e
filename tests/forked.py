"""Runs the command in a process of its own, without paying for its imports every time.

The process is a fork of one that has imported the game and has done nothing else. Where there is
no fork it is a new interpreter. The fixture `fresh_fourfall` starts the game from nothing.
"""

import multiprocessing
import os
import subprocess
import sys
import tempfile
from pathlib import Path

from game import features
from game.cli.entry import all_commands
from game.store import database

HASTILY = "PRAGMA synchronous = OFF;"

_STREAMS = ("stdin", "stdout", "stderr")

_IMPORTED = [
    *(it.module for it in all_commands() if it.name not in ("arena", "bench", "selftest")),
    *("game.terminal.loop", "game.highscore.importing"),
    *(it.mode.partition(":")[0] for it in features.modes().values()),
    *("chardet", "filelock", "pytest", __name__),
]

if sys.platform == "win32":
    _context = multiprocessing.get_context("spawn")
else:
    _context = multiprocessing.get_context("forkserver")
    _context.set_forkserver_preload(_IMPORTED)


def run(words, input, timeout, cwd=None):
    with tempfile.TemporaryDirectory() as folder:
        files = [Path(folder, name) for name in _STREAMS]
        for path, text in zip(files, (input, "", ""), strict=True):
            path.write_bytes(text.encode())
        process = _context.Process(target=_main, args=(words, files, dict(os.environ), cwd))
        process.start()
        process.join(timeout)
        if process.exitcode is None:
            process.kill()
            raise subprocess.TimeoutExpired(words, timeout)
        out, err = (path.read_text("utf-8") for path in files[1:])
    return subprocess.CompletedProcess(words, process.exitcode, out, err)


def _main(words, files, environment, cwd):
    from game.cli import main

    os.environ.clear()
    os.environ.update(environment)
    os.chdir(cwd or ".")
    for number, (name, path) in enumerate(zip(_STREAMS, files, strict=True)):
        setattr(sys, name, stream := path.open("w" if number else "r"))
        os.dup2(stream.fileno(), number)
    os.fsync = lambda _descriptor: None  # as in conftest.py
    database.DURABLY = HASTILY
    sys.exit(main(words))
