"""The small switches above the large cube: which view, and whether with the threat map."""

from functools import partial
from math import ceil

from pygame import Rect

from game.i18n import _
from game.ui.board import views
from game.ui.context import Context
from game.ui.kit import Action, Button, Column, Label, Node, Row, Space
from game.ui.kit.buttons import Face
from game.ui.kit.text import paint_text
from game.ui.paint import frames
from game.ui.paint.canvas import Canvas
from game.ui.paint.theme import DIM, MINT, QUIET, TEXT, Style
from game.ui.platform.commands import Device, Key
from game.ui.platform.reader import Role


def view_switch(context: Context) -> Node:
    shown = views.chosen(context)
    actions = (
        Action(f"view-{name}", label, partial(context.change, view=name))
        for name, label in views.labels().items()
    )
    tabs = (_Tab(it, chosen=it.id == f"view-{shown}", takes_focus=False) for it in actions)
    key = "RS" if context.on_pad else "V"
    next_view = Action(
        "view", key, partial(views.show_next, context), "V", also=(Key.VIEW,), name=_("Next view")
    )
    return _Snug(*tabs, _KeyCap(next_view, takes_focus=False), gap=0)


def threat_switch(action: Action, *, is_on: bool) -> Node:
    return _Tick(action._replace(label=_("Threat map")), chosen=is_on, takes_focus=False)


def turning_advice(context: Context) -> Node | None:
    if views.chosen(context) != views.PEGS:
        return None
    text = {
        Device.MOUSE: _("Drag to turn the cube"),
        Device.KEYBOARD: _("Ctrl and arrows turn the cube"),
        Device.PAD: _("The right stick turns the cube"),
    }[context.device]
    return Column(Space(), Label(text, Style(DIM), "centre")).padded(0, 6)


class _Snug(Row):
    def needed_width(self, canvas: Canvas) -> int:
        return sum(child.width or child.needed_width(canvas) for child in self.children)


class _Tab(Button):
    role = Role.OPTION

    def needed_width(self, canvas: Canvas) -> int:
        return ceil(canvas.measure(self.action.label)) + 24

    @staticmethod
    def paint(canvas: Canvas, rect: Rect, face: Face) -> None:
        frames.bevel(canvas, rect, frames.GREEN if face.chosen else frames.OFF)
        paint_text(canvas, rect, face.label, Style(MINT) if face.chosen else QUIET, "centre")


class _KeyCap(Button):
    width = 44

    @staticmethod
    def paint(canvas: Canvas, rect: Rect, face: Face) -> None:
        frames.key_cap(canvas, face.label, (rect.x + 4, rect.centery - 13))


class _Tick(Button):
    role = Role.SWITCH

    def needed_width(self, canvas: Canvas) -> int:
        return ceil(canvas.measure(self.action.label)) + 80

    @staticmethod
    def paint(canvas: Canvas, rect: Rect, face: Face) -> None:
        frames.tick_box(canvas, rect, face.chosen, 20)
        style = TEXT if face.chosen else QUIET
        end = canvas.text(face.label, (rect.x + 28, rect.centery - 7), style)
        if face.key:
            frames.key_cap(canvas, face.key, (end + 8, rect.centery - 13))
