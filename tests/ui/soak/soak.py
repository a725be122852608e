"""Somebody who presses anything, is taken to every screen, and notes what goes wrong."""

import re
import shutil
import traceback
import zlib
from collections import Counter
from contextlib import contextmanager, suppress
from random import Random
from unittest.mock import patch

import pygame

from game import features, i18n
from game.ai.ladder import LADDER
from game.engine.actions import Seat
from game.files.journal import timestamp
from game.store.notices import Notices
from game.ui import tour
from game.ui.kit.painter import Painter
from game.ui.screen import FromTitle, Go
from game.ui.screens import routes
from tests.games import UP_A_PEG, start
from tests.ui.player import ENTER, ESC, Player
from tests.ui.soak.gestures import gesture, keystroke

INPUTS_A_VISIT = 80
_INPUTS_A_FRAME = 3  # on average
# Pictures of the tour that show a known kind of screen in quite another state.
_ALWAYS_STOP_AT = {
    "explorer",
    "cup_game",
    "cup_podium",
    "cup_bracket",
    "duel_link",
    "duel_link_away",
}
_NODES_ON_THE_TOUR = 300_000
_NODES_BY_CHANCE = (2000,) * 10 + (20_000,) * 9 + (2_000_000,)


class _ArrivedError(Exception):
    pass


class _Tourist(Player):
    """It also offers to stop at the screen that the tour only waits through."""

    def shoot(self, name):
        pass

    def until(self, *wait):
        if self.screen == "WorkingScreen":
            self.shoot("working")
        super().until(*wait)


