"""Correcting an order's line: by typing, or by choosing a game and a peg."""

from collections.abc import Callable
from functools import partial

from game.engine import peg_name
from game.i18n import _
from game.league import log
from game.league.order_text import MAX_LINE_LENGTH
from game.league.orders import Order
from game.league.state import League
from game.ui.context import Context
from game.ui.kit import Action, Node, Paragraph, Reply, Stepper, TextField, Typed
from game.ui.paint.theme import QUIET
from game.ui.screen import Cover, PopThen, Screen
from game.ui.widgets.dialogs import dialog


class CorrectionScreen(Screen):
    cover = Cover.DIMS

    def __init__(
        self, context: Context, league: League, order: Order, correct: Callable[[str], None]
    ) -> None:
        super().__init__(context)
        self._order, self._correct = order, correct
        self._line = Typed(order.quote, context.window.paste, MAX_LINE_LENGTH, selected=False)
        # The author's games in which a ball is due, the one that the line names first.
        author = league.member(order.player)
        games = (it for it in league.season_games() if not it.is_over)
        self._games = [it for it in games if league.member(it.players[it.turn]) == author]
        self._games.sort(key=lambda game: game.key not in order.quote.split())
        self._game, self._peg = 0, -1  # no peg is chosen yet
        self.focus = "line"

    def _step(self, games: int = 0, pegs: int = 0) -> None:
        self._game = (self._game + games) % len(self._games)
        game = self._games[self._game]
        self._peg = (self._peg + pegs) % 16 if self._peg >= 0 else 0
        self._line.replace(f"MOVE {game.key} {len(game.moves) + 1} {peg_name(self._peg)}")
        self._line.selected = False

    def _send(self) -> Reply:
        return PopThen(partial(self._correct, self._line.text))

    def view(self) -> Node:
        choosers: list[Node] = []
        if self._games:
            peg = peg_name(self._peg) if self._peg >= 0 else "…"
            choosers = [
                Stepper("game", _("Game"), self._games[self._game].key, self._step),
                Stepper("peg", _("Peg"), peg, partial(self._step, 0)),
            ]
        return dialog(
            _("Correct"),
            Paragraph(log.about(self._order), QUIET),
            TextField("line", self._line, self._send, main=True),
            *choosers,
            buttons=(
                Action("correct", _("Correct"), self._send, enabled=bool(self._line.text.strip())),
                Action("cancel", _("Cancel"), self.back),
            ),
        )
