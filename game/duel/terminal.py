"""A duel in the terminal."""

import shlex
import sys
from typing import cast

from game.duel import wording
from game.duel.mode import Duel
from game.duel.status import Silence, State
from game.errors import InputError, PeerGoneError
from game.i18n import NP_, _
from game.play.session import Session
from game.terminal.modes import (
    AGAIN,
    HINT,
    QUIT,
    REDO,
    SCORES,
    UNDO,
    Command,
    TerminalMode,
    accepted_words,
)

_ABORT = NP_("command", "abort bye")
_SAY = NP_("command", "say")


def _words_to_say(line: str) -> str | None:
    word, _space, text = line.strip().partition(" ")
    return text if word.lower() in accepted_words(_SAY) else None


class TerminalDuel(TerminalMode):
    useless_commands = (UNDO, REDO, HINT)
    sends_moves = sends_words = True
    after_the_game = (AGAIN, _SAY, SCORES, _ABORT, QUIT)

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._duel = cast(Duel, session.mode)
        self._told = ""
        # After a return, the peer's latest words are shown again while they still stand.
        peer, lines = self._duel.status.peer, self._duel.chat_lines
        standing = (n for n, line in enumerate(lines) if line == (peer.name, peer.text))
        self._lines_shown = max(standing, default=len(lines))

    def commands(self) -> list[Command]:
        return [
            Command(NP_("command", "lines"), _("show the open conditional moves"), self._lines),
            Command(_SAY, _("send the rest of the line to the other player now"), self._how_to_say),
            Command(_ABORT, _("end the duel for good"), self._abort),
        ]

    def _how_to_say(self) -> str:
        return _("Put your words after it, as in: say good luck")

    def obey(self, line: str) -> str | None:
        if (text := _words_to_say(line)) is None:
            return None
        if not self._duel.can_chat:
            raise InputError(_("no message can be sent now"))
        self._duel.chat(text)
        return ""

    def is_urgent(self, line: str) -> bool:
        return self._duel.can_chat and _words_to_say(line) is not None

    def _abort(self) -> str | None:
        is_loss = self._duel.abort_is_loss
        self._duel.end()
        return _("That counts as a loss in your rating.") if is_loss else None

    def _lines(self) -> str:
        return wording.open_conditions(self._duel.status) or _("none")

    def news(self) -> str:
        status = self._duel.status
        self._duel.connection.check_usable()
        news, told = wording.status(status), self._told
        self._told = news
        if status.silence is Silence.TIMED_OUT and not sys.stdin.isatty():
            raise PeerGoneError(news)  # There is nobody to ask.
        if status.needs_decision:
            self._duel.wait_on()
            return wording.question(status) + " " + _("To abort, type abort.")
        return "\n".join(filter(None, (*self._new_words(), "" if news == told else news)))

    def _new_words(self) -> list[str]:
        lines = self._duel.chat_lines
        new, self._lines_shown = lines[self._lines_shown :], len(lines)
        return [wording.said(*line) for line in new]

    @property
    def is_waiting(self) -> bool:
        return self._duel.status.state.waits_for_peer

    @property
    def is_finished(self) -> bool:
        return self._duel.status.state.is_closed and not self._duel.status.has_undelivered

    def farewell(self) -> str:
        status, table, connection = self._duel.status, self._duel.table, self._duel.connection
        if table and table.match.is_aborted and status.state is not State.ENDED:
            raise PeerGoneError(wording.status(status))
        if status.link and (status.has_undelivered or not status.state.is_closed):
            again = self.how_to_go_on(f"fourfall duel --text --key {connection.saved.key}")
            return (
                f"{wording.status(status)}\n{again}"
                if not status.link.is_connected and table
                else again
            )
        if status.invited:
            names = "--name", status.own.name, "--with", status.invited
            words = "fourfall", "duel", str(connection.saved.folder), "--text", *names
            return self.how_to_go_on(shlex.join(words))
        if status.state is State.WAITING:
            return _("To play somebody who is not there now, invite them: --with NAME")
        stays_open = table and not (status.state.is_closed or connection.uses_pipes)
        return self.how_to_go_on() if stays_open else ""
