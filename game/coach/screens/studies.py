"""The list of the studies, from which one is opened or deleted."""

from collections.abc import Callable
from functools import lru_cache, partial

from game.coach.studies import NAME, Study, delete_study, load_study, study_ids
from game.engine import format_moves
from game.engine.variations import Variations
from game.i18n import _
from game.ui.context import Context
from game.ui.kit import HANDLED, Action, Cursor, Label, ListView, Node, Reply, Row
from game.ui.paint.theme import QUIET
from game.ui.platform.commands import Command, Key
from game.ui.screen import Cover, PopThen, Screen
from game.ui.widgets.dialogs import confirm_giving_up, dialog


def title_of(tree: Variations) -> str:
    """Its name, or else its players, or else how it begins."""
    players = " – ".join(filter(None, map(tree.tags.get, ("First", "Second"))))
    start = _("A set-up position") if tree.start.occupied else format_moves(tree.main_line[:8])
    return tree.tags.get(NAME) or players or start or _("New study")


class StudiesScreen(Screen):
    cover = Cover.DIMS

    def __init__(
        self, context: Context, choose: Callable[[Study], Reply], on_delete: Callable[[str], None]
    ) -> None:
        """`on_delete` gets the id of each study that is deleted."""
        super().__init__(context)
        self._choose, self._on_delete = choose, on_delete
        self._read = lru_cache(maxsize=64)(partial(load_study, context.saves))
        self._list()

    def _list(self) -> None:
        self._ids, self._cursor = study_ids(self.context.saves), Cursor()
        self.focus = "rows" if self._ids else "cancel"

    def handle(self, command: Command) -> Reply:
        if command in (Key.LEFT, Key.RIGHT) and self.focus == "rows":  # past a long list
            self.focus = "open"
            return HANDLED
        return None

    def view(self) -> Node:
        empty = _("Whatever you try on the analysis board is kept here.")
        rows = ListView(
            "rows",
            self._cursor,
            len(self._ids),
            self._row,
            self._open,
            follows_pointer=False,
            empty=empty,
        )
        study = self._read(self._ids[self._cursor.selected]) if self._ids else None
        actions = (
            Action(
                "open", _("Open"), partial(self._open, self._cursor.selected), enabled=bool(study)
            ),
            Action("delete", _("Delete"), self._ask_to_delete, enabled=bool(study)),
            Action("cancel", _("Cancel"), self.back),
        )
        return dialog(_("Studies"), rows.high(340), buttons=actions, width=880)

    def _row(self, index: int) -> Node:
        if (study := self._read(self._ids[index])) is None:
            return Row(Label(_("This study cannot be read."), QUIET)).padded(12)
        date = Label(study.tree.tags.get("Date", ""), QUIET, "right").wide(140)
        return Row(Label(title_of(study.tree)), date).padded(12)

    def _open(self, index: int) -> Reply:
        study = self._read(self._ids[index])
        return PopThen(partial(self._choose, study)) if study else None

    def _ask_to_delete(self) -> Reply:
        study = self._read(self._ids[self._cursor.selected])
        assert study

        def delete() -> None:
            delete_study(self.context.saves, study)
            self._on_delete(study.id)
            self._list()

        text = _("Delete the study “{name}”?").format(name=title_of(study.tree))
        return confirm_giving_up(self.context, _("Delete"), text, delete)
