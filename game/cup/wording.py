"""What is said about a cup."""

from itertools import pairwise
from math import ceil

from game.cup.rules import planning, progress
from game.cup.rules.cup import Cup, Format, Handicap, Plan
from game.engine.actions import TimeControl
from game.engine.match import Match
from game.i18n import N_, _, ngettext
from game.wording.cast import names_in, short_name
from game.wording.games import clock

HANDICAPS = {
    Handicap.NONE: N_("No handicap"),
    Handicap.TIME: N_("Handicap: more time"),
    Handicap.AID: N_("Handicap: threat aid"),
}
HANDICAP_NOTES = {
    Handicap.NONE: N_("All play on the same terms."),
    Handicap.TIME: N_("Whoever has the much lower rating gets some of the other's time."),
    Handicap.AID: N_("Whoever has the much lower rating sees the threats on the cube."),
}


def format_name(plan: Plan) -> str:
    if plan.format is Format.KNOCKOUT:
        return _("Knockout")
    return _("All play all, twice") if plan.rounds > 1 else _("All play all")


def minutes(count: float) -> str:
    return _("{minutes} minutes").format(minutes=ceil(count))


def time_control(control: TimeControl) -> str:
    # Translators: a clock, and the seconds that each ball adds to it.
    return _("{time} + {seconds:g} s").format(
        time=clock(control.seconds), seconds=control.increment
    )


def points(count: float) -> str:
    # Translators: half a point more than {whole}.
    return _("{whole}.5").format(whole=int(count)) if count % 1 else str(int(count))


def outlook(cup: Cup, paused: float = 0.0) -> str:
    """How long the rest can take, and whether that fits the evening."""
    games, over = progress.games_left(cup), ceil(planning.overrun(cup, paused) / 60)
    text = ngettext(
        "{games} game to go: {minutes} minutes at most.",
        "{games} games to go: {minutes} minutes at most.",
        games,
    ).format(games=games, minutes=ceil(planning.seconds_left(cup) / 60))
    longer = _("That can be {minutes} more than planned.").format(minutes=over)
    return f"{text} {longer}" if over else text


def tie_break(cup: Cup) -> str:
    """Why players with equal points stand on different steps, if any do."""
    places = [it for it in progress.ranking(cup) if it.number]
    for upper, lower in pairwise(places if cup.plan.format is Format.ROUND_ROBIN else ()):
        if upper.points == lower.points and upper.number != lower.number:
            if upper.games != lower.games:
                return _("On equal points, fewer games come first.")
            return _("On equal points, the games between them decide.")
    return ""


def take_back(match: Match) -> str:
    """What is asked before a ball goes back."""
    if len(match.humans) == 2:
        asked, text = match.turn, _("{name}, may {other} take the last ball back?")
    else:
        asked, text = 1 - match.humans[0], _("{name} lets you take one ball back in a game.")
    return text.format(name=match.setup.seats[asked].name, other=match.setup.seats[1 - asked].name)


def standing(match: Match) -> str:
    """Names the cup's latest game, for Continue."""
    one, other = map(short_name, names_in(match))
    text = _("after {one} against {other}") if match.is_over else _("{one} against {other}")
    return text.format(one=one, other=other)
