"""A transport on a thread of its own, because any call into a stalled mount may never return."""

import threading
from collections.abc import Callable

from game.duel.transport import Hitch, Order, Report, Transport, Trouble
from game.i18n import _

STALL_SECONDS = 5.0


class Link:
    """Carries out the latest order again and again, and keeps the latest report."""

    def __init__(self, transport: Transport, order: Order, clock: Callable[[], float]) -> None:
        self._transport, self._order, self._clock = transport, order, clock
        self._report: Report | None = None
        self._error: Exception | None = None
        self._busy_since: float | None = None
        self._stopping = False
        self._wake = threading.Event()
        self._news = threading.Event()
        # A daemon, so that the program can end while the thread hangs.
        self._thread = threading.Thread(target=self._run, name="duel", daemon=True)
        self._thread.start()

    def send(self, order: Order) -> None:
        if order != self._order:
            self._order = order
            self._wake.set()

    def poll(self) -> Report | None:
        self._news.clear()
        if self._error:
            raise self._error
        since = self._busy_since
        if since is not None and self._clock() - since >= STALL_SECONDS:
            return Report(self._order, trouble=Trouble(Hitch.STALLED, _("it does not answer")))
        return self._report

    def wait(self, seconds: float) -> bool:
        """Whether a report unlike the last has come within this time."""
        return self._news.wait(seconds)

    def stop(self, seconds: float = 0.0) -> None:
        self._stopping = True
        self._wake.set()
        self._thread.join(seconds)

    def _run(self) -> None:
        try:
            while not self._stopping:
                self._wake.clear()
                self._busy_since = self._clock()
                before, self._report = self._report, self._transport.exchange(self._order)
                self._busy_since = None
                if self._report != before:
                    self._news.set()
                self._wake.wait(self._transport.pause)
        except Exception as error:  # raised again by `poll`, on the thread that can report it
            self._error = error
        finally:
            self._transport.close()
