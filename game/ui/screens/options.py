"""The options."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from game import i18n
from game.errors import InputError
from game.i18n import _, pgettext
from game.play.moving import back_up, restore
from game.store.settings import LIST_LENGTHS, VOLUMES
from game.ui.context import Context
from game.ui.kit import Action, Button, Column, Label, Node, Reply, Row, Stepper
from game.ui.paint.theme import QUIET
from game.ui.screen import Cover, Push, Screen
from game.ui.widgets.browser import Browser
from game.ui.widgets.dialogs import confirm, dialog, tell
from game.ui.widgets.working import patiently

_LENGTH_STEPS = [n for n in LIST_LENGTHS if n <= 20 or n % 5 == 0]


def _on_or_off(is_on: bool) -> str:
    return pgettext("option", "on") if is_on else pgettext("option", "off")


def _percent(volume: int) -> str:
    return f"{10 * volume}%" if volume else _on_or_off(False)


def _stepped(volume: int, step: int) -> int:
    return max(VOLUMES[0], min(VOLUMES[-1], volume + step))


def _switch(change: Callable[..., None], field: str, label: str, is_on: bool) -> Node:
    return Stepper(field, label, _on_or_off(is_on), lambda _step: change(**{field: not is_on}))


class OptionsScreen(Screen):
    cover = Cover.DIMS

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.focus = "language"

    def view(self) -> Node:
        context = self.context
        settings, profile = context.settings, context.saves.profile()
        caveat = _("Model-translated. No native speaker has read it.")
        note = Label(caveat, QUIET, "centre").announced().high(20)
        option = partial(_switch, context.change)
        own = partial(_switch, context.saves.change_profile)  # of whoever is playing
        rows = Column(
            Stepper("language", _("Language"), i18n.language_name(i18n.language()), self._language),
            note if i18n.language() == "ja" else None,
            Stepper("text_size", _("Text size"), f"{settings.text_size}%", context.step_text_size),
            option("plain_font", _("Plain font"), settings.plain_font),
            option("high_contrast", _("High contrast"), settings.high_contrast),
            option("fullscreen", _("Full screen"), context.window.fullscreen),
            option("reduced_motion", _("Reduced motion"), settings.reduced_motion),
            Stepper("volume", _("Volume"), _percent(settings.volume), self._volume),
            Stepper("music_volume", _("Music"), _percent(settings.music_volume), self._music),
            own("warnings", _("Threat map (counts as help)"), profile.warnings),
            own("ask_before_help", _("Ask before the first help"), profile.ask_before_help),
            Stepper(
                "list_length", _("Length of the lists"), str(settings.list_length), self._length
            ),
            Row(
                Button(Action("back_up", _("Back up") + "…", self._ask_where_to_back_up)),
                Button(Action("restore", _("Restore") + "…", self._ask_what_to_restore)),
                Button(Action("new_lists", _("New lists") + "…", self._ask_new_lists)),
            ).high(44),
            gap=2,
        )
        return dialog(_("Options"), rows, buttons=[Action("done", _("Done"), self.back)])

    def _language(self, step: int) -> None:
        codes = list(i18n.languages())
        self.context.change(language=codes[(codes.index(i18n.language()) + step) % len(codes)])
        try:
            self.context.check_language()
        except InputError:
            self.context.change(language=i18n.SOURCE_LANGUAGE)
            raise

    def _volume(self, step: int) -> None:
        self.context.change(volume=_stepped(self.context.settings.volume, step))
        self.context.audio.play("drop2")

    def _music(self, step: int) -> None:
        self.context.change(music_volume=_stepped(self.context.settings.music_volume, step))

    def _length(self, step: int) -> None:
        now = self.context.settings.list_length
        further = (n for n in _LENGTH_STEPS[::step] if (n - now) * step > 0)
        self.context.change(list_length=next(further, now))

    def _ask_where_to_back_up(self) -> Reply:
        return Push(Browser(self.context, _("Choose a folder for the backup"), self._back_up))

    def _back_up(self, folder: Path) -> Reply:
        context = self.context
        path = folder / f"fourfall-backup-{context.saves.now()[:10]}.db"
        return patiently(
            context, lambda: back_up(context.saves, path), partial(tell, context, _("Back up"))
        )

    def _ask_what_to_restore(self) -> Reply:
        title = _("Choose a backup, or a file in a data folder")
        return Push(Browser(self.context, title, self._restore, files=True))

    def _restore(self, path: Path) -> Reply:
        context, source = self.context, path.parent if "json" in path.suffix else path
        return patiently(
            context, lambda: restore(context.saves, source), partial(tell, context, _("Restore"))
        )

    def _ask_new_lists(self) -> Reply:
        text = _("Begin with empty high-score lists? The old ones are kept in an archive file.")
        return confirm(self.context, _("Start new lists"), text, self._new_lists)

    def _new_lists(self) -> Reply:
        saves = self.context.saves
        if archive := saves.scores.start_new_lists():
            text = _("The old lists are kept in {file}").format(file=saves.folder.path / archive)
        else:
            text = _("The lists could not be archived, so they stay as they are.")
        return tell(self.context, _("Start new lists"), text)
