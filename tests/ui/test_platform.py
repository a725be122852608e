"""The window among the operating system's ways: layouts, input methods, desktops and drivers."""

import subprocess
import sys
import time
from types import SimpleNamespace

import pygame
import pytest

from game.engine.actions import Terms, TimeControl
from game.ui import loop
from game.ui.kit import Column, TextField, Typed
from game.ui.paint import font
from game.ui.platform.commands import Dropped
from game.ui.platform.window import fitting_size
from game.ui.screen import Push
from game.ui.widgets.browser import Browser
from game.ui.widgets.folder_field import FolderField
from tests.ui.player import ENTER, RIGHT


def key(code, mod=0, unicode="", scancode=0, text=""):
    details = {"key": code, "mod": mod, "unicode": unicode, "scancode": scancode}
    typed = [pygame.Event(pygame.TEXTINPUT, text=text)] if text else []
    return [pygame.Event(pygame.KEYDOWN, details), *typed, pygame.Event(pygame.KEYUP, details)]


def button(player, kind, peg):
    position = player.window.canvas.point(player.cell(48 + peg))
    player.send(pygame.Event(kind, pos=position, button=1))


def test_a_ball_falls_on_the_release_over_the_same_peg(player):
    player.sit_down()
    button(player, pygame.MOUSEBUTTONDOWN, 5)
    assert player.moves == ""
    button(player, pygame.MOUSEBUTTONUP, 6)
    assert player.moves == ""
    button(player, pygame.MOUSEBUTTONDOWN, 5)
    button(player, pygame.MOUSEBUTTONUP, 5)
    assert player.moves == "b2"


@pytest.mark.parametrize("control", [pygame.KMOD_LCTRL, pygame.KMOD_LGUI], ids=["Ctrl", "Cmd"])
def test_undo_and_redo_have_their_usual_keys(player, control):
    player.sit_down("a1 b2")
    player.press("z", mod=control)
    player.press(ENTER)
    assert player.moves == "a1"
    player.press("y", mod=control)
    assert player.moves == "a1 b2"


def test_alt_and_enter_fill_the_screen(player):
    player.press(ENTER, mod=pygame.KMOD_LALT)
    assert player.window.fullscreen and player.screen == "TitleScreen"


def test_a_window_that_changes_size_and_back_between_frames_is_not_left_blank(player):
    player.send(*key(pygame.K_F11), *key(pygame.K_F11))
    assert not player.stale_area()
    player.window.canvas.surface.fill("black")
    player.send(pygame.Event(pygame.WINDOWSIZECHANGED))
    assert not player.stale_area()


def test_the_keypad_steers_without_num_lock_and_types_with_it(player):
    player.sit_down()
    player.send(*key(pygame.K_KP_8), *key(pygame.K_KP_8), *key(pygame.K_KP_6), *key(ENTER))
    player.press("d")
    player.send(*key(pygame.K_KP_4, pygame.KMOD_NUM, scancode=pygame.KSCAN_KP_4))
    assert player.moves == "c3 d4"


@pytest.mark.parametrize("letter", ["м", "ω"])
def test_pasting_works_on_a_layout_without_latin_letters(player, letter):
    player.window.copy("Иван")
    player.fill_in_new_game("name0")
    player.send(*key(ord(letter), pygame.KMOD_LCTRL, "\x16", pygame.KSCAN_V, text=letter))
    player.press(ENTER, ENTER)
    assert player.session.table.match.setup.seats[0].name == "Иван"


def test_text_input_is_on_only_for_a_name_and_shows_what_is_being_composed(player):
    assert player.window.text_field is None
    player.fill_in_new_game()
    assert player.window.text_field == player.target("name0").rect
    player.send(pygame.Event(pygame.TEXTEDITING, text="ゆき"))
    assert "ゆき" in player.texts()
    player.press(ENTER)  # for the input method
    player.send(pygame.Event(pygame.TEXTINPUT, text="雪"))
    assert "ゆき" not in player.texts()
    player.press(ENTER, ENTER)
    assert player.session.table.match.setup.seats[0].name == "雪"
    assert player.window.text_field is None


@pytest.mark.parametrize(
    ("name", "drawn"),
    [
        ("محمد علي", ["علي", " ", "محمد"]),
        ("A: דנה 12 לוי 3", ["A: ", "לוי", " ", "12", " ", "דנה", " 3"]),
        ("דנה and לוי", ["דנה", " and ", "לוי"]),
    ],
)
def test_right_to_left_words_are_drawn_in_their_order(name, drawn):
    assert font.runs(name, bold=False) == drawn


def test_typing_in_new_game_lands_in_the_name(player):
    player.fill_in_new_game()
    player.press(*"Ida Lu", ENTER, ENTER)
    assert player.session.table.match.setup.seats[0].name == "Ida Lu"


def test_the_size_is_remembered_at_quit(player):
    player.window.resize((1000, 700))
    player.send(pygame.Event(pygame.QUIT))
    player.restart()
    assert player.saves.settings.window_size == (1000, 700)


@pytest.mark.parametrize(
    ("wanted", "desktop", "size"),
    [
        (None, (1920, 1080), (1280, 720)),
        (None, (3840, 2160), (2560, 1440)),
        (None, (1366, 768), (1194, 672)),
        ((720, 1080), (2560, 1440), (720, 1080)),
        ((2560, 1440), (1366, 768), (1194, 672)),
        ((0, -5), (1366, 768), (720, 540)),
    ],
)
def test_the_window_fits_beside_a_task_bar(wanted, desktop, size):
    assert fitting_size(wanted, desktop) == size


