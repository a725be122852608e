"""The analysis board: trying moves, with the worth of every peg, and keeping them as studies."""

from collections.abc import Sequence
from copy import deepcopy
from functools import partial
from pathlib import Path

from game.coach import studies, wording
from game.coach.rules.analysis import Worth
from game.coach.rules.workbench import Workbench
from game.coach.screens import panels
from game.coach.screens.analysis_lists import colour_of, line_list
from game.coach.screens.analysis_tabs import Tab, Tabs, best_line_action, mark_action
from game.coach.screens.set_up import SetUpScreen
from game.coach.screens.sharing import ShareScreen
from game.coach.screens.studies import StudiesScreen, title_of
from game.coach.screens.text_prompt import TextPrompt
from game.coach.studies import Study
from game.engine import Board, InputError, Side
from game.engine.names import excerpt
from game.engine.positions import format_position, moves_to
from game.engine.variations import Variations
from game.i18n import N_, _
from game.play import fair_play
from game.play.game_files import (
    LoadedGame,
    game_from_moves,
    load_game_file,
    load_game_text,
    names_of,
    starter_of,
)
from game.ui.board import views
from game.ui.board.cube import CUBE, Cube
from game.ui.board.picture import Picture, Tag
from game.ui.context import Context
from game.ui.kit import HANDLED, Action, Cursor, Label, Node, Panel, Reply, Well
from game.ui.paint.theme import AMBER, MIST, QUIET
from game.ui.platform.commands import Command, Dropped, Key
from game.ui.screen import Push, Screen
from game.ui.screens.new_game import NewGameScreen
from game.ui.widgets.board_page import board_page, buttons, guidance
from game.ui.widgets.browser import Browser
from game.ui.widgets.dialogs import tell, with_help
from game.ui.widgets.menus import Menu, menu_bar
from game.ui.widgets.pages import back_action
from game.wording.cast import Cast, short_name

_STEPS: dict[Command, int] = {Key.HOME: -64, Key.END: 64, Key.ERASE: -1}
_ARROWS: dict[Command, int] = {Key.LEFT: -1, Key.RIGHT: 1}  # on the cube, they move the cursor
_FEW_TAGS = 3
_LEGENDS = {
    Tab.ENGINE: N_("+3 wins in 3, -3 loses in 3, 60 is a 60% chance"),
    Tab.OPENINGS: N_("Book: estimates. ×4: mirror images. + won, = drawn, - lost"),
}
_SCRATCH = "scratch"  # in place of a game's key


def scratch(tree: Variations, starter: int) -> Study:
    """Makes a study that is kept only once it has a name, a comment or a mark."""
    tree.set_tag("Starter", "blue" * starter)
    return studies.new_study(tree)._replace(game=_SCRATCH)


