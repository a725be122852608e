"""What the saves cost as games pile up, beside another release, in turn within one run.

    python build/run.py measure.saves OTHER_PYTHON [--games N] [--names N] [--runs N]

OTHER_PYTHON is that of a venv with the other release installed. Two folders are filled with random
games against the ten opponents: 200 games of 20 names, and a large one. Each release gets a copy.
Needs Linux, Xvfb and xdotool, and a quiet machine.
"""

import argparse
import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from random import Random
from statistics import median

from check.xwindow import virtual_display
from msgspec.structs import replace

from game.ai.ladder import LADDER
from game.engine.actions import Action, Seat, Setup, Terms, Verb
from game.engine.match import Match
from game.files import lines
from game.files.journal import dump_action, dump_setup
from measure.window import frame_after_a_move, long_game

_AT = "2026-01-02T03:04:05+01:00"
_PLAY = ("play", "--text", "--against", "human", "--first", "me")
_WIN = "a1\nd4\na1\nd1\na1\na4\na1\nWinner\nquit\n"
_NAME = "Spielerin Nr. 1"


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


def run(python: str, folder: Path, *words: str, typed: str = "") -> float:
    """The seconds that the command takes."""
    command, start = _command(python, folder, *words), time.perf_counter()
    subprocess.run(command, input=typed, text=True, capture_output=True, check=True)
    return time.perf_counter() - start


def _command(python: str, folder: Path, *words: str) -> list[str]:
    return [python, "-m", "game", *words, "--data-dir", str(folder), "--lang", "en"]


def _rename(python: str, folder: Path) -> float:
    there = run(python, folder, "players", "rename", _NAME, "Renamed")
    return (there + run(python, folder, "players", "rename", "Renamed", _NAME)) / 2


def _prepare(pythons: Sequence[str], games: int, names: int) -> list[tuple[str, Path]]:
    """Each Python with its folder. Ours migrates what the other has made of the journals."""
    ours, theirs = Path(f"ours-{games}"), Path(f"theirs-{games}")
    if not theirs.exists():
        fill(theirs, games, names)
        run(pythons[1], theirs, "scores", "rebuild")
    if not ours.exists():
        seconds = run(pythons[0], shutil.copytree(theirs, ours), "scores")
        print(f"{games} games: migrated in {seconds:.1f} s", flush=True)
    return [(pythons[0], ours), (pythons[1], theirs)]


def main() -> None:
    parser = argparse.ArgumentParser(description="Measure the saves in a small and a large folder.")
    parser.add_argument("other", type=Path, metavar="OTHER_PYTHON")
    parser.add_argument("--games", type=int, default=20_000)
    parser.add_argument("--names", type=int, default=2_000)
    parser.add_argument("--runs", type=int, default=15)
    parser.add_argument("--keep", type=Path, help="make the folders here, and keep them")
    args = parser.parse_args()
    pythons, moves = (sys.executable, str(args.other.absolute())), long_game()
    os.environ.pop("PYTHONPATH", None)
    os.environ["SDL_AUDIODRIVER"] = "dummy"
    with tempfile.TemporaryDirectory() as scratch, virtual_display() as display:
        os.chdir(args.keep or scratch)
        sides = [*_prepare(pythons, 200, 20), *_prepare(pythons, args.games, args.names)]
        jobs: dict[str, Callable[[str, Path], float]] = {
            "a start": lambda python, folder: run(python, folder, *_PLAY, typed="quit\n"),
            "a start with one win": lambda python, folder: run(python, folder, *_PLAY, typed=_WIN),
            "the title screen": lambda *side: display.time_start(_command(*side))[1],
            "the frame after a move": partial(frame_after_a_move, display, moves=moves),
            "a rename": _rename,
        }
        print("seconds: ours and theirs with few games, ours and theirs with many; then ratios")
        for name, job in jobs.items():
            rounds = [[job(*side) for side in sides] for _run in range(args.runs)]
            times = " ".join(f"{median(column):.4f}" for column in zip(*rounds, strict=True))
            few, many, growth = (
                median(it[a] / it[b] for it in rounds) for a, b in ((0, 1), (2, 3), (2, 0))
            )
            print(
                f"{name}: {times}; few {few:.2f}, many {many:.2f}, growth {growth:.2f}", flush=True
            )


if __name__ == "__main__":
    main()
