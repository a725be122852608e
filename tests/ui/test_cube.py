"""The 3D view: picking, turning, fading, and the switch between the views."""

import math
import subprocess
import sys
from random import Random

import pygame
import pytest
from pygame import Rect, Vector2

from game.engine import Board, parse_moves, peg_name
from game.engine.geometry import CELLS, LINES, PEGS, cells_of
from game.ui.board.grids.view import Grids
from game.ui.board.pegs.layout import TIP
from game.ui.board.pegs.view import Pegs
from game.ui.board.picture import Picture
from game.ui.board.views import Both
from game.ui.paint.canvas import Canvas
from tests.games import random_boards
from tests.ui.player import ENTER

ANGLES = [(15 * n, (18, 30, 47, 56)[n % 4]) for n in range(24)]
RECT = Rect(0, 0, 544, 664)
# The fullest pegs are in front.
CROWDED = "a1 b1 b1 a1 c1 d1 d1 c1 b1 a1 a1 b1 d1 c1 c1 b2"


def painted(view, picture):
    canvas = Canvas(pygame.Surface(RECT.size, depth=32), scale=1)
    view.draw(canvas, RECT, picture)
    return canvas.surface


def in_3d(player, moves=""):
    table = player.sit_down(moves)
    player.click("view-pegs")
    return table


def shown(player):
    """The view and the picture that are on the screen."""
    return next(it.args for it in player.app.frame.strokes if Picture in map(type, it.args))


def drag(player, *path):
    start, *rest = map(player.window.canvas.point, path)
    player.send(pygame.Event(pygame.MOUSEBUTTONDOWN, pos=start, button=1))
    for at in rest:
        player.send(pygame.Event(pygame.MOUSEMOTION, pos=at, buttons=(1, 0, 0)), after=0.02)
    player.send(pygame.Event(pygame.MOUSEBUTTONUP, pos=rest[-1], button=1))


def quiet_moves(rng, count):
    board, moves = Board(), []
    while len(moves) < count:
        peg = rng.choice(board.legal_pegs)
        if not any(board.drop(peg).threats(side) for side in (0, 1)) or rng.random() < 0.02:
            board, moves = (
                (Board(), []) if board.drop(peg).is_over else (board.drop(peg), [*moves, peg])
            )
    return " ".join(map(peg_name, moves))


@pytest.mark.parametrize("angles", ANGLES, ids=str)
def test_the_peg_under_the_pointer_is_the_one_whose_ball_is_drawn_there(angles):
    """A peg's pixels are those that change when its balls change colour."""
    board, rng, view = (
        max(random_boards(angles[0], 6), key=lambda it: it.ball_count),
        Random(angles[0]),
        Pegs(*angles, True),
    )
    before, checked = painted(view, Picture(board)), 0
    for peg in rng.sample(PEGS, 5):
        stack = board.occupied & 0x0001_0001_0001_0001 << peg
        swapped = Board(board.first ^ stack, board.second ^ stack)
        after = painted(view, Picture(swapped, beam=0))
        for cell in cells_of(stack):
            for _spot in range(12):
                at = Vector2(view.point_of(cell, RECT)) + Vector2(rng.uniform(0, 20), 0).rotate(
                    rng.uniform(0, 360)
                )
                x, y = round(at.x), round(at.y)
                around = [(x + dx, y + dy) for dx in (-2, 0, 2) for dy in (-2, 0, 2)]
                if all(math.dist(before.get_at(it), after.get_at(it)) > 20 for it in around):
                    assert view.cell_at((x, y), RECT, Picture(board)) % 16 == peg
                    checked += 1
    assert checked > 5


@pytest.mark.slow
def test_at_24_angles_a_click_plays_the_peg_under_the_pointer_and_a_drag_drops_nothing(player):
    rng = Random(13)
    player.app.context.change(reduced_motion=True)
    for index, angles in enumerate(ANGLES):
        if index % 6 == 0:
            table = in_3d(player, quiet_moves(rng, 10 + index))
        player.app.context.angles = angles
        board, before = table.match.board, table.match.moves
        peg = rng.choice([it for it in board.legal_pegs if not board.drop(it).is_over])
        layout = Pegs(*angles).layout(player.target("cube").rect)
        pixels = (layout.on_peg(peg, TIP * share / 20) for share in range(20, 0, -1))
        x, y = next(at for at in pixels if not is_behind_something(layout, board, peg, at))
        drag(player, (x, y), (x + rng.choice((-40, 9, 90)), y + 3), (x, y))
        assert table.match.moves == before
        player.app.context.angles = angles
        drag(player, (x + 1, y), (x, y + 1))  # an unsteady hand still clicks
        assert table.match.moves == (*before, peg)


def is_behind_something(layout, board, peg, at):
    nearer = [it for it in PEGS if layout.feet[it][1] >= layout.feet[peg][1] and it != peg]
    rods = any(
        abs(layout.feet[it][0] - at[0]) < 8 and at[1] > layout.on_peg(it, TIP)[1] - 8
        for it in nearer
    )
    balls = (cell for cell in cells_of(board.occupied) if cell % 16 in nearer)
    return rods or any(
        math.dist(at, layout.ball_centre(it)) < layout.ball_size(it) / 2 + 3 for it in balls
    )


def test_every_peg_of_a_full_cube_can_be_pointed_at_from_every_angle():
    full = Picture(Board(2**64 - 1, 0))
    for turn in range(0, 90, 3):
        for tilt in (18, 30, 56):
            view = Pegs(turn, tilt)
            for peg in PEGS:
                x, y = view.layout(RECT).on_peg(peg, TIP)
                near_tip = ((x + dx, y + dy) for dy in (0, 10, -10) for dx in (0, -12, 12))
                assert peg + 48 in (view.cell_at(at, RECT, full) for at in near_tip)


