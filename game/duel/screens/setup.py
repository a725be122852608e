"""The Duel screen: a new duel by link or in a folder, and the duels that are still open."""

import os
from functools import partial
from pathlib import Path

from game.duel import wording
from game.duel.connecting import JoinOptions
from game.duel.lookout import Lookout, Survey
from game.duel.mode import Duel
from game.duel.protocol.link import PREFIX, Link, find_link, looks_like_link
from game.duel.protocol.message import Message
from game.duel.record import SavedDuel, open_duels
from game.duel.screens.options import DuelOptions, InvitationPrompt, Player
from game.duel.transports.network import NO_RELAY, RELAY_VARIABLE, has_network
from game.engine.names import clean_name, name_key
from game.i18n import _
from game.play.saves import default_name
from game.sharing.problems import ProblemKind
from game.ui.context import Context
from game.ui.kit import (
    Act,
    Action,
    BigButton,
    Button,
    Column,
    Cursor,
    Heading,
    Label,
    ListView,
    Node,
    Panel,
    Paragraph,
    Reply,
    Row,
    TailLabel,
    Typed,
)
from game.ui.paint.theme import AMBER, MINT, QUIET, Style
from game.ui.platform.commands import Command, Key
from game.ui.screen import Go, Push, Screen
from game.ui.widgets.dialogs import Question, cancel_action, confirm
from game.ui.widgets.folder_field import FolderField
from game.ui.widgets.pages import PANEL_GAP, page
from game.ui.widgets.spelling import name_field

_RECENT = 3


