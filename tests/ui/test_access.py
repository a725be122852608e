"""Large and plain text, contrast, Japanese and a handheld."""

import os
from itertools import product

import pygame
import pytest

from game import i18n
from game.engine import parse_peg
from game.engine.actions import Terms, TimeControl
from game.engine.geometry import cells_of
from game.ui.kit import Column, Row, Stack, TextField, Typed, text
from game.ui.paint import font, system_font
from game.ui.paint.glyphs import Metrics
from game.ui.paint.theme import QUIET, STEEL, TEXT, Look
from game.ui.screen import FromTitle, Push
from game.ui.tour import take_tour
from game.ui.tour.misfits import lines_of, misfits
from game.ui.widgets.pages import Backdrop
from game.ui.widgets.spelling import NamePrompt
from tests.ui.inspection import contrast, faint, nameless, not_for_a_pad
from tests.ui.player import DOWN, A

LARGEST, HIGH = Look(150), Look(high_contrast=True)

needs_japanese = pytest.mark.skipif(not system_font.can_draw("日本語"), reason="needs a CJK font")


def on_every_screen(tmp_path, monkeypatch, size, look, *checks):
    """What the checks find, each with the first screen that has it."""
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    found = {}

    def inspect(driver, name):
        for check in checks:
            found.update({it: name for it in check(driver.app) if it not in found})

    take_tour(tmp_path, size, inspect, look)
    return found


def does_not_fit(app):
    return misfits(app.frame)


@pytest.mark.slow
def test_on_a_handheld_every_screen_is_legible_and_named_and_speaks_of_the_pad(
    tmp_path, monkeypatch
):
    checks = does_not_fit, nameless, not_for_a_pad, lambda app: faint(app, 4.5)
    assert on_every_screen(tmp_path, monkeypatch, (1280, 800), Look(), *checks) == {}


@pytest.mark.slow
def test_the_high_contrast_theme_has_7_to_1_on_every_screen(tmp_path, monkeypatch):
    assert on_every_screen(tmp_path, monkeypatch, (1280, 720), HIGH, lambda it: faint(it, 7)) == {}


SIZES = (960, 540), (1280, 800), (720, 1080)
SOME = [("de", (960, 540), LARGEST), ("ja", (720, 1080), LARGEST)]
ALL = [
    *product(("en", "de", "ja"), SIZES, (Look(), Look(125), LARGEST)),
    *product(("de",), SIZES, (Look(plain_font=True), Look(150, plain_font=True))),
]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("language", "size", "look"), ALL if os.environ.get("FOURFALL_ALL_LOOKS") else SOME, ids=str
)
def test_nothing_is_cut_off_or_overlaps(tmp_path, monkeypatch, language, size, look):
    if language == "ja" and not system_font.can_draw("日本語"):
        pytest.skip("needs a CJK font")
    i18n.set_language(language)
    assert on_every_screen(tmp_path, monkeypatch, size, look, does_not_fit) == {}


def test_the_checks_find_dimmed_squeezed_and_overlapping_text(player, monkeypatch):
    player.sit_down("a1 b2")
    assert (faint(player.app, 4.5), misfits(player.app.frame)) == (set(), set())
    labels = text.Label("dimmed", QUIET.tinted(STEEL)), text.Label("over it")
    view = Stack(
        Backdrop(), Column(Stack(*labels), labels[0], Row(text.Label("too long").wide(40)))
    )
    monkeypatch.setattr(player.app.screen, "view", lambda: view)
    player.wait(0.25)
    assert any(it.endswith("dimmed") for it in faint(player.app, 4.5))
    assert misfits(player.app.frame) == {"squeezed: too long", "overlapping: dimmed | over it"}


@pytest.mark.parametrize("look", [Look(), HIGH], ids=["default", "high"])
def test_what_means_something_on_the_board_has_3_to_1(player, look):
    player.app.context.change(**look._asdict())
    board = player.sit_down("a1 b2 b2 c3").match.board
    control, rect = player.target("cube")
    layout = control.cube.view.layout(rect)

    def floor(cell):
        x, y = layout.centre(cell)
        return player.colour_at((x - layout.width / 4, y))

    def ball(cell):
        box = pygame.Rect(0, 0, *[layout.ball * 0.7] * 2).move_to(center=layout.ball_centre(cell))
        return pygame.transform.average_color(player.pixels(box))

    others = {floor(cell) for cell in range(48, 64)}
    shown = [*map(floor, cells_of(board.playable)), *map(ball, cells_of(board.occupied))]
    assert min(contrast(it, other) for it in shown for other in others) >= 3


