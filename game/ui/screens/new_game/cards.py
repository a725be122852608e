"""A seat in the New game dialog: a person, or a program."""

from functools import partial

from game.ai.ladder import LADDER, SPARRING, STRENGTHS, Opponent, known_opponent
from game.engine.actions import Seat
from game.engine.names import clean_name, name_key
from game.i18n import _
from game.play.saves import default_name
from game.ui.kit import Action, Choice, Column, Label, Node, Reply, Row, Switch, Typed, Well
from game.ui.paint.theme import BOLD, QUIET, SEAT_RAMPS, Style
from game.ui.screen import Push, Screen
from game.ui.widgets.balls import ball
from game.ui.widgets.people import display_name, face_named, unused_face
from game.ui.widgets.pickers import PlayerPicker, PortraitPicker
from game.ui.widgets.portraits import Portrait, PortraitButton
from game.ui.widgets.spelling import name_field
from game.wording import games as wording

_CHIPS = 5  # names to pick with one click


def _with_item(pair: tuple[str, str], index: int, item: str) -> tuple[str, str]:
    return (pair[0], item) if index else (item, pair[1])


class PersonCard:
    def __init__(self, screen: Screen, seat: int) -> None:
        self._screen, self._context, self._index = screen, screen.context, seat
        self._known = {name_key(name): name for name in self._context.saves.players.names()}
        self._typed = Typed(self._context.settings.names[seat], self._context.window.paste)
        first = unused_face(self._context)
        self._new_face = unused_face(self._context, besides=first) if seat else first
        # What has been chosen here, by name. It is saved only at the start.
        self._faces: dict[str, str] = {}
        self._warnings: dict[str, bool] = {}

    @property
    def _name(self) -> str:
        """Empty for a guest."""
        name = clean_name(self._typed.text)
        return self._known.get(name_key(name), name)

    @property
    def _key(self) -> str:
        """A new name has one key while it is being typed."""
        return self._name if not self._name or name_key(self._name) in self._known else "\0"

    def seat(self) -> Seat:
        return Seat(self._name or default_name(self._index), guest=not self._name)

    @property
    def _face(self) -> str:
        is_new = self._key != self._name
        usual = self._new_face if is_new else face_named(self._context, self._name, self._index)
        return self._faces.get(self._key, usual)

    @property
    def _warns(self) -> bool:
        usual = self._context.saves.profile(self._index, self.seat()).warnings
        return self._warnings.get(self._key, usual)

    def save(self) -> None:
        saves, face, warns = self._context.saves, self._face, self._warns
        saves.change_settings(names=_with_item(saves.settings.names, self._index, self._name))
        saves.change_profile(self._index, warnings=warns, portrait=face if self._name else "")

    def node(self, other: Seat) -> Node:
        index, name = self._index, self._name
        whose = _("Your name") if other.is_program else (_("Amber"), _("Blue"))[index]
        toggle = partial(self._warnings.__setitem__, self._key, not self._warns)
        head = Row(
            ball(index, 36),
            Label(whose.upper(), BOLD.tinted(SEAT_RAMPS[index])),
            Switch(
                Action(f"warnings{index}", _("Warnings (count as help)"), toggle),
                chosen=self._warns,
            ).wide(380),
            gap=12,
        )
        field = name_field(self._screen, f"name{index}", self._typed, default_name(index), "start")
        pick = Action(f"face{index}", "", self._pick_face, enabled=bool(name))
        portrait = PortraitButton(pick, Portrait(self._face, index), chosen=False, dim=False).wide(
            140
        )
        return Well(Row(portrait, Column(head, field, self._chips(other), gap=10), gap=18)).padded(
            14, 14
        )

    def _chips(self, other: Seat) -> Node:
        if not self._known:
            return Label(_("Optional. You can also sign after a win."), QUIET).high(36)
        names = list(self._known.values())
        has_more = len(names) > _CHIPS
        shown = sorted(names[: _CHIPS - has_more], key=name_key)
        taken = "" if other.is_program or other.guest else other.name

        def chip(number: int, name: str) -> Node:
            choose = partial(self._typed.replace, name)
            action = Action(
                f"pick{self._index}-{number}",
                display_name(name),
                choose,
                enabled=not name or name != taken,
            )
            return Choice(action, chosen=name == self._name)

        def pick() -> Reply:
            return Push(PlayerPicker(self._context, _("Players"), names, self._typed.replace))

        more = Choice(Action(f"more{self._index}", _("More…"), pick)) if has_more else None
        return Row(*(chip(n, name) for n, name in enumerate([*shown, ""])), more, gap=4).high(36)

    def _pick_face(self) -> Reply:
        choose = partial(self._faces.__setitem__, self._key)
        return Push(PortraitPicker(self._context, self._face, choose))


class ProgramCard:
    def __init__(self, screen: Screen, seat: int, word: str) -> None:
        self._screen, self._context, self._index = screen, screen.context, seat
        self._id = known_opponent(word).id

    def seat(self) -> Seat:
        return known_opponent(self._id).seat()

    def save(self) -> None:
        saves = self._context.saves
        saves.change_settings(opponents=_with_item(saves.settings.opponents, self._index, self._id))

    def node(self, other: Seat) -> Node:
        record = self._context.saves.results.record(other.name)
        opponents = (*LADDER, known_opponent(SPARRING).against(record.rating.whole))
        by_control = {f"{it.id}{self._index}": it for it in opponents}
        shown = by_control.get(self._screen.focus) or by_control[f"{self._id}{self._index}"]
        standing = _("{rung}, rating {rating}").format(
            rung=wording.rung_name(shown.rung), rating=shown.rating
        )
        strengths = (
            Choice(
                self._choice(f"{word}{self._index}", _(word), id_), chosen=id_ == self._id
            ).grow()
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
        return Well(head.high(36), Label(shown.description), Row(*faces, gap=2), gap=4).padded(
            14, 12, 8
        )

    def _choice(self, control: str, label: str, opponent_id: str) -> Action:
        return Action(control, label, partial(setattr, self, "_id", opponent_id))

    def _face(self, opponent: Opponent, star: bool) -> Node:
        label = opponent.name if opponent.id == SPARRING else str(opponent.rung)
        action = self._choice(f"{opponent.id}{self._index}", label, opponent.id)
        return PortraitButton(
            action, Portrait(opponent.id, self._index), chosen=opponent.id == self._id, star=star
        )
