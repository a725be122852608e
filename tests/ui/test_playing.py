import gc
import weakref

import pygame
import pytest
from check.xwindow import CUBE

from game import i18n
from game.ai.ladder import find_opponent
from game.engine import parse_moves
from game.engine.actions import Seat, Tally
from game.ui.kit import painter
from game.ui.kit.focus import Router
from game.ui.paint.theme import MINT
from game.ui.platform.audio import Audio
from game.ui.platform.commands import STEPS
from game.ui.screen import Push
from game.ui.screens.game.conditions import ConditionsScreen
from tests.games import UP_A_PEG
from tests.ui.player import DOWN, ENTER, ESC, RATED, RIGHT, START, UP, A, B, X, Y

AGAINST_MEDIUM = (Seat("Anna"), find_opponent("medium").seat())
LONG_GAME = (
    "b1 d1 b1 b1 a1 a3 a4 a3 b1 c2 d3 a4 d4 c4 c3 b2 c3 b2 a3 d2 a2 b2 b2 a2 "
    "a1 a1 d2 b3 d3 d2 d1 d4 c3 c3 d3 d3 a4 b4 d2 d4"
)

TO_THE_DUEL = pytest.param("remote duel", marks=pytest.mark.needs("duel"))


def test_back_closes_a_menu_and_a_button_leaves_the_game(player):
    player.sit_down("a1")
    player.pad(START, B)
    assert player.screen == "TableScreen"
    player.click("title")
    assert player.screen == "TitleScreen"


def test_a_first_ball_falls_after_two_inputs(player):
    player.press(ENTER, ENTER)
    player.until(lambda: player.session.table.can_drop)
    player.press(ENTER)
    assert "b2" in player.moves


def test_hover_marks_the_peg_in_any_grid_and_shows_the_landing(player):
    player.sit_down("c2")
    for layer in range(4):
        player.point(player.cell(16 * layer + 6))
        corner, opposite = CUBE.corners(48 + 6)[2:]
        assert player.colour_at(((corner[0] + opposite[0]) / 2, corner[1])) == MINT
        assert "Click to drop on c2: the ball lands on layer 2." in player.texts()
        assert player.is_clickable(player.cell(16 * layer + 6))


def test_illegal_input_changes_nothing(player):
    table = player.sit_down("a1 a1 a1 a1")
    player.drop("a1")
    player.click_at((640, 517))
    player.press("a", "1", "4", "z")
    assert len(table.match.actions) == 4 and not player.is_clickable(player.cell(48))


def test_a_double_click_drops_one_ball_but_input_never_waits(player):
    player.sit_down()
    player.click_peg(5)
    player.click_peg(5, after=0.2)
    player.click_peg(6, after=0.01)
    player.click_peg(6, after=0.31)
    assert player.moves == "b2 c2 c2"


def test_a_double_click_on_start_drops_no_ball(player):
    player.click("remote", "two")
    where = player.target("start").rect.move(60, -10).center
    assert CUBE.cell_under(where) is not None
    player.click_at(where)
    player.click_at(where, after=0.1)
    assert (player.screen, player.moves) == ("TableScreen", "")


def test_arrows_repeat_when_held_but_enter_does_not(player):
    player.sit_down()
    player.press(pygame.K_LEFT, pygame.K_LEFT)
    for key in (pygame.K_RIGHT, ENTER):
        player.send(pygame.Event(pygame.KEYDOWN, key=key, mod=0, unicode="", scancode=0))
        player.wait(2, step=0.05)
    player.press("B", "3", pygame.K_DOWN, pygame.K_SPACE)
    assert player.moves == "d2 b3 b2"


def test_a_pad_plays_undoes_hints_and_reaches_the_menus(player):
    player.pad(DOWN, A, A, A, RIGHT, UP, A, A, X, A, Y)
    player.until(lambda: player.session.table.hint is not None)
    assert player.moves == "c3" and "Assisted" in player.texts()
    player.pad(START, RIGHT, RIGHT, DOWN, A)
    assert "THE 76 LINES" in player.texts()
    player.pad(B, B)
    assert player.screen == "TitleScreen"


def test_the_window_answers_while_the_champion_thinks(player, endless_thinking):
    table = player.sit_down(
        "a2 c1 b4 d3 b1 a3 c4 d2 a2 b4 d3", (Seat("Anna"), find_opponent("champion").seat())
    )
    player.press("f", mod=pygame.KMOD_LALT)
    player.window.resize((1000, 600))
    player.send(after=0)
    assert "Undo move" in player.texts() and len(table.match.moves) == 11
    player.send(pygame.Event(pygame.QUIT))
    assert not player.app.running


