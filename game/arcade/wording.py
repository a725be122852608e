"""What is said about the Tower, Rush and the daily puzzle."""

from collections.abc import Sequence
from datetime import date

from game.arcade.rules.floors import Floor
from game.arcade.rules.points import Feat
from game.arcade.rules.runs import Day
from game.arcade.rules.tower import Run
from game.coach.rules.moves import Motif, Move
from game.engine import peg_name
from game.engine.match import Match
from game.i18n import N_, _, ngettext

FEATS = {
    Feat.THREE: N_("Three!"),
    Feat.BLOCK: N_("Block!"),
    Feat.CHAIN: N_("Chain!"),
    Feat.DOUBLE: N_("Double threat!"),
    Feat.FOUR: N_("Four!"),
}
_FINISHES = {
    Motif.DOUBLE_THREAT: N_("a double threat"),
    Motif.STACKED_THREAT: N_("two stacked threats"),
    Motif.ZUGZWANG: N_("a zugzwang"),
}
_MOST_CROSSES = 9


def floor_name(floor: Floor) -> str:
    return _("Floor {number}").format(number=floor.number)


def win_in(moves: int) -> str:
    return _("Win in {moves}").format(moves=moves)


def aim(floor: Floor) -> str:
    if floor.win_in:
        text = _("You can force a win in {moves} here, but any win counts.")
    else:
        text = _("Beat {name} before time runs out. Threes, blocks and speed score more.")
    return text.format(moves=floor.win_in, name=floor.opponent.name)


def point(line: Sequence[Move]) -> str:
    """One sentence on why the moves that solved a puzzle win."""
    *leading, decisive, _four = line[::2]
    quiet = next((move for move in leading if move.motif is not Motif.THREAT), decisive)
    if quiet is not decisive:
        # Translators: {finish} is, for instance, "a double threat".
        text = _("The quiet ball on {quiet} threatens no four, but leads to {finish} by {peg}.")
    elif leading:
        text = _("Each three forces a block, until {peg} brings {finish}.")
    else:
        text = _("{peg} brings {finish}, and no reply stops the four.")
    finish = _(_FINISHES[decisive.motif])
    return text.format(quiet=peg_name(quiet.peg), peg=peg_name(decisive.peg), finish=finish)


def standing(match: Match) -> str:
    """Says how a run stands, given its last game."""
    run = Run("", match.tally)
    text = ngettext("Floor {number}, {lives} life", "Floor {number}, {lives} lives", run.lives)
    return text.format(number=run.floor.number, lives=run.lives)


def weekday_letters() -> list[str]:
    # Translators: the days of the week from Monday, at most two letters each.
    return _("Mo Tu We Th Fr Sa Su").split()


def date_name(day: int) -> str:
    # Translators: a date, in the codes of strftime.
    return date.fromordinal(day).strftime(_("%Y-%m-%d"))


def share_line(day: Day, moves: int, streak: int) -> str:
    """Sums a day up for sharing, without giving a move away."""
    tries = "×" * min(day.misses, _MOST_CROSSES) + "✓"
    if day.helped:
        tries = _("{tries} with a hint").format(tries=tries)
    text = _("Fourfall {date}: win in {moves} {tries}, streak {streak}")
    if day.is_late:
        text = _("Fourfall {date}, solved later: win in {moves} {tries}")
    return text.format(date=date_name(day.day), moves=moves, tries=tries, streak=streak)
