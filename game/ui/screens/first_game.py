"""The guided first game: the cube comes apart, and then the coach talks the player to a win."""

from game.ai.guide import Cue, Moment, cue_after
from game.engine import Board, parse_moves
from game.i18n import N_, _, pgettext
from game.play.first_game import FirstGame
from game.ui.board import views
from game.ui.board.cube import CubeControl, small_cube
from game.ui.board.pegs.view import Pegs
from game.ui.board.picture import Guide, Mark, Picture, Tag
from game.ui.board.unfolding import paint_unfolding
from game.ui.context import Context
from game.ui.kit import (
    HANDLED,
    Action,
    Banner,
    Button,
    Column,
    Drawing,
    Heading,
    Label,
    Node,
    Panel,
    Reply,
    Row,
    Space,
)
from game.ui.paint.sprites import Mood
from game.ui.paint.theme import AMBER, CORAL, GOLD, Style
from game.ui.platform.commands import Click, Command, Device, Key
from game.ui.screen import FromTitle, Go, Push
from game.ui.screens.game import info_panel
from game.ui.screens.game.actions import TableActions
from game.ui.screens.game.name_entry import NameEntryScreen
from game.ui.screens.game.table import TableScreen
from game.ui.widgets.board_page import board_page, guidance
from game.ui.widgets.portraits import COACH, Portrait
from game.ui.widgets.speech import Speech
from game.wording.first_game import coach_line

# The opening's scenes: their seconds, the progress of the unfolding that they cover, and words.
_SCENES = (
    (3.0, (0.0, 1.0), N_("Welcome! This is the cube. Balls stack on its 16 pegs.")),
    (2.0, (1.0, 2.0), N_("It has four layers. Let us take them apart.")),
    (2.8, (2.0, 3.0), N_("It has four layers. Let us take them apart.")),
    (7.0, (3.0, 3.0), N_("Still one cube: each grid is a layer. Four in a straight line win.")),
)
_DOUBLE_CLICK = 0.8  # seconds in which a second click on Play does not skip the opening
_SAMPLE = Board.after(parse_moves("a1 b1 b1 c1 d1 c1 c1 d1 b3 d1 d1"))
_SAMPLE_PICTURE = Picture(
    _SAMPLE, lit=False, beam=0, guides=(Guide(_SAMPLE.winning_lines[0], AMBER, weight=4),)
)
_DANGERS = (Moment.BLOCK, Moment.LET_OFF, Moment.BLOCKED)
_MOODS = dict.fromkeys((Moment.THREE, Moment.BLOCKED, Moment.FINISH, Moment.WON), Mood.GLAD)
_MOODS |= dict.fromkeys((Moment.BLOCK, Moment.LET_OFF), Mood.STARTLED)


