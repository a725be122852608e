"""Seeded random input on all screens. FOURFALL_SOAK sets how much; see CONTRIBUTING.md."""

import gc
import inspect
import os
import pkgutil
import shutil
import sys
from collections import Counter
from contextlib import closing
from importlib import import_module
from pathlib import Path
from random import Random

import pygame
import pytest

from game import ui
from game.ai.ladder import LADDER
from game.ai.search.memory import shared_tables
from game.engine.actions import Seat
from game.highscore.file import HIGHSCORES
from game.play.game_files import load_game_file
from game.play.modes.duel import Duel
from game.players.verify import fault_in
from game.ui import tour
from game.ui.kit import HANDLED, Drawing
from game.ui.screen import FromTitle, Go, Push, Screen
from game.ui.screens import routes
from game.ui.tour import league
from game.ui.widgets import browser, folder_field
from tests.games import UP_A_PEG, start
from tests.ui.player import ESC, Player

INPUTS = int(os.environ.get("FOURFALL_SOAK", 8000))
SEED = int(os.environ.get("FOURFALL_SOAK_SEED", 1))
KEY_NAMES = (
    "UP DOWN LEFT RIGHT RETURN RETURN SPACE TAB BACKSPACE HOME END PAGEUP PAGEDOWN "
    "F1 F10 F11 LSHIFT ESCAPE ESCAPE"
)
KEYS = [getattr(pygame, f"K_{name}") for name in KEY_NAMES.split()]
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
        details = {
            "key": ord(char) if char else rng.choice(KEYS),
            "mod": mod,
            "unicode": char,
            "scancode": 0,
        }
        text = [pygame.Event(pygame.TEXTINPUT, text=char)] if char else []
        return [pygame.Event(pygame.KEYDOWN, details), *text, pygame.Event(pygame.KEYUP, details)]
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


def find_the_way_out(player):
    """From anywhere, Esc leads to the title; only leaving a duel over pipes wants a yes."""
    for _step in range(12):
        if not player.app.running:  # the yes was to quitting
            player.restart()
        if player.screen == "TitleScreen":
            return
        leaving = "pipes" in getattr(player.app.screen, "text", "").lower()
        player.press(pygame.K_RETURN if leaving and player.app.screen.focus == "yes" else ESC)
    raise AssertionError(f"no way out of {player.screen}")


