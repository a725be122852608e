"""The real endpoint and folder transport, over a synced folder that misbehaves, in made-up time."""

import codecs
import heapq
from collections import Counter
from itertools import count
from random import Random

from game.duel.protocol.endpoint import Endpoint
from game.duel.protocol.message import Kind
from game.duel.transports.folder import Folder
from game.engine.conditions import check_lines
from game.errors import InputError

TIME_LIMIT = 40_000


class QuitError(Exception):
    pass


class Replica:
    """One machine's copy of the folder."""

    def __init__(self, world):
        self.world = world
        self.files, self.versions = {}, {}
        self.listing, self.listed_at = [], -1e9
        self.absent_until = 0
        self.cleared = set()

    def enter(self, create):
        if self.world.now < self.absent_until:
            raise FileNotFoundError

    def names(self):
        if self.world.now - self.listed_at >= self.world.listing_age:
            self.listing, self.listed_at = list(self.files), self.world.now
        return iter(self.listing)

    def read(self, name):
        return self.files.get(name)

    def write(self, name, data):
        self.world.maybe_crash()
        self.world.change(self, name, data)

    def clear(self, name, archive):
        self.world.maybe_crash()
        self.cleared.add(name[:8])
        if name in self.files:
            self.world.change(self, name, None)

    def store(self, name, version, data):
        if version >= self.versions.get(name, 0):
            self.versions[name] = version
            self.files.pop(name, None)
            if data is not None:
                self.files[name] = data


class Side:
    def __init__(self, world, name, arrives):
        self.world, self.name, self.arrives = world, name, arrives
        self.replica = Replica(world)
        self.history = []
        self.invited = ""
        self.endpoint = None
        self.wakes = arrives

    def keep(self, entry):
        self.world.maybe_crash()
        self.history.append(entry)

    def step(self):
        world = self.world
        if world.now < self.wakes:
            return
        try:
            if self.endpoint is None:
                self.folder = Folder(self.replica)
                self.endpoint = Endpoint(
                    self.name, world.rng, world.stamp, self.keep, self.history, invited=self.invited
                )
                self.endpoint.come_back()
                self.came_back_closed = self.endpoint.is_closed
            if world.chance(0.003, "vanishings"):
                self.replica.absent_until = world.now + world.rng.uniform(1, 200)
            self.endpoint.take(self.folder.exchange(self.endpoint.request), world.now)
            if self.endpoint.series and not self.endpoint.is_closed:
                self.play(self.endpoint)
            if world.chance(0.01, "absences"):
                self.leave()
            world.maybe_crash()
        except QuitError:
            self.endpoint = None
            self.wakes = world.now + world.rng.choice((1, 20, 300))

    def leave(self):
        self.endpoint.tell_presence(away=True)
        self.folder.exchange(self.endpoint.request)
        raise QuitError

    def play(self, endpoint):
        world, series = self.world, endpoint.series
        match, seat = series.match, series.ids.index(endpoint.talk.me)
        if match.is_over:
            if seat not in series.offers and len(series.games) < 3 and world.rng.random() < 0.35:
                endpoint.offer_rematch()
            elif seat not in series.offers or world.rng.random() < 0.05:
                endpoint.close()
        elif world.chance(0.008, "resignations"):
            endpoint.resign()
        elif world.chance(0.002, "aborts"):
            endpoint.close()
        elif match.turn == seat:
            peg = world.rng.choice(match.board.legal_pegs)
            endpoint.move(peg, world.rng.random(), self.lines(match.board.drop(peg)))

    def lines(self, board):
        rng = self.world.rng
        if rng.random() < 0.7:
            return []
        lines = [
            tuple(
                rng.choice((None, rng.randrange(16))) if index % 2 == 0 else rng.randrange(16)
                for index in range(2 * rng.randint(1, 3))
            )
            for _ in range(rng.randint(1, 3))
        ]
        try:
            check_lines(board, lines)
        except InputError:
            return []
        return lines

    @property
    def talk(self):
        return self.endpoint.talk if self.endpoint else None

    def ids(self):
        return {message.sender for message, own in self.history if own}


