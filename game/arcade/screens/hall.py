"""The arcade's three machines, side by side."""

from functools import partial

from game.arcade import wording
from game.arcade.daily import Daily
from game.arcade.mode import Tower, settle_runs
from game.arcade.rules import rush
from game.arcade.rules.daily import day_of
from game.arcade.rules.runs import TITLES, Contest
from game.arcade.rules.tower import Run
from game.arcade.rushing import Rushing
from game.arcade.saved import list_rows, open_rush
from game.arcade.screens.daily import DailyScreen, streaks, week
from game.arcade.screens.dashboard import hearts
from game.arcade.screens.rush import RushScreen
from game.arcade.screens.tower_map import pyramid
from game.i18n import _
from game.ui.board.cube import small_cube
from game.ui.board.picture import Picture
from game.ui.context import Context
from game.ui.kit import (
    Act,
    Action,
    BigButton,
    Choice,
    Column,
    Node,
    Panel,
    Paragraph,
    Reply,
    Row,
    Space,
    Well,
)
from game.ui.paint.theme import ICE, QUIET
from game.ui.screen import Go, Push, Screen
from game.ui.screens.records.scores import ScoresScreen
from game.ui.widgets.dialogs import confirm_giving_up
from game.ui.widgets.gauges import figure
from game.ui.widgets.pages import page
from game.ui.widgets.people import display_name
from game.ui.widgets.score_rows import score_list
from game.wording.games import clock

_PLACES = 4
_ROOMY = 880  # the height of a stage that takes larger faces


class ArcadeScreen(Screen):
    tune = "title"

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.focus = Contest.TOWER.value

    def enter(self) -> None:
        saves, player = self.context.saves, self.context.player
        saves.folder.reload()
        self._climb = next(
            (it for it in settle_runs(saves) if saves.games.is_of(player, it.key)), None
        )
        self._rush, self._daily = open_rush(saves), Daily(saves)
        self._rows = {it: list_rows(saves, it, _PLACES) for it in Contest}

    def update(self, dt: float) -> None:
        if day_of(self.context.saves.now()) != self._daily.today:
            self._daily = Daily(self.context.saves)

    def _climb_on(self) -> Reply:
        session = self.context.session
        if self._climb:
            session.resume(self._climb)
            if self._climb.match.is_over:  # its result has been seen
                session.play_again()
        else:
            session.start(Tower.begin(session))
        return Go.GAME

    def _climb_anew(self) -> Reply:
        self._climb_on()
        tower = self.context.session.mode
        assert isinstance(tower, Tower)
        tower.give_up()
        self._climb = None
        return self._climb_on()

    def _rush_on(self) -> Reply:
        return Push(RushScreen(self.context))

    def _rush_anew(self) -> Reply:
        Rushing(self.context.saves).give_up()
        return self._rush_on()

    def view(self) -> Node:
        note = _("Playing: {name}").format(name=display_name(self.context.player))
        return page(self, _("Arcade"), self._tower(), self._rushing(), self._today(), note=note)

    def _tower(self) -> Node:
        climb, is_roomy = self._climb, self.context.window.canvas.stage.h >= _ROOMY
        about = _("Ten floors, three lives and a clock. How high can you climb?")
        return self._contest(
            Contest.TOWER,
            pyramid(Run("", climb.match.tally).cleared if climb else 0, 64 if is_roomy else 48),
            wording.standing(climb.match) if climb else about,
            self._climb_on,
            self._climb_anew if climb else None,
        )

    def _rushing(self) -> Node:
        used, missed = (self._rush.seconds, len(rush.missed(self._rush))) if self._rush else (0, 0)
        time = figure(clock(rush.SECONDS - used), ICE, 9)
        return self._contest(
            Contest.RUSH,
            Column(Space(), time, hearts(rush.MISSES - missed, rush.MISSES, 6), Space(), gap=20),
            _("Three minutes or three misses. Find as many wins as you can!"),
            self._rush_on,
            self._rush_anew if self._rush else None,
        )

    def _contest(self, contest: Contest, art: Node, about: str, go: Act, anew: Act | None) -> Node:
        """Describes the Tower's or Rush's machine. `anew` is given only while a run is open."""

        def show_list() -> Reply:
            return Push(ScoresScreen(self.context, shown=contest))

        others = [Action(f"{contest}_list", _("Whole list"), show_list)]
        if anew:
            text = _("End the open run? Its score goes on the list as it stands.")
            ask = partial(confirm_giving_up, self.context, _("New run"), text, anew)
            others.append(Action(f"{contest}_anew", _("New run"), ask))
        scores = Column(
            score_list(self._rows[contest], bold=False),
            Row(*map(Choice, others), gap=4).high(36),
            gap=4,
        )
        start = Action(contest.value, _("Continue") if anew else _("Start"), go)
        return self._machine(_(TITLES[contest]), art, about, start, scores)

    def _today(self) -> Node:
        daily, puzzle = self._daily, self._daily.puzzle
        about = _("Find the win in {moves} moves. It is the same for everyone.").format(
            moves=puzzle.win_in
        )
        label = "✓ " + _("Solved") if daily.day.solved_at else _("Solve")
        start = Action("daily", label, lambda: Push(DailyScreen(self.context)))
        art = small_cube(Picture(puzzle.board, int(puzzle.board.turn), lit=False))
        record = Column(streaks(daily), week(daily), gap=4)
        return self._machine(_("Daily puzzle"), art, about, start, record)

    def _machine(self, title: str, art: Node, about: str, start: Action, record: Node) -> Node:
        screen = Well(art.grow()).padded(6, 6).grow()
        words = Paragraph(about, QUIET, "centre", 22).high(44)
        if self.context.is_tall:
            controls = Column(words, BigButton(start), record.grow(), gap=4)
            return Panel(title, Row(screen.wide(280), controls).grow()).padded(16, 42, 12).grow()
        return Panel(title, screen, words, BigButton(start), record.high(152), gap=6).grow()
