"""Sound effects and tunes. Without a sound device the game is silent, and otherwise the same."""

import pygame

from game.resources import asset
from game.store.settings import VOLUMES

COMBO_LEVELS = 8

_FADE_IN, _FADE_OUT = 0.8, 0.25  # seconds


class Audio:
    def __init__(self, *, muted: bool) -> None:
        self.volume = VOLUMES[-1]
        self._muted = muted
        self._sounds: dict[str, pygame.mixer.Sound] = {}
        self._tune = ""  # the one that is playing
        self._fade = 0.0  # how far it has faded in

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

    @property
    def _gain(self) -> float:
        return (self.volume / VOLUMES[-1]) ** 2 if self._sounds else 0.0

    def play(self, name: str) -> None:
        if self._gain:
            self._sounds[name].set_volume(self._gain)
            self._sounds[name].play()

    def play_combo(self, level: int) -> None:
        """Higher for each level from 1 on."""
        self.play(f"combo{max(1, min(level, COMBO_LEVELS))}")

    def keep_tune(self, name: str, volume: int, dt: float) -> None:
        """Called for every frame with the tune that belongs there, or "". One fades into the next.

        Its `volume` is a share of the effects', so it is never louder than they are.
        """
        gain = self._gain * volume / VOLUMES[-1]
        wanted = name if gain else ""
        if wanted != self._tune:
            self._fade = max(0.0, self._fade - dt / _FADE_OUT)
            if not self._fade:
                self._switch_to(wanted)
        elif wanted:
            self._fade = min(1.0, self._fade + dt / _FADE_IN)
        if self._tune:
            pygame.mixer.music.set_volume(gain * self._fade)

    def _switch_to(self, name: str) -> None:
        """Tunes are streamed, so none is loaded ahead."""
        self._tune = name
        pygame.mixer.music.stop()
        if name:
            pygame.mixer.music.load(asset(f"tunes/{name}.wav"))
            pygame.mixer.music.set_volume(0)
            pygame.mixer.music.play(loops=-1)
