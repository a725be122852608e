import sys
from contextlib import closing
from random import Random

from game.ai.arena import play_out, random_opening
from game.ai.classic import CLASSIC1
from game.ai.external import External
from game.engine import Board, parse_moves

# Plays the first peg that is free, and logs each position that it is given.
PROGRAM = """
import sys
with open(sys.argv[1], "w") as log:
    for line in sys.stdin:
        if line.startswith("position"):
            moves = line.split()[1:]
            print(*moves, file=log)
        elif line.startswith("go"):
            free = (c + r for r in "1234" for c in "abcd" if moves.count(c + r) < 4)
            print("bestmove", next(free), flush=True)
"""


def test_another_program_is_told_each_position_with_its_moves_in_order(tmp_path):
    rng, log, asked = Random(1), tmp_path / "log", []
    (program := tmp_path / "program.py").write_text(PROGRAM)
    with closing(External(f'"{sys.executable}" "{program}" "{log}"')) as external:
        for game in range(28):
            side, opening = game % 2, random_opening(game % 7, rng)
            moves = play_out((CLASSIC1, external) if side else (external, CLASSIC1), opening, rng)
            turns = [n for n in range(len(opening), len(moves)) if n % 2 == side]
            asked += [(moves[:n], turns[0]) for n in turns]
    told = [list(parse_moves(line)) for line in log.read_text().splitlines()]
    for (moves, first_turn), heard in zip(asked, told, strict=True):
        assert Board.after(heard) == Board.after(moves)
        assert heard[first_turn:] == moves[first_turn:]
