import pygame

from game.engine import format_moves, parse_moves
from game.highscore.lists import ListName
from game.ui.app import App
from game.ui.canvas import Canvas
from game.ui.driver import Driver
from game.ui.navigation import Go
from tests.games import HUMANS, UP_A_PEG, lay, match_of, start

A, B, X, Y = (getattr(pygame, f"CONTROLLER_BUTTON_{name}") for name in "ABXY")
UP, DOWN, LEFT, RIGHT = (
    getattr(pygame, f"CONTROLLER_BUTTON_DPAD_{name}") for name in ("UP", "DOWN", "LEFT", "RIGHT")
)
START = pygame.CONTROLLER_BUTTON_START
ENTER, ESC = pygame.K_RETURN, pygame.K_ESCAPE


class Player(Driver):
    """The Driver, with what tests keep asking."""

    def __init__(self, window, data):
        self.window, self.arcade = window, start(data)
        super().__init__(App(self.arcade, window, muted=True))

    def close(self):
        self.app.close()
        self.arcade.close()

    def restart(self):
        self.close()
        self.__init__(self.window, self.arcade.folder.path)

    @property
    def screen(self):
        return type(self.app.scene).__name__

    @property
    def moves(self):
        return format_moves(self.arcade.table.match.moves)

    def names(self, which=ListName.ETERNAL):
        return [entry.name for entry in self.arcade.results.rankings()[which]]

    def sit_down(self, moves="", seats=HUMANS, starter=0):
        table = lay(self.arcade, match_of(moves, seats, starter))
        self.app.follow(Go.TABLE)
        self.wait(0.25)
        return table

    def drop(self, moves):
        for peg in parse_moves(moves):
            self.click_peg(peg)

    def win(self):
        self.sit_down(UP_A_PEG[:-3])
        self.drop("a1")
        self.wait(1)

    def texts(self):
        """All that is written on the screen, as one string."""
        written, original = [], Canvas.text

        def noting(canvas, text, *args, **options):
            written.append(text)
            return original(canvas, text, *args, **options)

        Canvas.text = noting
        self.window.canvas._stills.clear()  # or what stands still would be copied, not written
        try:
            self.app.draw()
        finally:
            Canvas.text = original
        return " ".join(filter(None, written)).translate(dict.fromkeys((1, 2, 3)))

    def pixels(self, rect=(0, 0, 1280, 720)):
        self.app.draw()
        canvas = self.window.canvas
        return canvas.surface.subsurface(canvas.rect(rect)).copy()

    def colour_at(self, at):
        canvas = self.window.canvas
        return tuple(canvas.surface.get_at(canvas.point(at)))[:3]
