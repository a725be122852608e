"""The end of a game: its jingle, the score counted up, confetti, and new stars or a record."""

import math

from pygame import Rect

from game.engine.score import Stars
from game.highscore.lists import Entry, ListName
from game.i18n import _
from game.play.next_step import next_step
from game.play.table import Table
from game.ui.context import Context
from game.ui.kit import Column, Drawing, Label, Node, Row, Space, Stack
from game.ui.paint.canvas import Canvas
from game.ui.paint.theme import CREAM, Style
from game.ui.widgets.confetti import Confetti
from game.ui.widgets.stars import draw_star
from game.wording.games import score_parts, star_name

# Seconds after the last ball.
_COUNT_FROM, _SECONDS_A_PART, _HONOURS_AT, _LONG_AGO = 0.6, 0.3, 2.1, 60.0
_CHEER_FROM = 0.2  # on top of the last ball's knock, the jingle would clip
_POP_SECONDS = 0.5


class Celebration:
    def __init__(self, context: Context, table: Table) -> None:
        self._context, self._table = context, table
        self.seconds = _LONG_AGO if table.match.is_over else 0.0  # since the end
        self.place: int | None = None  # of the unsigned win, on the eternal list
        self._has_cheered = table.match.is_over
        self._win: Entry | None = None
        self._stars = Stars(0)  # that this win has newly earned
        self._record: ListName | None = None  # the best list on which the win is a record

    @property
    def parts(self) -> list[tuple[str, int]]:
        """The parts of a score that was won at this screen, except those worth nothing."""
        match = self._table.match
        is_won_here = match.winner in self._table.local_humans
        return [part for part in score_parts(match) if part[1]] if is_won_here else []

    @property
    def counted(self) -> float:
        """How many of the parts have been counted up."""
        parts = (self.seconds - _COUNT_FROM) / _SECONDS_A_PART if self._context.motion else math.inf
        return max(0.0, min(len(self.parts), parts))

    def update(self, dt: float, at_rest: bool) -> bool:
        """Returns True once: when the last ball has come to rest."""
        match, audio = self._table.match, self._context.audio
        if not match.is_over:
            self.seconds, self._has_cheered = 0.0, False
            self._win, self._stars, self._record = None, Stars(0), None
            return False
        if self._context.saves.scores.unsigned != self._win:  # a league's win comes late
            self.look_up()
        counted, before = int(self.counted), self.seconds
        self.seconds += dt
        if int(self.counted) != counted:
            audio.play("count")
        if before < _HONOURS_AT <= self.seconds and (self._stars or self._record):
            audio.play("record" if self._record is ListName.ETERNAL else "star")
        if self._has_cheered or not at_rest or self.seconds < _CHEER_FROM:
            return False
        self._has_cheered, humans = True, self._table.local_humans
        is_lost = humans and match.winner not in humans
        audio.play("draw" if match.winner is None else "lose" if is_lost else "win")
        return True

    def look_up(self) -> None:
        """Where the win stands. Its honours stay when it has been signed."""
        results = self._context.saves.scores
        self._win, self.place = results.unsigned, None
        if self._win is None or self._table.match.winner not in self._table.local_humans:
            return
        placing, step = results.preview(), next_step(self._context.session)
        self.place = placing.place(ListName.ETERNAL)
        self._stars = step.stars if step else Stars(0)
        # A first entry beats nothing, and so is no record.
        rivals = [it for it in placing.rankings[ListName.ETERNAL] if it.id != self._win.id]
        has_own = any(it.player == self._win.player for it in rivals)
        if self.place == 1 and rivals:
            self._record = ListName.ETERNAL
        elif has_own and placing.place(ListName.PERSONAL):
            self._record = ListName.PERSONAL

    def honours(self) -> Node | None:
        """The new stars and the record, which pop up once the score has been counted."""
        texts = list(map(star_name, self._stars))
        if self._record and len(texts) < len(Stars):  # The card has room for three lines.
            is_best = self._record is ListName.ETERNAL
            texts.append(_("Best score of all") if is_best else _("Your best score"))
        if not texts:
            return None
        pop = (self.seconds - _HONOURS_AT) / _POP_SECONDS if self._context.motion else 1
        if pop < 0:
            return Node()
        star = Drawing(_paint_star, round(min(1.0, pop), 2), bleed=14).wide(44)
        lines = Column(Space(), *(Label(it, Style(CREAM)).high(20) for it in texts), Space(), gap=0)
        return Row(star, lines, gap=8)

    def confetti(self) -> Node | None:
        """Confetti for the panels, as nothing may cover the board. Honours get a second shower."""
        winner = self._table.match.winner
        if winner is None or winner not in self._table.local_humans or not self._context.motion:
            return None
        starts = (0.3, _HONOURS_AT) if self._stars or self._record else (0.3,)
        return Stack(*(Confetti(self.seconds - start, winner) for start in starts))


def _paint_star(canvas: Canvas, rect: Rect, pop: float) -> None:
    """It spins in, overshoots and settles."""
    radius = 19 * pop + 16 * math.sin(math.pi * pop)
    draw_star(canvas, (rect.centerx, rect.centery + 2), radius, turn=(1 - pop) * 0.4)