def test_the_board_stays_in_its_rectangle_and_lines_stay_straight():
    for angles in ANGLES:
        view = Pegs(*angles)
        drawn = pygame.mask.from_threshold(painted(view, Picture(Board())), 0, (1, 1, 1, 255))
        drawn.invert()
        assert all(map(RECT.inflate(-2, -2).contains, drawn.get_bounding_rects()))
        for line in LINES:
            a, b, c, d = (Vector2(view.point_of(cell, RECT)) for cell in line.cells)
            assert abs((b - a).cross(d - a)) + abs((c - a).cross(d - a)) < 1e-6


def test_from_the_first_angle_no_ball_hides_the_middle_of_another(player):
    layout = Pegs(*player.app.context.angles).layout(RECT)
    centres = list(map(layout.ball_centre, CELLS))
    for cell in CELLS:
        others = (math.dist(centres[cell], centres[it]) for it in CELLS if it != cell)
        assert min(others) > layout.ball_size(cell) / 2


def test_balls_in_front_fade_when_they_hide_the_peg_that_is_pointed_at():
    board, view = Board(), Pegs(0, 18)
    for peg in parse_moves(CROWDED):
        board = board.drop(peg)
    plain, hovered = (painted(view, Picture(board, hover=peg)) for peg in (None, 5))

    def has_changed(cell):
        x, y = map(round, view.point_of(cell, RECT))
        return plain.get_at((x - 14, y)) != hovered.get_at((x - 14, y))

    assert has_changed(16 + 1) and has_changed(32 + 1)  # b1, in front of b2
    assert not any(map(has_changed, (0, 16, 2, 18, 34, 3)))


@pytest.mark.parametrize("turn", [0, 22, 80, 130, 200, 250, 320])
def test_arrows_move_over_the_pegs_as_they_appear(player, turn):
    in_3d(player)
    player.app.context.angles = turn, 47
    player.press(pygame.K_UP)
    cube = player.control("cube").cube
    arrows = {
        pygame.K_UP: (0, -1),
        pygame.K_DOWN: (0, 1),
        pygame.K_LEFT: (-1, 0),
        pygame.K_RIGHT: (1, 0),
    }
    for key, direction in arrows.items():
        cube.peg = 5
        player.press(key)
        moved = Vector2(player.cell(cube.peg)) - player.cell(5)
        assert moved.normalize().dot(direction) > 0.5


def test_mouse_keys_and_stick_turn_the_front_the_same_way(player):
    table = in_3d(player)

    def front_moves_right(gesture):
        player.app.context.angles = 0, 40
        player.wait(0.25)
        before = player.cell(1)[0]
        gesture()
        player.wait(0.5)
        return player.cell(1)[0] > before + 20

    def push_stick():
        for value in (32767, 0):
            player.send(
                pygame.Event(pygame.CONTROLLERAXISMOTION, axis=2, value=value, instance_id=0)
            )
            player.wait(0.3, step=0.05)

    assert front_moves_right(lambda: drag(player, (420, 90), (470, 90)))
    assert front_moves_right(lambda: player.press(pygame.K_RIGHT, mod=pygame.KMOD_LCTRL))
    assert front_moves_right(push_stick)
    assert 300 < player.app.context.angles[0] < 330  # on while it was held, and no further
    drag(player, (420, 90), (420, 600))
    assert player.app.context.angles[1] == 56 and not table.match.moves and not player.stale_area()


def test_each_device_switches_the_view_and_the_choice_is_remembered(player):
    player.sit_down("a1")
    assert shown(player)[0] == Grids()
    player.press("v")
    assert isinstance(shown(player)[0], Pegs)
    player.pad(pygame.CONTROLLER_BUTTON_RIGHTSTICK)
    assert isinstance(shown(player)[0], Both) and "RS" in player.texts()
    player.click("view-pegs")
    player.restart()
    player.sit_down("b2")
    assert isinstance(shown(player)[0], Pegs)
    player.press("c", "3")
    assert player.moves == "b2 c3"
    player.app.context.change(view="from a later release")
    player.wait(0.25)
    assert shown(player)[0] == Grids()


@pytest.mark.parametrize("size", [(1280, 720), (720, 1080), (2560, 1080)], ids=str)
def test_with_both_views_either_takes_a_click_and_the_other_mirrors_the_pointer(player, size):
    player.window.resize(size)
    player.app.context.change(view="both", reduced_motion=True)
    player.sit_down()
    panes = shown(player)[0].panes(player.target("cube").rect)
    for (view, pane), (_other, mirror), peg in zip(panes, panes[::-1], (6, 3), strict=True):
        player.point((0, 0))
        before = pygame.image.tobytes(player.pixels(mirror), "RGB")
        player.point(view.point_of(peg, pane))
        assert pygame.image.tobytes(player.pixels(mirror), "RGB") != before
        player.click_at(view.point_of(peg, pane))
    assert player.moves == "c2 d1" and not player.stale_area()


def test_a_ball_slides_down_its_peg_and_the_beam_follows(player):
    in_3d(player, "a1 d4 b1 d4 c1 d4")
    player.press("d", "1")
    player.send(after=0.1)
    assert shown(player)[1].falls and not player.stale_area()
    player.wait(2)
    between = Vector2(player.cell(1)).lerp(player.cell(2), 0.5)
    assert min(player.colour_at(between)) > 200
    player.press(ENTER)
    assert player.screen != "TableScreen"


def test_the_title_screen_does_not_import_the_3d_view():
    code = "import sys, game.ui.loop; sys.exit('game.ui.board.pegs' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
