"""Games in the terminal, on the same Arcade and the same saves as the window."""

import sys
import time

from game.engine import peg_name
from game.engine.actions import Verb
from game.engine.match import Match
from game.errors import InputError, PeerGoneError
from game.highscore import layout
from game.highscore.lists import ListName
from game.i18n import _
from game.play.arcade import Arcade
from game.play.duel import Awaited, Duel, Peer, Phase
from game.play.table import Table
from game.terminal import printing
from game.terminal.console import Console
from game.terminal.orders import Orders
from game.terminal.signals import on_leaving_signals
from game.wording import duel as duel_wording
from game.wording import games as wording

_POLL = 0.02  # seconds


class Session:
    def __init__(self, arcade: Arcade) -> None:
        self._arcade = arcade
        self._duel = arcade.host if isinstance(arcade.host, Duel) else None
        self._console = Console()
        self._orders = Orders(arcade, self._duel)
        self._signals: list[int] = []
        self._shown: Match | None = None
        self._news = ""
        self._prompted = False
        self._last_tick = time.monotonic()

    def run(self) -> int:
        print(_("Type a peg such as b3 to drop a ball, or help for all commands."))
        with on_leaving_signals(self._signals.append):
            while not (self._signals or self._orders.quitting or self._is_finished()):
                self._tick()
                self._report()
                if self._arcade.results.unsigned:
                    self._sign()
                elif self._orders.typed_ahead and not self._is_waiting():
                    self._obey(self._orders.typed_ahead.popleft())
                elif (line := self._next_line()) is not None:
                    self._obey(line)
        self._report()
        self._take_leave()
        return 0

    def _take_leave(self) -> None:
        table, duel = self._arcade.table, self._duel
        if table is None:
            return
        if duel and duel.peer in (Peer.LEFT, Peer.ABORTED) and table.match.is_aborted:
            raise PeerGoneError(duel_wording.status(duel))
        is_open = (
            duel.phase is Phase.PLAYING and not duel.pipes if duel else not table.match.is_over
        )
        if is_open and self._arcade.is_saved:
            command = "fourfall play --text --continue"
            self._say(_("Saved. Go on with: {command}").format(command=command))

    def _is_finished(self) -> bool:
        if self._arcade.results.unsigned or (self._orders.typed_ahead and not self._is_waiting()):
            return False
        if self._duel and self._duel.phase is Phase.CLOSED:
            return True
        return self._console.ended and (sys.stdin.isatty() or not self._is_waiting())

    def _is_waiting(self) -> bool:
        """For a program, a hint, or the other side of a duel."""
        table = self._arcade.table
        if self._duel and self._duel.awaited is not Awaited.NOTHING:
            return True
        return bool(
            table and not table.match.is_over and (table.is_seeking_hint or not table.can_drop)
        )

    def _tick(self) -> None:
        before, self._last_tick = self._last_tick, time.monotonic()
        self._arcade.tick(min(1.0, self._last_tick - before))

    def _next_line(self) -> str | None:
        if not self._is_waiting():
            return self._read(self._prompt())
        # Piped moves must wait for their turn; somebody at a terminal may want to resign or leave.
        if self._duel and sys.stdin.isatty() and not self._console.ended:
            return self._console.read(_POLL)
        time.sleep(_POLL)
        return None

    def _prompt(self) -> str:
        table = self._arcade.table
        if table and table.can_drop:
            seat = table.match.turn
            return f"{table.match.setup.seats[seat].name} ({printing.SYMBOLS[seat]})> "
        return self._orders.after_the_game() + "> "

    def _read(self, prompt: str) -> str | None:
        if not self._prompted:
            print(prompt, end="", flush=True)
            self._prompted = True
        line = self._console.read(_POLL)
        if line is not None or self._console.ended:
            self._prompted = False
        return line

    def _obey(self, line: str) -> None:
        try:
            if answer := self._orders.carry_out(line):
                print(answer, flush=True)
        except InputError as error:
            self._orders.typed_ahead.clear()
            print(error, flush=True)

    def _say(self, text: str) -> None:
        print(f"\n{text}" if self._prompted else text, flush=True)
        self._prompted = False

    def _report(self) -> None:
        for notice in self._arcade.folder.take_notices():
            print(notice, file=sys.stderr, flush=True)
        if table := self._arcade.table:
            self._report_game(table)
        if duel := self._duel:
            duel.check_folder()
            news = duel_wording.status(duel)
            if duel.timed_out and not sys.stdin.isatty():
                raise PeerGoneError(news)  # there is nobody to ask
            if duel.needs_decision:
                self._say(duel_wording.question(duel) + " " + _("To abort, type abort."))
                duel.wait_on()
            elif news and news != self._news:
                self._say(news)
            self._news = news

    def _report_game(self, table: Table) -> None:
        match, shown = table.match, self._shown
        self._shown = match
        if shown is None or shown.setup != match.setup:
            self._say(
                f"{wording.pairing(match)}. "
                + _("Series {amber}:{blue}.").format(
                    amber=match.setup.tally.wins[0], blue=match.setup.tally.wins[1]
                )
            )
            shown = None
        elif (
            table.hint is not None
            and len(match.actions) != len(shown.actions)
            and match.actions[-1].verb is Verb.HINT
        ):
            self._say(_("Hint: {peg}").format(peg=peg_name(table.hint)))
        if shown and (shown.moves, shown.is_over) == (match.moves, match.is_over):
            return
        for ball in range(len(shown.moves if shown else match.moves[1:]), len(match.moves)):
            self._say(wording.move_name(match, ball + 1))
        if self._orders.draws_board and (table.can_drop or match.is_over):
            self._say(f"\n{printing.board(match)}\n")
        if match.is_over:
            self._say(printing.result(match))

    def _sign(self) -> None:
        table, entry = self._arcade.table, self._arcade.results.unsigned
        assert table and entry
        print(printing.score(table.match))
        name = None
        while name is None and not (self._console.ended or self._signals):
            name = self._read(_("Your name for the lists [{name}]: ").format(name=entry.name))
            self._tick()
        if not self._arcade.results.unsigned:
            return
        placing, length = self._arcade.sign(name or ""), self._arcade.settings.list_length
        for list_name in ListName:
            if place := placing.place(list_name):
                print(f"{_(layout.TITLES[list_name])}: " + _("Place {place}").format(place=place))
        for remark in wording.remarks(placing, length):
            print(remark)
        print(f"\n{layout.as_text(ListName.ETERNAL, placing.rankings[ListName.ETERNAL], length)}\n")
