"""All that can be done on the game screen, for its menus, buttons and shortcuts."""

from collections.abc import Sequence
from functools import partial

from game.engine import format_moves
from game.engine.actions import LOCAL
from game.i18n import N_, _, ngettext
from game.play import fair_play
from game.play.next_step import NextStep, next_step
from game.play.table import Table
from game.ui.board import views
from game.ui.context import Context
from game.ui.kit import HANDLED, Act, Action, Reply
from game.ui.platform.commands import Key
from game.ui.screen import FromTitle, Go, Push
from game.ui.screens import routes
from game.ui.screens.game.conditions import ConditionsScreen
from game.ui.screens.game.threats import ThreatMapSwitch
from game.ui.screens.help import HelpScreen
from game.ui.screens.new_game import NewGameScreen
from game.ui.screens.options import OptionsScreen
from game.ui.widgets.dialogs import confirm, confirm_giving_up, with_help
from game.ui.widgets.menus import Menu
from game.wording.games import giving_up_question, mode_name

Step = tuple[str, str, Act]  # the title of the banner, the line below it, and what it does


class TableActions:
    """The actions of a game at this screen. Other modes override what differs."""

    asks_to_sign = True  # Otherwise a win goes on the lists under the name that it was played with.

    def __init__(self, context: Context, table: Table) -> None:
        self.context, self.table = context, table
        self.threat_map = ThreatMapSwitch(context, table)

    def update(self) -> Reply:
        """Called for every frame."""
        return None

    def heading(self) -> str:
        """The mode, above the right panel."""
        return mode_name(self.table.match)

    def news(self) -> str:
        """Shown at the foot instead of the usual guidance."""
        return ""

    def alarm(self) -> str:
        """What is wrong, for the menu bar."""
        return "" if self.context.session.saves.is_saved else _("Cannot save")

    def remarks(self) -> Sequence[str]:
        """A plain fact for each seat's card, such as that it is paused."""
        match = self.table.match
        paused = self.table.paused and not match.is_over
        return [_("Paused") if paused and seat == match.turn else "" for seat in (0, 1)]

    def messages(self) -> Sequence[str]:
        """What the person in each seat wrote, for their speech bubble."""
        return "", ""

    def menus(self) -> Sequence[Menu]:
        table, context = self.table, self.context
        file = (
            self.new_game(),
            self.play_again(),
            self._undo()._replace(label=_("Undo move")),
            Action("redo", _("Redo move"), table.redo, enabled=table.can_redo, also=(Key.REDO,)),
            self._title(),
            Action("quit", _("Quit"), self.quit),
        )
        game = (
            *self.game_menu(),
            Action("view", _("Switch the view"), partial(views.show_next, context), "V"),
            Action("copy", _("Copy moves"), self._copy, also=(Key.COPY,)),
            Action("options", _("Options"), lambda: Push(OptionsScreen(context))),
        )
        help_ = (
            Action("controls", _("Controls"), partial(self._help, "controls"), "F1"),
            Action("rules", _("Rules"), partial(self._help, "rules")),
            self._hint(),
            Action("about", _("About"), partial(self._help, "about")),
        )
        return Menu(N_("File"), file), Menu(N_("Game"), game), Menu(N_("Help"), help_)

    def buttons(self) -> Sequence[Action]:
        in_game = (self._undo(), self._hint()) if self.table.match.humans else self._pacing()
        return self.new_game(), self.play_again(), *in_game, self._title()

    def game_menu(self) -> Sequence[Action]:
        if not self.table.match.humans:
            return *self._pacing(), *self.reviews(), self.threat_map.action()
        pause = self._pacing()[0]._replace(key="", pad=None)
        return pause, self.resign(), *self.reviews(), self.threat_map.action()

    def next_step(self) -> Step | None:
        step = next_step(self.context.session) or NextStep()
        if step.coach:
            return _("Why did I lose?"), _("Ask the coach"), partial(self._review, explain=True)
        count = len(step.stars)
        praise = "★" * count + " " + ngettext("A new star", "New stars", count)
        if step.opponent:
            detail = _("Next: {name}").format(name=step.opponent.name)
            title = praise if count else _("One rung higher")
            return title, detail, self._to_the_road
        if count:
            return praise, _("To the road"), self._to_the_road
        if self.table.match.setup.mode == LOCAL and self.table.match.humans:
            return _("Next game"), _("The series goes on"), self.play_again().run
        return _("Review"), _("Ball by ball"), self._review

    def _to_the_road(self) -> Reply:
        match = self.table.named_match
        winner = self.context.saves.players.find(match.setup.seats[match.humans[0]].name)
        self.context.choose_player(winner or "")  # the game may have been somebody else's
        return FromTitle("play")

    def new_game(self) -> Action:
        def choose() -> Reply:
            return Push(NewGameScreen(self.context, has_asked=True))

        ask = partial(self.ask_first, _("New game"), _("Leave this game for a new one?"), choose)
        return Action("new", _("New game"), ask, "N")

    def play_again(self) -> Action:
        def begin() -> Reply:
            self.context.session.play_again()
            return Go.GAME

        mode, label = self.context.session.mode, _("Play again")
        ask = partial(self.ask_first, label, _("Start afresh, with the same players?"), begin)
        return Action("again", label, ask, "P", enabled=bool(mode and mode.can_play_again))

    def plan(self) -> Action:
        def show() -> Reply:
            return Push(ConditionsScreen(self.context, self.table))

        return Action("plan", _("Conditional moves"), show, "I", Key.PAD_Y, self.table.can_drop)

    def resign(self) -> Action:
        text = _("Give up this game? It counts as a loss.")
        if len(self.table.local_humans) == 2:
            name = self.table.seats[self.table.match.turn].name
            text = _("Give up this game? It counts as a loss for {name}.").format(name=name)
        ask = partial(confirm_giving_up, self.context, _("Resign"), text, self.table.resign)
        return Action("resign", _("Resign"), ask, enabled=self.table.can_resign)

    def reviews(self) -> Sequence[Action]:
        match = self.table.match
        lost = match.winner is not None and 1 - match.winner in self.table.local_humans
        explain = partial(self._review, explain=True)
        return (
            Action("review", _("Review"), self._review, "R", enabled=match.is_over),
            Action("why", _("Why did I lose?"), explain, "W", enabled=lost),
        )

    def _title(self) -> Action:
        return Action("title", _("Title screen"), self.leave, "Esc", Key.BACK)

    def _undo(self) -> Action:
        def undo() -> None:
            self.table.undo()
            self.context.audio.play("undo")

        run = partial(self._as_help, _("Undo"), undo)
        return Action("undo", _("Undo"), run, "U", Key.PAD_X, self.table.can_undo, (Key.UNDO,))

    def _hint(self) -> Action:
        run = partial(self._as_help, _("Hint"), self.table.ask_hint)
        return Action("hint", _("Hint"), run, "H", Key.PAD_Y, self.table.can_hint)

    def _as_help(self, deed: str, action: Act) -> Reply:
        return with_help(self.context, deed, fair_play.help_at_table(self.context.session), action)

    def _pacing(self) -> tuple[Action, Action]:
        label = _("Go on") if self.table.paused else _("Pause")
        running = not self.table.match.is_over
        return (
            Action("pause", label, self.pause, _("Space"), Key.PAD_X, running),
            Action("step", _("Single step"), self.table.step, "S", Key.PAD_Y, running),
        )

    def pause(self) -> Reply:
        self.table.paused = not self.table.paused
        return HANDLED

    def ask_first(self, deed: str, question: str, action: Act) -> Reply:
        """Do what puts another game in this one's place, after asking if this one still runs."""
        if self.table.match.is_over:
            return action()
        if match := self.context.session.at_stake():
            text = f"{question}\n{giving_up_question(match)}"
            return confirm_giving_up(self.context, deed, text, action)
        kept = _("This game stays saved under Learn ▶ Games.")
        text = f"{question}\n{kept}" if self.table.match.moves else question
        return confirm(self.context, deed, text, action)

    def leave(self) -> Reply:
        return Go.TITLE

    def quit(self) -> Reply:
        if self.table.match.is_over:
            return Go.QUIT
        text = _("A game is running. Quit now? Continue will bring it back.")
        return confirm(self.context, _("Quit"), text, lambda: Go.QUIT)

    def _review(self, *, explain: bool = False) -> Reply:
        return Push(routes.review(self.context, self.table.named_match, explain=explain))

    def _copy(self) -> None:
        self.context.window.copy(format_moves(self.table.match.moves))

    def _help(self, topic: str) -> Reply:
        return Push(HelpScreen(self.context, topic))
