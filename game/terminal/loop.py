"""Games in the terminal, on the same kind of session and the same saves as the window."""

import sys
import time

from game.engine.actions import Verb
from game.engine.match import Match
from game.errors import InputError
from game.highscore import layout
from game.highscore.lists import ListName
from game.i18n import _
from game.play.session import Session
from game.play.table import Table
from game.terminal import printing
from game.terminal.commands import Commands
from game.terminal.console import Console
from game.terminal.modes import shown_word, terminal_mode
from game.terminal.signals import on_leaving_signals
from game.wording import games as wording

_POLL = 0.02  # seconds
_FIRST_LOOK, _REPLY = 0.5, 3.0  # how long a piped `quit` waits at the start, and after a line


class Terminal:
    def __init__(self, session: Session) -> None:
        self._session, self._saves = session, session.saves
        self._mode = terminal_mode(session)
        self._console = Console()
        self._commands = Commands(session, self._mode)
        self._signals: list[int] = []
        self._shown: Match | None = None
        self._prompted = False
        self._last_tick = time.perf_counter()
        self._patient_until = self._last_tick + _FIRST_LOOK

    def run(self) -> int:
        print(_("Type a peg such as b3 to drop a ball, or help for all commands."))
        with on_leaving_signals(self._signals.append):
            while not (self._signals or self._commands.quitting or self._is_finished()):
                self._tick()
                self._report()
                if self._saves.scores.unsigned:
                    self._sign()
                elif self._commands.typed_ahead and not self._is_waiting():
                    self._obey(self._commands.typed_ahead.popleft())
                elif (line := self._next_line()) is not None:
                    self._obey(line)
        self._report()
        if farewell := self._mode.farewell():
            self._say(farewell)
        return 0

    def _is_finished(self) -> bool:
        if self._saves.scores.unsigned or (self._commands.typed_ahead and not self._is_waiting()):
            return False
        if self._mode.is_finished:
            return True
        return self._console.ended and (sys.stdin.isatty() or not self._is_waiting())

    def _is_waiting(self) -> bool:
        """Whether it waits for a program, a hint or another machine."""
        table = self._session.table
        if self._mode.is_waiting:
            return True
        return bool(
            table and not table.match.is_over and (table.is_seeking_hint or not table.can_drop)
        )

    def _tick(self) -> None:
        before, self._last_tick = self._last_tick, time.perf_counter()
        # Ctrl-Z at a prompt stops no clock. On Windows, a long gap is the machine's sleep.
        seconds, is_charged = self._last_tick - before, self._prompted and sys.platform != "win32"
        self._session.tick(seconds if is_charged else min(1.0, seconds))

    def _next_line(self) -> str | None:
        if not self._is_waiting():
            return self._read(self._prompt())
        # Piped moves must wait for their turn; somebody at a terminal may want to resign or leave.
        if self._mode.sends_moves and sys.stdin.isatty() and not self._console.ended:
            return self._console.read(_POLL)
        is_urgent = not self._commands.typed_ahead and self._mode.is_urgent(self._console.next_line)
        if is_urgent or (self._mode.is_waiting and self._is_time_to_quit()):
            return self._console.read(0.0)
        time.sleep(_POLL)
        return None

    def _is_time_to_quit(self) -> bool:
        """A piped `quit` waits a moment for the other machine, but not for its player."""
        is_next = self._commands.is_quit(self._console.next_line) and not self._commands.typed_ahead
        return is_next and time.perf_counter() >= self._patient_until

    def _prompt(self) -> str:
        table = self._session.table
        if table and table.can_drop:
            seat = table.match.turn
            left = table.time_left(seat)
            clock = "" if left is None else f" {wording.clock(left)}"
            return f"{table.seats[seat].name} ({printing.SYMBOLS[seat]}){clock}> "
        return ", ".join(map(shown_word, self._mode.after_the_game)) + "> "

    def _read(self, prompt: str) -> str | None:
        if not self._prompted:
            print(prompt, end="", flush=True)
            self._prompted = True
        line = self._console.read(_POLL)
        if line is not None or self._console.ended:
            self._tick()  # The wait for this line belongs to whoever typed it.
            self._prompted = False
        return line

    def _obey(self, line: str) -> None:
        self._patient_until = time.perf_counter() + _REPLY
        try:
            if answer := self._commands.carry_out(line):
                print(answer, flush=True)
        except InputError as error:
            self._commands.typed_ahead.clear()
            print(error, flush=True)

    def _say(self, text: str) -> None:
        print(f"\n{text}" if self._prompted else text, flush=True)
        self._prompted = False

    def _report(self) -> None:
        if not (self._commands.typed_ahead or self._console.next_line):
            self._saves.folder.wait_for_save()  # so that what is printed last is safe
        for notice in self._saves.folder.take_notices():
            print(notice, file=sys.stderr, flush=True)
        if table := self._session.table:
            self._report_game(table)
        if news := self._mode.news():
            self._say(news)

    def _report_game(self, table: Table) -> None:
        match, shown = table.named_match, self._shown
        self._shown = match
        if shown is None or shown.setup.game_id != match.setup.game_id:
            amber, blue = match.setup.tally.wins
            series = _("Series {amber}:{blue}.").format(amber=amber, blue=blue)
            self._say(f"{wording.pairing(match)}. {series}")
            shown = None
        elif (
            table.hint is not None
            and len(match.actions) != len(shown.actions)
            and match.actions[-1].verb is Verb.HINT
        ):
            self._say(printing.hint(match, table.hint))
        if shown and (shown.moves, shown.is_over) == (match.moves, match.is_over):
            return
        for ball in range(len(shown.moves if shown else match.moves[1:]), len(match.moves)):
            self._say(wording.move_name(match, ball + 1))
        if self._commands.draws_board and (table.can_drop or match.is_over):
            self._say(f"\n{printing.board(match)}\n")
        if match.is_over:
            self._say(printing.result(match))

    def _sign(self) -> None:
        entry = self._saves.scores.unsigned
        match = entry and self._saves.games.read(entry.id)
        assert entry and match
        print(printing.score(match))
        name = None
        while name is None and not (self._console.ended or self._signals):
            name = self._read(_("Your name for the lists [{name}]: ").format(name=entry.name))
            self._tick()
        if not self._saves.scores.unsigned:
            return
        placing, length = self._session.sign(name or ""), self._saves.settings.list_length
        for list_name in ListName:
            if place := placing.place(list_name):
                print(f"{_(layout.TITLES[list_name])}: " + _("Place {place}").format(place=place))
        for remark in wording.remarks(placing, length):
            print(remark)
        print(f"\n{layout.as_text(ListName.ETERNAL, placing.rankings[ListName.ETERNAL], length)}\n")
