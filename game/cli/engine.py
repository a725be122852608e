"""`fourfall engine`: the engine protocol on standard input and output."""

import argparse
import sys
from collections.abc import Iterator
from random import Random

from game import i18n
from game.ai.brain import Brain, Stop
from game.ai.ladder import LADDER, find_opponent
from game.ai.search import solve
from game.ai.search.threads import MAX_THREADS
from game.ai.search.timed import Progress, Timed
from game.cli.arguments import add_seed_option, whole_number
from game.engine import Board, format_moves, parse_moves, peg_name
from game.engine.names import excerpt
from game.engine.perft import perft
from game.errors import InputError
from game.i18n import _

MAX_LINE_LENGTH = 10_000
MAX_PERFT_DEPTH = 8

_milliseconds = whole_number(0, 10**9)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--as",
        dest="opponent",
        default=LADDER[-1].id,
        help=_("the opponent that plays (default: the strongest)"),
    )
    parser.add_argument(
        "--threads",
        type=whole_number(1, MAX_THREADS),
        default=1,
        metavar="N",
        help=_("how many threads the champion and the solver use (default: 1)"),
    )
    add_seed_option(parser)


def run(args: argparse.Namespace) -> int:
    brain = find_opponent(args.opponent).brain()
    if isinstance(brain, Timed):
        brain = brain._replace(threads=args.threads, report=_print_info)
    session = _Session(brain, Random(args.seed), args.threads)
    i18n.set_language(args.lang or "en")  # programs read this
    for line in _lines():
        if line.split() == ["quit"]:
            break
        try:
            answer = session.answer(line)
        except (InputError, argparse.ArgumentTypeError) as error:
            answer = f"error {error}"
        if answer:
            print(answer, flush=True)
    return 0


def _print_info(progress: Progress) -> None:
    depth, chance, line = progress
    print(f"info depth {depth} chance {chance:.3f} line {format_moves(line)}", flush=True)


def _lines() -> Iterator[str]:
    """Each line of input; of one past the limit only the beginning."""
    while line := sys.stdin.readline(MAX_LINE_LENGTH + 1):
        rest = line
        while rest and not rest.endswith("\n"):
            rest = sys.stdin.readline(MAX_LINE_LENGTH)
        yield line.removesuffix("\n").lstrip("\ufeff")


class _Session:
    def __init__(self, brain: Brain, rng: Random, threads: int) -> None:
        self._brain = brain
        self._rng = rng
        self._threads = threads
        self._board = Board()

    def answer(self, line: str) -> str | None:
        if len(line) > MAX_LINE_LENGTH:
            raise InputError(f"a line may have at most {MAX_LINE_LENGTH} characters")
        match line.split():
            case []:
                return None
            case ["isready"]:
                return "readyok"
            case ["position", *moves]:
                self._board = Board.after(parse_moves(" ".join(moves), title=False))
                return None
            case ["go", "movetime", limit]:
                return self._go(_milliseconds(limit) / 1000)
            case ["solve"]:
                return self._solve(None)
            case ["solve", limit]:
                return self._solve(_milliseconds(limit) / 1000)
            case ["perft", depth]:
                return f"nodes {perft(self._board, whole_number(0, MAX_PERFT_DEPTH)(depth))}"
        raise InputError(f"unknown command '{excerpt(line)}'")

    def _go(self, seconds: float) -> str:
        if self._board.is_over:
            return "bestmove none"
        return f"bestmove {peg_name(self._brain.choose(self._board, self._rng, Stop(), seconds))}"

    def _solve(self, seconds: float | None) -> str:
        found = solve(self._board, Stop(), seconds, self._threads)
        return f"result {found.result} nodes {found.nodes} time_ms {1000 * found.seconds:.1f}"
