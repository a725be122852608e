"""The threat map on the board and on the cards, and the line lens."""

from itertools import combinations

import pygame
import pytest

from game.ai.ladder import find_opponent
from game.engine import LINES, Side
from game.engine.actions import Seat, Terms
from game.engine.geometry import CELLS
from game.ui.board import threat_map
from game.ui.board.grids.view import Grids
from game.ui.board.lens import Lens
from game.ui.board.pegs.view import Pegs
from game.ui.board.picture import Picture
from game.ui.paint.canvas import Canvas
from game.ui.screen import Go
from tests.games import lay, match_of, random_boards
from tests.ui.player import DOWN, ENTER, LEFT, RIGHT, START, UP, A, X, Y
from tests.ui.test_cube import RECT, painted, shown

LATE = (
    "b1 d1 b1 b1 a1 a3 a4 a3 b1 c2 d3 a4 d4 c4 c3 b2 c3 b2 a3 d2 a2 b2 b2 a2 "
    "a1 a1 d2 b3 d3 d2 d1 d4 c3 c3 d3 d3 a4 b4 d2 d4 d4 d1 a4 c2 c2 d1 c2 a1"
)
# Three lines through c2/3 lie almost on each other in the grids.
TANGLED = "d1 b3 c3 a4 d4 a1 d2 d3 a3 c4 d1 d1 b4 b1 b4 b4 c1 a2 a2 c4 c4 b3 b3 d1 b1 a1 a1 b4 c4"
SHIFT = pygame.Event(pygame.KEYDOWN, key=pygame.K_LSHIFT)
SHOULDER = pygame.Event(
    pygame.CONTROLLERBUTTONDOWN, button=pygame.CONTROLLER_BUTTON_LEFTSHOULDER, instance_id=0
)


@pytest.mark.parametrize("view", [Grids(), Pegs(22, 47), Pegs(200, 20)], ids=str)
def test_a_sign_stands_on_every_cell_that_completes_a_line_and_on_no_other(view, monkeypatch):
    drawn = []
    monkeypatch.setattr(
        threat_map, "draw_threat", lambda _canvas, at, _size, seats, _now: drawn.append((at, seats))
    )
    for index, board in enumerate(random_boards(3, 12)):
        drawn.clear()
        painted(view, Picture(board, starter=index % 2, threats=True))
        expected = {
            (view.point_of(cell, RECT), index % 2 ^ side)
            for line in LINES
            for cell in line.cells
            for side in Side
            if line.mask & ~board.balls(side) == 1 << cell & ~board.occupied != 0
        }
        assert {(at, seat) for at, seats in drawn for seat in seats} == expected


@pytest.mark.parametrize("view", [Grids(), Pegs(22, 47)], ids=str)
def test_the_hint_ball_is_not_covered_by_a_threat_on_its_cell(view):
    picture = Picture(match_of("a1 d4 b1 d3 c1").board, hint=3, threats=True)
    x, y = map(round, view.point_of(3, RECT))
    red, green, blue, _alpha = painted(view, picture).get_at((x - 8, y + 5))
    assert green > red + 50 and green > blue


def test_the_four_signs_differ_without_colour():
    def grey(seat, playable):
        canvas = Canvas(pygame.Surface((40, 40), depth=32), scale=1)
        threat_map.draw_threat(canvas, (20, 20), 40, [seat], playable)
        return pygame.image.tobytes(pygame.transform.grayscale(canvas.surface), "RGB")[::3]

    for one, other in combinations(
        [grey(seat, now) for seat in (0, 1) for now in (False, True)], 2
    ):
        assert sum(abs(a - b) > 80 for a, b in zip(one, other, strict=True)) > 150


def test_in_a_game_it_is_asked_for_counts_as_help_and_ends_with_the_game(player):
    table = player.sit_down(LATE)
    player.press("t")
    player.click("no")
    assert not shown(player)[1].threats and not table.match.assisted
    player.press("t")
    player.click("yes")
    assert shown(player)[1].threats and table.match.assisted
    assert "7 safe moves: Bernd runs out first." in player.texts()
    table.paused = True
    player.wait(0.25)
    assert "safe moves" not in player.texts()
    assert not player.sit_down("a1").match.assisted and not shown(player)[1].threats


def test_a_pad_switches_it_in_the_game_menu(player):
    player.sit_down(LATE)
    player.pad(START, RIGHT)
    while player.app.screen.focus != "threats":
        player.pad(DOWN)
    player.pad(A)
    player.click("yes")
    assert shown(player)[1].threats


def test_it_is_free_between_programs_and_absent_where_help_is_forbidden(player):
    table = player.sit_down("a1", (find_opponent("easy").seat(),) * 2)
    assert shown(player)[1].threats and not table.match.assisted
    lay(player.session, match_of("b2", (Seat("Anna"), Seat("Ben")), terms=Terms(help=False)))
    player.app.follow(Go.GAME)
    player.press("t")
    assert "threats" not in player.ids and not shown(player)[1].threats


