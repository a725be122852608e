"""Sound effects. Without a sound device the game is silent, and otherwise the same."""

import pygame

from game.resources import asset
from game.storage.settings import VOLUMES


class Audio:
    def __init__(self, *, muted: bool) -> None:
        self.volume = VOLUMES[-1]
        self._muted = muted
        self._sounds: dict[str, pygame.mixer.Sound] = {}

    def start(self) -> None:
        """Open the device. That can take a moment, so it comes after the first frame."""
        if self._muted:
            return
        try:
            pygame.mixer.init(buffer=512)
            files = asset("sounds").glob("*.wav")
            self._sounds = {path.stem: pygame.mixer.Sound(path) for path in files}
        except (pygame.error, NotImplementedError):  # no device, or no mixer
            self._sounds = {}

    def play(self, name: str) -> None:
        if self._sounds and self.volume:
            self._sounds[name].set_volume((self.volume / VOLUMES[-1]) ** 2)
            self._sounds[name].play()
