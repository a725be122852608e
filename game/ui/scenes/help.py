"""The help, on top of any screen."""

from enum import Enum
from functools import partial

from pygame import Rect

from game.i18n import N_, _
from game.ui.canvas import Canvas
from game.ui.commands import Command, Key
from game.ui.context import Context
from game.ui.navigation import Reply
from game.ui.scene import Scene
from game.ui.scenes import help_pages
from game.ui.widgets import backdrop, footer, frames
from game.ui.widgets.buttons import Choice
from game.ui.widgets.control import Control
from game.ui.widgets.page import ROW, Page


class Topic(Enum):
    CONTROLS = N_("Controls")
    RULES = N_("Rules")
    ABOUT = N_("About")
    LICENCES = N_("Licences")


class HelpScene(Scene):
    def __init__(self, context: Context, topic: Topic = Topic.CONTROLS) -> None:
        super().__init__(context)
        self._page = Page("page", Rect(38, 168, 1204, 482), ROW)
        self.topic = topic
        self._show(topic)

    def _show(self, topic: Topic) -> None:
        pages = {
            Topic.CONTROLS: lambda: help_pages.controls(pad_first=self.context.on_pad),
            Topic.RULES: help_pages.rules,
            Topic.ABOUT: lambda: help_pages.about(self.context.arcade.folder),
            Topic.LICENCES: help_pages.licences,
        }
        self.topic, self.focus = topic, "page"
        self._page.show(pages[topic]())

    def controls(self) -> list[Control]:
        tabs = [
            Choice(
                topic.name.lower(),
                Rect(38 + 302 * index, 122, 298, 40),
                _(topic.value),
                partial(self._show, topic),
                chosen=topic is self.topic,
                takes_focus=False,
            )
            for index, topic in enumerate(Topic)
        ]
        return [*tabs, self._page, footer.back_button(self.context, self.back)]

    def handle(self, command: Command) -> Reply:
        if command in (Key.LEFT, Key.RIGHT):
            topics = list(Topic)
            step = 1 if command is Key.RIGHT else -1
            self._show(topics[(topics.index(self.topic) + step) % len(topics)])
            return None
        return super().handle(command)

    def paint(self, canvas: Canvas) -> None:
        backdrop.marquee(canvas, _(self.topic.value))
        frames.panel(canvas, Rect(24, 108, 1232, 556))
        footer.draw(canvas, _("◀ ▶ change the page, ▲ ▼ or the wheel scroll it."))
