"""What the tests of access ask of every screen of the tour."""

import re
from collections import Counter
from itertools import product

import pygame
from pygame import Rect

from game.ui.kit.outline import outline
from game.ui.paint.theme import INK, luminance
from game.ui.platform.commands import Device
from game.ui.platform.reader import Role
from game.ui.tour.misfits import lines_of

_ONLY_ELSEWHERE = re.compile(r"\b(Enter(?! your)|Esc|Ctrl|Shift|Tab|F\d+|[Cc]lick|Drag|wheel)\b")


def contrast(one, other):
    darker, lighter = sorted(luminance(tuple(it)[:3]) for it in (one, other))
    return (lighter + 0.05) / (darker + 0.05)


def text_contrasts(frame):
    """Of each line in view: the window's pixels under its letters, against those between them."""
    canvas, found = frame.canvas, {}
    lines = lines_of(frame)[0]
    for line in lines:
        area = canvas.tile(Rect(frame.strokes[line.stroke].area)).clip(canvas.surface.get_rect())
        later = (Rect(it.area) for it in frame.strokes[line.stroke + 1 :] if it.opaque)
        if not area.contains(line.ink) or any(
            canvas.tile(it).colliderect(line.ink) for it in later
        ):
            continue
        shown = pygame.Surface(line.place.size, pygame.SRCALPHA)
        shown.blit(canvas.surface, (0, 0), line.place)
        drawn = pygame.mask.from_surface(line.letters, 250)
        letters = drawn.copy()
        letters.erase(pygame.mask.from_threshold(line.letters, INK, (1, 1, 1, 255)), (0, 0))
        ground = pygame.Mask(line.place.size)
        ground.draw(
            pygame.Mask(line.ink.size, fill=True), line.letters.get_bounding_rect(128).topleft
        )
        ground.erase(pygame.mask.from_surface(line.letters, 1), (0, 0))
        if ground.count():  # of a line that is drawn several times, for depth, the last counts
            ratio = contrast(
                _commonest(shown, letters if letters.count() else drawn), _commonest(shown, ground)
            )
            found[line.text, line.stroke] = ratio
    return found


def _commonest(surface, mask):
    """Of some 60 pixels, so that a line or a border that crosses the text does not count."""
    width, height = mask.get_size()
    columns = range(0, width, 1 + width // 40)
    places = [at for at in product(columns, range(height)) if mask.get_at(at)]
    colours = [tuple(surface.get_at(at)) for at in places[:: 1 + len(places) // 60]]
    return Counter(colours).most_common(1)[0][0]


def faint(app, least):
    return {
        f"{ratio:.1f} to 1: {text}"
        for (text, _stroke), ratio in text_contrasts(app.frame).items()
        if ratio < least
    }


def parts_of(app):
    return [it for top in outline(app.lay_out([app.screen], described=True)) for it in top.walk()]


def nameless(app):
    """The controls that a screen reader would not find, or not be able to name."""
    frame, parts = app.frame, parts_of(app)
    told = [part.rect for part in parts if part.id and any(map(str.isalnum, part.name))]
    whole = frame.canvas.stage.inflate(-40, -40)  # as large as this, it only catches stray clicks
    return {
        f"nameless: {type(control).__name__} {control.id}"
        for control, rect in frame.targets
        if rect
        and not (control.id == "scroll_area" or rect.contains(whole))
        and rect.collidelist(told) < 0
    } | {
        f"nameless: {part.role.name} {part.id}"
        for part in parts
        if part.role is not Role.ROW
        and not any(map(str.isalnum, part.name))
        and part.role is not Role.TEXT
    }


def not_for_a_pad(app):
    """With a pad in hand: what cannot be reached, names other devices, or is under 9 pixels."""
    before, app.context.input.device = app.context.input.device, Device.PAD
    frame = app.lay_out([app.screen])
    app.context.input.device = before
    lines, squeezed = lines_of(frame)
    lists_all_devices = getattr(app.screen, "topic", "") == "controls"
    found = {f"too small: {text}" for text in squeezed}
    for line in lines:
        if line.ink.h < 9:
            found.add(f"too small: {line.text}")
        if _ONLY_ELSEWHERE.search(line.text) and not lists_all_devices:
            found.add(f"not on a pad: {line.text}")
    return found
