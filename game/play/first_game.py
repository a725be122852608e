"""The guided first game as a way to play. It is saved like any other, and is never rated."""

from random import Random
from typing import Self

from game.ai.guide import Gentle, Moment, cue_after
from game.ai.ladder import LADDER
from game.engine.actions import FIRST_GAME, Action, Setup, Verb
from game.play.host import Host
from game.play.journals import Journal, SavedGame, new_key
from game.play.local import Local
from game.play.players import Human, Program
from game.play.saves import Saves
from game.play.table import Table

# The opponent takes this many times its usual pause, so that the coach's line can be read.
_USUAL_PAUSE = 1.6
_PAUSES = {Moment.LANDED: 7.0, Moment.THREE: 5.0, Moment.BLOCKED: 4.5}


def is_newcomer(saves: Saves) -> bool:
    """Whether the player has no saved game. For a guest, anybody's game or score counts."""
    name = saves.player
    has_scores = not name and any(saves.scores.rankings().values())
    has_record = saves.players.record(saves.player_name(0)).total.games
    return not (has_scores or has_record or saves.latest_game(name=name or None))


class FirstGame(Local):
    name = FIRST_GAME

    @classmethod
    def start(cls, host: Host) -> Self:
        return cls(host, _new_game(host))

    @classmethod
    def can_resume(cls, saves: Saves, game: SavedGame) -> bool:
        return not game.match.is_over

    def play_again(self) -> None:
        self.table.close()
        self._lay(_new_game(self._host))

    def skip(self) -> None:
        """End the game without a result, so that Continue does not offer it."""
        if not self.table.match.is_over:
            self.table.record(Action(Verb.ABORT, 0, self._host.saves.now()))

    def tick(self, dt: float, visible: bool = True) -> None:
        if self.table.is_program_to_move:
            dt /= _PAUSES.get(cue_after(self.table.match.moves).moment, _USUAL_PAUSE)
        self.table.tick(dt, visible)

    def _lay(self, journal: Journal) -> None:
        opponent = Program(Gentle(), Random(self._host.rng.getrandbits(64)))
        self.table = Table(self._host, journal, (Human(), opponent))
        if not journal.match.assisted:  # The coach's words are help, so the win earns no star.
            self.table.note_study()


def _new_game(host: Host) -> Journal:
    key, seats = new_key(), (host.saves.human(0), LADDER[0].seat())
    return host.saves.games.create(Setup(key, host.saves.now(), seats, 0, mode=FIRST_GAME), key)