class FirstGameScreen(TableScreen):
    def __init__(self, context: Context) -> None:
        assert isinstance(context.session.mode, FirstGame)
        self._game = context.session.mode
        super().__init__(TableActions(context, self._game.table))
        context.saves.change_settings(view=views.GRIDS)
        self._scenes = [] if self.table.match.moves else list(_SCENES)  # those still to come
        self._seconds = 0.0  # of the running scene
        self.shows_game = not self._scenes

    @property
    def _cue(self) -> Cue:
        match = self.table.match
        return Cue(Moment.NOT_WON) if match.ending else cue_after(match.moves)

    def update(self, dt: float) -> Reply:
        self._seconds += dt if self.in_view else 0.0
        if self._scenes and self._seconds >= self._scenes[0][0]:
            self._seconds -= self._scenes.pop(0)[0]
        self.shows_game = not self._scenes
        is_signed = self.table.match.winner == 0 and not self.context.saves.scores.unsigned
        return FromTitle("play") if is_signed else super().update(dt)

    def still_seconds(self) -> float:
        return 0.0 if self._scenes else super().still_seconds()

    def handle(self, command: Command) -> Reply:
        is_on_skip = self.focus == "skip"
        goes_on = isinstance(command, Click) or command in (Key.CONFIRM, Key.SPACE)
        if self._scenes and goes_on and not is_on_skip:
            has_just_begun = len(self._scenes) == len(_SCENES) and self._seconds < _DOUBLE_CLICK
            if not (has_just_begun and isinstance(command, Click)):
                self._scenes = []
            return HANDLED
        return super().handle(command)

    def back(self) -> Reply:
        self._game.skip()
        return FromTitle("play")

    def picture(self) -> Picture:
        picture, (moment, line, cell) = super().picture(), self._cue
        if self._is_hidden or self.table.match.is_over:
            return picture
        colour = CORAL if moment in _DANGERS else AMBER  # Green is the cursor's.
        picture = picture._replace(threats=False, marks=())
        if line:
            picture = picture._replace(guides=(Guide(line, colour, weight=4),))
        if cell is not None:
            here = Tag(cell, colour, pgettext("drop a ball", "here"))
            picture = picture._replace(marks=(Mark(cell, colour),), tags=(here,))
        return picture

    def view(self) -> Node:
        if not self._scenes:
            return super().view()
        seconds, (start, end), words = self._scenes[0]
        share = self._seconds / seconds if self.context.motion else 1
        progress = start + (end - start) * share
        advice = {
            Device.MOUSE: _("Click to begin at once."),
            Device.KEYBOARD: _("Press Enter to begin at once."),
            Device.PAD: _("Press A to begin at once."),
        }[self.context.device]
        return board_page(
            self.cube.node(Picture(Board())),
            self._coach(_(words), Mood.GLAD, _SAMPLE_PICTURE if progress == 3 else None),
            Column(Space(), self._skip()).padded(16, 15),
            seat=0,
            status=advice,
            menu_bar=self._menu_bar(),
            instead=Drawing(paint_unfolding, _SAMPLE_PICTURE, progress),
        )

    def _menu_bar(self) -> Node:
        return Label(self.actions.alarm(), Style(CORAL))

    def _left_panel(self, cube: CubeControl) -> Node:
        picture = self.cube.motion.applied_to(cube.picture)
        picture = picture._replace(tags=(), hover=self.cube.peg if cube.on_peg else None)
        words = coach_line(self._cue, self.table.seats[1].name)
        return self._coach(words, _MOODS.get(self._cue.moment, Mood.CALM), picture)

    def _coach(self, words: str, mood: Mood, picture: Picture | None) -> Node:
        """The coach's words, above the position as it would stand on the wooden board."""
        name = Label(_("Coach").upper(), Style(GOLD, 4, bold=True))
        size = 72 if self.context.is_tall else 104
        head = Row(Portrait(COACH, 0, mood).node(size), name, gap=14).high(size)
        speech = Speech(words, bright=True).high(150 if self.context.is_tall else 226)
        if picture is None:
            return Column(head, speech, gap=6).padded(16, 14)
        wood = small_cube(picture, Pegs(12, 30))
        return Panel("", head, speech, Heading(_("The same cube")), wood, gap=6)

    def _game_panel(self) -> Node:
        cards = (self._card(seat, is_small=True) for seat in (0, 1))
        return Panel("" if self.context.is_tall else _("First game"), *cards, self._skip(), gap=4)

    def _result_panel(self) -> Node:
        parts, key = self._celebration.parts, _("Enter")
        if parts:
            middle = info_panel.tally(parts, self._celebration.counted)
            banner = Banner(_("Well played"), _("Enter your name"), self._sign, key)
        else:
            middle = self._card(1, is_small=True)
            banner = Banner(_("Once more"), _("First game"), self._once_more, key)
        return Panel(_("First game"), info_panel.result(self.table), middle, banner, self._skip())

    def _skip(self) -> Node:
        label = _("To the road") if self.table.match.is_over else _("Skip the first game")
        return Button(Action("skip", label, self.back, "Esc", Key.BACK))

    def _sign(self) -> Reply:
        return Push(NameEntryScreen(self.context))

    def _once_more(self) -> Reply:
        self._game.play_again()
        return Go.GAME

    def _status(self, cube: CubeControl) -> str:
        if not cube.on_peg or self.cube.peg is None:
            return super()._status(cube)
        is_steering = self.context.device is not Device.MOUSE
        advice = _("Arrows choose a cell.") if is_steering else ""
        return f"{advice} {guidance(cube)}".strip()
