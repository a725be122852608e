"""A Fourfall duel client, written from docs/protocol.md with the standard library alone.

    python example_client.py DIR [--pipes] [--name NAME]

It plays one game: it wins if it can, blocks if it must, and otherwise drops at random.
To stay short, it never times out and does not come back after a crash.
"""

import argparse
import contextlib
import itertools
import os
import random
import re
import time
import zlib
from pathlib import Path

PEGS = [letter + digit for digit in "1234" for letter in "abcd"]
STEPS = [step for step in itertools.product((-1, 0, 1), repeat=3) if step > (0, 0, 0)]
CELLS = set(itertools.product(range(4), repeat=3))
RAYS = [
    {(x + n * dx, y + n * dy, z + n * dz) for n in range(4)}
    for x, y, z in CELLS
    for dx, dy, dz in STEPS
]
LINES = [ray for ray in RAYS if ray <= CELLS]


def wins(moves):
    """Whether the last move made four in a line."""
    cells = [(*divmod(PEGS.index(peg), 4), moves[:n].count(peg)) for n, peg in enumerate(moves)]
    own = set(cells[::-2])
    return any(line <= own for line in LINES)


def legal(moves):
    return [] if wins(moves) else [peg for peg in PEGS if moves.count(peg) < 4]


def choose(moves):
    def merit(peg):
        after = [*moves, peg]
        return wins(after), not any(wins([*after, reply]) for reply in legal(after))

    return max(random.sample(legal(moves), len(legal(moves))), key=merit)


def parse(data):
    """A message as (sender, the words of each further line); None unless it is whole."""
    data = data.removeprefix(b"\xef\xbb\xbf").replace(b"\r", b"")
    end = re.search(rb"^END[ \t]+([0-9A-F]{8})", data, re.MULTILINE | re.IGNORECASE)
    if not end or int(end[1], 16) != zlib.crc32(data[: end.start()]):
        return None
    head, *lines = (line.split() for line in data[: end.start()].decode().upper().split("\n"))
    return (head[2][:8], [line for line in lines if line]) if head[1] == "1" else None


class Folder:
    def __init__(self, path):
        self.path = path / "zuege"
        self.path.mkdir(parents=True, exist_ok=True)

    def read(self, sender, number):
        name = f"{sender}.{number:03}"
        for path in (self.path / name, self.path / name.lower()):
            try:
                with path.open("rb") as file:
                    return parse(file.read(8192))
            except OSError:
                continue
        return None

    def write(self, sender, number, data):
        (self.path / f"{sender}.{number:03}").write_bytes(data)

    def visitors(self):
        names = sorted(path.name.upper() for path in self.path.iterdir())
        ids = [name[:8] for name in names if re.fullmatch(r"[0-9A-F]{8}\.000", name)]
        return [other for other in ids if self.read(other, 0)]

    def close(self):
        pass


class Pipes:
    def __init__(self, path):
        import fcntl

        path.mkdir(parents=True, exist_ok=True)
        self.paths = [path / "player_1", path / "player_2"]
        self.heard, self.unread, self.unwritten, self.writer = [], b"", b"", None
        lock = os.open(path, os.O_RDONLY)
        fcntl.flock(lock, fcntl.LOCK_EX)
        if self.is_read(1):
            raise SystemExit("two others are using the pipes")
        self.seat = int(self.is_read(0))
        for stale in self.paths[self.seat :]:
            stale.unlink(missing_ok=True)
        os.mkfifo(self.paths[self.seat])
        self.reader = os.open(self.paths[self.seat], os.O_RDONLY | os.O_NONBLOCK)
        os.close(lock)
        while self.seat == 1 and not self.visitors():
            time.sleep(0.02)

    def is_read(self, seat):
        try:
            os.close(os.open(self.paths[seat], os.O_WRONLY | os.O_NONBLOCK))
        except OSError:
            return False
        return True

    def pump(self):
        there = self.is_read(1 - self.seat)
        if there and self.writer is None:
            self.writer = os.open(self.paths[1 - self.seat], os.O_WRONLY | os.O_NONBLOCK)
        with contextlib.suppress(BlockingIOError, BrokenPipeError):
            if there and self.unwritten:
                self.unwritten = self.unwritten[os.write(self.writer, self.unwritten) :]
        with contextlib.suppress(BlockingIOError):
            self.unread += os.read(self.reader, 65536)
        while end := re.search(rb"^END.*\n", self.unread, re.MULTILINE | re.IGNORECASE):
            self.heard.append(parse(self.unread[: end.end()]))
            self.unread = self.unread[end.end() :]
        return there

    def read(self, sender, number):
        there = self.pump()
        if number < len(self.heard):
            return self.heard[number]
        return None if there else (sender, [["BYE"]])

    def write(self, sender, number, data):
        self.unwritten += data
        self.pump()

    def visitors(self):
        self.pump()
        return [self.heard[0][0]] if self.heard else []

    def close(self):
        os.close(self.reader)
        if not self.is_read(1 - self.seat):
            for path in self.paths:
                path.unlink(missing_ok=True)


