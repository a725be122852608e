"""A transport on a thread of its own, because any call into a stalled mount may never return."""

import threading
from collections.abc import Callable

from game.duel.protocol.transport import Problem, ProblemKind, Request, Response, Transport
from game.i18n import _

STALL_SECONDS = 5.0


class Link:
    """Carries out the latest order again and again, and keeps the latest report."""

    def __init__(self, transport: Transport, request: Request, clock: Callable[[], float]) -> None:
        self._transport, self._request, self._clock = transport, request, clock
        self._response: Response | None = None
        self._error: Exception | None = None
        self._busy_since: float | None = None
        self._stopping = False
        self._wake = threading.Event()
        self._news = threading.Event()
        # A daemon, so that the program can end while the thread hangs.
        self._thread = threading.Thread(target=self._run, name="duel", daemon=True)
        self._thread.start()

    def send(self, request: Request) -> None:
        if request != self._request:
            self._request = request
            self._wake.set()

    def poll(self) -> Response | None:
        self._news.clear()
        if self._error:
            raise self._error
        since = self._busy_since
        if since is not None and self._clock() - since >= STALL_SECONDS:
            return Response(
                self._request, problem=Problem(ProblemKind.STALLED, _("it does not answer"))
            )
        return self._response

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
                before, self._response = self._response, self._transport.exchange(self._request)
                self._busy_since = None
                if self._response != before:
                    self._news.set()
                self._wake.wait(self._transport.pause)
        except Exception as error:  # raised again by `poll`, on the thread that can report it
            self._error = error
        finally:
            self._transport.close()
