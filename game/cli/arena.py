"""`fourfall arena`: a match between two programs."""

import argparse
import json
from contextlib import ExitStack, closing
from random import Random

from tqdm import tqdm

from game.ai.arena import Standing, play_match
from game.ai.brain import Brain
from game.ai.external import External
from game.ai.ladder import find_opponent
from game.cli.arguments import add_json_option, add_seed_option, whole_number
from game.i18n import _


def add_arguments(parser: argparse.ArgumentParser) -> None:
    for side in ("a", "b"):
        parser.add_argument(side, metavar=side.upper(), help=_("an opponent's id, or cmd:PROGRAM"))
    for option, unit, low, high, default, text in (
        ("--games", "N", 1, 10**6, 100, _("how many games (default: 100)")),
        ("--movetime", "MS", 1, 10**7, 50, _("milliseconds a move (default: 50)")),
        ("--opening", "BALLS", 0, 6, 2, _("random balls to begin with (default: 2)")),
    ):
        parser.add_argument(
            option, type=whole_number(low, high), default=default, metavar=unit, help=text
        )
    add_seed_option(parser)
    add_json_option(parser)


def run(args: argparse.Namespace) -> int:
    with ExitStack() as stack:
        a, a_seconds = _player(args.a, args.movetime / 1000, stack)
        b, b_seconds = _player(args.b, args.movetime / 1000, stack)
        rng = Random(args.seed)
        games = play_match(a, b, args.games, args.opening, rng, (a_seconds, b_seconds))
        standing = Standing.of(list(tqdm(games, total=args.games, leave=False, disable=None)))
    low, high = standing.interval
    if args.json:
        figures = {"score": standing.score, "interval": [low, high]}
        sides_and_games = {"a": args.a, "b": args.b, "games": args.games}
        print(json.dumps(sides_and_games | standing._asdict() | figures))
    else:
        text = _(
            "{a} against {b}: {wins} won, {draws} drawn, {losses} lost. "
            "Score {score:.1%} (95% interval {low:.1%} to {high:.1%})."
        )
        details = {"score": standing.score, "low": low, "high": high}
        print(text.format(a=args.a, b=args.b, **standing._asdict(), **details))
    return 0


def _player(word: str, seconds: float, stack: ExitStack) -> tuple[Brain, float | None]:
    """The brain that `word` names, and its time for a move."""
    if word.startswith("cmd:"):
        return stack.enter_context(closing(External(word.removeprefix("cmd:")))), seconds
    opponent = find_opponent(word)
    # Only the top rung plays by the clock; a limit would cut the others' fixed budgets short.
    return opponent.brain(), seconds if opponent.timed else None
