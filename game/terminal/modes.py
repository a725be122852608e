"""What the terminal says and accepts in each mode, beyond the game on the table."""

from collections.abc import Callable
from pkgutil import resolve_name
from typing import NamedTuple

from game import features
from game.engine.actions import LOCAL
from game.i18n import N_, NP_, _, in_every_language
from game.play.session import Session

# Translators: a command is one or more words to type, set apart by spaces. The first is the one
# that the help shows. Add a spelling without accents, and use no word for two commands.
AGAIN = NP_("command", "again p rematch")
UNDO = NP_("command", "undo u")
REDO = NP_("command", "redo")
HINT = NP_("command", "hint h")
WHY = NP_("command", "why w")
SCORES = NP_("command", "scores")
QUIT = NP_("command", "quit q exit")


class Command(NamedTuple):
    words: str  # marked for the catalogue
    meaning: str
    do: Callable[[], str | None]  # returns what to print


def shown_word(words: str) -> str:
    return _(words).split()[0]


def accepted_words(words: str) -> set[str]:
    """List a command's words in every language, so that a script works in any of them."""
    return {word for text in in_every_language(words) for word in text.lower().split()}


class TerminalMode:
    """What a game at this screen needs. Other modes inherit from it."""

    sends_moves = False  # Moves go to another machine, so they can carry conditions.
    sends_words = False  # A move can carry a message.
    after_the_game: tuple[str, ...] = (AGAIN, WHY, SCORES, QUIT)  # the commands in the prompt
    no_game = N_("The game has not begun yet.")
    useless_commands: tuple[str, ...] = ()  # `help` leaves them out

    def __init__(self, session: Session) -> None:
        self.session = session

    def commands(self) -> list[Command]:
        return []

    def obey(self, line: str) -> str | None:
        """Carry out a command with arguments. Returns what to print, or None for other lines."""
        return None

    def is_urgent(self, line: str) -> bool:
        """Whether a piped line is carried out at once, without waiting for this side's turn."""
        return False

    def news(self) -> str:
        """What to print now, if anything. It may end the run by raising a GameError."""
        return ""

    @property
    def is_waiting(self) -> bool:
        """Whether it waits for another machine."""
        return False

    @property
    def is_finished(self) -> bool:
        return False

    def farewell(self) -> str:
        """What to print at the end. It may set the exit status by raising a GameError."""
        table = self.session.table
        return self.how_to_go_on() if table and not table.match.is_over else ""

    def how_to_go_on(self, command: str = "fourfall play --text --continue") -> str:
        is_saved = self.session.saves.folder.wait_for_save()
        return _("Saved. Go on with: {command}").format(command=command) if is_saved else ""


def terminal_mode(session: Session) -> TerminalMode:
    entry = features.modes()[session.mode.name if session.mode else LOCAL]
    kind: type[TerminalMode] = resolve_name(entry.terminal)
    return kind(session)
