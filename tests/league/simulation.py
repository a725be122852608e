"""A real master and real members, each with its own copy of a synced folder that misbehaves."""

import gc
import heapq
import os
import shutil
from collections import Counter
from contextlib import ExitStack, contextmanager, suppress
from itertools import count
from random import Random
from unittest import mock

from game.engine import peg_name
from game.engine.conditions import check_lines
from game.errors import GameError, InputError
from game.league.chain import FolderNotReadyError
from game.league.client import move_in
from game.league.master import Master
from game.league.mode import LeagueVisit
from game.league.rules import order_file, rulings
from game.league.rules.orders import Reason, Resign
from game.league.rules.state import DAY, Rules
from game.play.saves import Saves
from game.play.session import Session
from game.store.folder import DataFolder
from tests.league.helpers import START, typed

STEP_LIMIT = 2500


class Killed(BaseException):
    pass


class Machine:
    def __init__(self, root, name):
        self.name, self.data, self.shared = name, root / name / "data", root / name / "shared"
        self.files, self.versions = {}, {}  # as the sync last saw them
        self.program = None  # the running copy of the game
        for folder in ("zuege", "runden"):
            (self.shared / folder).mkdir(parents=True)

    def changes(self):
        """Drafts are too short-lived to be carried."""
        found = {}
        for folder in ("zuege", "runden"):
            for name in os.listdir(self.shared / folder):  # noqa: PTH208
                key = f"{folder}/{name}"
                if folder == "runden" and key in self.files:
                    found[key] = self.files[key]
                elif not name.endswith(".TMP"):
                    found[key] = (self.shared / key).read_bytes()
        before, self.files = self.files, found
        return [
            (it, found.get(it))
            for it in sorted({*before, *found})
            if before.get(it) != found.get(it)
        ]

    def store(self, key, version, data):
        if version >= self.versions.get(key, 0):
            self.versions[key] = version
            self.files.pop(key, None)
            if data is None:
                (self.shared / key).unlink(missing_ok=True)
            else:
                (self.shared / key).write_bytes(data)
                self.files[key] = data


