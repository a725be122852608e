"""Check that the core computes the same values, moves and node counts on ARM as on x86.

    python build/run.py check.processors

It needs x86-64 Linux with the packages gcc-aarch64-linux-gnu, libc6-dev-arm64-cross and qemu-user.
"""

import argparse
import subprocess
import sys
import tempfile
from collections import defaultdict
from pathlib import Path

from bundle import ROOT

from game.ai.search.position import Position
from game.engine import Board, parse_moves
from game.resources import asset

CORE = ROOT / "game" / "ai" / "search" / "core"
SOURCES = [Path(__file__).with_name("signature.c"), *set(CORE.glob("*.c")) - {CORE / "module.c"}]
FLAGS = ["-std=c11", "-O2", "-Wall", "-Wextra", "-Werror", "-static"]
ARM = "aarch64-linux-gnu-gcc"
# The compiler, and what runs its program.
TARGETS = {
    "x86-64": (["gcc"], []),
    "Raspberry Pi 4": ([ARM, "-mcpu=cortex-a72"], ["qemu-aarch64", "-cpu", "cortex-a72"]),
    "ARM with dot products": ([ARM, "-march=armv8.4-a"], ["qemu-aarch64", "-cpu", "max"]),
}


def positions() -> list[Position]:
    rows = (ROOT / "tests" / "data" / "solved.tsv").read_text().splitlines()[1::3]
    games = [parse_moves(row.split("\t")[3]) for row in rows]
    boards = [Board.after(game[:balls]) for game in games for balls in (len(game) % 20, 64)]
    return [position for position in map(Position.of, boards) if not position.winning_moves]


def answers(compiler: list[str], runner: list[str], questions: str) -> dict[str, list[str]]:
    """By instruction set, a line for each position."""
    with tempfile.TemporaryDirectory() as folder:
        program = Path(folder) / "signature"
        subprocess.run([*compiler, *FLAGS, *SOURCES, "-o", program], check=True)
        command = [*runner, program, asset("engine/network.bin"), asset("engine/solver.bin")]
        output = subprocess.check_output(list(map(str, command)), input=questions, text=True)
    found = defaultdict(list)
    for line in output.splitlines():
        name, _space, answer = line.partition(" ")
        found[name].append(answer)
    return found


def main() -> int:
    argparse.ArgumentParser(description=__doc__).parse_args()
    asked = positions()
    questions = "".join("{:x} {:x}\n".format(*position.sides) for position in asked)
    found = {target: answers(*tools, questions) for target, tools in TARGETS.items()}
    expected, faults = found["x86-64"]["portable"], 0
    for target, by_name in found.items():
        for name, lines in by_name.items():
            same = sum(line == wanted for line, wanted in zip(lines, expected, strict=True))
            print(f"{target}, {name}: {same} of {len(asked)} positions agree with plain C")
            faults += same != len(asked)
    return 1 if faults or not all(found.values()) else 0


if __name__ == "__main__":
    sys.exit(main())
