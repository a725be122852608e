"""Correcting an order: by choosing its player, game and move, or by typing its line."""

from collections.abc import Callable
from functools import partial

from game.engine import peg_name
from game.i18n import _
from game.league import wording
from game.league.rules import corrections, log, rulings
from game.league.rules.order_line import MAX_LINE_LENGTH, keyword_of
from game.league.rules.orders import Order, Reason
from game.league.rules.rulings import Ruling
from game.league.rules.state import Game, League
from game.ui.context import Context
from game.ui.kit import Action, Node, Paragraph, Reply, Stepper, TextField, Typed
from game.ui.paint import font
from game.ui.paint.theme import QUIET
from game.ui.screen import Cover, PopThen, Screen
from game.ui.widgets.dialogs import dialog

_RESIGN = 16  # the choice after the last peg
_VALUE = 440
_UNCHOSEN = "…"


class CorrectionScreen(Screen):
    cover = Cover.DIMS

    def __init__(
        self,
        context: Context,
        league: League,
        number: int,
        order: Order,
        run: Callable[[Ruling], None],
    ) -> None:
        super().__init__(context)
        self._league, self._number, self._order, self._run = league, number, order, run
        self._line = Typed(order.quote, context.window.paste, MAX_LINE_LENGTH, selected=False)
        keyword = "" if order.hold is Reason.IN_WORDS else keyword_of(order.quote)
        self._lacks_author = league.member(order.player) is None or order.hold is Reason.OTHER_NAME
        self._is_player_line = self._lacks_author and keyword == "PLAYER"
        # The move may be sound, so that naming its player is all that is needed.
        self._is_sound = self._lacks_author and keyword in ("MOVE", "RESIGN")
        self._is_condition = keyword in ("IF", "WHEN")  # It must not be dropped unasked.
        self._author = corrections.likely_author(league, order)
        self._games: list[Game] = []
        self._move = corrections.named_peg(order)
        self._find_games()
        self.focus = "player" if self._lacks_author else "peg" if self._games else "line"

    def _step_player(self, step: int) -> None:
        members = list(self._league.members.values())
        self._author = members[
            (members.index(self._author) + step) % len(members) if self._author else 0
        ]
        self._find_games()

    def _find_games(self) -> None:
        if self._author and self._is_player_line:
            self._write(f"PLAYER {self._league.key_of(self._author)}")
        elif self._author:
            self._games = corrections.likely_games(self._league, self._order, self._author)
            if not (self._is_sound or self._is_condition):
                self._write_move()

    def _step_game(self, step: int) -> None:
        self._games = self._games[step:] + self._games[:step]
        self._write_move()

    def _step_move(self, step: int) -> None:
        self._move = 0 if self._move is None else (self._move + step) % (_RESIGN + 1)
        self._write_move()

    def _ball(self, game: Game) -> int:
        """Give the number of the author's next ball."""
        is_due = self._league.member(game.players[game.turn]) == self._author
        return len(game.moves) + (1 if is_due else 2)

    def _write_move(self) -> None:
        if self._games and self._move is not None:
            game, move = self._games[0], self._move
            self._write(
                f"RESIGN {game.key}"
                if move == _RESIGN
                else f"MOVE {game.key} {self._ball(game)} {peg_name(move)}"
            )

    def _write(self, line: str) -> None:
        self._line.replace(line)
        self._line.selected = False

    @property
    def _lines(self) -> list[str]:
        """The lines to send. There are none while nothing is corrected."""
        line = self._line.text.strip()
        lines = [line] if line not in ("", self._order.quote) else []
        names_player = keyword_of(line) == "PLAYER"
        if self._lacks_author and self._author and (lines or self._is_sound) and not names_player:
            lines.insert(0, f"PLAYER {self._league.key_of(self._author)}")
        return lines

    def _send(self) -> Reply:
        if not self._lines:
            return None
        ruling = partial(rulings.correct, number=self._number, lines=self._lines)
        rulings.rehearse(self._league, ruling)
        return PopThen(partial(self._run, ruling))

    def view(self) -> Node:
        author = self._author.name if self._author else _UNCHOSEN
        can_choose = self._lacks_author and self._league.members
        joining = _("To let somebody join, type JOIN and the name.")
        return dialog(
            _("Correct"),
            Paragraph(wording.case(self._league, self._order, font.amber)),
            Stepper("player", _("From"), author, self._step_player, _VALUE) if can_choose else None,
            *self._move_choosers(),
            TextField("line", self._line, self._send, main=True),
            None if self._author or self._is_player_line else Paragraph(joining, QUIET),
            buttons=(
                Action("correct", _("Correct"), self._send, enabled=bool(self._lines)),
                Action("cancel", _("Cancel"), self.back),
            ),
        )

    def _move_choosers(self) -> list[Node]:
        if not self._games:
            return []
        game, move = self._games[0], self._move
        ball = _("Ball {number}").format(number=self._ball(game))
        shown = _UNCHOSEN if move is None else _("Resign") if move == _RESIGN else peg_name(move)
        return [
            Stepper("game", _("Game"), log.pairing(self._league, game), self._step_game, _VALUE),
            Stepper("peg", ball, shown, self._step_move, _VALUE),
        ]
