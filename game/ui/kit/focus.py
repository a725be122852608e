"""Which control a command goes to, and where the focus moves."""

from collections.abc import Callable
from typing import Protocol

from game.ui.kit.frame import HANDLED, Control, Frame, Reply, Target
from game.ui.platform.commands import STEPS, Click, Command, Hover, Key, Pointing, Press, Scroll

_NOT_AHEAD = 1e6


class Focused(Protocol):
    focus: str  # a control's id
    home: str  # takes the focus while the pointer is over no other control


class Router:
    """Hands one command to a frame's controls."""

    def __init__(self, frame: Frame, play: Callable[[str], None], owner: Focused) -> None:
        self._frame, self._play, self._owner = frame, play, owner
        self._targets = [target for target in frame.targets if target.control.enabled]

    @property
    def _focused(self) -> Target | None:
        focusable = (it for it in self._targets if it.control.takes_focus)
        return next((it for it in focusable if it.control.id == self._owner.focus), None)

    def route(self, command: Command) -> Reply:
        if isinstance(command, Pointing):
            return self._point(command)
        focused = self._focused
        if focused and (reply := focused.control.handle(command, focused.rect)):
            return reply
        if focused and command in (Key.CONFIRM, Key.SPACE):
            return self._activate(focused.control)
        for control, rect in self._targets:
            if not control.wants(command):
                continue
            if not (reply := control.handle(command, rect)):
                if control.scrolls:  # it is at its end, and another may scroll on
                    continue
                return self._activate(control)
            if control.takes_focus and not isinstance(command, Scroll):
                self._owner.focus = control.id
            return reply
        if isinstance(command, Key) and (target := self._next(command)):
            self._owner.focus = target.control.id
            self._play("move")
            return HANDLED
        # Beyond the last control there may still be text to read.
        return self.route(Scroll(STEPS[command][1])) if command in (Key.UP, Key.DOWN) else None

    def _activate(self, control: Control) -> Reply:
        self._play("select")
        return control.activate() or HANDLED

    def _point(self, command: Pointing) -> Reply:
        # A drag stays with the control on which it began.
        pressed_at = command.at if isinstance(command, Press) else command.pressed_at
        target = self._frame.target_at(pressed_at or command.at)
        for home in self._targets if isinstance(command, Hover) else ():
            if home.control.id == self._owner.home and home is not target:
                home.control.handle(Hover(command.at), home.rect)  # The pointer has left it.
        if target is None or not target.control.takes_focus:
            self._owner.focus = self._owner.home or self._owner.focus
        if target is None:
            return None
        control, rect = target
        if isinstance(command, Click) and not rect.collidepoint(command.at):
            return None
        # A nudge of the mouse must not take the keys away from somebody who is typing.
        typing = any(t.control.takes_text for t in (target, self._focused) if t)
        if control.takes_focus and not (typing and isinstance(command, Hover)):
            self._owner.focus = control.id
        reply = control.handle(command, rect)
        return reply or (self._activate(control) if isinstance(command, Click) else None)

    def _next(self, key: Key) -> Target | None:
        """The control that an arrow or Tab leads to."""
        usable, focused = [t for t in self._targets if t.control.takes_focus], self._focused
        if not usable or key not in (*STEPS, Key.NEXT, Key.PREVIOUS):
            return None
        if focused is None:
            return usable[0]
        if key not in STEPS:
            return usable[(usable.index(focused) + (1 if key is Key.NEXT else -1)) % len(usable)]
        others = [(_distance(focused, t, *STEPS[key]), t) for t in usable if t is not focused]
        distance, nearest = min(others, key=lambda other: other[0], default=((_NOT_AHEAD,), None))
        return nearest if distance[0] < _NOT_AHEAD else None


def _distance(start: Target, end: Target, dx: int, dy: int) -> tuple[float, ...]:
    """Going sideways keeps to its row. Going up or down takes the next row, wherever that is."""
    here, there = start.rect, end.rect
    ahead = dx * (there.centerx - here.centerx) + dy * (there.centery - here.centery)
    gap = ahead - (there.w + here.w if dx else there.h + here.h) / 2
    if gap < -8:
        return (_NOT_AHEAD,)
    offset = abs(there.centery - here.centery if dx else there.centerx - here.centerx)
    aside = max(0, offset + 1 - (there.h + here.h if dx else there.w + here.w) / 2)
    # Of two controls below a wide one, the first is meant: a field, not the button beside it.
    is_below_wide = not dx and here.left <= there.left and there.right <= here.right
    return gap + (aside and 30) + (8 if dx else 0.25) * aside, 0 if is_below_wide else offset
