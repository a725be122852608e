"""A seat in the New game dialog: a person, or a program."""

from collections.abc import Callable
from functools import partial

from pygame import Rect

from game.ai.ladder import (
    LADDER,
    SPARRING,
    STRENGTHS,
    Opponent,
    known_opponent,
    remembered_opponent,
)
from game.engine.actions import Seat
from game.engine.names import clean_name, name_key
from game.i18n import _
from game.play.saves import default_name
from game.ui.kit import (
    HANDLED,
    Action,
    Centred,
    Choice,
    Column,
    Control,
    Label,
    Node,
    Reply,
    Row,
    Stack,
    Switch,
    Typed,
    Well,
)
from game.ui.paint.canvas import Point
from game.ui.paint.theme import BOLD, QUIET, SEAT_RAMPS, Style
from game.ui.platform.commands import Command, Device, Key
from game.ui.screen import Push, Screen
from game.ui.widgets.balls import ball
from game.ui.widgets.people import FACES, display_name, face_named
from game.ui.widgets.pickers import PlayerPicker, PortraitPicker, face_buttons
from game.ui.widgets.portraits import Portrait, PortraitButton
from game.ui.widgets.spelling import name_field
from game.wording import games as wording

_CHIPS = 5  # names to pick with one click


class PersonCard:
    def __init__(self, screen: Screen, seat: int) -> None:
        self._screen, self._context, self._index = screen, screen.context, seat
        self._known = {name_key(name): name for name in self._context.saves.players.names()}
        self._typed = Typed(self._context.saves.players.chosen[seat], self._context.window.paste)
        # What has been chosen here, by name. It is saved only at the start.
        self._faces: dict[str | None, str] = {}
        self._warnings: dict[str | None, bool] = {}

    @property
    def _name(self) -> str:
        """Empty for a guest."""
        name = clean_name(self._typed.text)
        return self._known.get(name_key(name), name)

    @property
    def is_new(self) -> bool:
        return bool(self._name) and name_key(self._name) not in self._known

    @property
    def _key(self) -> str | None:
        """None for a new name, so that its choices last while it is being typed."""
        return None if self.is_new else self._name

    def seat(self) -> Seat:
        return Seat(self._name or default_name(self._index), guest=not self._name)

    @property
    def _face(self) -> str:
        return self._faces.get(self._key) or face_named(self._context, self._name, self._index)

    @property
    def _warns(self) -> bool:
        usual = self._context.saves.profile(self._index, self.seat()).warnings
        return self._warnings.get(self._key, usual)

    def save(self) -> None:
        saves, face, warns = self._context.saves, self._face, self._warns
        names = list(saves.players.chosen)
        names[self._index] = self._name
        saves.players.choose(names)
        saves.change_profile(self._index, warnings=warns, portrait=face if face in FACES else "")

    def node(self, other: Seat) -> Node:
        index, name = self._index, self._name
        whose = _("Your name") if other.is_program else default_name(index)
        toggle = partial(self._warnings.__setitem__, self._key, not self._warns)
        threats = Action(f"warnings{index}", _("Threat map (counts as help)"), toggle)
        title = Label(whose.upper(), BOLD.tinted(SEAT_RAMPS[index]))
        head = Row(ball(index, 36), title, Switch(threats, chosen=self._warns).wide(380), gap=12)
        then = "name1" if index == 0 and other.guest else "start"
        field = name_field(self._screen, f"name{index}", self._typed, default_name(index), then)
        pick = Action(f"face{index}", "", self._pick_face, enabled=bool(name), name=_("Portrait"))
        portrait = PortraitButton(pick, Portrait(self._face, index), chosen=False, dim=False)
        choices = self._first_faces() if self.is_new else self._chips(other)
        right = Column(head, field, choices.high(48), gap=8)
        return Well(Row(portrait.wide(140), right, gap=18)).padded(14, 12, 8)

    def _first_faces(self) -> Node:
        faces = face_buttons(self._face, self._choose_face, f"-{self._index}")
        return Row(*faces, self._more().wide(100) if self._known else None, gap=2)

    def _more(self) -> Node:
        def pick() -> Reply:
            names = [*self._known.values(), ""]
            return Push(PlayerPicker(self._context, _("Players"), names, self._typed.replace))

        return Centred(Choice(Action(f"more{self._index}", _("More…"), pick)).high(36))

    def _chips(self, other: Seat) -> Node:
        if not self._known:
            return Label(_("Optional. You can also sign after a win."), QUIET)
        names = list(self._known.values())
        has_more = len(names) > _CHIPS
        shown = sorted(names[: _CHIPS - has_more], key=name_key)
        taken = "" if other.is_program or other.guest else other.name

        def chip(number: int, name: str) -> Node:
            id_, label = f"pick{self._index}-{number}", display_name(name, self._index)
            is_free = not name or name != taken
            action = Action(id_, label, partial(self._typed.replace, name), enabled=is_free)
            return Choice(action, chosen=name == self._name)

        chips = (chip(number, name) for number, name in enumerate([*shown, ""]))
        return Row(*chips, self._more() if has_more else None, gap=4).padded(0, 6)

    def _pick_face(self) -> Reply:
        return Push(PortraitPicker(self._context, self._face, self._choose_face))

    def _choose_face(self, face: str) -> None:
        self._faces[self._key] = face


