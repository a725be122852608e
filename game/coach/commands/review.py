"""`fourfall review`: a game's winning chances, its mistakes and the deciding one."""

import argparse
import json
import time
from pathlib import Path

from tqdm import tqdm

from game.ai.worker import Job
from game.cli.arguments import add_game_option, add_json_option
from game.cli.positions import note_help
from game.coach import explanations, wording
from game.coach.rules.causes import cause_of
from game.coach.rules.evaluation import Evaluation
from game.coach.rules.mistakes import Mistake
from game.coach.rules.review import Review
from game.engine import Side, cell_name, format_moves, peg_name
from game.engine.match import Match
from game.files.fields import JsonObject
from game.i18n import _
from game.play.game_files import load_game_file

_BAR_WIDTH = 20


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "file", type=Path, metavar="FILE", help=_("a saved game or a list of moves")
    )
    add_game_option(parser)
    add_json_option(parser)


def run(args: argparse.Namespace) -> int:
    loaded = load_game_file(args.file, args.game)
    match = loaded.match
    for note in loaded.notes:
        args.folder.tell(note)
    note_help(args.folder, match)
    review = Review.of(match)
    _run_with_progress(review)
    evaluations = [evaluation for evaluation in review.evaluations if evaluation]
    if args.json:
        record = {
            "deciding": review.deciding and _mistake_record(review.deciding),
            "slip": review.slip and _mistake_record(review.slip),
            "lost_from": review.lost_from,
            "slid_away": review.slid_away,
            "left_book": review.left_the_book,
            "accuracy": [review.accuracy(side) for side in Side],
            "mistakes": [_mistake_record(mistake) for mistake in review.mistakes],
            "given": review.given,
            "moves": [*map(peg_name, review.moves)],
            "points": [_evaluation_record(evaluation) for evaluation in evaluations],
        }
        print(json.dumps(record))
    else:
        _print_review(match, review, evaluations)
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


def _print_review(match: Match, review: Review, evaluations: list[Evaluation]) -> None:
    print(_("The first player's chances after each ball (#= proven, +. estimated):"))
    marks = review.signs
    for ball, (peg, evaluation) in enumerate(zip(review.moves, evaluations[1:], strict=True), 1):
        if ball <= review.given:
            continue
        filled = round(evaluation.chance * _BAR_WIDTH)
        bar = ("#" if evaluation.proven else "+") * filled
        bar = bar.ljust(_BAR_WIDTH, "=" if evaluation.proven else ".")
        print(f"{ball:3} {peg_name(peg)}{marks.get(ball, ''):2} {evaluation.chance:4.0%} {bar}")
    cast = wording.cast_in(match)
    accuracies = ", ".join(f"{cast.label(side)} {review.accuracy(side)}" for side in Side)
    print("\n" + _("Accuracy: {players}.").format(players=accuracies), explanations.on_book(review))
    for mistake in review.mistakes:
        print(explanations.on_mistake(review, mistake, cast))
        if len(mistake.punishment) > 1:
            print(
                "   ", _("The punishment: {moves}").format(moves=format_moves(mistake.punishment))
            )
        if len(mistake.better_pegs) > 1:
            print("   ", _("Instead: {moves}").format(moves=format_moves(mistake.better_pegs)))
    if not review.mistakes:
        print(_("The coach found no mistake."))


def _mistake_record(mistake: Mistake) -> JsonObject:
    record: JsonObject = {
        "ball": mistake.ball,
        "kind": mistake.kind.value,
        "played": peg_name(mistake.played),
        "better": peg_name(mistake.better),
        "proven": mistake.proven,
        "better_proven": mistake.better_proven,
        "better_result": mistake.better_result,
        "cost": round(mistake.drop, 3),
        "only_move": mistake.only_move,
        "cause": (cause := cause_of(mistake)) and cause.kind.value,
        "cells": [cell_name(cell) for cell in mistake.cells],
    }
    if mistake.proven:
        record["line"] = [*map(peg_name, mistake.punishment)]
    if mistake.better_proven:
        record["better_line"] = [*map(peg_name, mistake.better_pegs)]
    return record


def _evaluation_record(evaluation: Evaluation) -> JsonObject:
    best = None if evaluation.best is None else peg_name(evaluation.best)
    return {"chance": round(evaluation.chance, 3), "proven": evaluation.proven, "best": best}
