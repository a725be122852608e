"""Speaking to the system's screen readers, through AccessKit."""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterator
from enum import Enum
from typing import Any

import accesskit
import pygame
from msgspec import Struct, field

# Posted when a reader has started, or asks for something: `target` is then a node's id.
REQUEST = pygame.event.custom_type()

_WINDOW = 0  # the id of the root


class Role(Enum):
    """What a part is, with AccessKit's name for that."""

    GROUP = "GROUP"
    HEADING = "HEADING"
    TEXT = "LABEL"
    BUTTON = "BUTTON"
    OPTION = "RADIO_BUTTON"
    SWITCH = "CHECK_BOX"
    STEPPER = "COMBO_BOX"
    FIELD = "TEXT_INPUT"
    LIST = "LIST_BOX"
    ITEM = "LIST_BOX_OPTION"
    GRID = "GRID"
    ROW = "ROW"
    CELL = "CELL"


class Part(Struct):
    """One thing on a screen, as a reader presents it."""

    role: Role
    name: str
    rect: pygame.Rect
    id: str = ""  # of a control
    value: str = ""  # of a field
    checked: bool = False
    enabled: bool = True
    takes_focus: bool = False
    focused: bool = False
    is_news: bool = False
    press: Callable[[], Any] | None = None
    select: Callable[[], object] | None = None  # makes it the current one of its control
    children: list[Part] = field(default_factory=list)

    def walk(self) -> Iterator[Part]:
        yield self
        for child in self.children:
            yield from child.walk()


class Reader:
    """The bridge of one window. Until a screen reader asks, nothing is described or sent."""

    def __init__(self, window: pygame.Window) -> None:
        """On Windows this must come before the window is first shown."""
        self.is_listening = False
        self.parts: dict[int, Part] = {}  # as last sent, by id
        self._window = window
        self._announced = 0  # counts the announcements, and is the id of the latest
        self._news, self._focus = "", _WINDOW
        if sys.platform == "win32":
            self._adapter = accesskit.windows.SubclassingAdapter(window.handle, self._start, _post)
        elif sys.platform == "darwin":
            accesskit.macos.add_focus_forwarder_to_window_class("SDLWindow")
            adapter = accesskit.macos.SubclassingAdapter
            self._adapter = adapter.for_window(window.handle, self._start, _post)
        else:
            self._adapter = accesskit.unix.Adapter(self._start, _post, self._stop)

    def _start(self) -> None:
        """Called on another thread, so the tree follows with the next frame."""
        self.is_listening = True
        pygame.event.post(pygame.Event(REQUEST, target=None, presses=False))

    def _stop(self) -> None:
        self.is_listening = False

    def set_focused(self, is_focused: bool) -> None:
        """Whether the window has the keyboard. On Windows the adapter sees that by itself."""
        if sys.platform == "darwin":
            _raise(self._adapter.update_view_focus_state(is_focused))
        elif sys.platform != "win32":
            self._adapter.update_window_focus_state(is_focused)

    def show(self, screen: Part, scale: float, news: str) -> None:
        """Sends the whole tree, of which AccessKit passes on what has changed."""
        if sys.platform == "linux":
            (x, y), (width, height) = self._window.position, self._window.size
            bounds = accesskit.Rect(x, y, x + width, y + height)
            self._adapter.set_root_window_bounds(bounds, bounds)
        _raise(self._adapter.update_if_active(lambda: self._update(screen, scale, news)))

    def _update(self, screen: Part, scale: float, news: str) -> Any:
        root, self.parts = accesskit.Node(accesskit.Role.WINDOW), {}
        nodes = {_WINDOW: root}
        root.set_label(self._window.title)
        root.set_transform(accesskit.Affine([scale, 0, 0, scale, 0, 0]))
        root.push_child(self._add(screen, _WINDOW, nodes))
        focus = [_WINDOW, *(id_ for id_, part in self.parts.items() if part.focused)][-1]
        if news or focus != self._focus:
            self._announced, self._news, self._focus = self._announced + 1, news, focus
        if self._news and sys.platform == "linux" and focus != _WINDOW:
            # Orca 43 ignores live regions, but reads the description of what has the focus.
            nodes[focus].set_description(self._news)
        elif self._news:
            nodes[self._announced] = alert = accesskit.Node(accesskit.Role.ALERT)
            alert.set_label(self._news)
            alert.set_live(accesskit.Live.POLITE)
            root.push_child(self._announced)
        update = accesskit.TreeUpdate(focus)
        update.tree = accesskit.Tree(_WINDOW)
        for pair in nodes.items():
            update.nodes.append(pair)
        return update

    def _add(self, part: Part, parent: int, nodes: dict[int, Any]) -> int:
        """Returns its id, which lasts from frame to frame, so that a reader keeps its place."""
        id_ = hash((parent, part.role, part.id or part.rect.topleft)) % 2**62 + 2**62
        while id_ in self.parts:
            id_ += 1
        self.parts[id_] = part
        node = _node(part)
        node.set_children([self._add(child, id_, nodes) for child in part.children])
        if part.role is Role.FIELD:  # readers take what a field holds from its runs of text
            nodes[id_ + 2**62] = run = accesskit.Node(accesskit.Role.TEXT_RUN)
            run.set_value(part.value)
            run.set_character_lengths([len(char.encode(errors="replace")) for char in part.value])
            node.push_child(id_ + 2**62)
        nodes[id_] = node
        return id_


def _node(part: Part) -> Any:
    node, rect = accesskit.Node(getattr(accesskit.Role, part.role.value)), part.rect
    node.set_bounds(accesskit.Rect(rect.left, rect.top, rect.right, rect.bottom))
    (node.set_value if part.role is Role.TEXT else node.set_label)(part.name)
    if part.role in (Role.OPTION, Role.SWITCH):
        node.set_toggled(accesskit.Toggled.TRUE if part.checked else accesskit.Toggled.FALSE)
    if part.role is Role.ITEM:
        node.set_selected(part.checked)
    if not part.enabled:
        node.set_disabled()
        return node
    if part.press:
        node.add_action(accesskit.Action.CLICK)
    if part.takes_focus:
        node.add_action(accesskit.Action.FOCUS)
    return node


def _post(request: Any) -> None:
    """Called on another thread."""
    if request.action in (accesskit.Action.CLICK, accesskit.Action.FOCUS):
        presses = request.action == accesskit.Action.CLICK
        pygame.event.post(pygame.Event(REQUEST, target=request.target, presses=presses))


def _raise(events: Any) -> None:
    """On Windows and macOS, an adapter leaves it to its caller to tell the system."""
    if events is not None:
        events.raise_events()
