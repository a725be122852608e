"""What the opponents say."""

from game.ai.ladder import known_opponent
from game.i18n import N_, _

# For each Mood: while waiting, after a win, after a loss.
_QUIPS = {
    "classic1": (N_("Peep! So many pegs!"), N_("Peep? Did I win?"), N_("Peep! Again, again!")),
    "rookie": (N_("I am new to this, too."), N_("Ha, four in a row!"), N_("I never saw that one!")),
    "amateur": (N_("Beep. Take your time."), N_("Beep. Line complete."), N_("Bzzt. Well played!")),
    "classic2": (N_("Hm. I can wait."), N_("Sweet as honey."), N_("Grr. Fair and square.")),
    "classic4": (N_("Go on, try something."), N_("Outfoxed!"), N_("Cunning. I like it.")),
    "classic5": (N_("After you, please."), N_("A pleasure, as ever."), N_("My compliments!")),
    "classic3": (N_("I see every line."), N_("Hoo! As foreseen."), N_("Hoo taught you that?")),
    "expert": (N_("Your move. Over."), N_("Mission complete."), N_("Stellar play!")),
    "master": (
        N_("Think of the ending."),
        N_("Thus it was written."),
        N_("The pupil is a master."),
    ),
    "champion": (N_("Show me your best."), N_("The cube is mine."), N_("The crown is yours.")),
    "sparring": (
        N_("I play as you do."),
        N_("That could be you next time."),
        N_("Now I must get better, too."),
    ),
}


def quip(opponent_id: str, mood: int) -> str:
    return _(_QUIPS[known_opponent(opponent_id).id][mood])
