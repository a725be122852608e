"""The help, on top of any screen."""

from game.i18n import N_, _
from game.ui.context import Context
from game.ui.kit import Cursor, Node, Page, Panel, Reply
from game.ui.platform.commands import Command, Key
from game.ui.screen import Go, Screen
from game.ui.screens import help_pages
from game.ui.widgets.pages import page, tabs, turn_tab

_TOPICS = {
    "controls": (N_("Controls"), help_pages.controls),
    "rules": (N_("Rules"), help_pages.rules),
    "about": (N_("About"), help_pages.about),
    "licences": (N_("Licences"), help_pages.licences),
}


class HelpScreen(Screen):
    def __init__(self, context: Context, topic: str = "controls") -> None:
        super().__init__(context)
        self._show(topic)

    def _show(self, topic: str) -> None:
        self.topic, self.focus, self._cursor = topic, "page", Cursor()
        self._blocks = _TOPICS[topic][1](self.context)

    def handle(self, command: Command) -> Reply:
        if command is Key.HELP:
            return Go.BACK
        return turn_tab(command, list(_TOPICS), self.topic, self._show)

    def view(self) -> Node:
        labels = [(topic, _(label)) for topic, (label, _blocks) in _TOPICS.items()]
        text = Page("page", self._cursor, self._blocks)
        panel = Panel("", tabs(labels, self.topic, self._show), text, gap=6).grow()
        note = _("◀ ▶ change the page, ▲ ▼ scroll it.")
        return page(self, _(_TOPICS[self.topic][0]), panel, note=note)


def rules(context: Context) -> Screen:
    return HelpScreen(context, "rules")
