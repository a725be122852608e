"""Past games, newest first."""

from functools import lru_cache, partial
from itertools import islice
from pathlib import Path

from pygame import Rect

from game.engine import format_moves, parse_moves
from game.engine.match import Match
from game.errors import InputError
from game.i18n import _
from game.play.game_files import game_from_moves, read_game_file
from game.play.saves import SavedGame
from game.ui.canvas import Canvas
from game.ui.commands import Command, Dropped, Key
from game.ui.context import Context
from game.ui.navigation import Go, Push, Reply
from game.ui.scene import Scene
from game.ui.scenes.ladder import LadderScene
from game.ui.scenes.review import ReviewScene
from game.ui.theme import HEADING, QUIET, TEXT
from game.ui.widgets import backdrop, footer, frames, game_card
from game.ui.widgets.control import Control
from game.ui.widgets.menu_bar import Item
from game.ui.widgets.rows import Rows
from game.wording import games as wording

_BATCH = 200  # journals listed in one frame


class GamesScene(Scene):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        games = context.arcade.games
        self._unlisted = games.paths()
        self._paths: list[Path] = []
        self._read = lru_cache(maxsize=64)(games.read)  # only the rows in view are ever read
        rect = Rect(38, 184, 816, 424)
        self._rows = Rows(
            "rows",
            rect,
            30,
            draw_row=self._draw_row,
            open_row=lambda _row: self._open(watch=True),
            follows_pointer=False,
        )
        self._note = ""
        self.update(0.0)
        self.focus = "rows"

    def update(self, dt: float) -> Reply:
        self._paths += islice(self._unlisted, _BATCH)
        self._rows.count = len(self._paths)
        return None

    def look(self) -> int:
        return len(self._paths)

    def _selected(self) -> Match | None:
        return self._read(self._paths[self._rows.selected]) if self._paths else None

    def controls(self) -> list[Control]:
        match, context = self._selected(), self.context
        played = bool(match and match.moves)
        running = bool(match and match.can_go_on)  # a review of that would be help unseen
        watch, review = (partial(self._open, watch=watching) for watching in (True, False))
        about_the_game = (
            Item("watch", _("Watch"), watch, enabled=played),
            Item("review", _("Review"), review, "R", Key.PAD_X, played and not running),
            Item("continue", _("Continue"), self._continue, enabled=running),
            Item("copy", _("Copy moves"), self._copy, enabled=played),
        )
        general = (
            Item("paste", _("Paste a list of moves"), self._paste),
            Item("records", _("Records against the rungs"), lambda: Push(LadderScene(context))),
        )
        return [
            self._rows,
            *(
                item.button(context, Rect(900 + 172 * (n % 2), 570 + 42 * (n // 2), 168, 40))
                for n, item in enumerate(about_the_game)
            ),
            *(
                item.button(context, Rect(38 + 410 * n, 612, 406, 40))
                for n, item in enumerate(general)
            ),
            footer.back_button(context, self.back),
        ]

    def handle(self, command: Command) -> Reply:
        if isinstance(command, Key):
            self._note = ""
        if command is Key.COPY:
            return self._copy()
        if command is Key.PASTE:
            return self._paste()
        if isinstance(command, Dropped):
            return Push(ReviewScene(self.context, read_game_file(Path(command.path))))
        return super().handle(command)

    def _open(self, *, watch: bool) -> Reply:
        match = self._selected()
        return (
            Push(ReviewScene(self.context, match, watch=watch)) if match and match.moves else None
        )

    def _continue(self) -> Reply:
        if match := self._selected():
            self.context.arcade.resume(SavedGame(self._paths[self._rows.selected], match))
        return Go.TABLE

    def _copy(self) -> Reply:
        if match := self._selected():
            self.context.window.copy(format_moves(match.moves))
            self._note = _("The moves are on the clipboard.")
        return None

    def _paste(self) -> Reply:
        refusal = _("The clipboard holds no list of moves such as: a1 d4 b2")
        try:
            moves = parse_moves(self.context.window.paste())
        except InputError as error:
            raise InputError(f"{refusal}\n({error})") from None
        if not moves:
            raise InputError(refusal)
        return Push(ReviewScene(self.context, game_from_moves(moves)))

    def _draw_row(self, canvas: Canvas, index: int, rect: Rect) -> None:
        match, y = self._read(self._paths[index]), rect.centery - 7
        if match is None:
            text = _("{file} cannot be read").format(file=self._paths[index].name)
            canvas.text(text, (rect.x + 10, y), QUIET, width=rect.w - 20)
            return
        canvas.text(wording.date(match.setup.at), (rect.x + 10, y), QUIET)
        canvas.text(wording.pairing(match, short=True), (rect.x + 204, y), TEXT, width=330)
        if match.winner is not None:
            canvas.ball(match.winner, (rect.x + 554, rect.centery), 18)
            result = match.setup.seats[match.winner].name
        elif match.is_over:
            result = _("Aborted") if match.is_aborted else _("Draw")
        else:
            result = _("Unfinished")
        canvas.text(result, (rect.x + 572, y), QUIET if match.winner is None else TEXT, width=170)
        canvas.text(str(len(match.moves)), (rect.right - 10, y), QUIET, "right")

    def paint(self, canvas: Canvas) -> None:
        backdrop.marquee(canvas, _("Games"))
        frames.panel(canvas, Rect(24, 108, 844, 556), _("Newest first"))
        for heading, x in ((_("Date"), 50), (_("Players"), 244), (_("Winner"), 584)):
            canvas.text(heading.upper(), (x, 160), HEADING)
        canvas.text(_("Balls").upper(), (842, 160), HEADING, "right")
        frames.panel(canvas, Rect(884, 108, 372, 556), _("The game"))
        if match := self._selected():
            game_card.draw(canvas, match, Rect(900, 154, 340, 410))
        else:
            canvas.paragraph(
                _("Every game that you play appears here."),
                Rect(920, 330, 300, 100),
                QUIET,
                "centre",
            )
        footer.draw(canvas, self._note or _("Watch or review a game, and play on from any move."))
