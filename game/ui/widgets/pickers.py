"""Dialogs for choosing a portrait, or one of the players."""

from collections.abc import Callable, Sequence
from functools import partial

from game.i18n import N_, _
from game.ui.context import Context
from game.ui.kit import Action, Cursor, Grid, Label, ListView, Node, Reply, Row
from game.ui.paint.theme import MINT, QUIET, Style
from game.ui.screen import Cover, PopThen, Screen
from game.ui.widgets.dialogs import dialog
from game.ui.widgets.people import FACES, display_name, face_named, rating_text
from game.ui.widgets.portraits import Portrait, PortraitButton

PLAYER_ROW = 50
_LOOKS = (  # of the FACES, for a screen reader
    N_("Young man"),
    N_("Woman with curls"),
    N_("Boy in a cap"),
    N_("Girl with buns"),
    N_("Grandmother"),
    N_("Grandfather"),
    N_("Woman with long hair"),
    N_("Man in a woolly hat"),
    N_("Teenager with headphones"),
    N_("Boy with glasses"),
    N_("Woman in a headscarf"),
    N_("Man in a turban"),
)


def face_buttons(chosen: str, choose: Callable[[str], Reply], suffix: str = "") -> list[Node]:
    """The `suffix` keeps the ids of two sets on one screen apart."""
    return [
        PortraitButton(
            Action(face + suffix, "", partial(choose, face), name=_(look)),
            Portrait(face, 0),
            chosen=face == chosen,
            dim=False,
        )
        for face, look in zip(FACES, _LOOKS, strict=True)
    ]


class PortraitPicker(Screen):
    cover = Cover.DIMS

    def __init__(self, context: Context, face: str, on_face: Callable[[str], Reply]) -> None:
        super().__init__(context)
        self._face, self.focus = face, face if face in FACES else FACES[0]
        self._on_face = on_face

    def view(self) -> Node:
        faces = face_buttons(self._face, lambda face: PopThen(partial(self._on_face, face)))
        cancel = Action("cancel", _("Cancel"), self.back)
        return dialog(_("Choose a portrait"), Grid(faces, 6, gap=12).high(236), buttons=[cancel])


def player_row(context: Context, name: str, *, ticked: bool = False) -> Node:
    rating = rating_text(context.saves.players.record(name).rating) if name else ""
    portrait = Portrait(face_named(context, name), 0).node(44)
    label = Label(f"✓ {display_name(name)}", Style(MINT)) if ticked else Label(display_name(name))
    return Row(portrait, label, Label(rating, QUIET).snug()).padded(6)


class PlayerPicker(Screen):
    cover = Cover.DIMS

    def __init__(
        self, context: Context, title: str, names: Sequence[str], on_name: Callable[[str], Reply]
    ) -> None:
        super().__init__(context)
        self._title, self._names, self._on_name = title, names, on_name
        self._cursor, self.focus = Cursor(), "rows"

    def view(self) -> Node:
        rows = ListView(
            "rows",
            self._cursor,
            len(self._names),
            lambda index: player_row(self.context, self._names[index]),
            lambda index: PopThen(partial(self._on_name, self._names[index])),
            row_height=PLAYER_ROW,
        )
        rows.high(4 + PLAYER_ROW * min(9, len(self._names)))
        return dialog(
            self._title, rows, buttons=[Action("cancel", _("Cancel"), self.back)], width=560
        )
