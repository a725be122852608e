"""A league in real folders, with a clock that the test sets."""

import json
from itertools import count
from random import Random

from game.cli import main
from game.engine import format_moves
from game.league.master import Master, read_letters
from game.league.rules import order_file, rulings
from game.league.rules.evaluation import Conditions
from game.league.rules.orders import Resign
from game.league.rules.state import Rules
from game.store.folder import DataFolder

START = 1_900_000_000
FIRST_WINS = ["a1", "d4", "a1", "d1", "a1", "a4", "a1"]


def typed(*lines):
    return "\n".join(("FOURFALL LEAGUE 1", *lines, "END", "")).encode()


class Club:
    def __init__(self, root, names=("Anna", "Ben", "Cem"), size=8, delete=False, start=True):
        self.root, self.path, self.now = root, root / "shared", START
        self._numbers = count()
        self.master = self.new_master("master")
        self.league = self.master.found(Rules("Club", 3, size, delete)).league
        self.post(*(f"JOIN {name}" for name in names))
        if start:
            self.start()

    def new_master(self, name):
        return Master(DataFolder(self.root / name), self.path, now=lambda: self.now)

    def post(self, *lines, name=None):
        path = self.path / "zuege" / (name or f"order-{next(self._numbers):04}.txt")
        path.write_bytes(typed(*lines))
        return path

    def run(self, ruling=None, *args, yes=False):
        conditions = Conditions.MET if yes else Conditions.ASK
        self.result = self.master.run(ruling and (lambda it: ruling(it, *args)), conditions)
        self.league = self.result.league
        return self.league

    def start(self):
        return self.run(rulings.start_season, Random(7))

    def move(self, game, ball, peg, *more, when=None):
        player = self.league.games[game].players[(ball - 1) % 2]
        above = [] if when is None else [f"WHEN {when}"]
        return self.post(f"PLAYER {player}", *above, f"MOVE {game} {ball} {peg}", *more)

    def play(self, game, pegs):
        for ball, peg in enumerate(pegs, len(self.league.games[game].moves) + 1):
            self.move(game, ball, peg)
        return self.run()

    def resign(self, game, side):
        """As the game would, with a checksum."""
        number = str(next(self._numbers))
        data = order_file.write(self.league.games[game].players[side], [Resign(game)], number)
        (self.path / "zuege" / f"resign-{number}.txt").write_bytes(data)

    def hand_in(self, data, name="mail.eml"):
        (self.root / name).write_bytes(data)
        self.result = self.master.run(letters=read_letters(self.root / name))
        self.league = self.result.league
        return self.league

    def published(self):
        """Every name and every byte in the shared folder, in small letters."""
        files = (it for it in self.path.rglob("*") if it.is_file())
        return "".join(it.name + it.read_text("utf-8", "replace") for it in files).lower()

    def moves(self, game="1-1-1-2"):
        return format_moves(self.league.games[game].moves)

    def holds(self):
        return [order.hold for order in self.league.cases.values()]

    def told(self, player):
        return [it.reason for it in self.league.notices.get(self.league.players[player], ())]

    def case(self, index=0):
        return list(self.league.cases)[index]

    def files(self, folder):
        return sorted(path.name for path in (self.path / folder).glob("*"))

    @property
    def log(self):
        return (self.path / "league.log").read_text("utf-8")


class Commands:
    """Runs `fourfall league` in this process, which is the same but for the start-up time."""

    def __init__(self, root, capsys):
        self.root, self.shared, self._capsys = root, root / "club", capsys

    def __call__(self, who, command, *words, status=0):
        assert main(self.words(who, command, *words)) == status
        return "".join(self._capsys.readouterr())

    def words(self, who, command, *words):
        return ["league", command, str(self.shared), *words, "--data-dir", str(self.root / who)]

    def table(self):
        assert main(self.words("anyone", "table", "--json")) == 0
        return json.loads(self._capsys.readouterr().out)

    def post(self, name, data):
        (self.shared / "zuege" / name).write_bytes(data)
