"""`fourfall duel --headless`: a program plays one game, and its result is printed."""

import json
import signal
import sys
import time

from game.cli.games import summary
from game.duel import wording
from game.duel.mode import Duel
from game.duel.status import Silence, State
from game.errors import GameError, InputError, PeerGoneError
from game.i18n import _
from game.play.session import Session
from game.play.table import Table

_THINKING_PAUSE = 0.004
_WAITING_PAUSE = 0.1
_GOODBYE_SECONDS = 1.0
_RESULT_SECONDS = 60.0


class Headless:
    def __init__(
        self, session: Session, duel: Duel, caught: list[int], timeout: float | None
    ) -> None:
        self._timeout = timeout
        self._session, self._duel, self._caught = session, duel, caught
        self._told: set[str] = set()
        self._last_tick = time.monotonic()

    def play(self) -> int:
        duel = self._duel
        while duel.table is None or not duel.table.match.is_over:
            self._check()
            duel.wait(_WAITING_PAUSE if duel.status.state.waits_for_peer else _THINKING_PAUSE)
            self._tick()
        match = duel.table.match
        side = match.side_of(duel.seat).name.lower()
        print(json.dumps(summary(match) | {"side": side}, ensure_ascii=False), flush=True)
        self._say_goodbye(duel.table)
        if not match.is_aborted:
            return 0
        if duel.status.state is State.PEER_LEFT:
            raise PeerGoneError(_("{name} has left").format(name=duel.status.peer.name))
        raise PeerGoneError(_("the game was aborted"))

    def _tick(self) -> None:
        before, self._last_tick = self._last_tick, time.monotonic()
        self._session.tick(self._last_tick - before)

    def _check(self) -> None:
        connection, status = self._duel.connection, self._duel.status
        trouble, timed_out = status.trouble, status.silence is Silence.TIMED_OUT
        if self._caught:
            name = signal.Signals(self._caught[0]).name
            raise GameError(_("stopped by {signal}").format(signal=name))
        if connection.uses_pipes and (fault := trouble.fault or next(iter(trouble.ignored), None)):
            self._duel.end()
            raise InputError(str(fault))
        connection.check_usable()
        if status.state.is_closed and not self._duel.table:
            raise PeerGoneError(wording.status(status))
        if trouble.problem:
            self._tell(_("waiting for the folder: {reason}").format(reason=trouble.problem.reason))
        if status.silence is Silence.SLOW_HANDSHAKE:
            self._tell(wording.status(status))
        for fault in trouble.ignored:
            self._tell(_("ignoring {fault}").format(fault=fault))
        if trouble.fault or (timed_out and trouble.suspect):
            notice = _("waiting for a faulty file to be replaced: {fault}")
            self._tell(notice.format(fault=trouble.suspect))
        if timed_out:
            message = _("nothing came from the other side for {seconds} s")
            if status.link:
                message += " " + _("(the duel stays open)")
            elif status.invited:
                message += " " + _("(the invitation stands)")
            elif connection.is_resumed:
                message += " " + _("(this is an unfinished duel; --new begins another)")
            raise PeerGoneError(message.format(seconds=f"{self._timeout:g}"))

    def _tell(self, notice: str) -> None:
        if notice not in self._told and len(self._told) < 100:
            self._told.add(notice)
            print(f"fourfall: {notice}", file=sys.stderr, flush=True)

    def _say_goodbye(self, table: Table) -> None:
        """End the duel. Whoever read the last move first waits a moment for the peer's goodbye.

        Two goodbyes that cross in a synced folder would leave nobody to clear it.
        """
        duel = self._duel
        deadline = time.monotonic() + _GOODBYE_SECONDS
        lingers = not duel.connection.uses_pipes and table.match.actions[-1].seat != duel.seat
        while lingers and not duel.status.state.is_closed and time.monotonic() < deadline:
            duel.wait(_WAITING_PAUSE)
            self._tick()
        duel.end()
        # No folder holds the result for the peer, so a link is kept up until it has arrived.
        deadline = time.monotonic() + (self._timeout or _RESULT_SECONDS)
        while duel.status.has_undelivered and not self._caught and time.monotonic() < deadline:
            duel.wait(_WAITING_PAUSE)
            self._tick()