def test_the_clock_stops_in_dialogs_and_cancel_changes_nothing(player):
    table = player.sit_down("a1 b2")
    player.press("n")
    clock, settings = table.clock(0), player.saves.settings
    player.click("yes", "program-program", "master1")
    player.wait(30)
    player.click("cancel")
    assert (player.session.table, table.clock(0), player.saves.settings) == (table, clock, settings)


def test_new_game_remembers_the_last_choice(player):
    player.fill_in_new_game("classic51", "name0")
    player.press(*"  Na und ", ENTER, ENTER)
    player.restart()
    player.fill_in_new_game("classic51", "start")
    assert [seat.name for seat in player.session.table.match.setup.seats] == ["Na und", "Kasimir"]


def test_play_again_asks_first_only_while_a_game_runs(player):
    player.sit_down(UP_A_PEG)
    player.press("p")
    match = player.session.table.match
    assert (match.tally, match.turn) == (Tally((1, 0)), 1)
    player.press("p")
    assert "Start afresh" in player.texts()


def test_quit_asks_first_and_continue_comes_first(player):
    player.app.context.choose_player("Anna")
    player.sit_down("a1 b2", AGAINST_MEDIUM)
    player.click("menu0", "quit")
    assert player.app.running
    player.click("yes")
    assert not player.app.running
    player.restart()
    player.press(ENTER)
    assert player.moves == "a1 b2"


def test_a_resize_frees_the_old_pictures_without_the_garbage_collector(player):
    player.sit_down("a1 b2")
    old = weakref.ref(player.window.canvas)
    gc.disable()
    try:
        player.window.resize((1111, 666))
        player.app.draw()
        assert old() is None
    finally:
        gc.enable()


def test_after_a_resize_the_ball_falls_under_the_pointer(player):
    player.sit_down()
    for peg, size in enumerate([(960, 540), (1900, 800), (720, 1080)]):
        player.window.resize(size)
        player.send()
        assert player.window.canvas.surface.size == size
        player.click_peg(5 * peg)
    assert player.moves == "a1 b2 c3"


def test_on_hidpi_the_pointer_comes_in_points(player, monkeypatch):
    class Doubled:
        """A window as on a Retina screen, which this machine may not have."""

        size, surface = (1280, 720), pygame.Surface((2560, 1440))

        def get_surface(self):
            return self.surface

    with monkeypatch.context() as patch:
        patch.setattr(player.window, "_window", Doubled())
        assert player.window.canvas.scale == 2
        assert player.window.to_stage((700, 300)) == (700, 300)


def test_options_take_effect_and_are_saved(player):
    player.click("options")
    for option, key in (("language", "RIGHT"), ("volume", "LEFT"), ("list_length", "RIGHT")):
        while player.app.screen.focus != option:
            player.press(pygame.K_DOWN)
        player.press(getattr(pygame, f"K_{key}"))
    player.press(ESC)
    assert "EWIGE BESTENLISTE" in player.texts()
    player.restart()
    player.click("scores")
    settings = player.saves.settings
    assert (settings.language, settings.volume, len(player.app.screen.rows)) == ("de", 6, 16)


@pytest.mark.parametrize("screen", ["play", "scores", "options", "learn lessons", TO_THE_DUEL])
def test_help_is_always_available_and_scrolls(player, screen):
    player.click(*screen.split())
    before = player.app.screen
    player.press(pygame.K_F1)
    assert "The menus; help." not in player.texts()
    player.send(pygame.Event(pygame.MOUSEWHEEL, y=-9))
    assert "The menus; help." in player.texts()
    player.press(ESC)
    assert player.app.screen is before


def test_left_alone_the_title_plays_a_demo_and_cycles_the_lists(player):
    player.win()
    player.press(ESC)
    demo = pygame.image.tobytes(player.pixels((100, 240, 300, 420)), "RGB")
    player.wait(9, step=1)
    assert "THE PERSONAL LIST" in player.texts()
    assert pygame.image.tobytes(player.pixels((100, 240, 300, 420)), "RGB") != demo
    assert len(list(player.saves.games.newest())) == 1


def test_trouble_with_a_file_is_shown(player):
    player.win()
    player.close()
    (player.saves.folder.path / "highscores.json").write_text("{")
    player.restart()
    assert "highscores.json is damaged" in player.texts()