def test_it_goes_off_on_reaching_the_position_of_another_open_game(player):
    opening = "a1 b2 c3 d4 a2 b3 c4 d1 b1 c2"
    player.sit_down(opening)
    player.sit_down("a1 b2")
    player.click("threats", "yes")
    player.drop("c3 d4")
    assert shown(player)[1].threats
    player.drop(opening[12:])
    assert not shown(player)[1].threats


def test_pointing_or_steering_at_a_threat_draws_its_line(player):
    player.sit_down("a1 d4 b1 d3 c1")
    player.click("threats", "yes")
    assert "Anna threatens to win on d1." in player.texts()
    player.point(player.cell(3))
    assert [guide.line.cells for guide in shown(player)[1].guides] == [(0, 1, 2, 3)]
    player.pad(UP)
    assert not shown(player)[1].guides
    player.pad(DOWN)
    assert [guide.line.cells for guide in shown(player)[1].guides] == [(0, 1, 2, 3)]


def test_each_line_of_the_lens_has_a_number_and_a_colour_of_its_own_on_every_cell():
    for board in random_boards(5, 6):
        for cell in CELLS:
            picture = Lens(cell).applied_to(Picture(board))
            through = [line for line in LINES if cell in line.cells]
            still_open = [
                it for it in through if not (it.mask & board.first and it.mask & board.second)
            ]
            assert {guide.line for guide in picture.guides} == set(still_open)
            tags = {tag.cell: (tag.text, tag.colour) for tag in picture.tags}
            labels = [{tags[it] for it in line.cells if it != cell} for line in still_open]
            assert all(len(label) == 1 for label in labels)
            assert len({text for ((text, _colour),) in labels}) == len(still_open)
            assert len({guide.colour for guide in picture.guides}) == len(still_open)
            assert picture.spotlight == sum(1 << it for it in (cell, *tags))


@pytest.mark.parametrize("device", ["mouse", "keyboard", "pad"])
def test_each_device_puts_the_lens_on_a_cell_and_shows_its_lines_one_by_one(player, device):
    table = player.sit_down(TANGLED)
    if device == "mouse":
        at = player.window.canvas.point(player.cell(38))
        player.send(pygame.Event(pygame.MOUSEBUTTONDOWN, pos=at, button=3))
        step = lambda: player.send(pygame.Event(pygame.MOUSEWHEEL, y=-1))  # noqa: E731
    elif device == "keyboard":
        player.press(pygame.K_UP)
        player.send(SHIFT)
        player.press(pygame.K_RIGHT, pygame.K_PAGEUP, pygame.K_PAGEUP, mod=pygame.KMOD_LSHIFT)
        step = lambda: player.press(ENTER, mod=pygame.KMOD_LSHIFT)  # noqa: E731
    else:
        player.pad(UP)
        player.send(SHOULDER)
        player.pad(RIGHT, Y, Y, Y, X)
        step = lambda: player.pad(A)  # noqa: E731
    assert "through c2/3: Anna 1 (solid), Bernd 3 (dashed), 2 empty" in player.texts()
    lines = [guide.line for guide in shown(player)[1].guides]
    for number, line in enumerate(lines, 1):
        step()
        assert [guide.line for guide in shown(player)[1].guides] == [line]
        assert number > 1 or "Line 1 of 6, a4/1 b3/2 c2/3 d1/4: Bernd has 3." in player.texts()
    step()
    assert len(shown(player)[1].guides) == 6
    assert player.moves == TANGLED and not table.match.assisted


@pytest.mark.slow
@pytest.mark.parametrize("view", ["grids", "pegs"])
def test_arrows_alone_take_the_lens_to_all_64_cells_even_in_a_finished_game(player, view):
    player.app.context.change(view=view, reduced_motion=True)
    player.app.context.angles = 100, 47
    player.sit_down("a1 d4 a1 d1 a1 a4 a1")
    player.send(SHOULDER)
    player.pad(*[DOWN] * 15, *[LEFT] * 3)
    reached = set()
    for across in [RIGHT, LEFT] * 8:
        for button in (across, across, across, UP):
            reached.add(shown(player)[1].marks[0].cell)
            player.pad(button)
    assert reached == set(CELLS)


def test_it_crosses_out_a_cell_that_hands_over_a_win_and_says_so(player):
    player.sit_down("d2 d2 d4 d3 a1 d3 b3 d4")
    player.click("threats", "yes")
    player.point(player.cell(3))
    assert [(mark.cell, mark.sign) for mark in shown(player)[1].marks] == [(3, "×")]
    assert "A ball on d1 lets Bernd win on top of it." in player.texts()
