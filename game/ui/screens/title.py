"""The title screen."""

from functools import partial
from pkgutil import resolve_name
from typing import NamedTuple, Protocol

from game import features
from game.highscore import layout
from game.highscore.lists import ListName
from game.i18n import N_, _
from game.play.first_game import FirstGame, is_newcomer
from game.ui.context import Context
from game.ui.kit import (
    HANDLED,
    Action,
    Bar,
    BigButton,
    Button,
    Centred,
    Choice,
    Column,
    Drawing,
    Label,
    Node,
    Panel,
    Reply,
    Row,
    Stack,
)
from game.ui.opening import logo_height, paint_logo
from game.ui.paint import backdrop, font
from game.ui.paint.theme import HEADING, TEXT
from game.ui.platform.commands import Command, Key, Letter
from game.ui.screen import Go, Push, Screen
from game.ui.screens import routes
from game.ui.screens.demo import Demo
from game.ui.screens.records.lists import hall_of, list_title
from game.ui.screens.title_panels import SHOWN_PLAYERS, how_to_play, who_is_playing
from game.ui.widgets.balls import ball
from game.ui.widgets.pages import PANEL_GAP, Backdrop
from game.ui.widgets.score_rows import score_list
from game.wording import games as wording

_SECONDS_A_LIST = 8.0


class _Entry(NamedTuple):
    id: str  # mostly one of routes.entries()
    label: str
    about: str
    below: tuple["_Entry", ...] = ()


class Due(Protocol):
    """Counts the moves of one feature that wait for the player."""

    def count(self) -> int:
        """Called for every frame, so it must not wait."""

    def sentence(self, count: int) -> str: ...

    def close(self) -> None:
        """Stop looking. The next `count` starts again."""


def _of_features(group: str) -> tuple[_Entry, ...]:
    entries = features.menu_entries()
    return tuple(_Entry(it.id, it.label, it.about) for it in entries if it.group == group)


def _menu() -> tuple[_Entry, ...]:
    games = _Entry("games", N_("Games"), N_("Watch, review or play on"))
    first = _Entry("first", N_("First game"), N_("The coach talks you through a game"))
    two = _Entry("two", N_("Two players"), N_("Take turns at this screen"))
    learn, together = (*_of_features("learn"), games, first), (two, *_of_features("remote"))
    about_together = N_("Two at this screen, or friends on other machines")
    return (
        _Entry("play", N_("Play"), N_("Ten opponents, one road to the top")),
        _Entry("remote", N_("Together"), about_together, together),
        *_of_features(""),
        _Entry("learn", N_("Learn"), N_("Lessons, puzzles and your past games"), learn),
        _Entry("players", N_("Players"), N_("Names, ratings and records")),
        _Entry("scores", N_("High scores"), N_("The eternal list, and all the others")),
    )


_FOOT = (
    _Entry("options", N_("Options"), N_("Language, sound and screen")),
    _Entry("quit", N_("Quit"), N_("Everything is saved as you play")),
)
_CONTINUE = _Entry("continue", N_("Continue"), "")
_BACK = _Entry("back", N_("Back"), "")


