from itertools import combinations, product

import pygame
import pytest
from check.xwindow import CUBE

from game import i18n
from game.engine import LINES
from game.engine.actions import Seat
from game.engine.geometry import CELLS
from game.ui.paint import backdrop, font, sprites
from game.ui.paint.canvas import Canvas
from game.ui.paint.glyphs import Metrics, glyph
from game.ui.paint.theme import TEXT
from game.ui.tour import take_tour
from tests.games import finished_games
from tests.made_up_language import messages, stretch

SIZES = [(960, 540), (1024, 768), (720, 1080), (1280, 720), (1366, 768), (3440, 1440), (3840, 2160)]


def game_cube(player, size):
    player.window.resize(size)
    player.sit_down()
    control, rect = player.target("cube")
    return player.window.canvas, control.cube.view.layout(rect)


def grey(surface):
    return pygame.transform.average_color(
        pygame.transform.grayscale(surface), consider_alpha=surface.get_masks()[3] != 0
    )[0]


def test_the_backdrop_leaves_no_row_of_the_last_screen():
    for height in range(540, 1100, 4):
        canvas = Canvas(pygame.Surface((720, height)))
        canvas.surface.fill("red")
        backdrop.night(canvas, canvas.stage)
        assert pygame.Color("red") not in [canvas.surface.get_at((9, y)) for y in range(height)]


@pytest.mark.slow
@pytest.mark.parametrize("size", SIZES, ids=str)
def test_four_cells_line_up_on_the_screen_only_if_they_are_a_line(player, size):
    """Exactly, before rounding; and in whole pixels, for the even steps that the eye follows."""
    canvas, layout = game_cube(player, size)
    exact = [pygame.Vector2(layout.centre(cell)) * canvas.scale for cell in CELLS]
    pixels = [pygame.Vector2(canvas.point(layout.centre(cell))) for cell in CELLS]
    straight, evenly = set(), set()
    for a, b in combinations(CELLS, 2):
        along = (exact[b] - exact[a]).normalize()
        between = [c for c in range(a + 1, b) if abs(along.cross(exact[c] - exact[a])) < 1e-6]
        straight.update((a, *two, b) for two in combinations(between, 2))
        thirds = [pixels[a].lerp(pixels[b], share / 3) for share in (1, 2)]
        near = [c for spot in thirds for c in CELLS if pixels[c].distance_to(spot) < 2]
        evenly.update([(a, *near, b)] * (len(near) == 2))
    assert straight == evenly == {line.cells for line in LINES}


@pytest.mark.parametrize("size", SIZES, ids=str)
def test_balls_are_round_and_apart_and_a_click_finds_its_cell(player, size):
    canvas, layout = game_cube(player, size)
    ball = sprites.ball(0, int(layout.ball * canvas.scale)).get_bounding_rect()
    centres = [pygame.Vector2(canvas.point(layout.ball_centre(cell))) for cell in CELLS]
    assert ball.w == ball.h < min(a.distance_to(b) for a, b in combinations(centres, 2))
    assert [layout.cell_under(canvas.to_stage(centre)) for centre in centres] == list(CELLS)


def test_the_cube_grows_with_the_window(player):
    def cell_area(size):
        canvas, layout = game_cube(player, size)
        return layout.width * layout.depth * canvas.scale**2

    assert cell_area((720, 1080)) > 1.2 * cell_area((1280, 720))
    assert cell_area((1280, 960)) > 1.3 * cell_area((1280, 720))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("language", "size"),
    [("de", (960, 540)), *product(("de", "en"), ((1024, 768), (720, 1080), (1280, 720)))],
    ids=str,
)
def test_no_text_on_any_screen_is_squeezed_or_cut(tmp_path, monkeypatch, language, size):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    i18n.set_language(language)
    squeezed = {}

    def look(driver, name):
        squeezed.update(
            {text: squeezed.get(text, name) for text in driver.app.context.window.canvas.squeezed}
        )

    take_tour(tmp_path, size, look)
    assert squeezed == {}