class DuelSetupScreen(Screen):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._typed_name = Typed(context.player, context.window.paste)
        self._field = FolderField(self, context.settings.duel_folders, self._start, "start")
        self._player = Player()
        self._lookout = Lookout(context.saves.folder)
        self._survey: Survey | None = None
        self._postponed: Act | None = None  # It runs once the folder has answered.
        self._open = open_duels(context.saves.folder)
        self._open_cursor, self._visitor_cursor = Cursor(), Cursor()
        self._has_links = has_network()
        first_step = "link" if self._has_links else "browse"
        self.focus = "open" if self._open else "start" if self._field.folder else first_step

    @property
    def _name(self) -> str:
        program = self._player.program
        return program.name if program else clean_name(self._typed_name.text) or default_name(0)

    @property
    def _visitors(self) -> list[Message]:
        """List who is there: first those who invite this player, last those who invite another."""
        waiting = self._survey.waiting if self._survey else ()
        visitors = (it for it in waiting if not (it.invited and self._is_me(it.name)))
        return sorted(visitors, key=lambda it: (not self._is_me(it.invited), bool(it.invited)))

    def _is_me(self, name: str) -> bool:
        return name_key(name) == name_key(self._name)

    def update(self, dt: float) -> Reply:
        self._lookout.watch(self._field.folder)
        self._survey = self._lookout.survey
        if self._survey is None:
            return None
        news = {duel.key: duel for duel in self._survey.duels}
        self._open = [news.get(duel.key, duel) for duel in self._open]
        postponed, self._postponed = self._postponed, None
        return postponed() if postponed and self.in_view else None

    def close(self) -> None:
        self._lookout.close()

    def handle(self, command: Command) -> Reply:
        if command is Key.PASTE and PREFIX in self.context.window.paste().lower():
            return self._paste_link()
        return self._field.handle(command)

    def view(self) -> Node:
        rows = ListView(
            "open",
            self._open_cursor,
            len(self._open),
            self._open_row,
            lambda index: self._resume(self._open[index]),
            row_height=49,
            empty=_("None yet"),
        )
        then = "link" if self._has_links else "start"
        side = Column(
            Panel(
                _("Your name"), name_field(self, "name", self._typed_name, default_name(0), then)
            ),
            self._link_panel() if self._has_links else None,
            Panel(_("Open duels"), rows).grow(),
            gap=PANEL_GAP,
        )
        note = _("No account, and no router setting.")
        return page(self, _("Duel"), side.grow(), self._folder_panel().grow(), note=note)

    def _link_panel(self) -> Node:
        invite = Action("link", _("Invite"), partial(self._begin, None))
        paste = Action("paste_link", _("Paste a link"), self._paste_link)
        return Panel(
            _("By link"),
            Paragraph(_("Send the link by any chat. Your friend pastes it here.")),
            Row(BigButton(invite), BigButton(paste), gap=6).high(50),
            None
            if os.environ.get(RELAY_VARIABLE) == NO_RELAY
            else Paragraph(wording.relay_notice(), QUIET),
            gap=6,
        )

    def _paste_link(self) -> Reply:
        return self._begin(find_link(self.context.window.paste()))

    def _folder_panel(self) -> Node:
        visitors, has_folder = self._visitors, self._field.folder is not None
        first = visitors[0] if visitors else None
        if first and self._is_me(first.invited):
            label = _("Accept the invitation")
        else:
            label = _("Join") if first and not first.invited else _("Wait for a player")
        return Panel(
            _("In a folder"),
            Paragraph(
                _(
                    "Both choose the same network share or synced folder. "
                    "You need never be there at the same time."
                ),
                QUIET,
            ),
            self._field.node(),
            Heading(_("Who is there")),
            ListView(
                "visitors",
                self._visitor_cursor,
                len(visitors),
                lambda index: self._visitor_row(visitors[index]),
                lambda index: self._play(visitors[index].name),
                empty=_("Nobody yet") if has_folder else _("Choose a folder first."),
            ),
            Row(
                Button(Action("invite", _("Invite by name…"), self._invite, enabled=has_folder)),
                Button(Action("more", _("More…"), self._show_options)),
                gap=6,
            ).high(36),
            BigButton(Action("start", label, self._start, enabled=has_folder)).high(50),
            gap=6,
        )

    def _visitor_row(self, visitor: Message) -> Node:
        if self._is_me(visitor.invited):
            state = Label(_("invites you"), Style(MINT))
        elif visitor.invited:
            state = Label(_("invites {name}").format(name=visitor.invited), QUIET)
        else:
            state = Label(_("waits for anybody"), Style(AMBER))
        return Row(Label(visitor.name), state.snug()).padded(10)

    def _open_row(self, index: int) -> Node:
        duel = self._open[index]
        state = Label(wording.turn(duel), Style(AMBER) if duel.my_turn else QUIET).snug()
        head = Row(Label(wording.pairing(duel, short=True)), state)
        place = TailLabel(str(duel.folder or _("By link")), QUIET)
        return Column(head.grow(), place.grow(), gap=0).padded(10, 3)

    def _show_options(self) -> Reply:
        return Push(DuelOptions(self.context, self._player))

    def _invite(self) -> Reply:
        return Push(InvitationPrompt(self.context, self._play))

    def _start(self) -> Reply:
        return self._play("")

    def _play(self, invited: str) -> Reply:
        """Play in the folder with this player, or with anybody."""
        self._lookout.watch(folder := self._field.folder)
        if folder is None:
            return None
        if looks_like_link(folder.name):  # It was put in the folder's place.
            return self._begin(find_link(folder.name))
        if (survey := self._lookout.survey) is None:
            self._postponed = partial(self._play, invited)
            return None
        begin = partial(self._begin, folder, invited)
        # With a typo in its name, both would wait for ever.
        if survey.problem and survey.problem.kind is ProblemKind.VANISHED:
            text = _("There is no folder {folder}").format(folder=folder)
            return confirm(self.context, _("Create it"), text, begin)
        is_invited = any(self._is_me(visitor.invited) for visitor in self._visitors)
        for duel in filter(lambda duel: self._is_me(duel.name), survey.duels):
            if name_key(invited) == name_key(duel.peer_name):
                return self._resume(duel)
            if not (invited or is_invited):
                return self._ask_which(duel, begin)
        return begin()

    def _ask_which(self, duel: SavedDuel, begin: Act) -> Reply:
        text = _("A duel is still open in this folder: {players}.")
        resume = Action("resume", _("Continue"), partial(self._resume, duel))
        answers = resume, Action("new", _("New duel"), begin), cancel_action()
        text = text.format(players=wording.pairing(duel, short=True))
        return Push(Question(self.context, _("Open duels"), text, *answers))

    def _begin(self, place: Path | Link | None, invited: str = "") -> Reply:
        """Begin a duel in this folder or by this link. With neither, make a link."""
        self.context.choose_player(clean_name(self._typed_name.text))
        program, delete = self._player.program, self.context.settings.delete_duel_files
        opponent = program.id if program else None
        return self._join(
            JoinOptions(place, self._name, opponent, invited, delete=delete, new=True)
        )

    def _resume(self, duel: SavedDuel) -> Reply:
        return self._join(JoinOptions(duel.folder, key=duel.key))

    def _join(self, options: JoinOptions) -> Reply:
        context = self.context
        if isinstance(options.place, Path):
            recent = dict.fromkeys((str(options.place), *context.settings.duel_folders))
            context.change(duel_folders=tuple(recent)[:_RECENT])
        context.session.start(Duel(context.session, options))
        return Go.GAME
