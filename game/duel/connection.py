"""One side of a duel at work: the protocol, joined to its transport, its record and its log."""

import math
import time
from collections.abc import Callable
from datetime import datetime
from pathlib import Path
from random import SystemRandom

from msgspec.structs import replace

from game.duel.log import Log
from game.duel.protocol import wire
from game.duel.protocol.endpoint import LONGEST_HANDSHAKE_STEP, Endpoint, HistoryItem
from game.duel.protocol.message import Kind
from game.duel.protocol.transport import LinkState, Request, Response, Transport
from game.duel.record import DuelRecord
from game.duel.status import Participant, Silence, State, Status, Trouble, participant, state_of
from game.duel.transports.link import LinkTransport
from game.errors import InputError
from game.i18n import _
from game.patience import patience
from game.sharing.envelope import Fault
from game.sharing.poller import STALL_SECONDS, Poller
from game.sharing.problems import Problem, ProblemKind
from game.store.folder import DataFolder

CLOSING_SECONDS = patience(1.5)
SAVING_SECONDS = patience(10.0)
DEFAULT_TIMEOUT = 600.0
RECEIPT_SECONDS = 1.0
SLOW_SECONDS = 30.0
FAULT_SECONDS = 30.0  # Until then a sync tool may still be at work on the file.


class _AfterSaving:
    """A transport that says nothing before it is saved. It waits on the poller's thread."""

    def __init__(self, transport: Transport, data: DataFolder, clock: Callable[[], float]) -> None:
        self._transport, self._data, self._clock = transport, data, clock
        self._saved_at = math.inf  # by the latest exchange

    @property
    def is_to_blame(self) -> bool:
        """Whether an exchange that takes too long has spent its time on waiting for the save."""
        return self._clock() - self._saved_at < STALL_SECONDS

    @property
    def pause(self) -> float:
        return self._transport.pause

    def exchange(self, request: Request) -> Response:
        # It looks again and again, because a save goes on to write copies after its commit.
        deadline, self._saved_at = time.monotonic() + SAVING_SECONDS, math.inf
        while not self._data.wait_for_save(0) and self._data.is_saved:
            if time.monotonic() > deadline:
                break
            time.sleep(0.003)
        self._saved_at = self._clock()
        return self._transport.exchange(request)

    def close(self) -> None:
        self._transport.close()


