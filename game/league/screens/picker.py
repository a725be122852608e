"""A dialog in which one item of a list is chosen."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Generic, TypeVar

from game.i18n import _
from game.ui.context import Context
from game.ui.kit import Action, Cursor, ListView, Node, Reply
from game.ui.screen import Cover, PopThen, Screen
from game.ui.widgets.dialogs import dialog

_Item = TypeVar("_Item")


class Picker(Screen, Generic[_Item]):
    cover = Cover.DIMS
    home = "items"

    def __init__(
        self,
        context: Context,
        title: str,
        items: Sequence[_Item],
        row: Callable[[_Item], Node],
        choose: Callable[[_Item], Reply],
    ) -> None:
        super().__init__(context)
        self._title, self._count = title, len(items)
        self._list = partial(
            ListView,
            "items",
            Cursor(),
            len(items),
            lambda index: row(items[index]),
            lambda index: PopThen(partial(choose, items[index])),
        )

    def view(self) -> Node:
        items = self._list(row_height=36).high(4 + 36 * max(2, min(8, self._count)))
        return dialog(self._title, items, buttons=[Action("cancel", _("Cancel"), self.back)])
