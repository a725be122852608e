"""The readable account of a duel. It is in the data folder: appends fail in synced folders."""

import re
from collections.abc import Callable, Iterator
from pathlib import Path

from game.duel.protocol.conversation import Conversation
from game.duel.protocol.message import Kind, Message
from game.engine import peg_name
from game.engine.conditions import format_line
from game.engine.match import Match
from game.engine.names import printable
from game.files.writing import write_atomically
from game.i18n import N_, _
from game.store.folder import DataFolder
from game.store.players import NO_NAME

_SENTENCES = {
    Kind.HELLO: N_("{name} is here, with the id {id}."),
    Kind.KNOCK: N_("{name} knocks."),
    Kind.ACCEPT: N_("{name} accepts."),
    Kind.CONFIRM: N_("{name} confirms."),
    Kind.MOVE: N_("Ball {ball}: {name} plays {peg}."),
    Kind.RESIGN: N_("{name} resigns after ball {ball}."),
    Kind.REMATCH: N_("{name} wants a rematch."),
    Kind.AWAY: N_("{name} is away."),
    Kind.BACK: N_("{name} is back."),
    Kind.ABORT: N_("{name} aborts after ball {ball}."),
    Kind.BYE: N_("{name} says goodbye."),
}


def _folder(data: DataFolder) -> Path:
    return data.path / "duels" / "logs"


def forget(data: DataFolder, name: str) -> None:
    """Take a removed player's name out of every log."""
    word = re.compile(rf"(?<!\w){re.escape(name)}(?!\w)", re.IGNORECASE)
    for path in _folder(data).glob("*.log"):
        text, count = word.subn(NO_NAME, path.read_text("utf-8", "replace"))
        if count:
            write_atomically(path, text.encode())


class Log:
    def __init__(self, data: DataFolder, key: str, now: Callable[[], str], games: int) -> None:
        """Open the log of a duel in which this many `games` have begun already."""
        self.path: Path = _folder(data) / f"{key}.log"
        self._data, self._now, self._games = data, now, games

    def write(self, *sentences: str) -> None:
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            with self.path.open("a", encoding="utf-8") as file:
                file.writelines(f"{self._now()}  {printable(it)}\n" for it in sentences)
        except OSError as error:
            self._data.tell_cannot_save(error)

    def note(self, message: Message, talk: Conversation) -> None:
        """Tell of a message that `talk` has just taken."""
        self.write(*self._sentences(message, talk))

    def _sentences(self, message: Message, talk: Conversation) -> Iterator[str]:
        name = talk.name_of(message)
        if not (message.kind is Kind.BACK and message.text):
            yield _(_SENTENCES[message.kind]).format(
                name=name, id=message.sender, ball=message.balls, peg=peg_name(message.peg)
            )
        for line in message.lines:
            yield _("Conditional line: {line}").format(line=format_line(line))
        if message.invited:
            yield _("{name} invites {other}.").format(name=name, other=message.invited)
        if talk.chat and talk.chat[-1] is message:
            yield _("{name} says: {text}").format(name=name, text=message.text)
        if talk.series is None:
            return
        match = talk.series.match
        if talk.game > self._games:
            self._games = talk.game
            starter = match.setup.seats[match.setup.starter].name
            yield _("Game {number}: {name} begins.").format(number=talk.game, name=starter)
        if message.kind is Kind.MOVE:
            yield from _aftermath(match, message.balls)


def _aftermath(match: Match, balls: int) -> Iterator[str]:
    if len(match.moves) < balls:
        yield _("That move crossed the end of the game and does not count.")
        return
    for index in range(balls, len(match.moves)):
        yield _("Ball {ball}: {name} plays {peg}, as announced.").format(
            ball=index + 1,
            name=match.setup.seats[match.actions[index].seat].name,
            peg=peg_name(match.moves[index]),
        )
    if match.winner is not None:
        yield _("{name} wins.").format(name=match.setup.seats[match.winner].name)
    elif match.is_decided:
        yield _("It is a draw.")
