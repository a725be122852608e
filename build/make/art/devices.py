"""Small pictures of the three input devices."""

import pygame

from game.ui.paint.theme import AMBER, BLUE, INK, MIST, PANEL, STEEL, WHITE

_COLOURS = {"o": INK, "#": MIST, "w": WHITE, "a": AMBER, "s": STEEL, "b": BLUE, "p": PANEL}
DEVICES = {
    "keyboard": """
        .ooooooooooooooooo.
        owwwwwwwwwwwwwwwwwo
        owp#p#p#p#p#p#p#pso
        ow###############so
        ow#p#p#p#p#p#p#aaso
        ow###############so
        owp##ppppppppp##pso
        ossssssssssssssssso
        .ooooooooooooooooo.""",
    "mouse": """
        .....s.....
        .....s.....
        ..ooooooo..
        .oaaaowwwo.
        .oaaao###o.
        .oaaao###o.
        .ooooooooo.
        .ow#####so.
        .ow#####so.
        .ow#####so.
        .o######so.
        ..o#sssso..
        ...ooooo...""",
    "pad": """
        ..oooooooooooooo..
        .owwwwwwwwwwwwwwo.
        ow##p###########so
        ow#ppp#######aa#so
        ow##p#####bb#aa#so
        o#########bb####so
        o####ssssssss###so
        ossssoooooooosssso
        .oooo........oooo.""",
}


def device(name: str) -> pygame.Surface:
    rows = DEVICES[name].split()
    surface = pygame.Surface((len(rows[0]), len(rows)), pygame.SRCALPHA)
    for y, row in enumerate(rows):
        for x, dot in enumerate(row):
            if dot in _COLOURS:
                surface.set_at((x, y), _COLOURS[dot])
    return surface
