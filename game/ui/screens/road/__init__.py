"""The road, which Play opens: ten opponents, their stars, and the idea that beats each."""

from game import features
from game.ai.ideas import IDEAS
from game.ai.ladder import LADDER, Opponent
from game.engine.score import Stars
from game.i18n import _
from game.play.road import next_opponent, stars_of
from game.store.settings import Lineup
from game.ui.context import Context
from game.ui.kit import (
    Action,
    Banner,
    Bar,
    Button,
    Column,
    Drawing,
    Label,
    Node,
    Panel,
    Paragraph,
    Reply,
    Row,
)
from game.ui.paint.theme import AMBER, BOLD, ICE, QUIET, TEXT, Style
from game.ui.platform.commands import Key
from game.ui.screen import Push, Screen
from game.ui.screens.new_game import NewGameScreen
from game.ui.screens.road.mountain import ROAD, RoadMap
from game.ui.widgets.pages import back_action, marquee_page
from game.ui.widgets.stars import paint_stars
from game.wording import games as wording
from game.wording.cast import short_name


class RoadScreen(Screen):
    tune = "title"
    home = ROAD

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.chosen = next_opponent(context.saves)
        self._stars = stars_of(context.saves, context.saves.player_name(0))

    def enter(self) -> None:
        self.focus = ROAD

    def _choose(self, opponent: Opponent) -> None:
        self.chosen = opponent
        self.context.audio.play("move")

    def _form(self) -> NewGameScreen:
        return NewGameScreen(self.context, Lineup.HUMAN_PROGRAM, self.chosen.id)

    def _play(self) -> Reply:
        return self._form().start()

    def view(self) -> Node:
        road = RoadMap(self._stars, self.chosen, self._choose, self._play).grow()
        if self.context.is_tall:
            pair = Row(self._feats(), self._idea(), gap=12).high(250)
            panels: Node = Column(self._opponent().high(200), pair, gap=12)
        else:
            parts = self._opponent().grow(10), self._feats().grow(8), self._idea().grow(10)
            panels = Row(*parts, gap=12).high(196)
        more = Action(
            "terms", _("Echo, clock and more…"), lambda: Push(self._form()), "N", Key.MENU
        )
        earned = sum(map(len, self._stars.values()))
        count = f"{short_name(self.context.player)}  ★ {earned} / {len(Stars) * len(LADDER)}"
        total = Label(count.strip(), BOLD.tinted(AMBER), "centre")
        play = Button(Action("play", _("Play"), self._play, _("Enter")), chosen=True)
        scrolls = self.context.window.canvas.reflows  # The banner is then out of view.
        middle = play if scrolls else total
        foot = Bar(Button(back_action(self)).wide(170), middle, Button(more).wide(340))
        body = Column(road, total if scrolls else None, panels, gap=12).grow()
        return marquee_page(_("The road"), body, foot.padded(24, 5, 3).high(44))

    def _opponent(self) -> Node:
        opponent = self.chosen
        name = Label(opponent.name.upper(), Style(ICE, 4, bold=True))
        head = Row(name, Label(wording.rung_name(opponent.rung), QUIET).snug()).high(36)
        title = _("Play against {name}").format(name=opponent.name)
        play = Banner(title, self._form().terms_in_words(), self._play, _("Enter"))
        about = _(opponent.style)
        if opponent.rung == 1 and not any(self._stars.values()):
            about += "\n" + _("Stars need wins without the coach.")
        return Panel("", head, Paragraph(about).grow(), play, gap=6)

    def _feats(self) -> Node:
        stars = self._stars[self.chosen.id]
        rows = (
            Row(
                Drawing(paint_stars, stars, star, bleed=4).wide(32),
                Label(wording.star_name(star), TEXT if star in stars else QUIET),
            )
            .high(32)
            .grow()
            for star in Stars
        )
        return Panel(_("Stars"), *rows, gap=4)

    def _idea(self) -> Node:
        idea = IDEAS[self.chosen.id]
        ways = (
            Action("lesson", _("Lesson"), self._open_lesson, "L", Key.PAD_X),
            Action("puzzles", _("Puzzles"), self._open_puzzles, "Z", Key.PAD_Y),
        )
        buttons = (Column if self.context.is_tall else Row)(*map(Button, ways), gap=4)
        title = _("The idea: {idea}").format(idea=_(idea.title))
        return Panel(title, Paragraph(_(idea.advice)).grow(), buttons, gap=4)

    def _open_lesson(self) -> Reply:
        (make,) = features.hooks("lesson_screen")
        return Push(make(self.context, IDEAS[self.chosen.id].lesson))

    def _open_puzzles(self) -> Reply:
        (make,) = features.hooks("puzzle_screen")
        return Push(make(self.context, IDEAS[self.chosen.id].theme))
