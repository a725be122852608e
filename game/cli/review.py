"""`fourfall review`: a game's winning chances, its mistakes and the deciding one."""

import argparse
import json
import time
from pathlib import Path

from tqdm import tqdm

from game.ai.worker import Job
from game.cli.arguments import add_json_option
from game.coach.review import Mistake, Point, Review
from game.engine import cell_name, peg_name
from game.engine.match import Match
from game.i18n import _
from game.play.game_files import read_game_file
from game.storage.fields import Record
from game.wording import commentary

_BAR_WIDTH = 20


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "file", type=Path, metavar="FILE", help=_("a saved game or a list of moves")
    )
    add_json_option(parser)


def run(args: argparse.Namespace) -> int:
    match = read_game_file(args.file)
    review = Review.of(match)
    _run_with_progress(review)
    points = [point for point in review.points if point]
    if args.json:
        record = {
            "deciding": review.deciding and _mistake_record(review.deciding),
            "mistakes": [_mistake_record(mistake) for mistake in review.mistakes],
            "moves": [peg_name(peg) for peg in review.moves],
            "points": [_point_record(point) for point in points],
        }
        print(json.dumps(record))
    else:
        _print_review(match, review, points)
    return 0


def _run_with_progress(review: Review) -> None:
    job = Job(review.run)
    try:
        with tqdm(total=100, leave=False, disable=None, bar_format="{l_bar}{bar}|") as bar:
            while not job.done:
                time.sleep(0.02)
                bar.update(round(100 * review.progress) - bar.n)
    finally:
        job.cancel()
    job.result()  # raises what went wrong


def _print_review(match: Match, review: Review, points: list[Point]) -> None:
    print(_("The first player's chances after each ball (#= proven, +. estimated):"))
    marks = review.signs
    for ball, (peg, point) in enumerate(zip(review.moves, points[1:], strict=True), 1):
        filled = round(point.chance * _BAR_WIDTH)
        bar = ("#" if point.proven else "+") * filled
        bar = bar.ljust(_BAR_WIDTH, "=" if point.proven else ".")
        print(f"{ball:3} {peg_name(peg)}{marks.get(ball, ''):2} {point.chance:4.0%} {bar}")
    print()
    for mistake in review.mistakes:
        print(commentary.on_mistake(match, review, mistake))
    if not review.mistakes:
        print(_("The coach found no mistake."))


def _mistake_record(mistake: Mistake) -> Record:
    return {
        "ball": mistake.ball,
        "kind": mistake.kind.value,
        "played": peg_name(mistake.played),
        "better": peg_name(mistake.better),
        "proven": mistake.proven,
        "better_proven": mistake.better_proven,
        "cells": [cell_name(cell) for cell in mistake.cells],
    }


def _point_record(point: Point) -> Record:
    best = None if point.best is None else peg_name(point.best)
    return {"chance": round(point.chance, 3), "proven": point.proven, "best": best}
