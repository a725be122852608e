"""What every screen is given."""

from typing import Any

from msgspec import Struct

from game import i18n
from game.errors import InputError
from game.i18n import _
from game.play.saves import Saves
from game.play.session import Session
from game.store.settings import TEXT_SIZES, Settings
from game.ui.paint import system_font
from game.ui.paint.glyphs import glyph
from game.ui.paint.theme import Look
from game.ui.platform.audio import Audio
from game.ui.platform.commands import Device
from game.ui.platform.input import Input
from game.ui.platform.window import Window


class Context(Struct):
    session: Session
    window: Window
    audio: Audio
    input: Input
    time: float = 0.0  # seconds since the start, as the steps of the loop add up
    # The 3D view's turn and tilt, in degrees. From these, the middle of every ball can be seen.
    angles: tuple[float, float] = (22, 47)

    @property
    def saves(self) -> Saves:
        return self.session.saves

    @property
    def settings(self) -> Settings:
        return self.saves.settings

    @property
    def player(self) -> str:
        """The name of whoever is playing; empty for a guest."""
        return self.saves.player

    def choose_player(self, name: str) -> None:
        """Whoever sat in the second seat swaps with the first."""
        first, second = self.saves.players.chosen
        self.saves.players.choose((name, first if second == name else second))

    @property
    def motion(self) -> bool:
        return not self.settings.reduced_motion

    @property
    def device(self) -> Device:
        """The one that was used last."""
        return self.input.device

    @property
    def on_pad(self) -> bool:
        return self.device is Device.PAD

    @property
    def is_tall(self) -> bool:
        return self.window.canvas.is_tall

    def change(self, **options: Any) -> None:
        """Save options and put them into effect."""
        self.saves.change_settings(**options)
        settings = self.settings
        self.audio.volume = settings.volume
        self.window.look = Look(settings.text_size, settings.plain_font, settings.high_contrast)
        if "language" in options:
            i18n.set_language(self.settings.language or i18n.system_language())
        if "fullscreen" in options:
            self.window.set_fullscreen(self.settings.fullscreen)

    def step_text_size(self, step: int) -> None:
        index = TEXT_SIZES.index(self.settings.text_size) + step
        self.change(text_size=TEXT_SIZES[index % len(TEXT_SIZES)])

    def check_language(self) -> None:
        """Goes back to English, and raises InputError, if no font here can show the language."""
        name = i18n.language_name(code := i18n.language())
        if not system_font.can_draw("".join(char for char in name if not glyph(char, False))):
            i18n.set_language(i18n.SOURCE_LANGUAGE)
            text = _(
                "This computer has no font for the language '{code}', so the game stays in "
                "English. For Japanese, install one such as Noto Sans CJK, and start again."
            )
            raise InputError(text.format(code=code))
