"""Past games, newest first."""

from collections.abc import Callable
from functools import lru_cache, partial
from pathlib import Path

from game.engine.match import Match
from game.engine.variations import Variations
from game.errors import InputError
from game.i18n import _
from game.play import fair_play
from game.play.game_files import LoadedGame, load_game_file, load_game_text, tree_of_game
from game.play.journals import SavedGame
from game.ui.context import Context
from game.ui.kit import (
    Action,
    Button,
    Choice,
    Cursor,
    Grid,
    Label,
    ListView,
    Node,
    Panel,
    Reply,
    Row,
)
from game.ui.paint.theme import HEADING, QUIET, TEXT, Style
from game.ui.platform.commands import Command, Dropped, Key
from game.ui.screen import Go, Push, Screen
from game.ui.screens import routes
from game.ui.screens.records.game_filter import GameFilter
from game.ui.widgets.balls import ball
from game.ui.widgets.dialogs import Question, cancel_action, with_help
from game.ui.widgets.game_card import game_card, remark
from game.ui.widgets.pages import page
from game.ui.widgets.people import display_name
from game.wording import games as wording
from game.wording.cast import names_in


class GamesScreen(Screen):
    def __init__(self, context: Context, name: str | None = None) -> None:
        """It begins with the games of `name`, by default those of whoever is playing."""
        super().__init__(context)
        self._name = context.player if name is None else name
        self._has_players = bool(context.saves.players.names())
        self._read = lru_cache(maxsize=128)(context.saves.games.read)  # only the rows in view
        self._note = ""
        self._show(everybody=not self._has_players)
        self.focus = "rows" if self._keys else "paste"

    def _show(self, everybody: bool) -> None:
        self._everybody = everybody
        self._filter = GameFilter(self.context.saves, None if everybody else self._name, self._list)
        self._list()

    def _list(self) -> None:
        self._keys, self._cursor = self._filter.keys(), Cursor()

    def handle(self, command: Command) -> Reply:
        if isinstance(command, Key):
            self._note = ""
        if isinstance(command, Dropped):
            return self._import(partial(load_game_file, Path(command.path)))
        return None

    @property
    def _selected(self) -> Match | None:
        return self._read(self._keys[self._cursor.selected]) if self._keys else None

    def view(self) -> Node:
        match = self._selected
        played, running = bool(match and match.moves), bool(match and match.can_go_on)
        actions = (
            Action("watch", _("Watch"), partial(self._open, watch=True), enabled=played),
            Action("review", _("Review"), self._open, "R", Key.PAD_X, played and not running),
            Action("continue", _("Continue"), self._continue, enabled=running),
            Action("copy", _("Copy moves"), self._copy, enabled=played, also=(Key.COPY,)),
        )
        empty = _("Every game that you play appears here.")
        empty = _("No game fits.") if self._filter.is_set else empty
        titles = (_("Date"), _("Players"), _("Winner"), _("Balls"))
        main = Panel(
            _("Last played first"),
            self._whose() if self._has_players else None,
            self._filter.node() if self._keys or self._filter.is_set else None,
            _columns(*((title.upper(), HEADING) for title in titles)),
            ListView(
                "rows",
                self._cursor,
                len(self._keys),
                self._row,
                lambda _row: self._continue() if running else self._open(watch=True),
                follows_pointer=False,
                empty=empty,
            ),
            Button(Action("paste", _("Paste a list of moves"), self._paste, also=(Key.PASTE,))),
            gap=4,
        )
        card = game_card(self.context, match) if match else remark(_("None yet"))
        side = Panel(_("The game"), card, Grid(list(map(Button, actions)), 2).high(84))
        note = self._note or _("Watch or review a game, and play on from any move.")
        return page(self, _("Games"), main.grow(9), side.grow(4).high(200), note=note)

    def _whose(self) -> Node:
        labels = {"own": display_name(self._name), "all": _("Everybody")}
        choices = (
            Choice(
                Action(id_, label, partial(self._show, id_ == "all")),
                chosen=self._everybody == (id_ == "all"),
            )
            for id_, label in labels.items()
        )
        return Row(*choices, gap=4)

    def _row(self, index: int) -> Node:
        match = self._read(self._keys[index])
        assert match
        return _columns(
            (wording.date(match.setup.at), QUIET),
            (wording.pairing(match, short=True), TEXT),
            (_winner(match), QUIET if match.winner is None else TEXT),
            (str(len(match.moves)), QUIET),
            winner=match.winner,
        )

    def _open(self, *, watch: bool = False) -> Reply:
        match = self._selected
        return self._review(match, watch=watch) if match and match.moves else None

    def _review(
        self, match: Match, typed: Variations | None = None, *, watch: bool = False
    ) -> Reply:
        """To see an open game's position while its clock stands is help."""
        context = self.context

        def review() -> Reply:
            return Push(routes.review(context, match, typed, watch=watch))

        if match.is_over:
            return review()
        help_ = fair_play.help_on(context.saves, match, context.session.table)
        return with_help(context, _("Watch") if watch else _("Review"), help_, review)

    def _continue(self) -> Reply:
        if match := self._selected:
            self.context.session.resume(SavedGame(self._keys[self._cursor.selected], match))
        return Go.GAME

    def _copy(self) -> None:
        if match := self._selected:
            self.context.window.copy(str(tree_of_game(match)))
            self._note = _("The moves are on the clipboard.")

    def _paste(self) -> Reply:
        text = self.context.window.paste()
        refusal = _("The clipboard holds no list of moves such as: a1 d4 b2")
        try:
            has_moves = load_game_text(text).match.moves
        except InputError as error:
            raise InputError(f"{refusal}\n({error})") from None
        if not has_moves:
            raise InputError(refusal)
        return self._import(partial(load_game_text, text))

    def _import(self, load: Callable[[int], LoadedGame], number: int = 1) -> Reply:
        """What was left out is said first, and of several games any can be had."""
        game = load(number)
        review = partial(self._review, game.match, game.tree)
        if not game.notes:
            return review()
        answers = [Action("yes", _("Review"), review), cancel_action()]
        if game.games > 1:
            following = partial(self._import, load, number % game.games + 1)
            answers.insert(1, Action("following", _("Next game"), following))
        return Push(Question(self.context, _("Games"), "\n".join(game.notes[:8]), *answers))


def _winner(match: Match) -> str:
    if match.winner is not None:
        return names_in(match)[match.winner]
    if match.is_aborted:
        return _("Aborted")
    return _("Draw") if match.is_over else _("Unfinished")


def _columns(*cells: tuple[str, Style], winner: int | None = None) -> Node:
    date, players, result, balls = cells
    mark = Node().wide(18) if winner is None else ball(winner, 18)
    return Row(
        Label(*date).wide(190),
        Label(*players).grow(2),
        mark,
        Label(*result),
        Label(*balls, "right").wide(96),
    ).padded(12)
