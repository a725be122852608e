"""Seeded random input on all screens. FOURFALL_SOAK sets how much; see CONTRIBUTING.md."""

import gc
import inspect
import os
import sys
from collections import Counter
from contextlib import closing
from pathlib import Path
from random import Random

import pygame
import pytest

from game.ai.ladder import LADDER
from game.ai.search.memory import shared_tables
from game.engine.actions import Seat
from game.highscore.file import HIGHSCORES
from game.play.game_files import read_game_file
from game.play.modes.duel import Duel
from game.players.verify import fault_in
from game.ui.screen import FromTitle, Go, Screen
from game.ui.screens import routes
from game.ui.widgets import browser, folder_field
from tests.games import UP_A_PEG, start
from tests.ui.player import ESC

INPUTS = int(os.environ.get("FOURFALL_SOAK", 8000))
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


def screens(base=Screen):
    """Those that a player can meet."""
    kinds = base.__subclasses__()
    return {name for kind in kinds for name in screens(kind)} | {
        kind.__name__ for kind in kinds if not inspect.isabstract(kind)
    }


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


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="reads its memory from /proc")
def test_random_input_breaks_nothing(player, tmp_path, monkeypatch):
    rng, seen, memory = Random(int(os.environ.get("FOURFALL_SOAK_SEED", 1))), Counter(), []
    (shared := tmp_path / "home" / "shared").mkdir(parents=True)
    monkeypatch.chdir(shared.parent)
    monkeypatch.setenv("HOME", str(shared.parent))
    # Whatever is typed or browsed, duels stay inside the test's own folder.
    for module in (folder_field, browser):
        monkeypatch.setattr(module, "typed_path", lambda _text: shared)
    # Searches would take these pages bit by bit, which looks like a leak and could hide one.
    for table in shared_tables():
        table[:] = bytes(len(table))
    events = []
    with closing(start(tmp_path / "peer")) as peer:
        for number in range(INPUTS):
            if not player.app.running:
                player.restart()
            if number % 80 == 0:
                find_the_way_out(player)
                go_somewhere(player, peer, shared, rng)
            if number % (INPUTS // 10) == 0:
                memory.append(round(megabytes()))
            seen[player.screen] += 1
            events += gesture(rng, player)
            if number % 80 == 79 or rng.random() < 0.5:  # a frame may get several inputs
                peer.tick(0.1)
                player.app.step(events, rng.choice((0.001, 0.016, 0.1, 0.4)))
                events = []
                stale = player.app.running and player.stale_area(cached=number % 50 > 0)
                assert not stale, f"{player.screen} after input {number}"
    player.restart()
    games = [read_game_file(path) for path in player.saves.games.paths()]
    lists = map(HIGHSCORES.read, player.saves.folder.path.glob("highscores*.json"))  # old ones too
    entries = {entry for each in lists for entry in each.entries()}
    print(
        f"\n{INPUTS} inputs, {len(games)} games, {len(entries)} scores, MB {memory}\n{dict(seen)}"
    )
    assert not player.saves.folder.take_notices() and not list(tmp_path.rglob("*damaged*"))
    assert games and entries and not any(map(fault_in, entries))
    assert len(screens() - set(seen)) <= (3 if INPUTS < 100_000 else 0), screens() - set(seen)
    assert memory[-1] - memory[0] < 108  # caches of texts and pictures fill up at first
    assert INPUTS < 100_000 or max(memory[5:]) - max(memory[:5]) < 15