class Soak:
    def __init__(self, window, lockstep, home, seed):
        self.inputs = 0
        self.frames = Counter()  # with random input, by screen; each was checked for stale pixels
        self.faults = Counter()
        self.course = 0  # a checksum of where the input has led
        self._window, self._lockstep, self._home, self._seed = window, lockstep, home, seed
        self._rng, self._visits = Random(seed), 0
        self.player = self._start(home / "data")
        self._peer = start(home / "peer", now=timestamp, paced=True)

    @property
    def games(self):
        """How many the two running copies hold."""
        return sum(len(it.games.newest()) for it in (self.player.saves, self._peer.saves))

    def close(self):
        self.player.close()
        self._peer.close()

    def _start(self, data):
        player = _Tourist(self._window, data, paced=True, now=timestamp)
        player.saves.folder.saver.save_in_background()
        return player

    @contextmanager
    def noting_faults(self, after_one=lambda: None):
        """The run goes on, so that it tells as much as it can."""
        try:
            yield
        except Exception as error:
            place = traceback.extract_tb(error.__traceback__)[-1]
            fault = f"{type(error).__name__} in {place.name}: {str(error)[:60]}"
            self.faults[fault] += 1
            if self.faults[fault] <= 2:
                print(f"\nFAULT after {self.inputs} inputs:\n{traceback.format_exc()}", flush=True)
            after_one()

    def give_input(self, player, count):
        """After each frame the window must equal a fresh drawing; at the end Esc must lead out."""
        self._visits += 1
        rng = self._rng = Random(f"{self._seed} {self._visits}")
        events = []
        for left in reversed(range(count)):
            events += gesture(rng, player)
            self.inputs += 1
            if left and rng.randrange(_INPUTS_A_FRAME):
                continue
            self.frames[player.screen] += 1
            self._lockstep.nodes_a_job = rng.choice(_NODES_BY_CHANCE)
            self._peer.tick(0.1)
            player.app.step(events, rng.choice((0.001, 0.016, 0.1, 0.4)))
            events = []
            _stay(player)
            self.course = zlib.crc32(
                f"{player.screen} {player.app.screen.focus}".encode(), self.course
            )
            stale = player.stale_area(cached=bool(left))
            assert not stale, f"{player.screen} is stale at {stale}"
        _find_the_way_out(player)

    def take_the_tour(self, inputs, more_stops):
        """Each part is played up to each kind of screen on it, and then left to chance.

        `more_stops` is the chance of that on a screen of a kind that has had its turn.
        """
        trip, before, screens = self._home / "trip", self._home / "before", set()
        shutil.rmtree(before, ignore_errors=True)
        before.mkdir()

        def consider_stopping(name):
            is_new = name not in passed
            passed.add(name)
            kind = name if name in _ALWAYS_STOP_AT else player.screen
            if is_new and (kind not in screens or self._rng.random() < more_stops):
                screens.add(kind)
                raise _ArrivedError

        for part in tour.parts():
            passed, has_stopped = set(), True
            while has_stopped:
                shutil.rmtree(trip, ignore_errors=True)
                shutil.copytree(before, trip)
                self.reset_the_window()
                with _not_painting():
                    player = self._start(trip / "data")
                    has_stopped = self._follow(part, player, consider_stopping)
                with self.noting_faults():
                    player.app.draw()
                    if has_stopped:
                        self.give_input(player, inputs)
                with self.noting_faults():
                    player.close()
            shutil.rmtree(before)
            trip.rename(before)
        self.reset_the_window()

    def _follow(self, part, player, shoot):
        """Returns whether it was stopped on the way."""
        self._lockstep.nodes_a_job = _NODES_ON_THE_TOUR
        with self.noting_faults(), patch.object(player, "shoot", shoot):
            try:
                part(player, shoot)
            except _ArrivedError:
                return True
        return False

    def reset_the_window(self):
        i18n.set_language("en")
        self._window.set_fullscreen(False)
        self._window.resize((1280, 720))

    def settle_in(self):
        """Found a league, win, back up and hear a notice. Chance would hardly get that far."""
        with _not_painting():
            if "league" in features.FOLDERS:
                from game.league.screens.tour import run_a_league

                self._follow(run_a_league, self.player, lambda _name: None)
            _find_the_way_out(self.player)
            self.player.win()
            self._back_up_or_restore()
        Notices.tell(self.player.saves.folder, "Something happened to a file.")
        self.player.send()
        self.give_input(self.player, 20)

    def roam(self, until):
        """One copy of the game, never restarted, so that whatever it keeps piles up."""
        self.player.send()
        while self.inputs < until:
            with self.noting_faults(self._start_again):
                self._go_somewhere()
                self.give_input(self.player, min(INPUTS_A_VISIT, until - self.inputs))
        self._peer.leave()
        self.player.app.follow(Go.TITLE)
        self.player.saves.folder.saver.finish_saves()

    def stop_the_watchers(self):
        """The title has a thread for each joined league, and one if any duel is open."""
        self.player.app.screen.close()
        self._lockstep.wait(lambda: not self._lockstep.threads, 10)

    def _start_again(self):
        for running in (self.player.app, self.player.session, self._peer):
            with suppress(Exception):
                running.close()
        self.player = self._start(self._home / "data")
        self._peer = start(self._home / "peer", now=timestamp, paced=True)

    def _go_somewhere(self):
        """Chance alone would seldom win a game or find a partner."""
        player, rng = self.player, self._rng
        self._lockstep.days_skipped += rng.random() < 0.02
        self._lockstep.nodes_a_job = _NODES_BY_CHANCE[0]
        kind = rng.random()
        if kind < 0.07:
            self._back_up_or_restore()
        elif kind < 0.55:
            player.app.follow(FromTitle(rng.choice(list(routes.entries()))))
            player.send()
        elif kind < 0.65:
            player.win()
        elif kind < 0.85 or "duel" not in features.FOLDERS:
            seats = (Seat("Anna"), rng.choice(LADDER).seat())
            player.sit_down(rng.choice((UP_A_PEG, UP_A_PEG[:-3], "")), seats, rng.randrange(2))
        else:
            from tests.ui.soak.duels import begin_a_duel

            begin_a_duel(player, self._peer, self._home / "shared", rng)

    def _back_up_or_restore(self):
        """A restore brings in an earlier state of the same folder."""
        player, backups = self.player, sorted(self._home.glob("fourfall-backup-*.db"))
        player.app.context.change(language="en")
        # A stick that chance has left tilted would scroll the buttons away from the clicks.
        for axis in range(4):
            player.send(
                pygame.Event(pygame.CONTROLLERAXISMOTION, axis=axis, value=0, instance_id=0)
            )
        player.app.follow(FromTitle("options"))
        player.send()
        if backups and self._rng.randrange(2):
            player.click("restore")
            player.send(pygame.Event(pygame.DROPFILE, file=str(self._rng.choice(backups))))
            assert re.search("Added: |Nothing was added", player.app.screen.text)
        else:
            player.click("back_up", "choose")
            assert f"backed up in {self._home}" in player.app.screen.text


def _not_painting():
    """The way to a screen is not what is tested here, and painting it would double its cost."""
    return patch.object(Painter, "paint", lambda *_frame: False)


def _stay(player):
    """After a quit, the same copy goes on as if it had been started again."""
    if not player.app.running:
        player.app.running = True
        player.app.follow(Go.TITLE)
        player.send()


def _find_the_way_out(player):
    """From anywhere, Esc leads to the title; only giving up pipes or a set-up wants a yes."""
    for _step in range(12):
        _stay(player)
        if getattr(player.app.screen, "text", "") == i18n._("Discard this position?"):
            player.click("yes")
        if player.screen == "TitleScreen":
            return
        leaving = re.search("(?i)pipes|パイプ", getattr(player.app.screen, "text", ""))
        key = ENTER if leaving and player.app.screen.focus == "yes" else ESC
        screen = player.app.screen
        player.send(*keystroke(key), after=0)  # or the tour's tiny timeout would ask again at once
        if player.app.screen is screen:  # The end of a run takes no key in its first moment.
            player.wait(0.25)
    raise AssertionError(f"no way out of {player.screen}")
