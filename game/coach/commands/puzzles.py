"""`fourfall puzzles`: the puzzles with their solutions, or a new proof of them all."""

import argparse
import json
from datetime import date

from tqdm import tqdm

from game import features
from game.ai.brain import Stop
from game.ai.search.budget import Budget
from game.ai.search.searcher import searcher
from game.coach.rules.proving import is_sound
from game.coach.rules.puzzles import Puzzle, all_puzzles, load_puzzles
from game.engine import format_moves, peg_name
from game.engine.names import excerpt
from game.errors import GameError
from game.files.fields import JsonObject
from game.i18n import _


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--all", action="store_true", help=_("list the defences too"))
    parser.set_defaults(daily=None)
    if features.hooks("daily_puzzle"):
        text = _("only the daily puzzle of this date, such as 2027-01-31")
        parser.add_argument("--daily", type=_date, metavar="DATE", help=text)
    output = parser.add_mutually_exclusive_group()
    output.add_argument("--json", action="store_true", help=_("print JSON"))
    output.add_argument("--prove", action="store_true", help=_("prove every puzzle again"))


def _date(word: str) -> date:
    try:
        return date.fromisoformat(word)
    except ValueError:
        message = _("'{word}' is not a date such as 2027-01-31")
        raise argparse.ArgumentTypeError(message.format(word=excerpt(word))) from None


def run(args: argparse.Namespace) -> int:
    puzzles = list(all_puzzles()) if args.all or args.prove else load_puzzles()
    if args.daily:
        puzzles = [hook(args.daily.toordinal()) for hook in features.hooks("daily_puzzle")]
    if args.prove:
        _prove(puzzles)
    elif args.json and args.daily:
        print(json.dumps(_record(puzzles[0])))
    elif args.json:
        print(json.dumps([_record(puzzle) for puzzle in puzzles]))
    else:
        for number, puzzle in enumerate(puzzles, 1):
            if puzzle.win_in:
                line = _("{number:3}. Win in {count} with {solutions}, after {moves}")
            else:
                line = _("{number:3}. Only {solutions} holds, after {moves}")
            solutions = "/".join(map(peg_name, puzzle.solutions))
            moves = format_moves(puzzle.moves)
            print(line.format(number=number, count=puzzle.win_in, solutions=solutions, moves=moves))
    return 0


def _prove(puzzles: list[Puzzle]) -> None:
    engine = searcher(Budget(Stop()))
    numbered = enumerate(tqdm(puzzles, leave=False, disable=None), 1)
    if wrong := [str(number) for number, puzzle in numbered if not is_sound(engine, puzzle)]:
        raise GameError(_("these puzzles are wrong: {numbers}").format(numbers=", ".join(wrong)))
    print(_("All {count} puzzles are proven.").format(count=len(puzzles)))


def _record(puzzle: Puzzle) -> JsonObject:
    return {
        "id": puzzle.id,
        "moves": [peg_name(peg) for peg in puzzle.moves],
        "win_in": puzzle.win_in or None,
        "solutions": [peg_name(peg) for peg in puzzle.solutions],
        "theme": puzzle.theme,
        "themes": puzzle.themes,
        "kind": puzzle.kind.value,
        "rating": puzzle.rating,
    }
