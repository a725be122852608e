"""What the coach says while going through a game, in the window and in the terminal."""

from game.coach.review import Mistake, Point, Review
from game.engine import Side
from game.engine.match import Match
from game.i18n import _
from game.wording.coach import explain
from game.wording.games import short_name


def on_mistake(match: Match, review: Review, mistake: Mistake) -> str:
    if mistake != review.deciding:
        opening = _("Ball {ball}, by {name}.")
    elif mistake.was_hopeless:
        opening = _("Ball {ball} by {name} sealed the loss.")
    elif mistake.proven and not mistake.is_in_doubt:
        opening = _("Ball {ball} by {name} decided the game.")
    else:
        opening = _("Ball {ball} by {name} probably decided the game.")
    name = _name(match, Side((mistake.ball - 1) % 2))
    return f"{opening.format(ball=mistake.ball, name=name)} {explain(mistake)}"


def on_position(match: Match, point: Point) -> str:
    if not point.proven:
        text = _("Estimate: the chances are {lead} to {rest} for {name}.")
    elif point.chance == 0.5:
        text = _("Proven: best play ends in a draw.")
    else:
        text = _("Proven: {name} wins with best play.")
    leader = Side.FIRST if point.chance >= 0.5 else Side.SECOND
    lead = round(100 * point.chance_of(leader))
    return text.format(name=_name(match, leader), lead=lead, rest=100 - lead)


def _name(match: Match, side: Side) -> str:
    return short_name(match.setup.seats[match.seat_of(side)].name)