def test_large_text_is_larger_keeps_the_cube_in_view_and_scrolls_to_the_focus(player):
    def capital():
        lines = lines_of(player.app.frame)[0]
        return next(line.ink.h for line in lines if line.text == "File")

    player.sit_down("a1 b2")
    usual = capital()
    player.press(pygame.K_MINUS, mod=pygame.KMOD_LCTRL)
    assert player.saves.settings.text_size == 100
    player.press(*[pygame.K_PLUS] * 3, mod=pygame.KMOD_LCTRL)  # It stops at both ends.
    player.wait(0.25)
    assert capital() == 1.5 * usual
    stage = player.window.canvas.stage
    assert not stage.contains(player.target("hint").rect)
    while player.app.screen.focus != "hint":
        player.press(pygame.K_TAB)
    assert stage.contains(player.target("hint").rect) and stage.contains(player.target("cube").rect)
    player.click_peg(parse_peg("c3"))
    assert player.moves == "a1 b2 c3" and not player.stale_area()


def test_with_large_text_the_road_shows_a_play_button_without_scrolling(player):
    player.app.context.change(text_size=150)
    player.app.follow(FromTitle("play"))
    player.wait(0.25)
    player.click_at(player.target("play").rect.center)
    assert player.screen == "TableScreen"


def test_with_large_text_an_upright_window_shows_both_clocks(player):
    player.window.resize((720, 1080))
    player.app.context.change(text_size=150)
    player.sit_down("a1", terms=Terms(clock=TimeControl(600)))
    frame = player.app.frame
    clocks = [it for it in lines_of(frame)[0] if it.text in ("10:00", "9:59")]
    areas = [frame.canvas.tile(pygame.Rect(frame.strokes[it.stroke].area)) for it in clocks]
    assert [area.contains(it.ink) for it, area in zip(clocks, areas, strict=True)] == [True, True]


@needs_japanese
@pytest.mark.parametrize("width", range(150, 400, 19))
def test_japanese_lines_break_by_its_rules(width):
    sentence = "ちょっと待って！「ダブルリーチ」は、b3（3段目）でチャンスです。もう一度？"
    lines = font.wrap(sentence, TEXT, Metrics(2), width)
    assert "".join(lines) == sentence and len(lines) > 1
    assert max(font.measure(line, TEXT, Metrics(2)) for line in lines) <= width
    assert not any(line[0] in "、。！？」）ょっャー" or line[-1] in "「（" for line in lines)
    assert any("b3" in line for line in lines) and any("チャンス" in line for line in lines)
    assert not any(line.startswith(("段", "す。", "です。")) for line in lines)


@needs_japanese
def test_the_options_say_who_translated_the_japanese(player):
    caveat = "No native speaker", "母語話者"
    player.click("options")
    assert caveat[0] not in player.texts()
    while i18n.language() != "ja":
        player.click("language")
    assert caveat[1] in player.texts()


def test_the_options_change_the_look_at_once_and_for_good(player):
    player.click("options", "text_size", "plain_font", "high_contrast")
    assert not player.stale_area()
    player.restart()
    assert player.window.canvas.look == Look(125, plain_font=True, high_contrast=True)


def test_without_a_font_for_japanese_the_game_says_so_and_stays_in_english(player, monkeypatch):
    monkeypatch.setattr(i18n, "language_name", {"ja": "日本語", "en": "English"}.get)
    monkeypatch.setattr(system_font, "_file_with", lambda _char: None)
    i18n.set_language("ja")
    player.restart()
    assert i18n.language() == "en" and "no font" in player.texts()


@needs_japanese
def test_a_pad_spells_a_name_in_kana(player):
    i18n.set_language("ja")
    names = []
    player.app.follow(Push(NamePrompt(player.app.context, "", names.append)))
    player.wait(0.25)
    player.click(*"し゛ゆ小ん", "alphabet", *"ホ゜ー゛", "ok")
    assert names == ["じゅんポー"]


def test_a_pad_gets_the_letters_for_any_field(player, monkeypatch):
    typed = Typed("", str, limit=200)
    monkeypatch.setattr(player.app.screen, "view", lambda: Column(TextField("it", typed, list)))
    player.pad(DOWN, A)
    player.click("1", "alphabet", "-", "b", "ok")
    assert typed.text == "1-b"
