"""The analysis board: trying moves, with the worth of every peg."""

from collections.abc import Sequence
from copy import deepcopy
from functools import partial
from pathlib import Path
from typing import NamedTuple

from game.coach import wording
from game.coach.rules.analysis import Worth
from game.coach.rules.study import Study
from game.coach.screens import panels
from game.coach.screens.analysis_lists import colour_of, line_list, worth_list
from game.coach.screens.set_up import SetUpScreen
from game.coach.studies import LastStudy, save_study
from game.engine import Board, InputError, format_moves
from game.engine.positions import format_position, moves_to
from game.engine.variations import Variations
from game.i18n import _
from game.play import fair_play
from game.play.game_files import LoadedGame, game_from_moves, load_game_file, load_game_text
from game.ui.board import views
from game.ui.board.cube import CUBE, Cube
from game.ui.board.picture import Picture, Tag
from game.ui.context import Context
from game.ui.kit import (
    HANDLED,
    Action,
    Cursor,
    Label,
    Node,
    Panel,
    Reply,
    Well,
)
from game.ui.paint.theme import QUIET
from game.ui.platform.commands import Command, Dropped, Key
from game.ui.screen import Push, Screen
from game.ui.screens.new_game import NewGameScreen
from game.ui.widgets.board_page import board_page, buttons, guidance
from game.ui.widgets.browser import Browser
from game.ui.widgets.dialogs import tell, with_help
from game.ui.widgets.menus import Menu, menu_bar
from game.ui.widgets.pages import back_action

_STEPS: dict[Command, int] = {Key.HOME: -64, Key.END: 64, Key.ERASE: -1}
_TAGS_IN_3D = 3


class _Shelved(NamedTuple):
    tree: Variations
    starter: int