class ProgramCard:
    def __init__(self, screen: Screen, seat: int, word: str, choose: Callable[[str], None]) -> None:
        """`choose` is given the id of another opponent."""
        self._screen, self._context, self._index = screen, screen.context, seat
        self._id, self._choose = remembered_opponent(word).id, choose

    def seat(self) -> Seat:
        return known_opponent(self._id).seat()

    def node(self, other: Seat) -> Node:
        record = self._context.saves.players.record(other.name)
        opponents = (*LADDER, known_opponent(SPARRING).against(record.rating.whole))
        by_control = {f"{it.id}{self._index}": it for it in opponents}
        pointed = self._screen.focus if self._context.device is Device.MOUSE else ""
        shown = by_control.get(pointed) or by_control[f"{self._id}{self._index}"]
        standing = _("{rung}, rating {rating}").format(
            rung=_("Sparring partner") if shown.id == SPARRING else wording.rung_name(shown.rung),
            rating=shown.rating,
        )
        strengths = (
            Choice(self._choice(word, _(word), id_), chosen=id_ == self._id).grow()
            for word, id_ in STRENGTHS.items()
        )
        head = Row(
            ball(self._index, 36),
            Label(shown.name.upper(), Style(SEAT_RAMPS[self._index], 3, bold=True)).snug(),
            Label(standing, QUIET),
            Row(*strengths, gap=4).wide(330),
            gap=12,
        )
        faces = (self._face(it, record.against(it.id).unassisted_wins > 0) for it in opponents)
        ladder = _Ladder(self._ladder_id, [it.id for it in opponents], self._id, self._choose)
        row = Stack(ladder, Row(*faces, gap=2))
        return Well(head.high(36), Label(shown.description), row, gap=4).padded(14, 12, 8)

    @property
    def _ladder_id(self) -> str:
        return f"ladder{self._index}"

    def _choice(self, control: str, label: str, opponent_id: str) -> Action:
        return Action(f"{control}{self._index}", label, partial(self._choose, opponent_id))

    def _face(self, opponent: Opponent, star: bool) -> Node:
        label = opponent.name if opponent.id == SPARRING else str(opponent.rung)
        action = self._choice(opponent.id, label, opponent.id)
        is_chosen = opponent.id == self._id
        button = PortraitButton(
            action, Portrait(opponent.id, self._index), chosen=is_chosen, star=star
        )
        button.takes_focus = self._context.device is Device.MOUSE
        button.lit = is_chosen and self._screen.focus == self._ladder_id
        return button


class _Ladder(Control):
    """The row of opponents for keys and pad: whoever is arrowed to is chosen."""

    def __init__(
        self, id_: str, opponents: list[str], chosen: str, choose: Callable[[str], None]
    ) -> None:
        self.id, self._opponents, self._choose = id_, opponents, choose
        self._place = opponents.index(chosen)

    def handle(self, command: Command, rect: Rect) -> Reply:
        if command not in (Key.LEFT, Key.RIGHT):
            return None
        place = self._place + (1 if command is Key.RIGHT else -1)
        self._choose(self._opponents[place % len(self._opponents)])
        return HANDLED

    def is_clickable(self, at: Point, rect: Rect) -> bool:
        return False
