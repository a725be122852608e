"""Whether the coach names the ball that lost the game, in the eyes of a much deeper search.

python build/run.py measure.blame [--games N] [--cache FILE] [FOURFALL ...]

Each FOURFALL is the program of another release, whose `review` is judged on the same games.
The deep searches are kept in the cache file. Delete it after changing the search.
"""

import argparse
import json
import os
import subprocess
import tempfile
from collections import Counter
from contextlib import suppress
from pathlib import Path
from random import Random

from bundle import SCRATCH
from tqdm import trange
from train.playouts import SCORES

from game.ai.arena import play_out
from game.ai.brain import Stop
from game.ai.ladder import LADDER
from game.ai.search.brains import Budgeted
from game.ai.search.budget import OutOfBudgetError
from game.ai.search.position import Position
from game.ai.search.root import Root
from game.ai.search.solving import settle
from game.ai.search.values import chance
from game.coach.rules.effort import Effort
from game.coach.rules.mistakes import slip_kind
from game.coach.rules.review import Review
from game.engine import Board, Side, format_moves, parse_peg

NODES = 30 * 60_000  # for a position: 30 times what the review first gives to each
TETRA = Budgeted(nodes=150_000, noise=4)  # Tetra thinks by the clock, so this stands in for it


def lost_game(seed: int) -> list[int]:
    """A loss of a rung from 5 to 9 to a stronger one."""
    rng, rung, loser = Random(seed), 5 + seed % 5, Side(seed // 5 % 2)
    while True:
        stronger = rng.randint(max(8, rung + 1), 10)
        brains = LADDER[rung - 1].brain(), TETRA if stronger == 10 else LADDER[stronger - 1].brain()
        moves = play_out([brains[side is not loser] for side in Side], [], rng)
        if Board.after(moves).winner is loser.other:
            return moves


class Judge:
    """Searches each position by itself, knowing nothing of how the game went on."""

    def __init__(self, cache: Path) -> None:
        self._cache = cache
        lines = cache.read_text().splitlines() if cache.exists() else []
        self._known = dict(map(json.loads, lines))

    def is_costly(self, moves: list[int], ball: int) -> bool:
        """Whether this ball gave away at least 60% of what its player's worst one did."""
        bar = self.cost(moves, ball) / 0.6
        others = range(2 - ball % 2, len(moves) + 1, 2)
        return bar >= 1 or all(self.cost(moves, other, above=bar) <= bar for other in others)

    def cost(self, moves: list[int], ball: int, above: float = 0) -> float:
        """The chance that a ball gave away. It is taken as 0 if it cannot exceed `above`."""
        board, played = Board.after(moves[: ball - 1]), moves[ball - 1]
        if Root(Position.of(board)).is_obvious and not slip_kind(board, played):
            return 0
        before, best = self.value(moves[: ball - 1])
        return max(0, before - self.worth(moves[:ball])) if before > above and best != played else 0

    def worth(self, moves: list[int]) -> float:
        """The chance of whoever made the last of these moves."""
        return 1 - self.value(moves)[0]

    def value(self, moves: list[int]) -> tuple[float, int]:
        """The chance of the side to move, and its best peg."""
        key = format_moves(moves)
        if key not in self._known:
            self._known[key] = _search(Board.after(moves))
            with self._cache.open("a") as cache:
                print(json.dumps([key, self._known[key]]), file=cache)
        score, peg = self._known[key]
        return score, peg


def _search(board: Board) -> tuple[float, int]:
    if board.is_over:
        return 0.5 if board.winner is None else 0.0, -1
    effort, root = Effort(Stop()), Root(Position.of(board))
    root.deepen(effort.engine(30_000))
    if not root.is_decided and board.ball_count >= 21:
        with suppress(OutOfBudgetError):
            result, cell = settle(root.position, effort.engine(NODES), root.value > 0)
            return SCORES[result], (root.cell if cell is None else cell) % 16
    root.deepen(effort.engine(NODES))
    return float(root.value > 0) if root.is_decided else chance(root.value), root.cell % 16


def named_by(program: str | None, moves: list[int]) -> tuple[int, int] | None:
    """The deciding ball and the advised peg. Without a program it asks the coach of this tree."""
    if program is None:
        review = Review(moves)
        review.run(Stop())
        return (review.deciding.ball, review.deciding.better) if review.deciding else None
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "game.txt").write_text(format_moves(moves))
        command = [program, "review", "game.txt", "--json", "--data-dir", "data"]
        deciding = json.loads(subprocess.check_output(command, cwd=folder, env={}))["deciding"]
    return deciding and (deciding["ball"], parse_peg(deciding["better"]))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("programs", nargs="*", type=os.path.abspath, metavar="FOURFALL")
    parser.add_argument("--games", type=int, default=100)
    parser.add_argument("--cache", type=Path, default=SCRATCH / "judged.jsonl")
    args = parser.parse_args()
    args.cache.parent.mkdir(parents=True, exist_ok=True)
    judge, right, better = Judge(args.cache), Counter[str | None](), Counter[str | None]()
    for seed in trange(args.games, leave=False, disable=None):
        moves = lost_game(seed)
        for program in (None, *args.programs):
            if named := named_by(program, moves):
                ball, peg = named
                right[program] += judge.is_costly(moves, ball)
                advised, played = [*moves[: ball - 1], peg], moves[:ball]
                better[program] += judge.worth(advised) > judge.worth(played)
    for program in (None, *args.programs):
        print(
            f"{program or 'this tree'}: of {args.games} losses, the named ball cost at least 60% "
            f"of the worst in {right[program]}, and the advice is better in {better[program]}"
        )


if __name__ == "__main__":
    main()