class AnalysisScreen(Screen):
    home = CUBE

    def __init__(self, context: Context, tree: Variations | None = None, starter: int = 0) -> None:
        """Without a `tree` it is the board as it was left. With one, that is not touched."""
        super().__init__(context)
        self._last, self._starter, self._note = LastStudy(context.saves.folder), starter, ""
        self._help: fair_play.Help | None = None  # that the position on show would be
        self.study = Study(tree or self._last.tree(), self._is_allowed)
        self._is_kept = tree is None
        self._lost: _Shelved | None = None  # by the last wipe
        self._wiped_at: Board | None = None  # until the cursor leaves it, undo brings that back
        self._kept = (self.study.tree, self.study.tree.edits)
        self._cube = Cube(context, self.study.tree.board)
        self._moves_cursor, self._line_cursor = Cursor(), Cursor()
        self.study.tick(0)

    def _is_allowed(self, board: Board) -> bool:
        asked = fair_play.help_on(self.context.saves, board, self.context.session.table)
        self._help = asked if asked.games else None
        return self._help is None

    def update(self, dt: float) -> None:
        tree = self.study.tree
        self.study.tick(dt)
        self._cube.follow(tree.board, dt)
        if self._kept != (tree, tree.edits):
            self._kept, self._note = (tree, tree.edits), ""
            if self._is_kept:
                self._last.keep(tree)
        if tree.board != self._wiped_at:
            self._wiped_at = None

    def close(self) -> None:
        self.study.close()

    def handle(self, command: Command) -> Reply:
        if isinstance(command, Dropped):
            return self._open(Path(command.path))
        if command in _STEPS and self.focus == CUBE:
            self.study.tree.step(_STEPS[command])
            return HANDLED
        return None

    def picture(self) -> Picture:
        study, board = self.study, self.study.tree.board
        last = study.last if study.last and study.last.after == board else None
        worths = (
            Tag(cell, colour_of(worth, study), wording.worth_sign(worth))
            for worth in self._tagged()
            if (cell := board.landing(worth.peg)) is not None
        )
        picture = Picture(board, self._starter, last.cell if last else None)
        return picture._replace(tags=tuple(worths), threats=self._help is None)

    def _tagged(self) -> Sequence[Worth]:
        """Too many tags bury the balls. The peg that is pointed at always has one."""
        board, moves = self.study.tree.board, self.study.moves
        shown = moves
        if views.chosen(self.context) != views.GRIDS:
            shown = (*moves[:1], *(it for it in moves[1:_TAGS_IN_3D] if it.result != "loss"))
        elif board.playable & board.threats(board.turn.other):  # all but the block lose
            shown = tuple(it for it in moves if (it.result, it.win_in) != ("loss", 1))
        return [it for it in moves if it in shown or it.peg == self._cube.peg]

    def view(self) -> Node:
        tree = self.study.tree
        cube = self._cube.node(self.picture(), None if tree.board.is_over else tree.play)
        status = self._note or (_("The game is over.") if tree.board.is_over else guidance(cube))
        return board_page(
            cube,
            self._worth_panel(),
            self._line_panel(),
            seat=self._starter ^ tree.board.turn,
            status=status,
            aside=_("+3 wins in 3, -3 loses in 3, 60 is a 60% chance"),
            menu_bar=menu_bar(self.context, self._menus),
        )

    def _worth_panel(self) -> Node:
        study, board, moves = self.study, self.study.tree.board, self.study.moves
        if self._help:
            question = _("This position is from a game that is still open. Analysing it is help.")
            coach = panels.Coach(_("Fair play"), panels.words(self._help.refusal or question))
            accept = partial(with_help, self.context, _("Analyse"), self._help, study.close)
            action = Action("analyse", _("Analyse"), accept, "R", Key.HELP, not self._help.refusal)
            return Panel(_("Coach"), coach, buttons([action]))
        cast = wording.colours(self._starter)
        if board.is_over:
            end = wording.caption(study.last, cast) if study.last else _("The game is over.")
            return Panel(_("Coach"), panels.Coach(_("Game over"), panels.words(end)))
        rows = worth_list(study, self._moves_cursor)
        line = format_moves(moves[0].line[:16]) + " …" * (len(moves[0].line) > 16) if moves else ""
        best = Well(
            Label(_("Best line, so far") if study.is_searching else _("Best line"), QUIET),
            panels.words(line),
        )
        title = _("{name} to move").format(name=cast.names[board.turn])
        return Panel(title, rows, best.high(112), buttons([self._best_line_action()]), gap=6)

    def _line_panel(self) -> Node:
        tree = self.study.tree
        if self.focus != "line":
            self._line_cursor.selected = len(tree.path) - 1
        rows = line_list(tree, self._starter, self._line_cursor)
        restore = [self._restore_action()] * (self._wiped_at is not None)
        actions = *restore, self._set_up_action(), self._play_on_action(), back_action(self)
        title = _("Main line") if tree.is_on_main_line else _("Variation")
        arrows = panels.step_arrows(tree.step)
        return Panel(title, rows, arrows, buttons(actions), gap=4)

    def _best_line_action(self) -> Action:
        study = self.study
        label = _("Pause") if study.is_playing else _("Play the best line")
        is_enabled = study.is_playing or bool(study.moves)
        return Action("best", label, study.toggle_best_line, "L", None, is_enabled)

    def _set_up_action(self) -> Action:
        return Action("set_up", _("Set up a position"), self._set_up, "E")

    def _play_on_action(self) -> Action:
        is_open = not self.study.tree.board.is_over
        return Action("play_on", _("Play on from here"), self._play_on, "P", None, is_open)

    def _restore_action(self) -> Action:
        also = () if self._wiped_at is None else (Key.UNDO,)
        label = _("Bring the moves back")
        return Action("restore", label, self._restore, "Z", None, bool(self._lost), also)

    def _step_actions(self) -> tuple[Action, Action]:
        tree = self.study.tree
        back, on = partial(tree.step, -1), partial(tree.step, 1)
        return (
            Action("undo", _("One ball back"), back, "U", Key.PAD_X, bool(tree.path), (Key.UNDO,)),
            Action(
                "redo", _("One ball on"), on, "I", Key.PAD_Y, tree.path != tree.line, (Key.REDO,)
            ),
        )

    def _menus(self) -> list[Menu]:
        tree = self.study.tree
        is_aside = not tree.is_on_main_line
        files = (
            Action("new", _("Empty the cube"), partial(self._take, Board(), self._starter), "N"),
            self._restore_action(),
            self._set_up_action(),
            Action("open", _("Open a file"), self._ask_for_file, "O"),
            Action("save", _("Save to a folder"), self._ask_for_folder, "S"),
            Action("paste", _("Paste"), self._paste, also=(Key.PASTE,)),
            Action("copy", _("Copy moves"), lambda: self._copy(str(tree)), also=(Key.COPY,)),
            Action("copy_position", _("Copy the position"), self._copy_position),
        )
        variations = (
            *self._step_actions(),
            self._best_line_action(),
            Action("switch", _("Next variation"), tree.switch, "W", None, tree.has_fork),
            Action("promote", _("Make it the main line"), tree.promote, "M", None, is_aside),
            Action("delete", _("Delete from here"), self._delete, "X", None, bool(tree.path)),
            self._play_on_action(),
        )
        return [Menu(_("File"), files), Menu(_("Moves"), variations)]

    def _replace(self, tree: Variations, starter: int) -> None:
        """What was here can be brought back, so nothing needs to be asked."""
        if str(self.study.tree):
            self._lost, self._wiped_at = _Shelved(self.study.tree, self._starter), tree.board
        self.study.close()
        self.study, self._starter = Study(tree, self._is_allowed), starter

    def _restore(self) -> None:
        if lost := self._lost:
            self._lost = None
            self._replace(*lost)
            self._wiped_at = None

    def _take(self, board: Board, starter: int) -> None:
        self._replace(Variations(board), starter)

    def _delete(self) -> None:
        rest = deepcopy(self.study.tree)
        rest.delete()
        self._replace(rest, self._starter)

    def _load(self, loaded: LoadedGame) -> Reply:
        self._replace(loaded.tree, self._starter)
        notes = "\n".join(loaded.notes[:8])
        return tell(self.context, _("Analysis board"), notes) if notes else None

    def _set_up(self) -> Reply:
        self.study.close()
        return Push(SetUpScreen(self.context, self.study.tree.board, self._starter, self._take))

    def _ask_for_file(self) -> Reply:
        return Push(Browser(self.context, _("Open a file"), self._open, files=True))

    def _ask_for_folder(self) -> Reply:
        return Push(Browser(self.context, _("Save to a folder"), self._save, files=False))

    def _paste(self) -> Reply:
        return self._load(load_game_text(self.context.window.paste()))

    def _open(self, path: Path) -> Reply:
        return self._load(load_game_file(path))

    def _save(self, folder: Path) -> None:
        self._note = _("Saved as {file}.").format(file=save_study(self.study.tree, folder).name)

    def _copy_position(self) -> None:
        self._copy(format_position(self.study.tree.board))

    def _copy(self, text: str) -> None:
        self.context.window.copy(text)
        self._note = _("It is on the clipboard.")

    def _play_on(self) -> Reply:
        tree, context = self.study.tree, self.context
        opening = moves_to(tree.start)
        if opening is None:
            raise InputError(_("No order of moves was found that leads to this position."))
        match = game_from_moves([*opening, *tree.path])
        choose = partial(Push, NewGameScreen(context, position=(match, len(match.moves))))
        asked = fair_play.help_on(context.saves, match, context.session.table)
        return with_help(context, _("Play on from here"), asked, choose)
