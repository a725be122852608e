"""Ctrl-C, a request to end, and a terminal that closes: all mean "save and leave"."""

import signal
from collections.abc import Callable, Iterator
from contextlib import contextmanager


@contextmanager
def on_leaving_signals(note: Callable[[int], object]) -> Iterator[None]:
    """Only note these signals, so that none cuts a save or a leave-taking short."""
    numbers = [signal.SIGINT, signal.SIGTERM]
    hangup = getattr(signal, "SIGHUP", None)
    if hangup and signal.getsignal(hangup) != signal.SIG_IGN:  # as under nohup
        numbers.append(hangup)
    before = [signal.signal(number, lambda caught, _frame: note(caught)) for number in numbers]
    try:
        yield
    finally:
        for number, handler in zip(numbers, before, strict=True):
            signal.signal(number, handler)