class Client:
    def __init__(self, transport):
        self.transport = transport
        self.seen = [other for other in transport.visitors() if not transport.read(other, 1)]
        self.id = f"{random.randrange(1 << 31, 1 << 32):08X}"
        if self.seen and (lowest := int(min(self.seen), 16)) > 1 << 24:
            self.id = f"{lowest - 1 - random.randrange(1 << 24):08X}"
        self.game = self.sent = 0

    def say(self, *lines):
        now = time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime())
        head = f"FOURFALL 1 {self.id}-{self.game}-{self.sent:03} {now}"
        data = "".join(line + "\n" for line in (head, *lines)).encode()
        self.transport.write(self.id, self.sent, data + b"END %08X\n" % zlib.crc32(data))
        self.sent += 1

    def hear(self, sender, number):
        while not (message := self.transport.read(sender, number)):
            time.sleep(0.02)
        return message[1]

    def find_partner(self):
        while True:
            for other in self.transport.visitors():
                second = self.transport.read(other, 1)
                knocks = second and second[1][0][:2] == ["KNOCK", self.id]
                if (knocks and other > self.id) or (not second and other < self.id):
                    return other
            time.sleep(0.02)

    def pair(self, name):
        """The partner's id, or None if it chose someone else."""
        self.say("HELLO", f"NAME {name}", *(f"SEEN {other}" for other in self.seen[:64]))
        other = self.find_partner()
        if other < self.id:
            self.say(f"KNOCK {other}")
            if self.hear(other, 1)[0][:2] != ["ACCEPT", self.id]:
                return None
            self.say(f"CONFIRM {other}")
        else:
            self.say(f"ACCEPT {other}")
        if self.hear(other, 2)[0][:2] != ["CONFIRM", self.id]:
            return None
        if other > self.id:
            self.say(f"CONFIRM {other}")
        self.game = 1
        return other

    def play(self, other):
        named_me = ["SEEN", self.id] in [line[:2] for line in self.hear(other, 0)]
        begins = named_me if named_me != (other in self.seen[:64]) else self.id < other
        moves, conditions, numbers = [], [], itertools.count(3)
        while legal(moves):
            if len(moves) % 2 != begins:
                moves.append(choose(moves))
                self.say(f"MOVE {len(moves)} {moves[-1]} 0")
                # The partner's conditional moves are ours to play.
                fitting = [it for it in conditions if it[0] in ("*", moves[-1])]
                fitting = [it for it in fitting if it[1] in legal(moves)]
                conditions = [it[2:] for it in fitting if it[1] == fitting[0][1] and it[2:]]
                moves += [it[1] for it in fitting[:1]]
                continue
            (verb, *fields), *rest = self.hear(other, next(numbers))
            if verb == "MOVE":
                if fields[0] != str(len(moves) + 1) or fields[1].lower() not in legal(moves):
                    self.say(f"ABORT {len(moves)}")
                    return moves, "aborted"
                moves.append(fields[1].lower())
                conditions = [re.split("[:,]", it[1].lower()) for it in rest if it[0] == "IF"]
            elif verb == "RESIGN":
                self.say("BYE")
                return moves[: int(fields[0])], "won"
            elif verb in ("ABORT", "BYE"):
                return moves, "aborted"
        self.say("BYE")
        return moves, "drawn" if not wins(moves) else "won" if len(moves) % 2 == begins else "lost"


def main():
    parser = argparse.ArgumentParser(description="Play one game of Fourfall.")
    parser.add_argument("dir", type=Path)
    parser.add_argument("--pipes", action="store_true")
    parser.add_argument("--name", default="Example")
    args = parser.parse_args()
    while True:
        transport = Pipes(args.dir) if args.pipes else Folder(args.dir)
        client = Client(transport)
        if other := client.pair(args.name):
            break
        client.say("BYE")
        transport.close()
    moves, result = client.play(other)
    transport.close()
    print(result, *moves)


if __name__ == "__main__":
    main()
