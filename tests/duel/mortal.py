"""Runs one headless side again and again, killing it before a file operation picked by chance.

    python mortal.py SEED DATA_DIR ARGUMENTS...

It prints a line `killed` for each death, `published NAME TEXT` for each move file put in place,
and the side's own result.
"""

import itertools
import os
import signal
import sys
from pathlib import Path
from random import Random

import filelock  # noqa: F401 (imported once here, not in every life)

from game.cli import main
from game.store.folder import DataFolder

_OPEN = "SELECT 1 FROM duels WHERE NOT is_finished"


def tell(line):
    # In one piece and on a fresh line, because another thread may be printing the result.
    os.write(sys.stdout.fileno(), f"\n{line}\n".encode())


def die_at(operation):
    counter = itertools.count()

    def hook(event, args):
        writes = event == "open" and args[2] & (os.O_WRONLY | os.O_RDWR)
        if writes or (event in ("os.rename", "os.remove") and os.path.lexists(args[0])):
            if next(counter) == operation:
                os.kill(os.getpid(), signal.SIGKILL)
            if event == "os.rename" and str(args[0]).endswith(".TMP"):
                tell(f"published {Path(args[1]).name} {Path(args[0]).read_bytes()}")

    sys.addaudithook(hook)


def run(seed, data, *words):
    rng = Random(seed)
    operation = rng.randrange(16)  # so that there is a death for certain
    while True:
        if (child := os.fork()) == 0:
            die_at(operation)
            os._exit(main([*words, "--data-dir", data]))
        status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
        if status != -signal.SIGKILL:
            return status
        tell("killed")
        operation = rng.randrange(64)  # most lives get past the start
        if any(Path(data).glob("games/*.jsonl")) and not DataFolder(Path(data)).db.row(_OPEN):
            return 0


if __name__ == "__main__":
    sys.exit(run(*sys.argv[1:]))