@pytest.mark.parametrize(("driver", "busy"), [("dummy", True), ("none-such", False)])
def test_sound_plays_and_without_a_device_the_game_is_silent(monkeypatch, driver, busy):
    monkeypatch.setenv("SDL_AUDIODRIVER", driver)
    audio = Audio(muted=False)
    audio.start()
    audio.play("win")
    assert bool(pygame.mixer.get_init() and pygame.mixer.get_busy()) is busy
    pygame.mixer.quit()


@pytest.mark.slow
@pytest.mark.parametrize(
    "route",
    [
        "",
        "play",
        "play terms",
        "remote two",
        "play terms program-program",
        "options",
        TO_THE_DUEL,
        "learn puzzles",
        "learn games",
        "remote two name0-grid",
    ],
)
def test_the_arrows_reach_every_control(player, route):
    player.sit_down(UP_A_PEG)
    player.press(ESC)
    player.saves.change_settings(duel_folders=("/one", "/two", "/three"))
    player.click(*route.split())
    player.press(pygame.K_TAB)  # from here on it is laid out for the keys
    screen = player.app.screen
    reached, waiting = {screen.focus}, [screen.focus]
    while waiting:
        here = waiting.pop()
        for key in STEPS:
            screen.focus = here
            Router(player.app.frame, print, screen).route(key)
            waiting += {screen.focus} - reached
            reached.add(screen.focus)
    assert reached == {c.id for c, _rect in player.app.frame.targets if c.enabled and c.takes_focus}


def test_after_a_long_loss_the_last_ball_the_mode_and_the_strength_are_shown(player):
    table = player.sit_down("a1 a1 b1 b1 a2 a2 d4 d4 d3 d3 b4 b4 a3 b2 a1 c2 b1 d2", AGAINST_MEDIUM)
    table.resign()
    player.wait(1)
    texts = player.texts()
    assert "18. d2" in texts and "AGAINST COMPUTER" in texts and "Rung 4 medium" in texts
    assert texts.count("Began") == texts.count("YOU LOSE") == 1


def test_a_lone_guest_is_you_and_is_not_told_of_a_rating(player):
    player.sit_down("", (Seat("Player 1", guest=True), AGAINST_MEDIUM[1]), terms=RATED)
    assert "YOU Begins" in player.texts() and "You Bruno" in player.texts()
    assert not {"player", "guest", "rated", "amber"} & set(player.texts().lower().split())


def test_a_full_peg_answers_and_the_cursor_goes_to_a_hint(player):
    table = player.sit_down("a1 a1 a1 a1")
    player.press("a", "1")
    assert "full" in player.texts().partition("Peg a1 is full.")[0].split()
    player.press("h", ENTER)
    player.until(lambda: table.hint is not None)
    hint = table.hint
    player.press(ENTER)
    assert table.match.moves[4:] == (hint,)


@pytest.mark.parametrize(("language", "letters"), [("de", "dph"), ("ja", "fgh")])
def test_alt_and_a_letter_open_each_menu(player, language, letters):
    i18n.set_language(language)
    player.sit_down("a1")
    for letter, entry in zip(letters, ("quit", "resign", "about"), strict=True):
        player.press(letter, mod=pygame.KMOD_LALT)
        assert player.screen == "MenuScreen" and entry in player.ids
        player.press(ESC)


def test_the_cube_turns_and_the_lens_lets_go_while_conditional_moves_are_entered(player):
    context, table = player.app.context, player.sit_down("a1")
    context.change(view="pegs")
    player.app.follow(Push(ConditionsScreen(context, table)))
    angles = context.angles
    player.press(pygame.K_LEFT, mod=pygame.KMOD_LCTRL)
    player.wait(0.5)
    assert context.angles != angles
    player.send(pygame.Event(pygame.KEYDOWN, key=pygame.K_LSHIFT))
    player.press(pygame.K_LEFT)
    assert player.control("cube").lens
    player.send(pygame.Event(pygame.KEYUP, key=pygame.K_LSHIFT))
    player.send()
    assert not player.control("cube").lens
    assert player.control("cube").names == [seat.name for seat in table.seats]


def test_a_move_that_scrolls_the_list_repaints_only_parts(player, monkeypatch):
    table = player.sit_down(LONG_GAME)
    player.wait(1)
    monkeypatch.setattr(painter, "paint_all", lambda _frame: pytest.fail("all was repainted"))
    for peg in parse_moves("d4 d1"):
        table.drop(peg)
        player.send(after=0)
        assert not player.stale_area()
