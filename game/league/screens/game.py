"""The game screen's actions and news in a league game, whether it is played or watched."""

import time
from collections.abc import Sequence
from functools import partial

from game.i18n import _
from game.league import wording
from game.league.mode import LeagueVisit
from game.league.rules.state import Game
from game.ui.context import Context
from game.ui.kit import Action, Reply
from game.ui.paint import font
from game.ui.platform.commands import Key
from game.ui.screen import Go, Push, Replace, Screen
from game.ui.screens import routes
from game.ui.screens.game.actions import Step, TableActions
from game.ui.screens.game.table import TableScreen
from game.ui.widgets.dialogs import tell
from game.ui.widgets.menus import Menu
from game.wording.games import conditional


def game_screen(context: Context, visit: LeagueVisit, game: Game) -> Screen:
    return TableScreen(LeagueActions(context, visit, game))


class LeagueActions(TableActions):
    def __init__(self, context: Context, visit: LeagueVisit, game: Game) -> None:
        super().__init__(context, visit.open(game.key))
        self._visit, self._client, self._game = visit, visit.client, game
        self._seen, self._next = visit.client.league, visit.next_due()

    def update(self) -> Reply:
        game = self._visit.game
        if game is None:
            return Go.BACK
        if self._client.league is not self._seen:
            if len(game.moves) > len(self._game.moves) and self.table.can_drop:
                self.context.window.call_for_attention()
            self._seen, self._game, self._next = self._client.league, game, self._visit.next_due()
        return None

    def news(self) -> str:
        if self.table.can_drop:
            return ""
        return font.amber(wording.status(self._client, self._game, time.time()))

    def alarm(self) -> str:
        return _("Trouble with the shared folder") if self._client.trouble else super().alarm()

    def remarks(self) -> Sequence[str]:
        game = self._game
        if game.is_over:
            return "", ""
        due = self._client.deadline(game)
        left = "" if due is None else wording.time_left(due, time.time())
        planned = _("I left conditional moves.") if game.lines else ""
        return (planned, left) if game.turn else (left, planned)

    def menus(self) -> Sequence[Menu]:
        file, *others = super().menus()
        kept = (self._back() if it.id == "title" else it for it in file.actions)
        return Menu(file.title, [it for it in kept if it.id in ("back", "quit")]), *others

    def buttons(self) -> Sequence[Action]:
        if self.table.match.is_over:
            return self._next_game(), self.reviews()[0], self._back()
        if not self.table.local_humans:
            return self._replay(), self._next_game(), self._back()
        return self._next_game(), self.plan(), self.resign(), self._back()

    def game_menu(self) -> Sequence[Action]:
        title, text = _("Open conditions"), "\n".join(map(conditional, self._game.lines))
        lines = Action("lines", title, partial(tell, self.context, title, text), enabled=bool(text))
        return (
            self._next_game(),
            self.plan(),
            lines,
            self.resign(),
            self._replay(),
            *self.reviews(),
        )

    def next_step(self) -> Step | None:
        match = self.table.match
        has_lost = match.winner is not None and self.table.local_humans == [1 - match.winner]
        if self._next and not has_lost:
            return _("Next game"), _("Your turn"), self._next_game().run
        return super().next_step() if match.moves else None

    def _next_game(self) -> Action:
        def go_on() -> Reply:
            assert self._next
            return Replace(game_screen(self.context, self._visit, self._next))

        return Action("onward", _("Next game"), go_on, "N", Key.PAD_X, self._next is not None)

    def _replay(self) -> Action:
        def watch() -> Reply:
            return Push(routes.review(self.context, self.table.match, watch=True))

        can_watch = bool(self.table.match.moves) and not self.table.can_resign
        return Action("replay", _("From the start"), watch, enabled=can_watch)

    def _back(self) -> Action:
        return Action("back", _("League"), self.leave, "Esc", Key.BACK)

    def pause(self) -> Reply:
        """There is no clock to stop."""
        return None

    def leave(self) -> Reply:
        return Go.BACK

    def quit(self) -> Reply:
        return Go.QUIT
