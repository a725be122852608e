"""Buttons in their few looks, and a control that steps through values."""

from collections.abc import Callable
from dataclasses import dataclass

from game.ui.canvas import Canvas
from game.ui.commands import Click, Command, Key
from game.ui.navigation import Act, Go, Reply
from game.ui.theme import BOLD, INK, MINT, MIST, QUIET, STEEL, TEXT, WHITE, Colour, Style
from game.ui.widgets import frames
from game.ui.widgets.control import Control


@dataclass(eq=False)
class Button(Control):
    """A label at the left, and its shortcut on a key cap at the right."""

    label: str
    action: Act
    key: str = ""
    chosen: bool = False  # as one of several choices, or as the way on

    def activate(self) -> Reply:
        return self.action()

    def draw(self, canvas: Canvas, focused: bool) -> None:
        rect, ink = self.rect, self.draw_face(canvas, focused)
        room = rect.w - 26.0
        if self.key:
            at = (rect.right - 8, rect.centery - 13)
            frames.key_cap(canvas, self.key, at, "right", enabled=self.enabled)
            room -= frames.key_width(canvas, self.key)
        canvas.text(self.label, (rect.x + 14, rect.centery - 7), TEXT.tinted(ink), width=room)

    def draw_face(self, canvas: Canvas, focused: bool) -> Colour:
        """Returns the colour for what is written on it."""
        if not self.enabled:
            frames.bevel(canvas, self.rect, frames.OFF)
            return STEEL
        resting = frames.GREEN if self.chosen else frames.RAISED
        frames.bevel(canvas, self.rect, frames.HOT if focused else resting)
        return INK if focused else MINT if self.chosen else WHITE


class BigButton(Button):
    """Centred capitals, between two arrows when it has the focus."""

    def draw(self, canvas: Canvas, focused: bool) -> None:
        rect, ink = self.rect, self.draw_face(canvas, focused)
        y, style = rect.centery - 7, BOLD.tinted(ink)
        end = canvas.text(self.label.upper(), (rect.centerx, y), style, "centre", rect.w - 14)
        if focused and rect.right - end > 30:
            canvas.text("▶", (rect.x + 14, y), TEXT.tinted(INK))
            canvas.text("◀", (rect.right - 14, y), TEXT.tinted(INK), "right")


class Choice(Button):
    """One of several, such as a tab. The chosen one is ticked, which shows without colour too."""

    def draw(self, canvas: Canvas, focused: bool) -> None:
        rect, ink = self.rect, self.draw_face(canvas, focused)
        label = f"✓ {self.label}" if self.chosen else self.label
        canvas.text(
            label, (rect.centerx, rect.centery - 7), TEXT.tinted(ink), "centre", rect.w - 14
        )


class Switch(Button):
    """On or off, with a box that is ticked."""

    def draw(self, canvas: Canvas, focused: bool) -> None:
        rect, ink = self.rect, self.draw_face(canvas, focused)
        y = rect.centery - 7
        frames.well(canvas, (rect.x + 10, y - 4, 22, 22), INK)
        canvas.text("✓" * self.chosen, (rect.x + 21, y), Style(MINT), "centre")
        canvas.text(self.label, (rect.x + 42, y), TEXT.tinted(ink), width=rect.w - 52)


@dataclass(eq=False)
class Banner(Button):
    """The large green button that is the natural next step."""

    detail: str = ""

    def draw(self, canvas: Canvas, focused: bool) -> None:
        rect = self.rect
        frames.bevel(canvas, rect, frames.GREEN)
        if focused:
            canvas.outline(WHITE, rect)
        room = rect.w - 28.0
        canvas.text(self.label.upper(), (rect.x + 14, rect.y + 13), BOLD.tinted(MINT), width=room)
        if self.key:
            frames.key_cap(canvas, self.key, (rect.right - 8, rect.bottom - 34), "right")
            room -= frames.key_width(canvas, self.key)
        canvas.text(self.detail, (rect.x + 14, rect.bottom - 28), width=room)


@dataclass(eq=False)
class Stepper(Control):
    """A label, and a value between two arrows."""

    label: str
    value: str
    step: Callable[[int], None]
    value_width: int = 260

    def activate(self) -> Reply:
        self.step(1)
        return None

    def handle(self, command: Command) -> Reply:
        middle = self.rect.right - self.value_width / 2
        if command is Key.LEFT or (
            isinstance(command, Click) and 0 < middle - command.at[0] < self.value_width / 2
        ):
            self.step(-1)
        elif command is Key.RIGHT:
            self.step(1)
        else:
            return None
        return Go.STAY

    def draw(self, canvas: Canvas, focused: bool) -> None:
        rect, y = self.rect, self.rect.centery - 7
        frames.bevel(canvas, rect, frames.HOT if focused else frames.RAISED)
        style = TEXT.tinted(INK) if focused else TEXT
        canvas.text(self.label, (rect.x + 14, y), style, width=rect.w - self.value_width - 20)
        box = rect.inflate(0, -12).move_to(width=self.value_width - 6).move_to(right=rect.right - 6)
        frames.well(canvas, box)
        canvas.text("◀", (box.x + 12, y), Style(WHITE if focused else MIST))
        canvas.text("▶", (box.right - 12, y), TEXT if focused else QUIET, "right")
        canvas.text(self.value, (box.centerx, y), TEXT, "centre", box.w - 60)