class World:
    def __init__(self, seed):
        self.rng = rng = Random(seed)
        self.now = 0.0
        self.delay = rng.choice((0.1, 2, 12, 12, 90))
        self.listing_age = rng.choice((0, 0, 20, 300))
        self.converts = rng.random() < 0.4
        self.crash_rate = rng.choice((0, 0.005, 0.02))
        self.events = Counter()
        self._transfers, self._serial = [], count(1)
        spread = rng.choice((0, 0, 10, 1000))
        names = "ABCD"[: rng.choice((2, 2, 2, 3, 3, 4))]
        self.sides = [Side(self, name, rng.uniform(0, spread)) for name in names]
        self.events.update(simultaneous=spread == 0, crowds=len(names) > 2, crlf=self.converts)
        if self.chance(0.3, "invitations"):
            self.sides[0].invited, self.sides[1].invited = "B", "A"

    def stamp(self):
        return f"2031-05-17T{int(self.now) // 3600:02}:{int(self.now) // 60 % 60:02}:00Z"

    def chance(self, probability, event):
        happens = self.rng.random() < probability
        self.events[event] += happens
        return happens

    def maybe_crash(self):
        if self.chance(self.crash_rate, "restarts"):
            raise QuitError

    def change(self, origin, name, data):
        version = next(self._serial)
        origin.store(name, version, data)
        if data and self.converts:
            data = codecs.BOM_UTF8 + data.replace(b"\n", b"\r\n")
        for replica in (side.replica for side in self.sides if side.replica is not origin):
            due = self.now + self.rng.uniform(0, self.delay)
            if data and self.chance(0.15, "half-written"):
                self.send(due, replica, name, version, data[: self.rng.randrange(len(data))])
                due += self.rng.uniform(0.01, self.delay)
            self.send(due, replica, name, version, data)

    def send(self, due, *what):
        heapq.heappush(self._transfers, (due, next(self._serial), *what))

    def run(self):
        """True if it came to rest: every pair closed, and an odd player still waiting."""
        calm = 0
        while self.now < TIME_LIMIT and calm < 3:
            self.now += self.rng.uniform(0.1, 1.5) * max(self.delay, 8)
            while self._transfers and self._transfers[0][0] <= self.now:
                _, _, replica, *change = heapq.heappop(self._transfers)
                replica.store(*change)
            for side in self.rng.sample(self.sides, len(self.sides)):
                side.step()
                assert not (side.endpoint and side.endpoint.fault), side.endpoint.fault
            calm = calm + 1 if self._is_at_rest() else 0
        return calm == 3

    def _is_at_rest(self):
        if self._transfers or any(
            side.talk is None or self.now < side.replica.absent_until for side in self.sides
        ):
            return False
        rest = [side for side in self.sides if not side.endpoint.is_closed]
        return len(rest) == len(self.sides) % 2 and not any(side.talk.partner for side in rest)


def check(seed):
    """Run one world, assert that all went well, and count what happened in it."""
    world = World(seed)
    assert world.run(), f"seed {seed} is stuck"
    paired = {side.talk.me: side for side in world.sides if side.talk.series}
    assert len(paired) == len(world.sides) // 2 * 2
    for side in paired.values():
        other = paired[side.talk.partner]
        assert other.talk.partner == side.talk.me, f"seed {seed}: pairing"
        assert side.invited in ("", other.name)
        if side.name < other.name:
            _check_pair(world, side, other)
    for side in world.sides:
        _check_cleared(side)
    return world.events


def _check_pair(world, one, other):
    world.events["duels"] += 1
    short, long = sorted((one.talk.series.games, other.talk.series.games), key=len)
    # A goodbye may cross the acceptance of a rematch, which then never began.
    assert all(match.is_aborted and not match.moves for match in long[len(short) :])
    assert [match.setup for match in short] == [match.setup for match in long[: len(short)]]
    if _has_missed_an_ending(one, other) or _has_missed_an_ending(other, one):
        # Both ended the last game at once, and one had left before it could read that.
        world.events["unread endings"] += 1
        mine, theirs = sorted((short[-1].moves, long[len(short) - 1].moves), key=len)
        assert theirs[: len(mine)] == mine
        short = short[:-1]
    assert short == long[: len(short)]
    for side in (one, other):
        _check_moves(world, side, short)
    early, late = sorted((one, other), key=lambda side: side.arrives)
    head_start = late.arrives - early.arrives
    if len(world.sides) == 2 and head_start > 600 and len(early.ids()) == len(late.ids()) == 1:
        world.events["clear starters"] += 1
        assert one.talk.series.ids[0] == early.talk.me
    world.events["rematches"] += len(long) - 1
    drops = [action for match in short for action in match.actions if action.peg is not None]
    world.events["conditional moves"] += sum(not action.seconds for action in drops)


def _has_missed_an_ending(side, other):
    unread = other.talk.sent[len(side.talk.heard) :]
    return any(message.kind in (Kind.RESIGN, Kind.ABORT) for message in unread)


def _check_moves(world, side, games):
    """Each move that was sent is on the board in its place, unless an ending crossed it."""
    for message in side.talk.sent:
        if message.kind is Kind.MOVE and message.game <= len(games):
            match = games[message.game - 1]
            if message.balls > len(match.moves):
                world.events["void moves"] += 1
                assert match.ending
            else:
                assert match.moves[message.balls - 1] == message.peg


def _check_cleared(side):
    """Nobody touches files but its own and those of an id that had answered it."""
    answered = {it.sender for it, own in side.history if not own and it.partner in side.ids()}
    assert side.replica.cleared <= side.ids() | answered
    if side.talk.series:
        left = [name for name in side.replica.files if name.startswith(side.talk.me)]
        # A restart just after the goodbye may write again what is being cleared, but no HELLO.
        assert f"{side.talk.me}.000" not in left if side.came_back_closed else not left