def test_only_x11_is_told_to_do_without_acceleration(monkeypatch):
    monkeypatch.delenv("SDL_FRAMEBUFFER_ACCELERATION", raising=False)
    monkeypatch.delenv("WAYLAND_DISPLAY", raising=False)
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    code = "import os, game.ui.platform.window as w; w.Window(); print(sorted(os.environ))"
    variables = subprocess.check_output([sys.executable, "-c", code], text=True)
    assert "SDL_IME_SHOW_UI" in variables and "SDL_FRAMEBUFFER_ACCELERATION" not in variables


def test_frames_are_even_with_a_coarse_monotonic_clock(player, monkeypatch):
    """As on Windows before Python 3.13, where it ticks every 15.6 ms."""
    slept, steps = [1000.0], []

    def step(_events, dt):
        steps.append(dt)
        player.app.running = len(steps) < 12
        return True

    monkeypatch.setattr(time, "sleep", slept.append)
    monkeypatch.setattr(time, "perf_counter", lambda: sum(slept))
    monkeypatch.setattr(time, "monotonic", lambda: sum(slept) // 0.0156 * 0.0156)
    monkeypatch.setattr(player.app, "step", step)
    loop.play(player.app, player.session)
    assert steps == pytest.approx([1 / 60] * 12)


@pytest.mark.parametrize("terms", [Terms(), Terms(clock=TimeControl(60))])
def test_while_a_person_thinks_the_loop_wakes_as_their_clock_ticks(player, monkeypatch, terms):
    table = player.sit_down("a1 b2", terms=terms)
    slept, clocks, real_step = [1000.0], [], player.app.step

    def step(events, dt):
        drew = real_step([], dt)
        clocks.append(table.clock(0))
        player.app.running = clocks[-1] < 10
        return drew

    monkeypatch.setattr(time, "sleep", lambda seconds: slept.append(seconds + 0.001))
    monkeypatch.setattr(time, "perf_counter", lambda: sum(slept))
    monkeypatch.setattr(pygame.event, "get", list)
    monkeypatch.setattr(player.app, "step", step)
    loop.play(player.app, player.session)
    # One step for each tick, and one to see that nothing else has begun to move.
    idle = [seconds for seconds in clocks if 4 <= seconds < 10]
    assert idle == pytest.approx(sorted([*range(4, 10)] * 2), abs=0.03)


@pytest.mark.parametrize(
    ("system", "held_up", "charged"),
    [("win32", "events", 8), ("win32", "asleep", 1.5), ("linux", "events", 8)],
)
def test_a_held_title_bar_is_charged_and_sleep_is_not(
    player, monkeypatch, system, held_up, charged
):
    table, passed, real_step = player.sit_down("a1 b2"), [1000.0], player.app.step

    def events():
        passed.append(8 * (held_up == "events"))
        return []

    def step(events, dt):
        player.app.running = False
        return real_step(events, dt)

    monkeypatch.setattr(loop, "sys", SimpleNamespace(platform=system))
    monkeypatch.setattr(time, "sleep", lambda _seconds: passed.append(8 * (held_up == "asleep")))
    monkeypatch.setattr(time, "perf_counter", lambda: sum(passed))
    monkeypatch.setattr(pygame.event, "get", events)
    monkeypatch.setattr(player.app, "step", step)
    before = table.clock(0)
    loop.play(player.app, player.session)
    assert table.clock(0) - before == pytest.approx(charged)


def test_the_screensaver_waits_for_a_pad_and_for_a_clock(player):
    may_start = pygame.display.get_allow_screensaver
    player.sit_down()
    assert may_start()
    player.pad(RIGHT)
    player.wait(600, step=600)
    assert not may_start()
    player.wait(600, step=600)
    assert may_start()
    player.sit_down(terms=Terms(clock=TimeControl(60)))
    assert not may_start()
    player.wait(61, step=61)
    assert may_start()


@pytest.mark.parametrize("name", ["Liga Ko\u0308ln", "um 9\u202fAM", "Liga "])
def test_a_dropped_folder_keeps_its_spelling(player, tmp_path, name):
    field = FolderField(player.app.screen, (), lambda: None, "")
    field.handle(Dropped(str(tmp_path / name)))
    assert field.folder == tmp_path / name


def test_the_input_method_is_told_its_place_in_points(window, monkeypatch):
    told = []
    monkeypatch.setattr(type(window), "_density", 2)
    monkeypatch.setattr(pygame.key, "set_text_input_rect", told.append)
    window.set_text_field(pygame.Rect(100, 200, 300, 40))
    assert told == [(50, 100, 150, 20)]


def test_a_typo_is_mended_in_the_middle_of_a_field(player, monkeypatch):
    typed = Typed("MOVE 7 e3 now", str, limit=14, selected=False)
    monkeypatch.setattr(player.app.screen, "view", lambda: Column(TextField("it", typed, list)))
    player.app.screen.focus = "it"
    player.press(*[pygame.K_LEFT] * 5, pygame.K_BACKSPACE, "c", pygame.K_HOME, pygame.K_DELETE)
    assert typed.text == "OVE 7 c3 now"
    player.press(*"mxyz", pygame.K_END, pygame.K_BACKSPACE)
    assert typed.text == "mxOVE 7 c3 no"


@pytest.mark.skipif(sys.platform == "win32", reason="links need a privilege")
def test_a_link_that_cannot_be_followed_does_not_hide_its_folder(player, tmp_path):
    (folder := tmp_path / "shown" / "club").mkdir(parents=True)
    folder.with_name("loop").symlink_to("loop")
    player.app.follow(Push(browser := Browser(player.app.context, "", print, folder.parent)))
    player.until(lambda: "Reading" not in browser.problem)
    assert not browser.problem and "club" in player.texts()
