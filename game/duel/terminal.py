"""A duel in the terminal."""

import shlex
import sys
from typing import cast

from game.duel import wording
from game.duel.mode import Duel
from game.duel.status import Awaited, Peer, Phase, Status
from game.errors import PeerGoneError
from game.i18n import NP_, _
from game.play.session import Session
from game.terminal.modes import AGAIN, HINT, QUIT, REDO, SCORES, UNDO, Command, TerminalMode

_ABORT = NP_("command", "abort bye")


class TerminalDuel(TerminalMode):
    useless_commands = (UNDO, REDO, HINT)
    sends_moves = sends_words = True
    after_the_game = (AGAIN, SCORES, _ABORT, QUIT)

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._duel = cast(Duel, session.mode)
        self._told, self._heard_ball = "", 0

    def commands(self) -> list[Command]:
        return [
            Command(NP_("command", "lines"), _("show the open conditional moves"), self._lines),
            Command(_ABORT, _("end the duel for good"), self._abort),
        ]

    def _abort(self) -> str | None:
        is_loss = self._duel.abort_is_loss
        self._duel.end()
        return _("That counts as a loss in your rating.") if is_loss else None

    def _lines(self) -> str:
        return wording.open_conditions(self._duel.status) or _("none")

    def news(self) -> str:
        status = self._duel.status
        status.check_folder()
        news, told = wording.status(status), self._told
        self._told = news
        if status.timed_out and not sys.stdin.isatty():
            raise PeerGoneError(news)  # there is nobody to ask
        if status.needs_decision:
            self._duel.wait_on()
            return wording.question(status) + " " + _("To abort, type abort.")
        return "\n".join(filter(None, (self._new_message(status), "" if news == told else news)))

    def _new_message(self, status: Status) -> str:
        is_new = status.message and status.message_ball != self._heard_ball
        self._heard_ball = status.message_ball
        return wording.said(status.peer_name or "", status.message) if is_new else ""

    @property
    def is_waiting(self) -> bool:
        return self._duel.status.awaited is not Awaited.NOTHING

    @property
    def is_finished(self) -> bool:
        return self._duel.status.phase is Phase.CLOSED

    def farewell(self) -> str:
        status, table = self._duel.status, self._duel.table
        if table and table.match.is_aborted and status.peer in (Peer.LEFT, Peer.ABORTED):
            raise PeerGoneError(wording.status(status))
        if status.invited:
            words = ["fourfall", "duel", str(status.folder), "--text", "--name", status.name]
            return self.how_to_go_on(shlex.join([*words, "--with", status.invited]))
        if status.phase is Phase.WAITING:
            return _("To play somebody who is not there now, invite them: --with NAME")
        return self.how_to_go_on() if status.phase is Phase.PLAYING and not status.pipes else ""
