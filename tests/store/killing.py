import os
import signal
import sys
from itertools import count

_WRITERS = ("files/writing.py", "store/disk.py", "store/migrate/__init__.py")


def killed_at(step, work):
    """Whether a child doing `work` was killed, before its `step`-th line of writing code."""
    if child := os.fork():
        status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
        assert status in (0, -signal.SIGKILL)
        return status != 0
    steps = count(1)

    def trace(frame, event, _argument):
        if not frame.f_code.co_filename.endswith(_WRITERS):
            return None
        if event == "line" and next(steps) == step:
            os.kill(os.getpid(), signal.SIGKILL)
        return trace

    try:
        sys.settrace(trace)
        work()
        os._exit(0)
    finally:
        os._exit(1)
