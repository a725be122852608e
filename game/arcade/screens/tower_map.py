"""The Tower from outside: a storey for each opponent, and how far the player has come."""

from pygame import Rect

from game.arcade import wording
from game.arcade.rules.floors import FLOORS, Floor
from game.ui.kit import Centred, Column, Drawing, Label, Node, Paragraph, Row, Space, Stack
from game.ui.paint import frames
from game.ui.paint.canvas import Canvas
from game.ui.paint.sprites import Mood
from game.ui.paint.theme import (
    AMBER,
    BOLD,
    CORAL,
    CREAM,
    GOLD,
    ICE,
    INK,
    MINT,
    MIST,
    NAVY,
    PANEL,
    QUIET,
    RUST,
    SKY,
    SLATE,
    STEEL,
    WHITE,
    Style,
    mix,
)
from game.ui.widgets.portraits import Portrait

_SMALL, _LARGE = 40, 104  # portraits
_BRICK = 36
_LIT = mix(SLATE, RUST, 0.4)  # the walls of the floors that were cleared


def tower_map(here: Floor, cleared: int, mood: Mood, saying: str) -> Node:
    """The floor that is being played is open, and shows its opponent large."""
    storeys = (
        _open_storey(floor, mood, saying)
        if floor == here
        else _storey(floor, floor.number <= cleared)
        for floor in reversed(FLOORS)
    )
    roof = Drawing(_paint_roof, cleared == len(FLOORS)).high(40)
    return Column(roof, *storeys, gap=0).grow()


def _storey(floor: Floor, is_cleared: bool) -> Node:
    opponent = floor.opponent
    aim = wording.win_in(floor.win_in) if floor.win_in else ""
    content = Row(
        Label(str(floor.number), BOLD.tinted(GOLD if is_cleared else MIST), "right").wide(30),
        Portrait(opponent.id, not is_cleared, Mood.BEATEN if is_cleared else Mood.CALM).node(
            _SMALL
        ),
        Label(opponent.name, Style(CREAM if is_cleared else WHITE)).snug(),
        Label("✓", BOLD.tinted(MINT), "right") if is_cleared else Label(aim, QUIET, "right"),
    ).padded(8)
    wall = Drawing(_paint_wall, is_cleared)
    return Column(Stack(wall, content).grow()).padded(12).high(_SMALL).grow()


def _open_storey(floor: Floor, mood: Mood, saying: str) -> Node:
    words = Column(
        Label(floor.opponent.name.upper(), Style(ICE, 3, bold=True)),
        Paragraph(saying, Style(SKY), leading=20),
        gap=0,
    )
    content = Row(Portrait(floor.opponent.id, 1, mood).node(_LARGE), Centred(words), gap=10)
    return Stack(Drawing(_paint_hall), content.padded(10, 6)).high(_LARGE + 24)


def _paint_wall(canvas: Canvas, rect: Rect, is_lit: bool) -> None:
    brick = _LIT if is_lit else mix(PANEL, SLATE, 0.6)
    joint, course = mix(brick, INK, 0.25), rect.h / 2
    canvas.fill(brick, rect)
    for row in (0, 1):
        canvas.fill(joint, (rect.x, rect.y + row * course, rect.w, 2))
        for x in range(rect.x + _BRICK // (row + 1), rect.right, _BRICK):
            canvas.fill(joint, (x, rect.y + row * course, 2, course))
    canvas.fill(mix(brick, WHITE, 0.2), rect.move_to(width=3))
    canvas.fill(INK, rect.move_to(x=rect.right - 3, width=3))


def _paint_hall(canvas: Canvas, rect: Rect) -> None:
    frames.bevel(canvas, rect, (NAVY, AMBER, AMBER, INK))


def _paint_roof(canvas: Canvas, rect: Rect, is_won: bool) -> None:
    """Battlements, and a flag that takes the player's colour at the top."""
    finish = frames.HOT if is_won else (SLATE, STEEL, NAVY, None)
    step, low = (rect.w - 8) / 9, rect.h // 4
    for merlon in (0, 2, 6, 8):
        canvas.fill(finish[0], (rect.x + 4 + merlon * step, rect.bottom - 3 * low, step, 3 * low))
        canvas.fill(finish[1], (rect.x + 4 + merlon * step, rect.bottom - 3 * low, step, 2))
    x, top = rect.centerx - 8, rect.y + 1
    canvas.fill(MIST, (x, top, 3, rect.h - 2))
    flag = [(x + 3, top), (x + rect.h, top + low), (x + 3, top + 2 * low)]
    canvas.polygon(AMBER if is_won else CORAL, flag)
    frames.bevel(canvas, (rect.x + 4, rect.bottom - low - 2, rect.w - 8, low + 2), finish)


def pyramid(cleared: int, size: int, *, cheers: bool = False) -> Node:
    """All ten opponents, the first at the bottom. Those of so many floors have been beaten."""
    beaten = Mood.GLAD if cheers else Mood.BEATEN
    faces = [_face(it, beaten if it.number <= cleared else None, size) for it in FLOORS]
    tiers = (faces[9:], faces[7:9], faces[4:7], faces[:4])
    return Centred(Column(*(Row(Space(), *tier, Space(), gap=2) for tier in tiers), gap=2))


def _face(floor: Floor, beaten: Mood | None, size: int) -> Node:
    if beaten is None:
        return Stack(Portrait(floor.opponent.id, 1).node(size), Drawing(_paint_shade)).wide(size)
    star = Column(Label("★", Style(AMBER), "right")).padded(3, 1)
    return Stack(Portrait(floor.opponent.id, 0, beaten).node(size), star).wide(size)


def _paint_shade(canvas: Canvas, rect: Rect) -> None:
    canvas.darken(rect, 0.5)
