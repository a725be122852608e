"""What the coach says in the terminal game."""

import time

from game.ai.worker import Job
from game.coach import wording
from game.coach.rules.review import Review
from game.engine.match import Match
from game.i18n import _
from game.play.saves import Saves
from game.store.crashlog import report_crash


def explain_loss(saves: Saves, match: Match) -> str:
    review = Review.of(match)
    job = Job(review.run)
    while not (review.deciding_final or job.done):
        time.sleep(0.02)
    job.cancel()
    try:
        job.result()
    except Exception as error:  # the game is sound, so the player may go on
        crash = report_crash(saves.folder.path, error)
        return _("The review failed.") + " " + crash
    return wording.why_lost(match, review)
