"""What the coach says in the guided first game. Each line has to fit a speech bubble."""

from game.ai.guide import Cue, Moment
from game.i18n import N_, _

_LINES = {
    Moment.DROP: N_("Your turn! Pick any cell, and drop a ball there."),
    Moment.LANDED: N_("Whichever grid you pick, a ball falls as far as it can: here to layer 1."),
    Moment.STACKED: N_("{name}'s ball lands on yours, in layer 2. Now fill the golden line!"),
    Moment.LINE: N_("Four in a straight line win. Fill the golden one."),
    Moment.THREE: N_("Three in a line! One more ball would win."),
    Moment.WAIT: N_("Now {name} drops a ball."),
    Moment.WAS_BLOCKED: N_("{name} blocked your three. Try a rising line: it climbs like stairs."),
    Moment.STAIRS: N_("The golden line rises: one step along, one layer up. Climb it!"),
    Moment.SUPPORT: N_("A ball cannot float. Put one below the next step of the rising line."),
    Moment.BLOCK: N_("Careful: {name} has three in a line. Block the fourth cell!"),
    Moment.LET_OFF: N_("{name} could have won there, and let you off. Block it now!"),
    Moment.BLOCKED: N_("Well blocked! That line can never win now."),
    Moment.FINISH: N_("You have three, and the fourth cell is ready. Take it and win!"),
    Moment.NO_LINE: N_("No line is open for you any more. Fill the cube, or skip ahead."),
    Moment.WON: N_("Four in a line: you win! Lines can also rise through the layers."),
    Moment.NOT_WON: N_("No four for you this time. Shall we try once more?"),
}


def coach_line(cue: Cue, opponent: str) -> str:
    if cue.moment is Moment.WON and cue.line and cue.line.rises:
        return _("You win, with a rising line through all four layers!")
    if cue.moment is Moment.WAS_BLOCKED and cue.line and cue.cell not in cue.line.cells:
        text = _("{name} blocked your three. Try a rising line! Its step needs a ball below.")
        return text.format(name=opponent)
    return _(_LINES[cue.moment]).format(name=opponent)