class TitleScreen(Screen):
    tune = "title"

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._demo = Demo(context)
        self._menu, self._idle = _menu(), 0.0
        self._due: dict[str, Due] = {
            it.id: resolve_name(it.due)(context.saves) for it in features.menu_entries() if it.due
        }
        self._due_moves: dict[str, int] = {}  # by entry
        self._group: _Entry | None = None  # whose entries the menu shows

    def enter(self) -> None:
        context, names = self.context, self.context.saves.players.names()
        others = [name for name in names if name != context.player]
        shown = {context.player, *others[: SHOWN_PLAYERS - 1]}
        self._names = sorted(shown, key=lambda name: (not name, name.casefold())) if names else []
        self._unshown = others[SHOWN_PLAYERS - 1 :]
        self._choose_player(context.player)
        self.focus = self.focus or ("continue" if self._latest else "play")
        filled = [it for it in hall_of(context).items() if it[1]]
        self._lists = filled or [(ListName.ETERNAL, ())]

    def _choose_player(self, name: str) -> None:
        self.context.choose_player(name)
        self._latest = self.context.session.game_to_continue(name)

    def update(self, dt: float) -> Reply:
        self._idle += dt
        self._due_moves = {entry: due.count() for entry, due in self._due.items()}
        if self.in_view:
            self._demo.update(dt)
        return None

    def close(self) -> None:
        for due in self._due.values():
            due.close()

    def handle(self, command: Command) -> Reply:
        self._idle = 0.0
        return None

    def back(self) -> Reply:
        self.focus, self._group = self._group.id if self._group else "quit", None
        return HANDLED

    def _choose(self, entry: _Entry) -> Reply:
        if entry.below:
            self.focus, self._group = entry.below[0].id, entry
            return None
        if entry is _CONTINUE and self._latest:
            self.context.session.resume(self._latest)
            return Go.GAME
        if entry is _BACK:
            return self.back()
        if entry.id == "first" or (entry.id == "play" and is_newcomer(self.context.saves)):
            self.context.session.start(FirstGame.start(self.context.session))
            return Go.GAME
        return Go.QUIT if entry.id == "quit" else self._open(entry.id)

    def _open(self, entry_id: str) -> Reply:
        self.close()  # other moves may be due afterwards
        return Push(routes.open_entry(entry_id, self.context))

    def _entries(self) -> tuple[_Entry, ...]:
        if self._group:
            return *self._group.below, _BACK
        return (_CONTINUE, *self._menu) if self._latest else self._menu

    def view(self) -> Node:
        entries, demo = self._entries(), self._demo.node()
        menu = Panel(
            _(self._group.label if self._group else N_("Menu")),
            *(self._button(entry).high(40).grow() for entry in entries),
            gap=2,
        ).padded(12, 44, 12)
        side = Column(self._list().grow(), self._players_panel(), gap=14)
        if self.context.is_tall:
            body: Node = Column(Row(demo.grow(), menu.grow()).grow(6), side.grow(5), gap=PANEL_GAP)
        else:
            body = Row(demo.grow(408), menu.grow(324), side.grow(476), gap=PANEL_GAP)
        logo = Drawing(paint_logo).high(logo_height(self.context.window.canvas))
        content = Column(_motto(self.context), body.grow(), gap=24).padded(20, 4, 16).grow()
        return Stack(
            Backdrop(backdrop.landscape), Column(logo, content, self._foot(entries), gap=0)
        )

    def _button(self, entry: _Entry) -> Node:
        keys = (Letter("n"),) if entry.id == "play" else ()
        due = sum(self._due_moves.get(it.id, 0) for it in (entry, *entry.below))
        label = f"{_(entry.label)} ({due})" if due else _(entry.label)
        action = Action(entry.id, label, partial(self._choose, entry), also=keys)
        return BigButton(action, chosen=bool(due))

    def _players_panel(self) -> Node:
        if not self._names:
            return how_to_play()
        opening = partial(self._open, "players" if self._unshown else "new_player")
        more = Action("more", "…" if self._unshown else "+", opening, name=_("Players"))
        return who_is_playing(self.context, self._names, self._choose_player, more)

    def _list(self) -> Node:
        name, entries = self._lists[int(self._idle / _SECONDS_A_LIST) % len(self._lists)]
        places = 5 if self.context.window.canvas.stage.h < 880 else 8
        return Panel(list_title(name), score_list(layout.rows(name, entries, places), bold=False))

    def _foot(self, entries: tuple[_Entry, ...]) -> Node:
        about = next(
            (_(it.about) for it in entries + _FOOT if it.id == self.focus and it.about), ""
        )
        if self.focus == "continue" and self._latest:
            match = self._latest.match
            about = _("{players}, series {tally}").format(
                players=wording.pairing(match, short=True), tally="{}:{}".format(*match.tally.wins)
            )
            if standing := features.modes()[match.setup.mode].standing:
                about = f"{wording.mode_name(match)}: {resolve_name(standing)(match)}"
        due = {entry: count for entry, count in self._due_moves.items() if count}
        if due and self.focus in ("continue", "play", "remote", *due):
            about = font.mint(" ".join(self._due[it].sentence(due[it]) for it in due))
        opening = partial(self._open, "rules")
        help_ = Button(Action("help", _("Help"), opening, "F1", Key.HELP), takes_focus=False)
        others = (Choice(Action(it.id, _(it.label), partial(self._choose, it))) for it in _FOOT)
        buttons = Row(*(it.wide(140) for it in others), help_.wide(178), gap=4)
        if self.context.is_tall:
            both = Column(
                Label(about, TEXT, "centre").high(28), Centred(buttons.wide(466).high(34)), gap=0
            )
            return Bar(both).padded(18, 2, 0).high(66)
        return Bar(Label(about), buttons.wide(466)).padded(18, 2, 0).high(36)


def _motto(context: Context) -> Node:
    words = Label(_("Four in a row - in three dimensions").upper(), HEADING).snug()
    if context.window.canvas.reflows:
        return Centred(words)
    amber, blue = ([ball(seat, 20) for _ball in range(4)] for seat in (0, 1))
    spaced = Node().wide(10), words, Node().wide(10)
    return Row(Node(), *amber, *spaced, *blue, Node(), gap=4).high(28)
