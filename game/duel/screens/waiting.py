"""Waiting for a second player, in a folder or at a link."""

from game.duel import wording
from game.duel.mode import Duel
from game.duel.status import Status
from game.engine.actions import Seat
from game.i18n import _
from game.ui.context import Context
from game.ui.kit import (
    HANDLED,
    Action,
    BigButton,
    Button,
    Centred,
    Column,
    Heading,
    Label,
    Node,
    Panel,
    Paragraph,
    Reply,
    Row,
    Space,
    TailLabel,
    Well,
)
from game.ui.paint.theme import AMBER, BOLD, CORAL, DIM, QUIET, SKY, TEXT, Style
from game.ui.platform.commands import Key
from game.ui.screen import FromTitle, Go, Push, Screen
from game.ui.widgets.balls import BOUNCE, bouncing_balls
from game.ui.widgets.dialogs import Question
from game.ui.widgets.pages import PANEL_GAP, page
from game.ui.widgets.people import face_named, face_of
from game.ui.widgets.portraits import Portrait


class Decision(Question):
    """Wait on, or abort. It goes away by itself when the other side answers after all."""

    def __init__(self, context: Context, duel: Duel) -> None:
        def abort() -> Reply:
            duel.end()
            return None if duel.table else Go.TITLE

        title = _("Faulty message") if duel.status.trouble.fault else _("No answer")
        answers = Action("wait", _("Wait on"), duel.wait_on), Action("abort", _("Abort"), abort)
        super().__init__(context, title, wording.question(duel.status), *answers)
        self._duel = duel

    def back(self) -> Reply:
        self._duel.wait_on()
        return Go.BACK

    def update(self, dt: float) -> Reply:
        return None if self._duel.status.needs_decision else Go.BACK


class DuelWaitingScreen(Screen):
    def __init__(self, context: Context, duel: Duel) -> None:
        super().__init__(context)
        self._duel = duel
        self.focus, self._copied = "stop", ""

    def update(self, dt: float) -> Reply:
        if not self.in_view:
            return None
        if self._duel.link and not self._copied:
            self._copy()
            self.focus = "copy"
        if self._duel.table:
            self.context.audio.play("signed")
            self.context.window.call_for_attention()
            return Go.GAME
        return (
            Push(Decision(self.context, self._duel)) if self._duel.status.needs_decision else None
        )

    def still_seconds(self) -> float:
        return -self.context.time % BOUNCE

    def back(self) -> Reply:
        return FromTitle("duel")

    def _copy(self) -> Reply:
        self._copied = self._duel.link
        self.context.window.copy(self._copied)
        return HANDLED

    def _withdraw(self) -> Reply:
        self._duel.end()
        return self.back()

    def view(self) -> Node:
        status = self._duel.status
        guide = self._link_guide() if status.link else _surroundings(self._duel)
        body = Column(self._meeting(status).grow(), guide, gap=PANEL_GAP).grow()
        return page(self, _("Duel"), body, note=_("No account, and no router setting."))

    def _link_guide(self) -> Node:
        later = _("You need not stay: the duel is listed under Open duels.")
        if not self._duel.link:
            text = _("A move is sent when both of you have this duel open.")
            return Panel(_("How it works"), Paragraph(f"{text}\n{later}"))
        text = _("The link is copied. Send it to one friend, who pastes it under Duel.")
        copy = Button(Action("copy", _("Copy the link"), self._copy, also=(Key.COPY,)))
        link = Well(TailLabel(self._duel.link, Style(SKY)).grow()).padded(10, 0)
        return Panel(
            _("Your link"),
            Row(link.grow(), copy.wide(240), gap=6).high(40),
            Paragraph(f"{text}\n{later}"),
            gap=12,
        )

    def _meeting(self, status: Status) -> Node:
        context, other = self.context, status.invited or status.peer.name
        size, line = (264, Column) if context.is_tall else (136, Row)
        has_failed = status.state.is_closed or bool(status.link and status.link.refusal)
        is_invitation = bool(status.invited or status.link)
        is_moving = context.motion and not has_failed
        own_face = Portrait(face_of(context, Seat(status.own.name), 0), 0).node(size)
        unknown = Centred(Well(Label("?", Style(DIM, 8, bold=True), "centre").grow()).high(size))
        other_face = Portrait(face_named(context, other), 1).node(size) if other else unknown
        pair = line(
            _person(own_face, status.own.name),
            bouncing_balls(context.time if is_moving else None),
            _person(
                other_face.wide(size), other or (_("Your friend") if status.link else _("Anybody"))
            ),
        )
        news = Paragraph(
            wording.status(status),
            Style(CORAL if status.trouble.problem or has_failed else AMBER),
            "centre",
        )
        ways_out = [Action("stop", _("Stop waiting"), self.back)]
        if is_invitation and not has_failed:
            leave = Action("stop", _("Leave for now"), self.back)
            ways_out = [leave, Action("withdraw", _("Withdraw it"), self._withdraw)]
        return Panel(
            _("Invitation") if is_invitation else _("Waiting"),
            Well(Space(), pair, Space(), news, Space()).grow(),
            Centred(Row(*map(BigButton, ways_out), gap=12).wide(310 * len(ways_out))),
            gap=12,
        )


def _person(face: Node, name: str) -> Node:
    return Column(Row(Node(), face, Node(), gap=0), Label(name, BOLD, "centre"))


def _surroundings(duel: Duel) -> Node:
    status = duel.status
    if status.invited:
        steps = _(
            "{name} chooses the same folder and finds your invitation there.\n"
            "You need not stay. Look in now and then: it is listed under Open duels."
        ).format(name=status.invited)
    else:
        steps = _(
            "The other player chooses the same folder. A synced one may take a minute.\n"
            "If they will only come later, go back and invite them by name."
        )
    others = ", ".join(it.name for it in status.waiting[:8])
    ignored = "\n".join(_("Ignored: {fault}").format(fault=it) for it in status.trouble.ignored[:2])
    return Panel(
        _("How it works"),
        Paragraph(ignored, Style(CORAL)) if ignored else Paragraph(steps),
        Row(
            Column(Heading(_("Shared folder")), TailLabel(str(duel.connection.saved.folder))),
            Column(
                Heading(_("Also waiting there")),
                Label(others or _("Nobody yet"), TEXT if others else QUIET),
            ),
            gap=PANEL_GAP,
        ),
        gap=12,
    )
