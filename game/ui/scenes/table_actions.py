"""All that can be done on the game screen, for its menus, buttons and shortcuts."""

from collections.abc import Sequence

from game.engine import format_moves
from game.i18n import _
from game.play.table import Table
from game.ui.commands import Key
from game.ui.context import Context
from game.ui.navigation import Act, Go, Push, Reply
from game.ui.scenes.dialogs import confirm
from game.ui.scenes.help import HelpScene, Topic
from game.ui.scenes.new_game import NewGameScene
from game.ui.scenes.options import OptionsScene
from game.ui.scenes.review import ReviewScene
from game.ui.widgets.menu_bar import Item, Menu


class TableActions:
    def __init__(self, context: Context, table: Table) -> None:
        self.context = context
        self.table = table

    def menus(self) -> Sequence[Menu]:
        new, again, undo, hint = self._classic_four()
        title = Item("title", _("Title screen"), self.leave, "Esc", Key.BACK)
        quit_ = Item("quit", _("Quit"), self.quit)
        copy = Item("copy", _("Copy moves"), self._copy)
        options = Item("options", _("Options"), lambda: Push(OptionsScene(self.context)), "O")
        help_ = (
            Item("controls", _("Controls"), self._help(Topic.CONTROLS), "F1"),
            Item("rules", _("Rules"), self._help(Topic.RULES)),
            hint,
            Item("about", _("About"), self._help(Topic.ABOUT)),
        )
        return (
            Menu(_("File"), (new, again, undo._replace(label=_("Undo move")), title, quit_)),
            Menu(_("Game"), (*self.game_items(), copy, options)),
            Menu(_("Help"), help_),
        )

    def buttons(self) -> Sequence[Item]:
        new, again, undo, hint = self._classic_four()
        return (
            (new, again, undo, hint) if self.table.match.humans else (new, again, *self._pacing())
        )

    def review_items(self) -> Sequence[Item]:
        winner = self.table.match.winner
        lost = winner is not None and 1 - winner in self.table.local_humans
        return (
            Item("review", _("Review"), self.review, "R", enabled=self.table.match.is_over),
            Item("why", _("Why did I lose?"), self.explain, "W", enabled=lost),
        )

    def game_items(self) -> Sequence[Item]:
        items, warns = self.review_items(), self.context.settings.warnings
        if not self.table.match.humans:
            return *self._pacing(), *items
        label = _("Hide warnings") if warns else _("Show warnings")
        return *items, Item("warnings", label, self._toggle_warnings)

    def next_step(self) -> tuple[str, str, Act] | None:
        """The title, the line below it, and the action of the banner after a game."""
        winner, humans = self.table.match.winner, self.table.local_humans
        if winner is not None and len(humans) == 1 and winner not in humans:
            return _("Why did I lose?"), _("Ask the coach"), self.explain
        return _("Review"), _("See it ball by ball"), self.review

    def _classic_four(self) -> tuple[Item, Item, Item, Item]:
        table = self.table
        return (
            Item("new", _("New game"), self._new_game, "N"),
            self.again_item(),
            Item("undo", _("Undo"), self._undo, "U", Key.PAD_X, table.can_undo),
            Item("hint", _("Hint"), table.ask_hint, "H", Key.PAD_Y, table.can_hint),
        )

    def again_item(self) -> Item:
        return Item("again", _("Play again"), self._play_again, "P")

    def _pacing(self) -> tuple[Item, Item]:
        label, running = _("Go on") if self.table.paused else _("Pause"), self.can_pause
        return (
            Item("pause", label, self.pause, _("Space"), Key.PAD_X, running),
            Item("step", _("Single step"), self.table.step, "S", Key.PAD_Y, running),
        )

    @property
    def can_pause(self) -> bool:
        return not self.table.match.humans and not self.table.match.is_over

    def pause(self) -> Reply:
        self.table.paused = not self.table.paused
        return Go.STAY

    def ask_first(self, deed: str, action: Act) -> Reply:
        if self.table.match.is_over:
            return action()
        text = _("A game is running. Leave it unfinished? It stays saved under Games.")
        return confirm(self.context, deed, text, action)

    def leave(self) -> Reply:
        return Go.TITLE

    def quit(self) -> Reply:
        if self.table.match.is_over:
            return Go.QUIT
        text = _("A game is running. Quit now? Continue will bring it back.")
        return confirm(self.context, _("Quit"), text, lambda: Go.QUIT)

    def review(self) -> Reply:
        return Push(ReviewScene(self.context, self.table.match))

    def explain(self) -> Reply:
        return Push(ReviewScene(self.context, self.table.match, explain=True))

    def _new_game(self) -> Reply:
        return self.ask_first(_("New game"), lambda: Push(NewGameScene(self.context)))

    def _play_again(self) -> Reply:
        def begin() -> Reply:
            self.context.arcade.play_again()
            return Go.TABLE

        return self.ask_first(_("Play again"), begin)

    def _undo(self) -> None:
        self.table.undo()
        self.context.audio.play("undo")

    def _toggle_warnings(self) -> Reply:
        def toggle() -> None:
            self.context.change(warnings=not self.context.settings.warnings)

        if self.context.settings.warnings:
            toggle()
            return None
        text = _(
            "Warnings mark cells that win, must be blocked, or hand over a win. "
            "They count as help: a win with them earns no points for the opponent's rung."
        )
        return confirm(self.context, _("Show warnings"), text, toggle)

    def _copy(self) -> None:
        self.context.window.copy(format_moves(self.table.match.moves))

    def _help(self, topic: Topic) -> Act:
        return lambda: Push(HelpScene(self.context, topic))
