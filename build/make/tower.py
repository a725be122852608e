"""Fill up assets/tower.tsv with proven wins by each floor's idea: from puzzles, then from games.

    python build/run.py make.tower [--seed N]

The rows that are there stay, because saved runs are checked against them.
"""

import argparse
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain
from random import Random

from game.ai.arena import play_out, random_opening
from game.ai.brain import Brain, Stop
from game.ai.ladder import find_opponent
from game.ai.search import races
from game.ai.search.budget import OutOfBudgetError
from game.ai.search.position import Position
from game.ai.search.searcher import Searcher
from game.arcade.rules.floors import FLOORS, Floor
from game.coach.rules.effort import Effort
from game.coach.rules.moves import Motif, Move, Pegs, describe
from game.coach.rules.puzzles import load_puzzles, pack, puzzle_id
from game.engine import Board, LineKind
from game.engine.geometry import cells_of
from game.resources import asset

WANTED = 32  # for a floor; a run takes at most three
MAX_NODES = 400_000
MAX_BALLS, MIN_PEGS = 44, 7  # the pegs are those that do not lose at once
MAX_BALLS_LATE, MIN_PEGS_LATE = 48, 4  # a zugzwang needs a fuller cube
THOUGHT_FROM = 5  # from this length, making threes at random must not be enough
RISING = (LineKind.RISING_ROW, LineKind.RISING_COLUMN)
BY_LENGTH = {floor.win_in: floor for floor in FLOORS if floor.win_in}

Win = tuple[int, Pegs]  # its length, and the moves that lead to its position


def fastest_line(engine: Searcher, board: Board, win_in: int) -> list[Move]:
    """A fastest win against a toughest defence."""
    line = []
    for left in range(win_in, 0, -1):
        cell = next(races.each_winning_cell(engine, Position.of(board), left))
        line.append(describe(board, cell % 16))
        if left > 1:
            reply = races.toughest_cells(engine, Position.of(line[-1].after), left - 2)[0]
            line.append(describe(line[-1].after, reply % 16))
            board = line[-1].after
    return line


def shows_idea(floor: Floor, board: Board, engine: Searcher) -> bool:
    """Whether the fastest win from here goes by the idea of the floor's opponent."""
    line = fastest_line(engine, board, floor.win_in)
    *leading, decisive, four = line[::2]
    forcing = sum(move.motif is Motif.THREAT for move in leading)
    match floor.idea.theme:
        case "double_threat" | "stacked_threat":
            return decisive.motif == floor.idea.theme and forcing == len(leading)
        case "diagonal":
            return four.lines[0].kind is LineKind.DIAGONAL
        case "rising_column":  # one of the opponent's blocks is a step of the stairs
            steps = {move.cell + 16 for move in line[1::2] if move.blocks}
            stairs = four.lines[0]
            return (
                stairs.kind in RISING
                and forcing >= 2
                and any(stairs.mask >> it & 1 for it in steps)
            )
        case "defence":  # the opponent has an attack ready, and a quiet ball spoils it
            return line[0].motif is not Motif.THREAT and _is_attacked(engine, board)
        case _:
            is_layer_3 = four.cell // 16 == 2 or floor.idea.lesson != "layer-three"
            return decisive.motif is Motif.ZUGZWANG and is_layer_3


def _is_attacked(engine: Searcher, board: Board) -> bool:
    """Whether several moves that do not lose at once lose to a combination."""
    position = Position.of(board)
    safe = cells_of(position.safe_moves)
    return sum(races.wins_within(engine, position.play(it), 5) for it in safe) >= 3


def brains(names: Iterable[str]) -> list[Brain]:
    return [find_opponent(name).brain() for name in names]


def from_puzzles() -> list[list[Win]]:
    """The emptiest cubes first, as they are the easiest to read."""
    return [[(it.win_in, it.moves)] for it in sorted(load_puzzles(), key=lambda it: len(it.moves))]


def from_games(rng: Random, effort: Effort) -> Iterator[list[Win]]:
    """Of each game, the winner's proven wins, also after other replies of the loser."""
    while True:
        players = brains(rng.choices(("classic2", "hard", "expert", "expert"), k=2))
        moves = tuple(play_out(players, random_opening(4, rng), rng))
        wins: list[Win] = []
        with suppress(OutOfBudgetError):
            for balls in range(len(moves) - 3, 9, -2):
                position = Position.of(Board.after(moves[:balls]))
                win_in = races.fastest_win(effort.engine(MAX_NODES), position, max(BY_LENGTH))
                if win_in is None:
                    break
                wins += _other_wins(moves[: balls - 1], win_in, effort)
        yield wins[::-1]


def _other_wins(moves: Pegs, most: int, effort: Effort) -> Iterator[Win]:
    """The wins that the loser's replies here leave, up to one move longer than `most`."""
    before = Board.after(moves)
    for peg in before.legal_pegs:
        position = Position.of(before.drop(peg))
        if position.safe_moves.bit_count() >= MIN_PEGS_LATE and not before.drop(peg).is_over:
            with suppress(OutOfBudgetError):
                if win_in := races.fastest_win(effort.engine(MAX_NODES), position, most + 1):
                    yield win_in, (*moves, peg)


def is_fit(floor: Floor, moves: Pegs, rng: Random, effort: Effort) -> bool:
    board, is_late = Board.after(moves), floor.idea.theme == "zugzwang"
    most_balls, least_pegs = (MAX_BALLS_LATE, MIN_PEGS_LATE) if is_late else (MAX_BALLS, MIN_PEGS)
    if len(moves) > most_balls or Position.of(board).safe_moves.bit_count() < least_pegs:
        return False
    try:
        if not shows_idea(floor, board, effort.engine(4 * MAX_NODES)):
            return False
    except OutOfBudgetError:
        return False
    # The two rungs that attack without looking ahead.
    for name in ("classic4", "classic2") if floor.win_in >= THOUGHT_FROM else ():
        players = brains([name, "expert"][:: -1 if len(moves) % 2 else 1])
        if Board.after(play_out(players, moves, rng)).winner == len(moves) % 2:
            return False
    return True


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    rng, effort = Random(parser.parse_args().seed), Effort(Stop(), megabytes=4)
    floors = BY_LENGTH.values()
    known = {puzzle_id(Board.after(moves)) for floor in floors for moves in floor.openings}
    lacking = +Counter({floor.win_in: WANTED - len(floor.openings) for floor in floors})
    for wins in chain(from_puzzles(), from_games(rng, effort)):
        if not lacking:
            break
        for win_in, moves in (win for win in wins if win[0] in lacking):
            floor, position = BY_LENGTH[win_in], puzzle_id(Board.after(moves))
            if position not in known and is_fit(floor, moves, rng, effort):
                known.add(position)
                lacking -= Counter([win_in])
                with asset("tower.tsv").open("a", encoding="ascii", newline="\n") as file:
                    print(win_in, pack(moves), floor.idea.theme, sep="\t", file=file)
                break  # another from the same game would be much alike


if __name__ == "__main__":
    main()
