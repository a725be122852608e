"""What every scene is given."""

from dataclasses import dataclass
from typing import Any

from game import i18n
from game.play.arcade import Arcade
from game.storage.settings import Settings
from game.ui.audio import Audio
from game.ui.commands import Device
from game.ui.input import Input
from game.ui.window import Window


@dataclass
class Context:
    arcade: Arcade
    window: Window
    audio: Audio
    input: Input
    time: float = 0.0  # seconds since the start, as the steps of the loop add up

    @property
    def settings(self) -> Settings:
        return self.arcade.settings

    @property
    def motion(self) -> bool:
        return not self.settings.reduced_motion

    @property
    def on_pad(self) -> bool:
        return self.input.device is Device.PAD

    def key_name(self, keyboard: str, pad: str = "") -> str:
        """The label of a shortcut on the device in use."""
        return pad if self.on_pad else keyboard

    def change(self, **options: Any) -> None:
        """Save options and put them into effect."""
        self.arcade.change_settings(**options)
        self.audio.volume = self.settings.volume
        if "language" in options:
            i18n.set_language(self.settings.language or i18n.system_language())
        if "fullscreen" in options:
            self.window.set_fullscreen(self.settings.fullscreen)