class Connection:
    def __init__(
        self,
        data: DataFolder,
        record: DuelRecord,
        transport: Transport,
        now: Callable[[], str],
        clock: Callable[[], float],
        timeout: float | None,
    ) -> None:
        self.saved = saved = record.saved
        self._timeout, self.is_resumed = timeout, saved.is_open
        self._record: DuelRecord | None = record  # A duel over pipes drops it.
        self._now, self._clock = now, clock
        self.uses_pipes = False
        self._log = Log(data, saved.key, now, saved.talk.game if saved.talk else 0)
        self._problem: Problem | None = None
        self._ignored: tuple[Fault, ...] = ()
        self._patient_since = self._last_news = clock()
        self._since = self._stamp()
        for message, _own in saved.history:
            if message.kind not in (Kind.AWAY, Kind.BACK):
                self._since = message.at
        self.has_worked = bool(saved.talk and saved.talk.partner) or saved.is_open
        self._is_answered = False
        self._fault: Fault | None = None
        self._suspect: tuple[Fault | None, float] = (None, 0.0)  # The time is when it appeared.
        self._fault_is_known = False
        self.link = LinkState() if saved.credentials else None
        self._is_abandoned = False
        rng = SystemRandom()  # Two copies with one seed must not draw the same id.
        self.endpoint = Endpoint(
            saved.name,
            rng,
            self._stamp,
            self._keep,
            saved.history,
            archive=not saved.delete,
            invited=saved.invited,
            by_link=self.link is not None,
        )
        self._was_closed = self.endpoint.is_closed
        if not saved.history:
            heading = _("Duel by link") if self.link else _("Duel in {folder}")
            self._log.write(heading.format(folder=saved.folder))
        self.endpoint.come_back()
        self._saving = _AfterSaving(transport, data, clock)
        self._poller = Poller(self._saving, self.endpoint.request, clock)
        if isinstance(transport, LinkTransport):
            transport.on_frame = self._poller.wake

    def _stamp(self) -> str:
        return wire.stamp(datetime.fromisoformat(self._now()))

    def _keep(self, entry: HistoryItem) -> None:
        if self._record:
            self._record.keep(entry)
        assert self.endpoint.talk
        self._log.note(entry[0], self.endpoint.talk)
        self._patient_since = self._last_news = self._clock()
        if entry[0].kind not in (Kind.AWAY, Kind.BACK):
            self._since = self._stamp()

    def keep_clock(self, seconds: float) -> None:
        if self._record:
            self._record.keep_clock(seconds)

    def exchange(self) -> None:
        """Take what has arrived, and pass on what has been said. Never blocks."""
        response = self._poller.poll()
        if (stall := self._poller.stall) and not (self.link or self._saving.is_to_blame):
            response = Response(self._poller.request, problem=stall)
        if response:
            if response.link:
                self._note_link(response.link)
            self.endpoint.take(response, self._clock())
            if response.problem and response.problem != self._problem:
                sentence = _("Trouble with the folder: {reason}")
                self._log.write(sentence.format(reason=response.problem.reason))
            elif self._problem and not response.problem:
                self._log.write(_("The folder works again."))
            self._problem, self._ignored = response.problem, response.ignored
            self.has_worked |= bool(response.request.sent and not response.problem)
            self.uses_pipes = response.pipes or self._record is None
            if response.pipes and self._record and self.endpoint.request.bound:
                self._record.release(finished=True)
                self._record = None
        request = self.endpoint.request
        self._is_answered = bool(
            response and response.request == request and not response.transcript
        )
        self._poller.send(request)
        self._watch_fault()

    def _note_link(self, link: LinkState) -> None:
        self.link, known = link, self.saved.credentials
        if known and self._record and link.ticket:
            self._record.keep_credentials(replace(known, ticket=link.ticket, guest=link.guest))

    @property
    def _has_undelivered(self) -> bool:
        talk, link = self.endpoint.talk, self.link
        return bool(
            talk and link and not self._is_abandoned and talk.affects_game_from(link.delivered)
        )

    def abandon(self) -> None:
        """Stop trying to tell the peer how a duel by link has ended."""
        self._is_abandoned = True

    def _watch_fault(self) -> None:
        suspect = self.endpoint.fault
        if suspect != self._suspect[0]:
            self._suspect, self._fault, self._fault_is_known = (suspect, self._clock()), None, False
        lasting = self.uses_pipes or self._clock() - self._suspect[1] >= FAULT_SECONDS
        if suspect and lasting and not self._fault:
            self._fault = suspect
            self._log.write(_("Faulty message: {fault}").format(fault=suspect))

    def wait_on(self) -> None:
        self._patient_since, self._fault_is_known = self._clock(), self._fault is not None

    def check_usable(self) -> None:
        """Raise InputError for a link that is refused, or a folder that has never worked."""
        if self.link and self.link.refusal:
            raise InputError(self.link.refusal)
        unusable = (ProblemKind.VANISHED, ProblemKind.UNWRITABLE)
        if self._problem and self._problem.kind in unusable and not self.has_worked:
            raise InputError(self._problem.reason)

    @property
    def log_path(self) -> Path:
        return self._log.path

    @property
    def status(self) -> Status:
        endpoint, talk, state = self.endpoint, self.endpoint.talk, state_of(self.endpoint)
        since = datetime.fromisoformat(self._since).astimezone()
        silence, invited = self._silence(state, since), self._invited
        is_standing = invited or (self.link and endpoint.series is None)
        own = participant(endpoint, talk.sent) if talk else Participant(self.saved.name)
        peer = participant(endpoint, talk.heard if talk else [])
        is_slow = self._poller.stall is not None and self._saving.is_to_blame
        return Status(
            state=state,
            since=since,
            silence=silence,
            own=own,
            peer=peer._replace(is_away=not self.link.is_connected) if self.link else peer,
            invited=invited,
            waiting=() if endpoint.series else endpoint.waiting,
            trouble=Trouble(self._problem, self._ignored, endpoint.fault, self._fault, is_slow),
            link=self.link,
            has_undelivered=self._has_undelivered,
            needs_decision=(silence is Silence.TIMED_OUT and not is_standing)
            or bool(self._fault and not self._fault_is_known),
        )

    def _silence(self, state: State, since: datetime) -> Silence:
        limit = self._timeout if self._timeout and state.waits_for_peer else math.inf
        # A slow folder's handshake must not be cut short by a time-out that nobody asked for.
        if state is State.PAIRING and limit == DEFAULT_TIMEOUT:
            limit = LONGEST_HANDSHAKE_STEP
        # The calendar counts too, because the wait may have begun in an earlier run.
        elapsed = (datetime.fromisoformat(self._now()) - since).total_seconds()
        whole_wait = max(self._clock() - self._last_news, elapsed if self.is_resumed else 0.0)
        if self._clock() - self._patient_since >= limit:
            return Silence.TIMED_OUT
        if whole_wait >= limit:
            return Silence.TOLERATED
        is_slow = state is State.PAIRING and not self._invited and whole_wait >= SLOW_SECONDS
        return Silence.SLOW_HANDSHAKE if is_slow else Silence.SHORT

    @property
    def _invited(self) -> str:
        talk = self.endpoint.talk
        if self.endpoint.series or self.endpoint.is_closed:
            return ""
        if talk is None or not talk.is_invitation:
            return self.saved.invited
        return talk.heard[0].name if talk.heard else talk.sent[0].invited

    def wait(self, seconds: float) -> bool:
        return self._poller.wait(seconds)

    def close(self) -> None:
        """Go away, or end a duel that cannot be resumed. Waits briefly for the last word to go."""
        endpoint = self.endpoint
        # This uses the real clock, because it waits for the I/O thread.
        deadline = time.monotonic() + CLOSING_SECONDS
        if self.link:
            self._close_link(deadline)
            return
        # However short the visit, an invitation gets as far as it can.
        self._settle(deadline if self._invited else 0.0)
        talk = endpoint.talk
        endpoint.tell_presence(away=True)
        stands = talk and (talk.is_bound or talk.is_invitation)
        if not (self._record and talk and stands and not talk.is_closed):
            endpoint.close()
        self._settle(deadline)
        self._poller.stop(0.0 if self._is_stalled else max(0.0, deadline - time.monotonic()))
        if self._record:
            delivered = self._is_answered and not self._problem
            unwanted = not self.has_worked or not talk or talk.partner_has_closed
            # A mere goodbye gets one more chance to be delivered; a result is kept until it is.
            done = delivered or unwanted or (self._was_closed and not self._has_last_word)
            self._record.release(finished=endpoint.is_closed and done)

    def _close_link(self, deadline: float) -> None:
        endpoint, credentials = self.endpoint, self.saved.credentials
        endpoint.tell_presence(away=True)
        self.exchange()
        assert self._record and self.link and credentials
        until = time.monotonic() + RECEIPT_SECONDS
        while endpoint.is_closed and self._has_undelivered and time.monotonic() < until:
            if not self.link.is_connected:
                break
            self._poller.wait(0.01)
            self.exchange()
        self._poller.finish(max(0.0, deadline - time.monotonic()))
        # A link that was never made, or that let no guest in, leaves nothing to come back to.
        is_void = not credentials.ticket or bool(self.link.refusal and not endpoint.talk)
        is_over = endpoint.is_closed and not self._has_undelivered
        is_spent = is_over and endpoint.talk is not None
        self._record.release(finished=is_void or is_over, is_link_spent=is_spent)

    def _settle(self, deadline: float) -> None:
        self.exchange()
        while not self._is_answered and not self._is_stalled and time.monotonic() < deadline:
            self._poller.wait(0.01)
            self.exchange()

    @property
    def _has_last_word(self) -> bool:
        """Whether this side decided the last game, which the partner may not know yet."""
        talk, series = self.endpoint.talk, self.endpoint.series
        if not (talk and series and series.match.is_decided):
            return False
        return series.ids[series.match.actions[-1].seat] == talk.me

    @property
    def _is_stalled(self) -> bool:
        return self._problem is not None and self._problem.kind is ProblemKind.STALLED