class AnalysisScreen(Screen):
    home = CUBE

    def __init__(self, context: Context, study: Study | None = None, tab: Tab = Tab.ENGINE) -> None:
        """Without a `study` it is the board as it was left."""
        super().__init__(context)
        self._help: fair_play.Help | None = None  # that the position on show would be
        self._lost: Study | None = None  # by the last wipe
        self._wiped_at: Board | None = None  # until the cursor leaves it, undo brings that back
        self.tabs = Tabs(context, tab, lambda: self.bench.close())
        self._put(study or studies.last_study(context.saves))
        self.tabs.side = Side(self._starter)  # the player mostly has the amber balls
        self._cube, self._line_cursor = Cube(context, self.tree.board), Cursor()

    def _put(self, study: Study) -> None:
        self.study, self.tree, self._note = study, study.tree, ""
        self._kept_edits: int | None = study.tree.edits
        self.bench = Workbench(study.tree, self._is_allowed)
        self.bench.tick(0)

    @property
    def _starter(self) -> int:
        return starter_of(self.tree)

    def _is_allowed(self, board: Board) -> bool:
        asked = fair_play.help_on(self.context.saves, board, self.context.session.table)
        self._help = asked if asked.games else None
        return self._help is None and self.tabs.shown is Tab.ENGINE

    def update(self, dt: float) -> None:
        self.bench.tick(dt)
        self._cube.follow(self.tree.board, dt)
        self._keep()
        if self.tree.board != self._wiped_at:
            self._wiped_at = None

    def close(self) -> None:
        self.bench.close()
        self._keep()

    def _keep(self) -> None:
        if self._kept_edits != self.tree.edits:
            self._kept_edits, self._note = self.tree.edits, ""
            if self.study.game != _SCRATCH or self.study.has_notes:
                studies.keep_study(self.context.saves, self.study)

    def handle(self, command: Command) -> Reply:
        if isinstance(command, Dropped):
            return self._open(Path(command.path))
        if steps := {CUBE: _STEPS, "line": _ARROWS}.get(self.focus, {}).get(command):
            self.tree.step(steps)
            self._line_cursor.selected = len(self.tree.path) - 1
            return HANDLED
        return None

    def picture(self) -> Picture:
        bench, board = self.bench, self.tree.board
        last = bench.last if bench.last and bench.last.after == board else None
        labels = [(it.peg, colour_of(it, bench), wording.worth_sign(it)) for it in self._tagged()]
        if self.tabs.shown is Tab.OPENINGS and not self._help:
            for it in self.tabs.branches(board, self.tabs.side):
                colour = AMBER if it.is_played_by_book else MIST
                is_shown = it.is_played_by_book or not self._is_cramped
                pegs = [peg for peg in it.pegs if is_shown or peg == self._cube.peg]
                labels += [(peg, colour, f"{100 * it.chance:.0f}") for peg in pegs if it.chance]
        tags = (
            Tag(cell, colour, text)
            for peg, colour, text in labels
            if (cell := board.landing(peg)) is not None
        )
        picture = Picture(board, self._starter, last.cell if last else None, tags=tuple(tags))
        return picture._replace(threats=self._help is None and self.tabs.shown is Tab.ENGINE)

    @property
    def _is_cramped(self) -> bool:
        return views.chosen(self.context) != views.GRIDS or self.context.window.canvas.reflows

    def _tagged(self) -> Sequence[Worth]:
        """The moves that get a tag: the one pointed at, and not so many that they bury balls."""
        board, moves = self.tree.board, self.bench.moves
        shown = moves
        if self._is_cramped:
            shown = (*moves[:1], *(it for it in moves[1:_FEW_TAGS] if it.result != "loss"))
        elif board.playable & board.threats(board.turn.other):  # all but the block lose
            shown = tuple(it for it in moves if (it.result, it.win_in) != ("loss", 1))
        return [it for it in moves if it in shown or it.peg == self._cube.peg]

    def view(self) -> Node:
        tree = self.tree
        cube = self._cube.node(self.picture(), None if tree.board.is_over else tree.play)
        status = self._note or (_("The game is over.") if tree.board.is_over else guidance(cube))
        return board_page(
            cube,
            self._left_panel(),
            self._line_panel(),
            seat=self._starter ^ tree.board.turn,
            status=status,
            aside=_(_LEGENDS[self.tabs.shown]) if self.tabs.shown in _LEGENDS else "",
            cast=Cast(names_of(tree)),
            menu_bar=menu_bar(self.context, self._menus),
        )

    def _left_panel(self) -> Node:
        bench, board, names = self.bench, self.tree.board, names_of(self.tree)
        if self._help:
            question = _("This position is from a game that is still open. Analysing it is help.")
            coach = panels.Coach(_("Fair play"), panels.words(self._help.refusal or question))
            accept = partial(with_help, self.context, _("Analyse"), self._help, bench.close)
            action = Action("analyse", _("Analyse"), accept, "R", Key.HELP, not self._help.refusal)
            return Panel(_("Coach"), coach, buttons([action]))
        cast = Cast((short_name(names[self._starter]), short_name(names[1 - self._starter])))
        if board.is_over and self.tabs.shown is not Tab.NOTES:
            end = wording.caption(bench.last, cast) if bench.last else _("The game is over.")
            return Panel(_("Coach"), panels.Coach(_("Game over"), panels.words(end)))
        title = _("{name} to move").format(name=cast.names[board.turn])
        return Panel(_("Game over") if board.is_over else title, *self.tabs.parts(bench), gap=6)

    def _line_panel(self) -> Node:
        tree = self.tree
        if self.focus != "line":
            self._line_cursor.selected = len(tree.path) - 1
        rows = line_list(tree, self._starter, self._line_cursor)
        comment = "" if self.tabs.shown is Tab.NOTES else tree.comments.get(tree.path, "")
        note = Well(panels.words(excerpt(comment, 100))) if comment else None
        restore = [self._restore_action()] * (self._wiped_at is not None)
        go_on = self._play_on_action() if tree.board.occupied else self._set_up_action()
        actions = *restore, go_on, self._studies_action(), back_action(self)
        title = _("Main line") if tree.line == tree.main_line else _("Variation")
        name = Label(title_of(tree), QUIET, "centre") if tree.tags.keys() - {"Starter"} else None
        arrows = panels.step_arrows(tree.step)
        return Panel(title, name, rows, note, arrows, buttons(actions), gap=4)

    def _studies_action(self) -> Action:
        def show() -> Reply:
            return Push(StudiesScreen(self.context, self._switch_to, self._forget))

        return Action("studies", _("Studies"), show, "O")

    def _set_up_action(self) -> Action:
        return Action("set_up", _("Set up a position"), self._set_up, "Y")

    def _play_on_action(self) -> Action:
        is_open = not self.tree.board.is_over
        return Action("play_on", _("Play on from here"), self._play_on, "G", None, is_open)

    def _restore_action(self) -> Action:
        also = () if self._wiped_at is None else (Key.UNDO,)
        label = _("Bring the moves back")
        return Action("restore", label, self._restore, "Z", None, bool(self._lost), also)

    def _step_actions(self) -> tuple[Action, Action]:
        tree = self.tree
        back, on = partial(tree.step, -1), partial(tree.step, 1)
        return (
            Action("undo", _("One ball back"), back, "U", Key.PAD_X, bool(tree.path), (Key.UNDO,)),
            Action(
                "redo", _("One ball on"), on, "I", Key.PAD_Y, tree.path != tree.line, (Key.REDO,)
            ),
        )

    def _menus(self) -> list[Menu]:
        tree = self.tree
        is_aside = not tree.is_on_main_line
        files = (
            Action("new", _("New study"), partial(self._take, Board(), 0), "N"),
            self._restore_action(),
            self._studies_action(),
            Action("name", _("Name this study"), self._ask_for_name),
            self._set_up_action(),
            Action("open", _("Open a file"), self._ask_for_file),
            Action("share", _("Share"), lambda: Push(ShareScreen(self.context, tree))),
            Action("paste", _("Paste"), self._paste, also=(Key.PASTE,)),
            Action("copy", _("Copy moves"), lambda: self._copy(str(tree)), also=(Key.COPY,)),
            Action("copy_position", _("Copy the position"), self._copy_position),
        )
        variations = (
            *self._step_actions(),
            best_line_action(self.bench),
            Action("switch", _("Next variation"), tree.switch, "J", None, tree.has_fork),
            Action("promote", _("Make it the main line"), tree.promote, "", None, is_aside),
            Action("delete", _("Delete from here"), self._delete, "X", None, bool(tree.path)),
            self.tabs.comment_action(tree),
            mark_action(tree),
            self.tabs.turn_action(),
            self._play_on_action(),
        )
        return [Menu(N_("File"), files), Menu(N_("Moves"), variations)]

    def _switch_to(self, study: Study) -> None:
        self.bench.close()
        self._put(study)

    def _forget(self, deleted: str) -> None:
        self._lost = None
        if deleted == self.study.id:
            self._switch_to(studies.new_study())

    def _replace(self, study: Study) -> None:
        """Shows another study. The last one can be brought back, so nothing is asked."""
        if self.tree.main_line or self.tree.start.occupied:
            self._lost, self._wiped_at = self.study, study.tree.board
        self._switch_to(study)
        self._kept_edits = None

    def _restore(self) -> None:
        if lost := self._lost:
            self._lost = None
            self._replace(lost)
            self._wiped_at = None

    def _take(self, board: Board, starter: int) -> None:
        tree = Variations(board)
        tree.set_tag("Starter", "blue" * starter)
        self._replace(studies.new_study(tree))

    def _delete(self) -> None:
        rest = deepcopy(self.tree)
        rest.delete()
        self._replace(self.study._replace(tree=rest))

    def _load(self, loaded: LoadedGame) -> Reply:
        self._replace(studies.new_study(loaded.tree))
        notes = "\n".join(loaded.notes[:8])
        return tell(self.context, _("Analysis board"), notes) if notes else None

    def _set_up(self) -> Reply:
        self.bench.close()
        return Push(SetUpScreen(self.context, self.tree.board, self._starter, self._take))

    def _ask_for_file(self) -> Reply:
        return Push(Browser(self.context, _("Open a file"), self._open, files=True))

    def _ask_for_name(self) -> Reply:
        name, keep = self.tree.tags.get(studies.NAME, ""), partial(self.tree.set_tag, studies.NAME)
        return Push(TextPrompt(self.context, _("Name this study"), name, keep))

    def _paste(self) -> Reply:
        return self._load(load_game_text(self.context.window.paste()))

    def _open(self, path: Path) -> Reply:
        return self._load(load_game_file(path))

    def _copy_position(self) -> None:
        self._copy(format_position(self.tree.board))

    def _copy(self, text: str) -> None:
        self.context.window.copy(text)
        self._note = _("It is on the clipboard.")

    def _play_on(self) -> Reply:
        tree, context = self.tree, self.context
        opening = moves_to(tree.start)
        if opening is None:
            raise InputError(_("No order of moves was found that leads to this position."))
        match = game_from_moves([*opening, *tree.path])
        choose = partial(Push, NewGameScreen(context, position=(match, len(match.moves))))
        asked = fair_play.help_on(context.saves, match, context.session.table)
        return with_help(context, _("Play on from here"), asked, choose)
