"""The options."""

from collections.abc import Callable

from pygame import Rect

from game import i18n
from game.i18n import _
from game.storage.settings import LIST_LENGTHS, VOLUMES
from game.ui.canvas import Canvas
from game.ui.context import Context
from game.ui.navigation import Reply
from game.ui.scene import Scene
from game.ui.scenes.dialogs import button_row, centred, confirm, draw_dialog, tell
from game.ui.widgets.buttons import Button, Stepper
from game.ui.widgets.control import Control

_RECT = centred(720, 500)
_LENGTH_STEPS = [n for n in LIST_LENGTHS if n <= 20 or n % 5 == 0]


class OptionsScene(Scene):
    covers_all = False

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.focus = "language"

    def controls(self) -> list[Control]:
        context, settings = self.context, self.context.settings

        def switch(name: str, label: str, on: bool) -> tuple[str, str, str, Callable[[int], None]]:
            return (
                name,
                label,
                _("on") if on else _("off"),
                lambda _step: context.change(**{name: not on}),
            )

        volume = f"{10 * settings.volume}%" if settings.volume else _("off")
        rows = (
            ("language", _("Language"), i18n.language_name(i18n.language()), self._step_language),
            ("volume", _("Volume"), volume, self._step_volume),
            switch("fullscreen", _("Full screen"), context.window.fullscreen),
            switch("reduced_motion", _("Reduced motion"), settings.reduced_motion),
            switch("warnings", _("Warnings (count as help)"), settings.warnings),
            ("list_length", _("Length of the lists"), str(settings.list_length), self._step_length),
        )
        steppers = [Stepper(row[0], _row(index), *row[1:]) for index, row in enumerate(rows)]
        anew = Button("new_lists", _row(len(rows)), _("Start new lists") + "…", self._ask_new_lists)
        return [*steppers, anew, *button_row(_RECT, [("done", _("Done"), self.back)])]

    def _step_language(self, step: int) -> None:
        codes = i18n.languages()
        self.context.change(language=codes[(codes.index(i18n.language()) + step) % len(codes)])

    def _step_volume(self, step: int) -> None:
        volume = self.context.settings.volume + step
        self.context.change(volume=max(VOLUMES[0], min(VOLUMES[-1], volume)))
        self.context.audio.play("drop2")

    def _step_length(self, step: int) -> None:
        now = self.context.settings.list_length
        further = (n for n in _LENGTH_STEPS[::step] if (n - now) * step > 0)
        self.context.change(list_length=next(further, now))

    def _ask_new_lists(self) -> Reply:
        text = _("Begin with empty high-score lists? The old ones are kept in an archive file.")
        return confirm(self.context, _("Start new lists"), text, self._new_lists)

    def _new_lists(self) -> Reply:
        if archive := self.context.arcade.results.start_new_lists():
            path = self.context.arcade.folder.path / archive
            text = _("The old lists are kept in {file}").format(file=path)
        else:
            text = _("The lists could not be archived, so they stay as they are.")
        return tell(self.context, _("Start new lists"), text)

    def paint(self, canvas: Canvas) -> None:
        draw_dialog(canvas, _RECT, _("Options"))


def _row(index: int) -> Rect:
    return Rect(_RECT.x + 22, _RECT.y + 56 + 52 * index, _RECT.w - 44, 46)
