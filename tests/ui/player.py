from unittest.mock import patch

import pygame

from game.engine import format_moves, parse_moves
from game.engine.actions import Terms
from game.highscore.lists import ListName
from game.ui.app import App
from game.ui.kit import Frame
from game.ui.kit.painter import paint_all
from game.ui.paint.canvas import Canvas
from game.ui.screen import FromTitle, Go
from game.ui.tour.driver import Driver
from tests.games import HANG_GUARD, HUMANS, UP_A_PEG, lay, match_of, start

A, B, X, Y = (getattr(pygame, f"CONTROLLER_BUTTON_{name}") for name in "ABXY")
UP, DOWN, LEFT, RIGHT = (
    getattr(pygame, f"CONTROLLER_BUTTON_DPAD_{name}") for name in ("UP", "DOWN", "LEFT", "RIGHT")
)
START = pygame.CONTROLLER_BUTTON_START
RATED = Terms(rated=True)
ENTER, ESC = pygame.K_RETURN, pygame.K_ESCAPE


class Player(Driver):
    """The Driver, with what tests keep asking."""

    def __init__(self, window, data, **options):
        self.window, self.session = window, start(data, **options)
        self.saves = self.session.saves
        self._twin = Canvas(pygame.Surface((1, 1)))
        super().__init__(App(self.session, window, muted=True))

    def close(self):
        self.app.close()
        self.session.close()

    def until(self, done, patience=HANG_GUARD):
        super().until(done, patience)

    def restart(self):
        self.close()
        self.__init__(self.window, self.saves.folder.path)

    @property
    def screen(self):
        return type(self.app.screen).__name__

    @property
    def moves(self):
        return format_moves(self.session.table.match.moves)

    def names(self, which=ListName.ETERNAL):
        return [entry.name for entry in self.saves.scores.rankings()[which]]

    def sit_down(self, moves="", seats=HUMANS, starter=0, **setup):
        table = lay(self.session, match_of(moves, seats, starter, **setup))
        self.app.follow(Go.GAME)
        self.wait(0.25)
        return table

    def fill_in_new_game(self, *controls):
        """Goes to the form by way of the road, which a newcomer would not be shown."""
        self.app.follow(FromTitle("play"))
        self.send()
        self.click("terms", *controls)

    def drop(self, moves):
        for peg in parse_moves(moves):
            self.click_peg(peg)

    def win(self):
        self.sit_down(UP_A_PEG[:-3], terms=RATED)
        self.drop("a1")
        self.wait(1)

    @property
    def ids(self):
        return [target.control.id for target in self.app.frame.targets]

    def control(self, name):
        return self.target(name).control

    def is_clickable(self, at):
        return self.app.frame.is_clickable(at)

    def texts(self):
        """All that is written on the screen, as one string."""
        written, original = [], Canvas.text

        def noting(canvas, text, *args, **options):
            written.append(text)
            return original(canvas, text, *args, **options)

        with patch.object(Canvas, "text", noting):
            assert not self.stale_area()
        return " ".join(filter(None, written)).translate(dict.fromkeys((1, 2, 3)))

    def stale_area(self, *, cached=True):
        """Where the window differs from the same frame drawn afresh, if anywhere."""
        shown = self.window.canvas.surface
        if not cached or (self._twin.surface.size, self._twin.look) != (
            shown.size,
            self.window.look,
        ):
            self._twin = Canvas(pygame.Surface(shown.size, depth=32), look=self.window.look)
        fresh = Frame(self._twin)
        fresh.strokes = self.app.frame.strokes
        paint_all(fresh)
        if shown.get_buffer().raw.startswith(self._twin.surface.get_buffer()):  # spares a copy
            return []
        differing = pygame.mask.from_threshold(shown, 0, (1, 1, 1, 255), self._twin.surface)
        differing.invert()
        return differing.get_bounding_rects()

    def pixels(self, rect=(0, 0, 1280, 720)):
        canvas = self.window.canvas
        return canvas.surface.subsurface(canvas.rect(rect)).copy()

    def colour_at(self, at):
        canvas = self.window.canvas
        return tuple(canvas.surface.get_at(canvas.point(at)))[:3]
