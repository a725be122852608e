"""A league in the terminal. After each move it goes on to the next game that is due."""

import re
import sys
import time
from collections.abc import Callable
from typing import cast

from game.engine.names import clean_name
from game.errors import InputError
from game.i18n import N_, NP_, _, pgettext
from game.league import printing as league_tables
from game.league import wording
from game.league.mode import LeagueVisit
from game.league.rules import log
from game.league.rules.standings import champions
from game.league.rules.state import Game
from game.play.session import Session
from game.terminal import printing
from game.terminal.modes import AGAIN, HINT, QUIT, REDO, UNDO, Command, TerminalMode, accepted_words
from game.wording.games import conditional

_GAMES = NP_("command", "games")
_NEXT = NP_("command", "next n")
_TABLE = NP_("command", "table")
_OPEN = NP_("command", "open watch")
_JOIN = NP_("command", "join")
_RESIGN = NP_("command", "resign")


class TerminalLeague(TerminalMode):
    sends_moves = True
    after_the_game = (_GAMES, _NEXT, _OPEN, _TABLE, QUIT)
    no_game = N_("No game is open. Type games for the list, then open and a key.")
    useless_commands = (UNDO, REDO, HINT, AGAIN)

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._visit = cast(LeagueVisit, session.mode)
        self._client = self._visit.client
        self._told: set[str] = set()
        self._trouble = ""
        self._was_own_turn = False
        self._is_first_look = True
        self._is_undrawn = False
        self._on_yes: Callable[[], str] | None = None

    def commands(self) -> list[Command]:
        def needs_word() -> str:
            raise InputError(_("Type a game's key after open, or a name after join."))

        return [
            Command(_GAMES, _("list your league games"), self._games),
            Command(_NEXT, _("go to the next game in which it is your move"), self._next),
            Command(_OPEN, _("with a game's key: play or watch that game"), needs_word),
            Command(_TABLE, _("show the tables and all games"), self._table),
            Command(NP_("command", "club"), _("show the club's lists"), self._lists),
            Command(NP_("command", "lines"), _("show the open conditional moves"), self._lines),
            Command(_JOIN, _("with a name: ask to take part"), needs_word),
            Command(_RESIGN, _("give up this game"), self._resign),
        ]

    def obey(self, line: str) -> str | None:
        word, _space, rest = line.partition(" ")
        word, rest = word.lower(), rest.strip()
        on_yes, self._on_yes = self._on_yes, None
        if on_yes and line.strip().isalpha():
            is_yes = word[:1] in ("y", pgettext("answer", "y"))
            return on_yes() if is_yes else _("Nothing is changed.")
        if re.fullmatch(r"\d+(-\d+){3}", line):
            return self._open(line)
        if rest and word in accepted_words(_OPEN):
            return self._open(rest)
        if word in accepted_words(_JOIN) and (name := clean_name(rest)):
            question = _("Join as '{name}'? Type yes or no.").format(name=name)
            return self._ask(
                question, lambda: wording.why_no_games(self._client, self._visit.join(name))
            )
        if rest and word in accepted_words(_RESIGN):
            self._visit.open(rest)
            return self._resign()
        if self._visit.table is None and re.fullmatch("[a-d][1-4]", word):
            raise InputError(_("No move is due."))
        return None

    def _ask(self, question: str, do: Callable[[], str]) -> str:
        """Ask a person first. A script means what it says."""
        if not sys.stdin.isatty():
            return do()
        self._on_yes = do
        return question

    def _resign(self) -> str:
        """Name the game, because a move goes on to the next one by itself."""
        table, game = self._visit.table, self._visit.game
        if not (table and game and table.can_resign):
            raise InputError(_("That is no open game of yours."))

        def resign() -> str:
            table.resign()
            return self._line(self._client.league.games[game.key])

        title = f"{log.pairing(self._client.league, game)} ({game.key})"
        return self._ask(_("Give up {game}? Type yes or no.").format(game=title), resign)

    def _line(self, game: Game) -> str:
        status = wording.status(self._client, game, time.time())
        return league_tables.game_line(self._client.league, game, status)

    def _games(self) -> str:
        client, members, due = self._client, self._visit.members, self._visit.due_games()
        if not members:
            return _("Nobody has joined from here yet. To take part, type join and your name.")
        others = [game for game in client.games_of(members) if game not in due]
        lines = [text for member in members if (text := wording.why_no_games(client, member))]
        lines += [f"* {self._line(game)}" for game in due]
        lines += [f"  {self._line(game)}" for game in sorted(others, key=lambda it: it.is_over)]
        return "\n".join([*lines, wording.moves_due(len(due)) if due else _("No move is due.")])

    def _table(self) -> str:
        return league_tables.everything(league := self._client.official, champions(league))

    def _lists(self) -> str:
        return league_tables.club_lists(self._client.official)

    def _lines(self) -> str:
        return "\n".join(map(conditional, self._visit.own_lines())) or _("none")

    def _next(self) -> str:
        game = self._visit.next_due()
        if game is None:
            raise InputError(_("No other move is due."))
        return self._open(game.key)

    def _open(self, key: str) -> str:
        self._on_yes = None
        table = self._visit.open(key)
        self._was_own_turn = table.can_drop
        line = self._line(self._client.league.games[key])
        # The terminal draws the board by itself only when there is a move to make, or a result.
        is_drawn = table.can_drop or table.match.is_over
        return line if is_drawn else f"{line}\n\n{printing.board(table.match)}\n"

    def news(self) -> str:
        client, visit, lines = self._client, self._visit, []
        if self._is_first_look:
            self._is_first_look = False
            lines += [league_tables.tables(client.official), "", self._games(), ""]
        if client.trouble != self._trouble:
            self._trouble = client.trouble
            lines.append(wording.trouble(client.trouble))
        news = [it for it in wording.news(client, visit.members) if it not in self._told]
        self._told.update(news)
        client.mark_notices_read(visit.members)
        return "\n".join([*lines, *news, *self._move_on()])

    def _move_on(self) -> list[str]:
        visit, table, game = self._visit, self._visit.table, self._visit.game
        is_own_turn = bool(table and table.can_drop)
        has_moved, self._was_own_turn = self._was_own_turn and not is_own_turn, is_own_turn
        lines = [self._line(game)] if has_moved and game else []
        if table and not (is_own_turn or table.match.is_over or sys.stdin.isatty()):
            visit.put_away()  # Piped input must not wait days for an answer.
        due = visit.next_due() if has_moved or visit.table is None else None
        self._is_undrawn = due is not None
        if due:
            lines += ["", self._open(due.key)]
        return lines

    @property
    def is_waiting(self) -> bool:
        """The terminal has to draw a game that `news` has just opened, before it prompts."""
        return self._is_undrawn

    def farewell(self) -> str:
        due = len(self._visit.due_games())
        return wording.moves_due(due) if due else ""
