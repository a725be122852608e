"""What can be typed in the terminal. The English and the German words always both work."""

import re
import time
from collections import deque
from collections.abc import Callable
from typing import NamedTuple

from game.ai.worker import Job
from game.coach.review import Review
from game.engine import parse_peg, peg_name
from game.engine.names import excerpt
from game.engine.notation import words_in
from game.errors import InputError
from game.highscore import layout
from game.i18n import _, language
from game.play.arcade import Arcade
from game.play.duel import ConditionalLine, Duel, DuelTable
from game.play.table import Table
from game.terminal import printing
from game.wording import commentary
from game.wording import duel as duel_wording


class _Order(NamedTuple):
    words: str  # English, German, then short forms
    meaning: str
    do: Callable[[], str | None]

    @property
    def word(self) -> str:
        return self.words.split()[language() == "de"]


class Orders:
    def __init__(self, arcade: Arcade, duel: Duel | None) -> None:
        self._arcade, self._duel = arcade, duel
        self.quitting = False
        self.draws_board = True
        self.typed_ahead = deque[str]()  # the rest of a line with several moves
        self._orders = [
            _Order("board brett", _("draw the cube"), lambda: printing.board(self._table.match)),
            _Order(
                "balls kugeln",
                _("name the cells of both sides' balls"),
                lambda: printing.spoken_board(self._table.match),
            ),
            _Order(
                "quiet still",
                _("stop or start drawing the cube, for a screen reader"),
                self._toggle_board,
            ),
            _Order(
                "moves züge zuege",
                _("list the moves"),
                lambda: printing.move_list(self._table.match),
            ),
            _Order("scores listen", _("show the high-score lists"), self._scores),
            _Order("undo zurück zurueck u", _("take back your last move"), self._undo),
            _Order("hint tipp h", _("name a good peg"), self._hint),
            _Order("why warum w", _("name the mistake that decided the game"), self._why),
            _Order("again nochmal p rematch", _("play again"), self._again),
        ]
        if duel:
            self._orders += [
                _Order("lines bedingungen", _("show the open conditional moves"), self._open_lines),
                _Order("resign aufgeben", _("give up this game"), duel.resign),
                _Order("abort abbrechen bye", _("end the duel for good"), duel.end),
            ]
        self._orders += [
            _Order("rules regeln", _("explain the game"), printing.rules),
            _Order("help hilfe ?", _("show this list"), self._help),
            _Order("quit ende q exit", _("save and leave"), self._quit),
        ]

    @property
    def _table(self) -> Table:
        if self._arcade.table is None:
            raise InputError(_("The game has not begun yet."))
        return self._arcade.table

    def after_the_game(self) -> str:
        wanted = (
            ("again", "scores", "abort", "quit")
            if self._duel
            else ("again", "why", "scores", "quit")
        )
        return ", ".join(order.word for order in self._orders if order.words.startswith(wanted))

    def carry_out(self, line: str) -> str | None:
        """Returns what to print. Raises InputError."""
        words = line.lower().partition("#")[0].split()
        if not words:
            return None
        for order in self._orders:
            if len(words) == 1 and words[0] in order.words.split():
                return order.do()
        # In a duel, a word with a colon is a conditional line; `1:` would be a move number.
        lines = [word for word in words[1:] if self._duel and re.match(r"\D.*:", word)]
        moves = words_in(" ".join(word for word in words if word not in lines))
        self.typed_ahead.extend(moves[1:])
        try:
            if moves:
                self._drop(moves[0], lines)
        except InputError as error:
            advice = "" if len(moves[0]) <= 2 else " " + _("(help lists all commands)")
            raise InputError(f"'{excerpt(line if lines else moves[0])}': {error}{advice}") from None
        return None

    def _drop(self, move: str, lines: list[str]) -> None:
        peg, table = parse_peg(move), self._table
        table.match.board.drop(peg)  # says why, if the rules forbid it
        if isinstance(table, DuelTable):
            dropped = table.drop(peg, list(map(_conditional, lines)))
        else:
            dropped = table.drop(peg)
        if not dropped:
            raise InputError(_("it is the other player's turn"))

    def _help(self) -> str:
        rows = [("a1 … d4", _("drop a ball on this peg"))]
        if self._duel:
            rows.append(("b2 c3:c3,*:d1", _("drop on b2; if c3 then c3, and if then any move, d1")))
        rows += [(order.word, order.meaning) for order in self._orders]
        return "\n".join(f"  {word:<15}{meaning}" for word, meaning in rows)

    def _toggle_board(self) -> str:
        self.draws_board = not self.draws_board
        return (
            _("The cube is drawn after each move.")
            if self.draws_board
            else _("Only the moves are announced.")
        )

    def _scores(self) -> str:
        self._arcade.results.scores.reload()
        length, rankings = self._arcade.settings.list_length, self._arcade.results.rankings()
        return "\n\n".join(
            layout.as_text(name, entries, length) for name, entries in rankings.items()
        )

    def _undo(self) -> str:
        if not self._table.can_undo:
            raise InputError(_("there is no move to take back"))
        self._table.undo()
        return _("Taken back. The game now counts as assisted.")

    def _hint(self) -> str | None:
        table = self._table
        if not table.can_hint:
            raise InputError(_("no help is allowed now"))
        table.ask_hint()
        return None if table.hint is None else _("Hint: {peg}").format(peg=peg_name(table.hint))

    def _why(self) -> str:
        match = self._table.match
        if self._duel or match.winner is None:
            raise InputError(
                _("The coach explains a lost game once it is over, and not in a duel.")
            )
        review = Review.of(match)
        job = Job(review.run)
        while not (review.deciding_final or job.done):
            time.sleep(0.02)
        job.cancel()
        mistake = review.deciding
        if mistake is None:
            return _("The coach found no mistake.")
        return commentary.on_mistake(match, review, mistake)

    def _again(self) -> None:
        if not self._table.match.is_over:
            raise InputError(_("Finish this game first."))
        if self._duel:
            self._duel.rematch()
        else:
            self._arcade.play_again()

    def _open_lines(self) -> str:
        assert self._duel
        return duel_wording.open_conditions(self._duel) or _("none")

    def _quit(self) -> None:
        self.quitting = True


def _conditional(word: str) -> ConditionalLine:
    """`c3:c3,*:d1`, as in the protocol."""
    return tuple(None if peg == "*" else parse_peg(peg) for peg in re.split("[:,]", word))