class World:
    def __init__(self, root, seed):
        self.rng = rng = Random(seed)
        self.hazards = Counter()
        self.is_calm = False
        self.step, self._versions, self._mail = 0, count(1), []
        self.delay = rng.choice((0, 3, 15))
        self.written = {}  # every whole order file that was ever in a folder, by digest
        players, size = rng.choice(((2, 8), (3, 8), (4, 2), (5, 3)))
        self.rules = Rules("Club", 3, size, delete=rng.random() < 0.3)
        self.master = Machine(root, "master")
        self.players = [Machine(root, f"player{number}") for number in range(players)]
        self.machines = [self.master, *self.players]
        self.league, self.rival = None, Machine(root, "rival")

    def chance(self, share, hazard):
        happens = not self.is_calm and self.rng.random() < share
        self.hazards[hazard] += happens
        return happens

    @contextmanager
    def _mortal(self):
        """Any write may be the program's last. Ids are drawn from the seed too."""

        def killing(real):
            def call(*args, **options):
                if self._is_dying or self.chance(0.01, "kills"):
                    self._is_dying = True
                    raise Killed
                return real(*args, **options)

            return call

        calls = {"replace": os.replace, "unlink": os.unlink, "fsync": lambda _descriptor: None}
        self._is_dying = False
        with ExitStack() as stack:
            stack.enter_context(mock.patch("os.urandom", self.rng.randbytes))
            for name, real in calls.items():
                stack.enter_context(mock.patch(f"os.{name}", killing(real)))
            yield

    def act(self, machine):
        self.step += 1
        while self._mail and self._mail[0][0] <= self.step:
            _time, _order, receiver, *change = heapq.heappop(self._mail)
            receiver.store(*change)
        with suppress(Killed, FolderNotReadyError), self._mortal():
            (self._rule if machine is self.master else self._play)(machine)
        if self._is_dying or self.chance(0.05, "restarts"):
            self._restart(machine)
        for key, data in machine.changes():
            self._send(machine, key, data)

    def _restart(self, machine):
        machine.program = None
        gc.collect(1)  # which frees its locks

    def _send(self, sender, key, data):
        version = sender.versions[key] = next(self._versions)
        if data and key.startswith("zuege") and not (file := order_file.read(key, data)).fault:
            self.written[file.digest] = file
            if self.chance(0.05, "duplicates"):
                (sender.shared / f"{key[:-4]}.conflict-{version}.txt").write_bytes(data)
        for receiver in self.machines:
            if receiver is not sender:
                due = self.step + (0 if self.is_calm else self.rng.uniform(0, self.delay))
                if data and self.chance(0.1, "half-written"):
                    part = data[: self.rng.randrange(len(data))]
                    self._post(due, receiver, key, version, part)
                    due += self.rng.uniform(1, 12)
                self._post(due, receiver, key, version, data)

    def _post(self, due, *letter):
        heapq.heappush(self._mail, (due, next(self._versions), *letter))

    def _rule(self, machine):
        def now():
            return START + 600 * self.step

        master = machine.program = machine.program or Master(
            DataFolder(machine.data), machine.shared, now
        )
        if not any((machine.shared / "runden").glob("*.json")):
            master.found(self.rules)
        try:
            league = self.league = master.run().league
        except FolderNotReadyError:
            raise
        except GameError:  # There has been another master.
            with suppress(GameError):
                master.take_over()
            return
        self._meddle(master, league)
        if not league.season and len(league.members) == len(self.players):
            master.run(lambda it: rulings.start_season(it, self.rng))
        # Files that look cut off are left alone: their rest is on its way.
        for number, order in league.cases.items():
            if order.hold not in (Reason.NO_END, Reason.IN_WORDS) and self.rng.random() < 0.5:
                with suppress(InputError):  # an earlier ruling may have settled it
                    master.run(self._ruling(number, order))

    def _meddle(self, master, league):
        games = list(league.season_games())
        begun = [it for it in games if it.moves or it.is_over]
        over = [it for it in games if it.is_over]
        if begun and self.hazards["take-backs"] < 4 and self.chance(0.15, "take-backs"):
            game = self.rng.choice(over or begun)
            balls = self.rng.choice((None, max(0, len(game.moves) - 3)))
            master.run(lambda it: rulings.take_back(it, game.key, balls))
        if games and self.chance(0.1, "renames"):
            member = self.rng.choice(list(league.members))
            master.run(lambda it: rulings.rename(it, member, f"renamed {self.step}"))
        if begun and self.hazards["rivals"] < 2 and self.chance(0.1, "rivals"):
            self._let_a_rival_forfeit(self.rng.choice(games).key)

    def _let_a_rival_forfeit(self, key):
        """The members see the rival's rounds at once, and the master much later."""
        shared = self.rival.shared
        shutil.rmtree(shared)
        shutil.copytree(self.master.shared, shared)
        before = set((shared / "runden").iterdir())
        rival = Master(DataFolder(self.rival.data), shared, lambda: START + 999 * DAY)
        with suppress(GameError):
            rival.take_over()
            rival.run(lambda it: rulings.forfeit(it, key))
        for path in sorted(set((shared / "runden").iterdir()) - before):
            change = f"runden/{path.name}", next(self._versions), path.read_bytes()
            for machine in self.machines:
                self._post(self.step + 25 * (machine is self.master), machine, *change)

    def _ruling(self, number, order):
        yes = self.rng.random() < 0.5
        if order.hold is Reason.QUESTION:
            return lambda it: rulings.answer(it, number, yes)
        choice = rulings.accept if yes and rulings.can_accept(order) else rulings.reject
        return lambda it: choice(it, number)

    def _play(self, machine):
        if machine.program is None:
            session = Session(Saves(DataFolder(machine.data)), Random(self.rng.random()))
            machine.program = LeagueVisit(session, machine.shared)
        visit, client = machine.program, machine.program.client
        client.refresh()
        if not visit.members:
            visit.join(machine.name, "classic1" * (machine is self.players[0]))
        elif visit.people and self.chance(0.02, "own renames"):
            name = client.player_name(visit.people[0])
            visit._host.saves.players.rename(name, f"{machine.name} {self.step}")
        for game in client.due_games(visit.members):
            if visit.people or self.rng.random() < 0.9:  # Otherwise the program moves.
                self._order(machine, game)
        visit.play_programs()
        client.mark_notices_read(visit.members)

    def _order(self, machine, game):
        client, player = machine.program.client, game.players[game.turn]
        legal = game.board.legal_pegs
        # Stacking up on one peg makes for short games.
        own = [peg for peg in game.moves[-2:-1] if peg in legal and self.rng.random() < 0.8]
        peg, lines = self.rng.choice(own or legal), ()
        if self.chance(0.15, "conditional lines"):
            with suppress(InputError):
                check_lines(
                    game.board.drop(peg), line := ((None, peg, None, self.rng.choice(legal)),)
                )
                lines = line
        if self.chance(0.08, "contradictions"):
            when = ["WHEN it rains"] * (self.rng.random() < 0.3)
            other = self.rng.choice([*map(peg_name, range(16)), "z9"])
            data = typed(
                f"PLAYER {player}", *when, f"MOVE {game.key} {len(game.moves) + 1} {other}"
            )
            (machine.shared / "zuege" / f"typed-{self.step}-{game.key}.txt").write_bytes(data)
        if self.chance(0.01, "resignations"):
            client.hand_in(player, [Resign(game.key)])
        else:
            client.hand_in(player, [move_in(game, peg, self.rng.randrange(9000) / 1000, lines)])

    def run(self):
        while not (self.league and self.league.is_finished):
            assert self.step < STEP_LIMIT, "the season is stuck"
            self.act(self.rng.choice(self.machines))
        self.is_calm = True
        for machine in self.machines:
            self._restart(machine)
        gc.collect()
        while self._mail or self.league.pending or any(self._work_left()):
            assert self.step < STEP_LIMIT, "an order is stuck"
            self.everybody_looks()
        for _turn in range(2):
            self.everybody_looks()

    def everybody_looks(self):
        for machine in (*self.players, self.master):
            self.act(machine)

    def _work_left(self):
        yield not self.league.is_finished
        for machine in self.machines:
            yield from (key for key in machine.files if key.startswith("zuege"))
        for machine in self.players:
            client = machine.program and machine.program.client
            yield not client or client.trouble or client.membership.orders
