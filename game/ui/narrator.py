"""Keeps a screen reader told of the top screen, and carries out what it asks for."""

import pygame

from game.ui.kit import Frame, Reply
from game.ui.kit.outline import news_in, outline
from game.ui.platform.reader import Part, Reader, Role
from game.ui.screen import Screen


class Narrator:
    def __init__(self, reader: Reader | None) -> None:
        """A window that nobody can see has no reader."""
        self._reader = reader
        self._screen: Screen | None = None  # that the reader knows
        self._said: list[str] = []
        self._was_asked = False

    def is_due(self, has_changed: bool) -> bool:
        """Whether the reader needs to be told of this frame."""
        return bool(self._reader and self._reader.is_listening and (has_changed or self._was_asked))

    def tell(self, screen: Screen, frame: Frame) -> None:
        """Sends the frame's tree, and announces the sentences that the last one did not have."""
        assert self._reader
        whole = Part(Role.GROUP, "", frame.canvas.stage, str(id(screen)), children=outline(frame))
        before = self._said if screen is self._screen else []
        self._screen, self._said, self._was_asked = screen, news_in(whole), False
        news = "\n".join(sentence for sentence in self._said if sentence not in before)
        self._reader.show(whole, frame.canvas.scale, news)

    def obey(self, screen: Screen, request: pygame.Event) -> Reply:
        """Moves the focus to a part, and perhaps presses it as a click would.

        A press may change the screen, so the next one waits until the reader has seen that.
        """
        parts = self._reader.parts if self._reader and screen is self._screen else {}
        self._was_asked = True
        if (part := parts.get(request.target)) is None or not part.enabled:
            return None
        for control in parts.values():  # the outermost comes first
            if control.takes_focus and any(part is it for it in control.walk()):
                screen.focus = control.id
                break
        if part.select:
            part.select()
        if not (request.presses and part.press):
            return None
        parts.clear()
        reply: Reply = part.press()
        return reply