def megabytes():
    gc.collect()
    return int(Path("/proc/self/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE") / 1e6


def screens():
    """Those that a player can meet, except the one that only shows while an edit is slow."""
    modules = pkgutil.walk_packages(ui.__path__, "game.ui.")
    kinds = (kind for it in modules for kind in vars(import_module(it.name)).values())
    return {
        kind.__name__
        for kind in kinds
        if inspect.isclass(kind) and issubclass(kind, Screen) and not inspect.isabstract(kind)
    } - {"WorkingScreen"}


def begin_a_duel(player, peer, shared, rng):
    folder = shared / f"{rng.getrandbits(32):x}"
    pipes, timeout = rng.random() < 0.2, rng.choice((3, None, None, None))
    peer.start(Duel(peer, folder, "Peer", None if timeout else "classic1", pipes=pipes))
    context = player.app.context
    duel = Duel(player.session, folder, pipes=pipes, timeout=timeout, clock=lambda: context.time)
    player.session.start(duel)
    player.app.follow(Go.GAME)
    player.until(lambda: (peer.tick(0.1), duel.table and (timeout or duel.table.can_drop))[1])
    player.wait(0.5)
    player.press(*"i" * rng.randrange(2))


def go_somewhere(player, peer, shared, rng):
    """Chance alone would seldom win a game or find a partner."""
    kind = rng.random()
    if kind < 0.55:
        player.app.follow(FromTitle(rng.choice(list(routes.ENTRIES))))
        player.send()
    elif kind < 0.65:
        player.win()
    elif kind < 0.8:
        seats = (Seat("Anna"), rng.choice(LADDER).seat())
        player.sit_down(rng.choice((UP_A_PEG, UP_A_PEG[:-3], "")), seats, rng.randrange(2))
    else:
        begin_a_duel(player, peer, shared, rng)


@pytest.fixture(autouse=True)
def shared(tmp_path, monkeypatch):
    """Whatever is typed or browsed, nothing is written outside the test's own folder."""
    (inside := tmp_path / "home" / "shared").mkdir(parents=True)
    monkeypatch.chdir(inside.parent)
    monkeypatch.setenv("HOME", str(inside.parent))
    typed_path, go = browser.typed_path, browser.Browser._go

    def fenced(path):
        return path if tmp_path in (*path.parents, path) and ".." not in path.parts else inside

    for module in (folder_field, browser):
        monkeypatch.setattr(module, "typed_path", lambda text: fenced(typed_path(text)))
    monkeypatch.setattr(browser.Browser, "_go", lambda screen, path: go(screen, fenced(path)))
    return inside


def give_input(player, rng, count, peer=None):
    """Returns the screens that got some. After each frame the window must equal a fresh drawing."""
    seen, events = Counter(), []
    for number in range(count):
        if not player.app.running:
            player.restart()
        seen[player.screen] += 1
        events += gesture(rng, player)
        if number == count - 1 or rng.random() < 0.5:  # a frame may get several inputs
            if peer:
                peer.tick(0.1)
            player.app.step(events, rng.choice((0.001, 0.016, 0.1, 0.4)))
            stale = player.app.running and player.stale_area(cached=number < count - 1)
            assert not stale, f"{player.screen} is stale at {stale}"
            events = []
    find_the_way_out(player)
    return seen


def test_a_screen_that_paints_what_it_did_not_describe_is_caught(player):
    class Broken(Screen):
        colour = (255, 0, 0)

        def view(self):
            return Drawing(self.paint)

        def paint(self, canvas, rect):
            canvas.fill(self.colour, rect)

        def handle(self, command):
            self.colour = (0, 0, 255)
            return HANDLED

    player.app.follow(Push(Broken(player.app.context)))
    player.send()
    with pytest.raises(AssertionError, match="Broken is stale"):
        give_input(player, Random(1), 20)


class ArrivedError(Exception):
    pass


@pytest.mark.slow
def test_random_input_on_every_screen(window, tmp_path):
    """Each part of the tour is played up to each kind of screen on it, and then left to chance."""
    rng, seen, trip, start_of_part = Random(SEED), set(), tmp_path / "trip", tmp_path / "before"
    start_of_part.mkdir()

    def stop_at_a_new_screen(_name):
        if player.screen not in seen:
            seen.add(player.screen)
            raise ArrivedError

    for part in tour.PARTS:
        while True:
            shutil.rmtree(trip, ignore_errors=True)
            shutil.copytree(start_of_part, trip)
            window.resize((1280, 720))
            with closing(player := Player(window, trip / "data", paced=True)):
                try:
                    part(player, stop_at_a_new_screen)
                    break
                except ArrivedError:
                    give_input(player, rng, 60)
        shutil.rmtree(start_of_part)
        trip.rename(start_of_part)
    assert screens() <= seen, f"the tour does not visit {screens() - seen}"


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="reads its memory from /proc")
def test_random_input_breaks_nothing(player, tmp_path, shared):
    rng, seen, memory = Random(SEED), Counter(), []
    league.run_a_league(player, lambda _name: None)  # chance alone would never get one going
    find_the_way_out(player)
    # Searches would take these pages bit by bit, which looks like a leak and could hide one.
    for table in shared_tables():
        table[:] = bytes(len(table))
    with closing(start(tmp_path / "peer")) as peer:
        for visit in range(visits := INPUTS // 80):
            if visit % (visits // 10) == 0:
                memory.append(round(megabytes()))
            go_somewhere(player, peer, shared, rng)
            seen += give_input(player, rng, 80, peer)
    player.restart()
    games = [load_game_file(path) for path in player.saves.games.paths()]
    lists = map(HIGHSCORES.read, player.saves.folder.path.glob("highscores*.json"))  # old ones too
    entries = {entry for each in lists for entry in each.entries()}
    print(
        f"\n{INPUTS} inputs, {len(games)} games, {len(entries)} scores, MB {memory}\n{dict(seen)}"
    )
    assert not player.saves.folder.take_notices() and not list(tmp_path.rglob("*damaged*"))
    assert games and entries and not any(map(fault_in, entries))
    assert INPUTS < 100_000 or screens() <= set(seen), screens() - set(seen)
    assert memory[-1] - memory[0] < 108  # caches of texts and pictures fill up at first
    assert INPUTS < 100_000 or max(memory[5:]) - max(memory[:5]) < 15
