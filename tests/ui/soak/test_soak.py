"""Seeded random input on all screens. FOURFALL_SOAK sets how much; see CONTRIBUTING.md."""

import ctypes
import inspect
import os
import pkgutil
import platform
import time
from contextlib import closing
from importlib import import_module

import pytest

import game
from game import i18n
from game.ai.worker import Job
from game.play.game_files import load_game_file
from game.store.database import Database
from game.store.folder import DataFolder
from game.store.merge import check
from game.ui.app import App
from game.ui.kit import HANDLED, Drawing
from game.ui.screen import Go, Push, Screen
from game.ui.widgets import browser, folder_field, working
from tests.games import start
from tests.players.helpers import everything, played
from tests.players.helpers import game as a_win
from tests.ui.soak import memory
from tests.ui.soak.lockstep import Lockstep
from tests.ui.soak.soak import Soak

INPUTS = int(os.environ.get("FOURFALL_SOAK", 5000))
SEED = int(os.environ.get("FOURFALL_SOAK_SEED", 1))
IS_LONG = INPUTS >= 50_000
LEGS = min(10, max(2, INPUTS // 20_000))  # files and memory are checked after each
LEG = INPUTS // LEGS if IS_LONG else 2000  # inputs; the first leg has the rest

needs_glibc = pytest.mark.skipif(platform.libc_ver()[0] != "glibc", reason="asks glibc's malloc")


def import_the_game():
    """All that the window can come to use. Returns the screens that a player can meet."""
    names = (it.name for it in pkgutil.walk_packages(game.__path__, "game."))
    modules = [import_module(name) for name in names if name.rpartition(".")[2][0] != "_"]
    return {
        kind.__name__
        for module in modules
        for kind in vars(module).values()
        if inspect.isclass(kind) and issubclass(kind, Screen) and not inspect.isabstract(kind)
    }


def fence_in(home, monkeypatch):
    """Whatever is typed or browsed, nothing is written outside the test's own folder."""
    (inside := home / "shared").mkdir(parents=True)
    monkeypatch.chdir(home)
    monkeypatch.setenv("HOME", str(home))
    monkeypatch.setenv("FOURFALL_RELAY", "stand-in")  # and a duel by link opens no socket
    typed_path, go = browser.typed_path, browser.Browser._go

    def fenced(path):
        return path if home in (*path.parents, path) and ".." not in path.parts else inside

    for module in (folder_field, browser):
        monkeypatch.setattr(module, "typed_path", lambda text: fenced(typed_path(text)))
    monkeypatch.setattr(browser.Browser, "_go", lambda screen, path: go(screen, fenced(path)))


def slow_down_edits(lockstep, monkeypatch):
    """As if there were thousands of games, so that the screen which asks for patience shows."""

    def slow_job(work):
        return Job(lambda stop: lockstep.wait(lambda: False, 0.5) or work(stop))

    monkeypatch.setattr(working, "Job", slow_job)


@pytest.fixture
def soak(window, tmp_path, monkeypatch):
    import_the_game()
    fence_in(home := tmp_path / "home", monkeypatch)
    slow_down_edits(lockstep := Lockstep(monkeypatch, SEED), monkeypatch)
    with closing(Soak(window, lockstep, home, SEED)) as soak:
        # A notice says that a file is damaged, or could not be read or written.
        monkeypatch.setattr(DataFolder, "tell", lambda _folder, text: soak.faults.update([text]))
        yield soak


def check_the_files(saves, fourfall):
    """As another copy of the game finds them."""
    played(saves, a_win("Anna"))  # Chance may just have started new lists, with nothing to verify.
    assert saves.folder.wait_for_save()
    games = [load_game_file(path) for path in saves.folder.path.glob("games/*.jsonl")]
    verified = fourfall("scores", "verify", "--data-dir", saves.folder.path)
    assert (verified.returncode, verified.stderr) == (0, ""), verified.stdout
    assert len(games) == len(saves.games.newest()) and saves.scores.lists.entries()
    check(Database.read(saves.folder.path / "fourfall.db"))
    with closing(start(saves.folder.path)) as other:
        assert other.saves.settings == saves.settings
        assert everything(other.saves) == everything(saves)
    assert not list(saves.folder.path.parent.rglob("*damaged*"))


def weigh(soak):
    """On the title screen, with a new canvas and empty caches."""
    i18n.set_language("de")  # a catalogue stays once it is loaded
    for size in ((1000, 700), (1280, 720)):
        soak.reset_the_window()
        soak.player.app.context.change(text_size=100)  # It decides the sizes of the pictures.
        soak.player.window.resize(size)
        soak.player.app.follow(Go.TITLE)
        soak.player.send()
    assert not soak.player.stale_area(cached=False)
    soak.stop_the_watchers()
    return memory.weigh()


def test_a_screen_that_paints_what_it_did_not_describe_is_caught(soak):
    class Broken(Screen):
        colour = (255, 0, 0)

        def view(self):
            return Drawing(self.paint)

        def paint(self, canvas, rect):
            canvas.fill(self.colour, rect)

        def handle(self, command):
            self.colour = (0, 0, 255)
            return HANDLED

    soak.player.app.follow(Push(Broken(soak.player.app.context)))
    soak.player.send()
    with pytest.raises(AssertionError, match="Broken is stale"):
        soak.give_input(soak.player, 20)


@pytest.mark.slow
@needs_glibc
def test_the_memory_check_fails_on_a_planted_leak(soak, monkeypatch):
    """Each leak is too small to show in the size of the process."""
    draw, kept, malloc = App.draw, [], ctypes.CDLL(None).malloc

    def check_with(leak):
        nonlocal weight
        with monkeypatch.context() as patch:
            patch.setattr(App, "draw", lambda app: (leak(app), draw(app))[1])
            soak.player.wait(0.3, step=0.001)
        earlier, weight = weight, weigh(soak)
        weight.check_against(earlier, new_games=0)

    weight = weigh(soak)
    check_with(lambda _app: None)
    with pytest.raises(AssertionError, match="objects grew"):
        check_with(lambda app: kept.append(app.frame))
    with pytest.raises(AssertionError, match="malloc's bytes in use grew"):
        check_with(lambda _app: malloc(3000))


@pytest.mark.slow
@needs_glibc
def test_random_input_on_every_screen_breaks_nothing(soak, fourfall):
    soak.settle_in()
    for leg in range(1, LEGS + 1):
        if IS_LONG:
            soak.take_the_tour(inputs=80, more_stops=0.25)
        elif leg == 1:
            soak.take_the_tour(inputs=40, more_stops=0)
        soak.roam(until=INPUTS - (LEGS - leg) * LEG)
        with soak.noting_faults():
            check_the_files(soak.player.saves, fourfall)
        weight, games = weigh(soak), soak.games
        if leg == 1:
            first_weight, first_games = weight, games
        print(
            f"\n{soak.inputs} inputs, {soak.frames.total()} frames, {games} games, "
            f"{soak.faults.total()} faults, course {soak.course:08x}, "
            f"{time.process_time():.0f} s; {weight}",
            flush=True,
        )
        with soak.noting_faults():
            weight.check_against(first_weight, games - first_games)
    print(dict(soak.frames))
    unseen = import_the_game() - set(soak.frames)
    assert not unseen and not soak.faults
