"""Random input from mouse, keyboard, pad and window manager."""

import pygame

from tests.games import UP_A_PEG

KEY_NAMES = (
    "UP DOWN LEFT RIGHT RETURN RETURN SPACE TAB BACKSPACE HOME END PAGEUP PAGEDOWN "
    "F10 F11 LSHIFT ESCAPE ESCAPE"
)
KEYS = [getattr(pygame, f"K_{name}") for name in KEY_NAMES.split()] * 4 + [pygame.K_F1]
TEXTS = [
    "ä",
    "Иван",
    "李",
    "\u0301",
    "\u200d",
    "\n",
    " ",
    "{0}",
    "😀",
    "a1 d4 b2",
    UP_A_PEG,
    "x" * 5000,
]


def keystroke(key, char="", mod=0):
    details = {"key": key, "mod": mod, "unicode": char, "scancode": 0}
    text = [pygame.Event(pygame.TEXTINPUT, text=char)] if char else []
    return [pygame.Event(pygame.KEYDOWN, details), *text, pygame.Event(pygame.KEYUP, details)]


def gesture(rng, player):
    """The events of one random input. Clicks favour controls and pegs, to get everywhere."""
    kind, canvas = rng.random(), player.window.canvas
    if kind < 0.5:
        leaving = ("back", "cancel", "title")
        controls = [rect for control, rect in player.app.frame.targets if control.id not in leaving]
        at = rng.uniform(-50, canvas.stage.w + 50), rng.uniform(-50, canvas.stage.h + 50)
        if kind < 0.2 and controls:
            rect = rng.choice(controls)
            at = rng.uniform(rect.left, rect.right), rng.uniform(rect.top, rect.bottom)
        elif kind < 0.42 and "cube" in player.ids:
            at = player.cell(rng.choice((0, 1, 2, rng.randrange(64))))
        details = {
            "pos": canvas.point(at),
            "button": rng.choice((1, 1, 1, 1, 3)),
            "buttons": (rng.random() < 0.2,),
        }
        kinds = (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP)
        return [pygame.Event(event, details) for event in kinds[: rng.choice((1, 3, 3, 3))]]
    if kind < 0.8:
        char = rng.choice("abcd1234npuhrwoilsjmcvfgzyt") if kind < 0.65 else ""
        mod = rng.choice([0] * 9 + [pygame.KMOD_LALT, pygame.KMOD_LCTRL, pygame.KMOD_LSHIFT])
        return keystroke(ord(char) if char else rng.choice(KEYS), char, mod)
    if kind < 0.93:
        kinds = (pygame.CONTROLLERBUTTONDOWN, pygame.CONTROLLERBUTTONUP)
        button = rng.randrange(15)
        return [pygame.Event(event, button=button, instance_id=0) for event in kinds]
    if kind > 0.9985:
        player.window.resize((rng.randint(720, 1400), rng.randint(540, 1100)))
    player.window.copy(rng.choice(TEXTS))
    others = [
        pygame.Event(pygame.MOUSEWHEEL, y=rng.randint(-3, 3)),
        pygame.Event(pygame.TEXTINPUT, text=rng.choice(TEXTS)),
        pygame.Event(pygame.TEXTEDITING, text=rng.choice(("", "か"))),
        pygame.Event(pygame.DROPFILE, file=rng.choice(("missing", "."))),
        pygame.Event(
            pygame.CONTROLLERAXISMOTION,
            axis=rng.randrange(4),
            value=rng.choice((0, 0, -32768, 32767)),
            instance_id=0,
        ),
        *map(pygame.Event, (pygame.WINDOWFOCUSLOST, pygame.WINDOWFOCUSGAINED, pygame.WINDOWLEAVE)),
    ]
    return [rng.choice(others)]
