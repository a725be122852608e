"""What the coach says in the terminal game."""

from game.ai.brain import Stop
from game.coach import explanations, wording
from game.coach.rules.review import Review
from game.engine.match import Match
from game.i18n import _
from game.play.saves import Saves
from game.store.crashlog import report_crash


def explain_loss(saves: Saves, match: Match) -> str:
    review = Review.of(match)
    try:
        review.run(Stop())
    except Exception as error:  # the game is sound, so the player may go on
        crash = report_crash(saves.folder.path, error)
        return _("The review failed.") + " " + crash
    return explanations.why_lost(review, wording.cast_in(match))