@pytest.mark.slow
def test_a_longer_language_needs_only_its_catalogue(tmp_path, monkeypatch, made_up_language):
    """Text may shrink, but none is cut off, and none has bypassed the catalogue."""
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    english = {it.id for it in messages() if isinstance(it.id, str) and stretch(it.id) != it.id}
    asked, drawn, text, render = set(), set(), Canvas.text, font.render
    monkeypatch.setattr(
        Canvas, "text", lambda c, it, *a, **k: asked.add(it) or text(c, it, *a, **k)
    )
    monkeypatch.setattr(font, "render", lambda it, *rest: drawn.add(it) or render(it, *rest))
    take_tour(tmp_path, (1280, 720), lambda _driver, _name: None)
    assert sum("ö" in it for it in drawn) > 300
    assert (asked & english, drawn - asked) == (set(), set())


def test_a_long_name_shrinks_then_ends_in_an_ellipsis_but_the_lists_show_it_whole(
    player, monkeypatch
):
    name, drawn, render = "W" * 29 + "!", set(), font.render
    monkeypatch.setattr(font, "render", lambda text, *rest: drawn.add(text) or render(text, *rest))
    player.sit_down("a1 d4 a1 d1 a1 a4", (Seat(name), Seat("B")))
    assert any(text.startswith("WWW") and text.endswith("…") for text in drawn)
    player.drop("a1")
    player.wait(1)
    drawn.clear()
    player.press(pygame.K_RETURN)
    assert player.screen == "NameEntryScreen"
    assert {text for text in drawn if "WWW" in text} == {name}
    player.press(pygame.K_RETURN, pygame.K_ESCAPE)
    drawn.clear()
    player.click("scores")
    rows = {text for text in drawn if "WWW" in text and " " not in text}  # not the game's card
    assert rows == {name}


@pytest.mark.slow
def test_the_line_is_drawn_for_each_of_the_76_and_the_board_stays(player):
    player.app.context.change(reduced_motion=True)
    for game in filter(lambda game: game["result"] != "draw", finished_games()):
        (line,) = player.sit_down(game["moves"]).match.board.winning_lines
        ends = [pygame.Vector2(CUBE.ball_centre(cell)) for cell in line.cells[::3]]
        tip = ends[0].move_towards(ends[1], -23)
        around = [player.colour_at(tip + step) for step in ((0, 0), (1, 0), (-1, 0), (0, -1))]
        assert max(map(min, around)) > 200, line  # the white core of the beam
    board = pygame.image.tobytes(player.pixels(player.target("cube").rect), "RGB")
    player.wait(600, step=60)
    assert (
        player.screen == "TableScreen"
        and pygame.image.tobytes(player.pixels(player.target("cube").rect), "RGB") == board
    )


def test_sides_hint_and_disabled_buttons_differ_in_greyscale(player):
    balls = [sprites.ball(kind, 32) for kind in range(3)]
    assert grey(balls[0]) - grey(balls[1]) > 30
    for one, other in combinations(map(pygame.transform.grayscale, balls), 2):
        symbol = [(x, y) for x in range(8, 24) for y in range(8, 24)]
        assert sum(abs(one.get_at(at).r - other.get_at(at).r) > 60 for at in symbol) > 25
    player.sit_down()
    undo, hint = map(player.target, ("undo", "hint"))
    assert (undo.control.enabled, hint.control.enabled) == (False, True)
    assert grey(player.pixels(hint.rect)) - grey(player.pixels(undo.rect)) > 20


def test_names_in_other_scripts_are_drawn_and_odd_ones_do_no_harm():
    assert all(glyph(char, bold) for char in "ŁucjaИванЙёÅçšő" for bold in (False, True))
    assert len({glyph(char, False) for char in "LŁeéèêë"}) == 7
    for text in ("李雷", "محمد", "\0", "\u200d", "\u0301", "😀", "\U0010ffff"):
        assert font.render(f"a{text}", TEXT, Metrics(2), 2).get_bounding_rect().w >= 10


def test_a_waiting_game_is_only_redrawn_for_its_clock(player):
    player.sit_down("a1 b2")
    assert sum(player.app.step([], 1 / 60) for _frame in range(300)) == 5


def test_no_two_pictures_of_the_tour_have_one_name(tmp_path, monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setattr("game.ui.tour.parts", lambda: [lambda _driver, shoot: shoot("title")] * 2)
    names = []
    take_tour(tmp_path, (720, 540), lambda _driver, name: names.append(name))
    assert names == ["title", "title_2"]
