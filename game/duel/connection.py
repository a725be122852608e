"""One side of a duel at work: the protocol, joined to its transport, its record and its log."""

import time
from collections.abc import Callable
from datetime import datetime
from random import Random

from game.duel.link import Link
from game.duel.log import Log
from game.duel.protocol import wire
from game.duel.protocol.endpoint import Endpoint, HistoryItem
from game.duel.protocol.message import Fault, Kind
from game.duel.protocol.transport import Problem, ProblemKind, Transport
from game.duel.record import DuelRecord, Saved
from game.i18n import _
from game.storage.folder import DataFolder

CLOSING_SECONDS = 1.5


class Connection:
    """Without a `record` the duel cannot be resumed, as with pipes."""

    def __init__(
        self,
        data: DataFolder,
        saved: Saved,
        record: DuelRecord | None,
        transport: Transport,
        rng: Random,
        now: Callable[[], str],
        clock: Callable[[], float],
    ) -> None:
        self._record, self._now, self._clock = record, now, clock
        self.log = Log(data, saved.key, now, saved.talk.game if saved.talk else 0)
        self.problem: Problem | None = None
        self.ignored: tuple[Fault, ...] = ()
        self.last_news = clock()
        self.since = self._stamp()
        for message, _own in saved.history:
            if message.kind not in (Kind.AWAY, Kind.BACK):
                self.since = message.at
        self.has_worked = bool(saved.talk and saved.talk.partner)
        self._is_answered = False
        self.endpoint = Endpoint(
            saved.name, rng, self._stamp, self._keep, saved.history, archive=not saved.delete
        )
        self._was_closed = self.endpoint.is_closed
        if not saved.history:
            self.log.write(_("Duel in {folder}").format(folder=saved.folder))
        self.endpoint.come_back()
        self._link = Link(transport, self.endpoint.request, clock)

    def _stamp(self) -> str:
        return wire.stamp(datetime.fromisoformat(self._now()))

    def _keep(self, entry: HistoryItem) -> None:
        if self._record:
            self._record.keep(entry)
        assert self.endpoint.talk
        self.log.note(entry[0], self.endpoint.talk)
        self.last_news = self._clock()
        if entry[0].kind not in (Kind.AWAY, Kind.BACK):
            self.since = self._stamp()

    def keep_clock(self, seconds: float) -> None:
        if self._record:
            self._record.keep_clock(seconds)

    def exchange(self) -> None:
        """Take what has arrived, and pass on what has been said. Never blocks."""
        response = self._link.poll()
        if response:
            self.endpoint.take(response, self._clock())
            if response.problem and response.problem != self.problem:
                sentence = _("Trouble with the folder: {reason}")
                self.log.write(sentence.format(reason=response.problem.reason))
            elif self.problem and not response.problem:
                self.log.write(_("The folder works again."))
            self.problem, self.ignored = response.problem, response.ignored
            self.has_worked |= bool(response.request.sent and not response.problem)
        request = self.endpoint.request
        self._is_answered = bool(
            response and response.request == request and not response.transcript
        )
        self._link.send(request)

    def wait(self, seconds: float) -> bool:
        return self._link.wait(seconds)

    def close(self) -> None:
        """Go away, or end a duel that cannot be resumed. Waits briefly for the last word to go."""
        endpoint = self.endpoint
        self.exchange()
        talk = endpoint.talk
        endpoint.tell_presence(away=True)
        if not (self._record and talk and talk.is_bound and not talk.is_closed):
            endpoint.close()
        # The real clock: this is about the I/O thread, not about the game.
        deadline = time.monotonic() + CLOSING_SECONDS
        self.exchange()
        while not self._is_answered and not self._is_stalled and time.monotonic() < deadline:
            self._link.wait(0.01)
            self.exchange()
        self._link.stop(0.0 if self._is_stalled else max(0.0, deadline - time.monotonic()))
        if self._record:
            delivered = self._is_answered and not self.problem
            unwanted = not self.has_worked or not talk or talk.partner_has_closed
            # A mere goodbye gets one more chance to be delivered; a result is kept until it is.
            done = delivered or unwanted or (self._was_closed and not self._has_last_word)
            self._record.release(finished=endpoint.is_closed and done)

    @property
    def _has_last_word(self) -> bool:
        """Whether this side decided the last game, which the partner may not know yet."""
        talk, series = self.endpoint.talk, self.endpoint.series
        if not (talk and series and series.match.is_decided):
            return False
        return series.ids[series.match.actions[-1].seat] == talk.me

    @property
    def _is_stalled(self) -> bool:
        return self.problem is not None and self.problem.kind is ProblemKind.STALLED
