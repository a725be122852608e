"""Games and small helpers that many tests share."""

import csv
import time
from pathlib import Path
from random import Random

from game.ai.ladder import opponent_at
from game.engine import Board, parse_moves
from game.engine.actions import Action, Seat, Setup, Verb
from game.engine.geometry import cells_of
from game.engine.match import Match
from game.files.journal import dump_action, dump_setup
from game.play.journals import SavedGame, new_key
from game.play.players import Program
from game.play.saves import Saves
from game.play.session import Session
from game.store.folder import DataFolder

HANG_GUARD = 300  # seconds; only a failing test uses them up
NOW = "2026-01-02T03:04:05+01:00"
HUMANS = (Seat("Anna"), Seat("Bernd"))
UP_A_PEG = "a1 d4 a1 d1 a1 a4 a1"  # the first player wins


def finished_games():
    with (Path(__file__).parent / "data" / "finished.tsv").open(encoding="utf-8") as file:
        return list(csv.DictReader(file, delimiter="\t"))


def match_of(moves, seats=HUMANS, starter=0, seconds=0.0, **setup):
    drops = (
        Action(Verb.DROP, (starter + ball) % 2, NOW, seconds, peg)
        for ball, peg in enumerate(parse_moves(moves))
    )
    return Match.replay(Setup(new_key(), NOW, seats, starter, **setup), drops)


def random_boards(seed, count, balls=60):
    """Positions of running games, of fewer than so many balls."""
    rng = Random(seed)
    for _ in range(count):
        board = Board()
        for _ball in range(rng.randrange(balls)):
            quiet = board.playable & ~board.threats(board.turn)
            peg = rng.choice(sorted(cell % 16 for cell in cells_of(quiet)) or [None])
            board = board if peg is None else board.drop(peg)
        yield board


class _PromptProgram(Program):
    def poll(self, match):
        while (peg := super().poll(match)) is None:
            time.sleep(0.0005)
        return peg


class _PromptSession(Session):
    """A tick waits for a program's move, so the game's time never depends on a thread's speed.

    Not for the champion, which goes by the real clock: see the fixture `endless_thinking`.
    """

    def player_for(self, seat):
        if not seat.is_program or opponent_at(seat).timed:
            return super().player_for(seat)
        return _PromptProgram(opponent_at(seat).brain(), Random(self.rng.getrandbits(64)))


def start(path, seed=1, now=lambda: NOW, paced=False, **options):
    """A running copy of the game, as after a start of the program."""
    kind = Session if paced else _PromptSession
    return kind(Saves(DataFolder(path), now), Random(seed), paced=paced, **options)


def lay(session, match):
    """Put a game on the table as if it had been played so far."""
    session.leave()
    journal = session.saves.games.create(match.setup)
    for action in match.actions:
        journal.add(action)
    journal.close()
    session.resume(SavedGame(journal.key, match))
    return session.table


def resume_latest(session):
    session.resume(session.saves.latest_game())
    return session.table


def play(table, moves):
    for peg in parse_moves(moves):
        assert table.drop(peg)


def tick_until(session, done):
    deadline = time.monotonic() + HANG_GUARD
    while not done():
        assert time.monotonic() < deadline
        session.tick(0.0)
        time.sleep(0.001)


def journal_file(data, key):
    """The plain copy of a game."""
    (path,) = data.glob(f"games/*-{key}.jsonl")
    return path


def dump_match(match):
    return [dump_setup(match.setup), *map(dump_action, match.actions)]
