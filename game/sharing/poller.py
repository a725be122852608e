"""Work in a shared folder, on a thread, because a call into a stalled mount may never return."""

import threading
from collections.abc import Callable
from typing import Generic, Protocol, TypeVar

from game.i18n import _
from game.patience import patience
from game.sharing.problems import Problem, ProblemKind

STALL_SECONDS = patience(5.0)

Request = TypeVar("Request")
Response = TypeVar("Response")
_Asked = TypeVar("_Asked", contravariant=True)
_Answered = TypeVar("_Answered", covariant=True)


class Transport(Protocol[_Asked, _Answered]):
    """A request is a state to bring about, so carrying it out twice does no harm."""

    @property
    def pause(self) -> float:
        """Seconds until the next exchange is worth making."""

    def exchange(self, request: _Asked) -> _Answered:
        """May block for as long as the file system does."""

    def close(self) -> None: ...


class Poller(Generic[Request, Response]):
    """Carries out the latest request again and again, and keeps the latest response."""

    def __init__(
        self, transport: Transport[Request, Response], request: Request, clock: Callable[[], float]
    ) -> None:
        self._transport, self.request, self._clock = transport, request, clock
        self._response: Response | None = None
        self._error: Exception | None = None
        self._busy_since: float | None = None
        self._stopping = self._finishing = False
        self._wake = threading.Event()
        self._news = threading.Event()
        # A daemon, so that the program can end while the thread hangs.
        self._thread = threading.Thread(target=self._run, name="poller", daemon=True)
        self._thread.start()

    def send(self, request: Request) -> None:
        if request != self.request:
            self.request = request
            self._wake.set()

    def wake(self) -> None:
        """Make the next exchange now. Any thread may call this."""
        self._wake.set()

    def poll(self) -> Response | None:
        self._news.clear()
        if self._error:
            raise self._error
        return self._response

    @property
    def stall(self) -> Problem | None:
        """The problem to report while an exchange is taking too long."""
        since = self._busy_since
        if since is not None and self._clock() - since >= STALL_SECONDS:
            return Problem(ProblemKind.STALLED, _("it does not answer"))
        return None

    def wait(self, seconds: float) -> bool:
        """Whether a response unlike the last has come within this time."""
        return self._news.wait(seconds)

    def stop(self, seconds: float = 0.0) -> None:
        self._stopping = True
        self._wake.set()
        self._thread.join(seconds)

    def finish(self, seconds: float) -> None:
        """Stop once the latest request has been carried out. Waits only so long for that."""
        self._finishing = True
        self._wake.set()
        self._thread.join(0.0 if self.stall else seconds)

    def _run(self) -> None:
        try:
            while not self._stopping:
                self._wake.clear()
                is_last = self._finishing
                self._busy_since = self._clock()
                before, self._response = self._response, self._transport.exchange(self.request)
                self._busy_since = None
                if self._response != before:
                    self._news.set()
                if is_last:
                    break
                self._wake.wait(self._transport.pause)
        except Exception as error:  # raised again by `poll`, on the thread that can report it
            self._error = error
        finally:
            self._transport.close()
