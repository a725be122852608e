"""The base of every screen and dialog: controls, and a focus that all three devices can move."""

from collections.abc import Hashable, Sequence

from game.ui.canvas import Canvas, Point
from game.ui.commands import STEPS, Click, Command, Hover, Key, Scroll
from game.ui.context import Context
from game.ui.navigation import Go, Reply
from game.ui.widgets.control import Control


class Scene:
    covers_all = True  # else the scene below is drawn first
    shows_table = False  # the game's clock runs only under a scene that does

    def __init__(self, context: Context) -> None:
        self.context = context
        self.focus = ""  # a control's id

    def controls(self) -> Sequence[Control]:
        """Made afresh from the scene's state whenever they are needed."""
        return ()

    def paint(self, canvas: Canvas) -> None:
        """Draw everything but the controls."""

    def enter(self) -> None:
        """The scene has come to the top, for the first time or again."""

    def close(self) -> None:
        """The scene has left the stack."""

    def update(self, dt: float) -> Reply:
        return None

    def look(self) -> Hashable:
        """Whatever can change the picture without input. The window redraws when it differs."""
        return None

    def back(self) -> Reply:
        return Go.BACK

    def is_clickable(self, at: Point) -> bool:
        return self._control_at(at) is not None

    def draw(self, canvas: Canvas) -> None:
        self.paint(canvas)
        # The focused control comes last, because its glow reaches over its neighbours.
        for control in sorted(self.controls(), key=lambda control: control.id == self.focus):
            control.draw(canvas, control.id == self.focus and control.enabled)

    def handle(self, command: Command) -> Reply:
        if isinstance(command, Hover | Click):
            return self._point(command)
        usable = [control for control in self.controls() if control.enabled]
        focused = next((control for control in usable if control.id == self.focus), None)
        if focused and (reply := focused.handle(command)):
            return reply
        if isinstance(command, Scroll):
            return next(filter(None, (control.handle(command) for control in usable)), None)
        if command in (Key.CONFIRM, Key.SPACE) and focused:
            return self._activate(focused)
        if command is Key.BACK:
            return self.back()
        for control in usable:
            if command in control.shortcuts:
                return self._activate(control)
        if isinstance(command, Key) and (target := _target(command, focused, usable)):
            self.focus = target.id
            self.context.audio.play("move")
        return None

    def _activate(self, control: Control) -> Reply:
        self.context.audio.play("select")
        return control.activate() or Go.STAY

    def _control_at(self, at: Point) -> Control | None:
        return next((c for c in self.controls() if c.enabled and c.rect.collidepoint(at)), None)

    def _point(self, command: Hover | Click) -> Reply:
        control = self._control_at(command.at)
        if control is None:
            return None
        if isinstance(command, Click):
            self.focus = control.id if control.takes_focus else self.focus
            return control.handle(command) or self._activate(control)
        # A nudge of the mouse must not take the keys away from somebody who is typing.
        typing = any(c.takes_text for c in self.controls() if c.id in (self.focus, control.id))
        if control.takes_focus and not typing:
            self.focus = control.id
        control.handle(command)
        return None


def _target(key: Key, focused: Control | None, usable: list[Control]) -> Control | None:
    """The control that an arrow or Tab leads to."""
    usable = [control for control in usable if control.takes_focus]
    if not usable or (key not in STEPS and key not in (Key.NEXT, Key.PREVIOUS)):
        return None
    if focused not in usable or focused is None:
        return usable[0]
    if key not in STEPS:
        return usable[(usable.index(focused) + (1 if key is Key.NEXT else -1)) % len(usable)]
    dx, dy = STEPS[key]
    here = focused.rect

    def cost(control: Control) -> tuple[float, float]:
        there = control.rect
        ahead = dx * (there.centerx - here.centerx) + dy * (there.centery - here.centery)
        gap = ahead - (there.w + here.w if dx else there.h + here.h) / 2
        offset = abs(there.centery - here.centery if dx else there.centerx - here.centerx)
        aside = max(0, offset + 1 - (there.h + here.h if dx else there.w + here.w) / 2)
        if gap < -8:  # not ahead: wrap around to the far end, best of the same row or column
            return 1e6 + 1000 * aside + ahead, offset
        return gap + (aside and 30) + (8 if dx else 0.25) * aside, offset

    others = [control for control in usable if control is not focused]
    best = min(others, key=cost, default=None)
    return best if best and cost(best)[0] < 1e6 else None
