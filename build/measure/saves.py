"""Whether a start and a win get slower as games and names pile up.

    python build/run.py measure.saves [--games N] [--names N] [--runs N]

Two data folders are filled with journals of random games against the ten opponents: one with 200
games of 20 names, and a large one. The real command then runs in each, in turn.
"""

import argparse
import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from random import Random

from msgspec.structs import replace

from game.ai.ladder import LADDER
from game.engine.actions import Action, Seat, Setup, Terms, Verb
from game.engine.match import Match
from game.files import lines
from game.files.journal import dump_action, dump_setup

_AT = "2026-01-02T03:04:05+01:00"
_PLAY = ("play", "--text", "--against", "human", "--first", "me")
_JOBS = {
    "a start": "quit\n",
    "a start with one win": "a1\nd4\na1\nd1\na1\na4\na1\nWinner\nquit\n",
}


def random_game(rng: Random) -> Match:
    seats = (Seat("Somebody"), rng.choice(LADDER).seat())
    match = Match.replay(Setup("game", _AT, seats, rng.randrange(2), terms=Terms(rated=True)))
    while not match.is_over:
        peg, seconds = rng.choice(match.board.legal_pegs), round(rng.uniform(1, 9), 3)
        match = match.apply(Action(Verb.DROP, match.turn, _AT, seconds, peg))
    return match


def fill(folder: Path, games: int, names: int) -> None:
    rng = Random(1)
    matches = [random_game(rng) for _ in range(200)]
    moves = [lines.encode(map(dump_action, match.actions)) for match in matches]
    (folder / "games").mkdir(parents=True)
    for number in range(games):
        key, index = f"{rng.getrandbits(48):012x}", rng.randrange(len(matches))
        seats = (Seat(f"Spielerin Nr. {number % names}"), rng.choice(LADDER).seat())
        setup = dump_setup(replace(matches[index].setup, game_id=key, seats=seats))
        path = folder / "games" / f"{number + 1:06}-{key}.jsonl"
        path.write_bytes(lines.encode([setup]) + moves[index])


def run(folder: Path, words: tuple[str, ...], typed: str = "") -> tuple[float, float]:
    """The command's wall time and processor time."""
    command = [sys.executable, "-m", "game", *words, "--data-dir", str(folder), "--lang", "en"]
    before, start = sum(os.times()[2:4]), time.perf_counter()
    subprocess.run(command, input=typed, text=True, capture_output=True, check=True)
    return time.perf_counter() - start, sum(os.times()[2:4]) - before


def main() -> None:
    parser = argparse.ArgumentParser(description="Measure starts and wins in a large data folder.")
    parser.add_argument("--games", type=int, default=20_000)
    parser.add_argument("--names", type=int, default=2_000)
    parser.add_argument("--runs", type=int, default=15)
    parser.add_argument("--keep", type=Path, help="make the folders here, and keep them")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        small, large = (Path(args.keep or scratch, name) for name in ("small", "large"))
        for folder, games, names in ((small, 200, 20), (large, args.games, args.names)):
            if not folder.exists():
                fill(folder, games, names)
                first, again = (run(folder, ("scores", "rebuild"))[1] for _ in range(2))
                print(f"{games} games: read in once {first:.1f} s, `scores rebuild` {again:.1f} s")
        for job, typed in _JOBS.items():
            rounds = [[run(it, _PLAY, typed) for it in (small, large)] for _ in range(args.runs)]
            for index, clock in enumerate(("wall", "processor")):
                few, many = (statistics.median(it[n][index] for it in rounds) for n in (0, 1))
                ratio = statistics.median(it[1][index] / it[0][index] for it in rounds)
                print(f"{job}, {clock} time: {few:.3f} s and {many:.3f} s, ratio {ratio:.2f}")


if __name__ == "__main__":
    main()
