"""Make assets/sprites/ from the drawings in build/make/art/."""

import argparse

import pygame

from game.resources import asset
from make.art.balls import FINISHES, ball, icon
from make.art.devices import DEVICES, device
from make.art.logo import logo
from make.art.painter import SIZE, Mood, Painter
from make.art.portraits import PORTRAITS


def _moods(name: str) -> pygame.Surface:
    """One portrait in every mood, side by side."""
    strip = pygame.Surface((SIZE * len(Mood), SIZE), pygame.SRCALPHA)
    for mood in Mood:
        painter = Painter(mood)
        PORTRAITS[name](painter)
        strip.blit(painter.outlined(), (SIZE * mood, 0))
    return strip


def main() -> None:
    argparse.ArgumentParser(description=__doc__).parse_args()
    sprites = {"logo": logo(), "icon": icon(256), "icon_small": icon(64)}
    sprites |= {f"ball_{name}": ball(name, 256) for name in FINISHES}
    sprites |= {f"device_{name}": device(name) for name in DEVICES}
    sprites |= {f"portrait_{name}": _moods(name) for name in PORTRAITS}
    for name, surface in sprites.items():
        pygame.image.save(surface, asset(f"sprites/{name}.png"))


if __name__ == "__main__":
    main()
