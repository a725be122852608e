"""What can be typed in the terminal. The words of every language always work."""

import re
import unicodedata
from collections import deque

from game import features
from game.engine import parse_peg
from game.engine.conditions import ConditionalLine
from game.engine.names import excerpt
from game.engine.notation import words_in
from game.errors import InputError
from game.highscore import layout
from game.highscore.lists import ListName
from game.i18n import NP_, _, padded
from game.play import fair_play
from game.play.session import Session
from game.play.table import Table
from game.terminal import printing
from game.terminal.modes import (
    AGAIN,
    HINT,
    QUIT,
    REDO,
    SCORES,
    UNDO,
    WHY,
    Command,
    TerminalMode,
    accepted_words,
    shown_word,
)

_CONDITIONAL = re.compile(r"(\*|[a-z][0-9]+):", re.IGNORECASE)
_PEG_LIKE = re.compile(r"[a-z][0-9]+", re.IGNORECASE)


class Commands:
    def __init__(self, session: Session, mode: TerminalMode) -> None:
        self._session, self._mode = session, mode
        self.quitting = False
        self.draws_board = True
        self.typed_ahead = deque[str]()  # the rest of a line with several moves
        self._commands = [
            Command(NP_("command", "board"), _("draw the cube"), self._board),
            Command(NP_("command", "balls"), _("name the cells of both sides' balls"), self._balls),
            Command(
                NP_("command", "quiet"),
                _("stop or start drawing the cube, for a screen reader"),
                self._toggle_board,
            ),
            Command(NP_("command", "moves"), _("list the moves"), self._moves),
            Command(SCORES, _("show the high-score lists"), self._scores),
            Command(UNDO, _("take back your last move"), self._undo),
            Command(REDO, _("take back the undo"), self._redo),
            Command(HINT, _("name a good peg"), self._hint),
            Command(WHY, _("name the mistake that decided the game"), self._why),
            Command(AGAIN, _("play again"), self._again),
            Command(NP_("command", "resign"), _("give up this game"), lambda: self._table.resign()),
            *mode.commands(),
            Command(NP_("command", "rules"), _("explain the game"), printing.rules),
            Command(NP_("command", "help ?"), _("show this list"), self._help),
            Command(QUIT, _("save and leave"), self._quit),
        ]
        self._by_word = {word: it for it in self._commands for word in accepted_words(it.words)}
        # If two languages use one word, the current one decides.
        self._by_word |= {word: it for it in self._commands for word in _(it.words).lower().split()}

    @property
    def _table(self) -> Table:
        if self._session.table is None:
            raise InputError(_(self._mode.no_game))
        return self._session.table

    def is_quit(self, line: str) -> bool:
        command = self._find(line)
        return command is not None and command.words == QUIT

    def _find(self, line: str) -> Command | None:
        return self._by_word.get(_plain(line).strip())

    def carry_out(self, line: str) -> str | None:
        """Obey a typed line, and return what to print. Raises InputError."""
        if command := self._find(line):
            return command.do()
        if (answer := self._mode.obey(line)) is not None:
            return answer
        line, message = _split_message(line) if self._mode.sends_words else (line, "")
        words = _plain(line).split()
        lines = [it for it in words[1:] if self._mode.sends_moves and _CONDITIONAL.match(it)]
        moves = words_in(" ".join(word for word in words if word not in lines))
        self.typed_ahead.extend(moves[1:])
        try:
            if moves:
                self._drop(moves[0], lines, message)
        except InputError as error:
            advice = "" if len(moves[0]) <= 2 else " " + _("(help lists all commands)")
            raise InputError(f"'{excerpt(line if lines else moves[0])}': {error}{advice}") from None
        return None

    def _drop(self, move: str, lines: list[str], message: str) -> None:
        peg, table = parse_peg(move), self._table
        table.match.board.drop(peg)  # says why, if the rules forbid it
        if not table.drop(peg, list(map(_conditional, lines)), message):
            over = table.match.is_over
            raise InputError(
                _("the game is already over") if over else _("it is the other player's turn")
            )

    def _help(self) -> str:
        rows = [("a1 … d4", _("drop a ball on this peg"))]
        if self._mode.sends_moves:
            rows.append(("b2 c3:c3,*:d1", _("drop on b2; if c3 then c3, and if then any move, d1")))
        if self._mode.sends_words:
            rows.append(("b2 " + _("good luck"), _("drop on b2, and send these words with it")))
        useless = self._mode.useless_commands
        listed = {it.words: it for it in self._commands if it.words not in useless}.values()
        rows += [(shown_word(it.words), it.meaning) for it in listed]
        return "\n".join(f"  {padded(word, 14)} {meaning}" for word, meaning in rows)

    def _board(self) -> str:
        return printing.board(self._table.named_match)

    def _balls(self) -> str:
        return printing.spoken_board(self._table.named_match)

    def _moves(self) -> str:
        return printing.move_list(self._table.match)

    def _toggle_board(self) -> str:
        self.draws_board = not self.draws_board
        return (
            _("The cube is drawn after each move.")
            if self.draws_board
            else _("Only the moves are announced.")
        )

    def _scores(self) -> str:
        saves = self._session.saves
        saves.folder.reload()
        length, rankings = saves.settings.list_length, saves.scores.rankings()
        texts = [layout.as_text(name, entries, length) for name, entries in rankings.items()]
        for contest in features.contests():
            if runs := saves.scores.ranking(contest.id):
                texts.append(layout.as_text(ListName.ETERNAL, runs, length, contest.title))
        return "\n\n".join(texts)

    def _undo(self) -> str:
        if not self._table.can_undo:
            raise InputError(_("there is no move to take back"))
        self._table.undo()
        return _("Taken back. The game now counts as assisted.")

    def _redo(self) -> None:
        if not self._table.can_redo:
            raise InputError(_("there is no undo to take back"))
        self._table.redo()

    def _hint(self) -> str | None:
        table = self._table
        if not table.can_hint:
            raise InputError(_("no help is allowed now"))
        fair_play.help_at_table(self._session).accept()
        table.ask_hint()
        return None if table.hint is None else printing.hint(table.match, table.hint)

    def _why(self) -> str:
        match = self._table.named_match
        if match.winner is None:
            raise InputError(_("The coach explains a lost game once it is over."))
        fair_play.help_on(self._session.saves, match, self._table).accept()
        explainers = features.hooks("explain_loss")
        return "\n".join(explain(self._session.saves, match) for explain in explainers)

    def _again(self) -> None:
        if not self._table.match.is_over:
            raise InputError(_("Finish this game first."))
        self._session.play_again()

    def _quit(self) -> None:
        self.quitting = True


def _plain(line: str) -> str:
    """Drop a line's comment, and make the wide letters of a Japanese input method narrow."""
    return unicodedata.normalize("NFKC", line).lower().partition("#")[0]


def _split_message(line: str) -> tuple[str, str]:
    """`b2 c3:c3 good luck` is a move with its conditions, and a message.

    If there is one, it takes in every peg after the first: `b2 c3 was a blunder` plays b2 alone.
    """
    words = line.partition("#")[0].split()
    if all(_CONDITIONAL.match(it) or all(map(_PEG_LIKE.fullmatch, words_in(it))) for it in words):
        return line, ""
    end = next(index for index, word in enumerate(words) if words_in(word)) + 1
    while end < len(words) and _CONDITIONAL.match(words[end]):
        end += 1
    return " ".join(words[:end]), " ".join(line.split()[end:])


def _conditional(word: str) -> ConditionalLine:
    """`c3:c3,*:d1`, as in the protocol."""
    return tuple(None if peg == "*" else parse_peg(peg) for peg in re.split("[:,]", word))
