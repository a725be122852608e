"""Running things in the background, and waiting for them."""

import os
import signal
import subprocess
import time

import pytest

from tests.games import HANG_GUARD

needs_posix = pytest.mark.skipif(os.name != "posix", reason="needs pipes, links or signals")


def until(condition, *ticking):
    deadline = time.monotonic() + HANG_GUARD
    while not (result := condition()):
        assert time.monotonic() < deadline, "it never happened"
        for it in ticking:
            it.tick(0.002)
        time.sleep(0.002)
    return result


def _heed_hangups():
    # The tests themselves may run under nohup.
    signal.signal(signal.SIGHUP, signal.SIG_DFL)


class Processes:
    """Started in the background, and killed at the end of the test if need be."""

    def __init__(self):
        self._started = []

    def start(self, *command):
        process = subprocess.Popen(
            list(map(str, command)),
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            encoding="utf-8",
            preexec_fn=_heed_hangups if os.name == "posix" else None,
        )
        self._started.append(process)
        return process

    def __enter__(self):
        return self

    def __exit__(self, *_error):
        for process in self._started:
            if process.poll() is None:
                process.kill()
            if not process.stdout.closed:
                process.communicate()
