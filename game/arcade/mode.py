"""A run up the Tower: one table after another. Its journals are all that is saved of it."""

from collections.abc import Sequence
from typing import Self

from game.arcade.climbs import Climbs, run_id_of
from game.arcade.rules.points import Earnings
from game.arcade.rules.runs import Contest
from game.arcade.rules.tower import MODE, Run
from game.engine.actions import Action, Seat, Verb
from game.engine.match import Match
from game.highscore.lists import Entry
from game.play.host import Host
from game.play.journals import Journal, SavedGame, new_key
from game.play.mode import Mode
from game.play.saves import Saves
from game.play.table import Table


class Tower(Mode):
    name = MODE
    table: Table
    before: Run  # as it stood before the game on the table
    run: Run  # as it stands with that game
    earned: Earnings  # what that game has earned so far

    def __init__(self, host: Host, before: Run, journal: Journal) -> None:
        self._host = host
        self._lay(before, journal)

    @classmethod
    def begin(cls, host: Host) -> Self:
        run = Run(new_key())
        return cls(host, run, _next_journal(host, run, host.saves.human(0)))

    @classmethod
    def can_resume(cls, saves: Saves, game: SavedGame) -> bool:
        """Whether it is the last game of a run that goes on, even if that game is over."""
        if (run_id := run_id_of(game.key)) is None:
            return False
        run = Run(run_id, game.match.tally, is_given_up=game.match.is_aborted)
        return not (run.is_over or (game.match.is_over and saves.games.read(run.key)))

    @classmethod
    def resume(cls, host: Host, game: SavedGame) -> Self | None:
        saves, run_id = host.saves, run_id_of(game.key)
        if run_id is None or not cls.can_resume(saves, game):
            return None
        earlier = (it for it in Climbs(saves.games).games(run_id) if it.setup.game_id != game.key)
        before, journal = Run.of(run_id, earlier), saves.games.open(game.key)
        return cls(host, before, journal) if journal else None

    @classmethod
    def open_games(cls, saves: Saves) -> list[Match]:
        """A game from a given position counts as assisted, so fair play would overlook it."""
        return [it.match for it in saves.open_games() if run_id_of(it.key) and it.match.assisted]

    @property
    def can_play_again(self) -> bool:
        return self.table.match.is_over and not self.run.is_over

    def play_again(self) -> None:
        """Begins the next floor, or this one from another position."""
        journal = _next_journal(self._host, self.run, self.table.seats[0])
        self.table.close()
        self._lay(self.run, journal)

    def give_up(self) -> None:
        """End the run with the score that it has. An aborted game says so in the journals."""
        if self.can_play_again:
            self.play_again()
        if not self.table.match.is_over:
            self._record(Action(Verb.ABORT, 0, self._host.saves.now()))

    def _lay(self, before: Run, journal: Journal) -> None:
        amber, blue = map(self._host.player_for, journal.match.setup.seats)
        self.before = before
        self.table = Table(self._host, journal, (amber, blue), lambda act, _: self._record(act))
        self._follow()

    def _record(self, action: Action) -> None:
        with self._host.saves.folder.together():
            self.table.record(action)
            self._follow()

    def _follow(self) -> None:
        match = self.table.match
        self.run, self.earned = self.before.after(match), self.before.earnings(match)
        if self.run.is_over:
            _enter(self._host.saves, self.run, match)


def _next_journal(host: Host, run: Run, player: Seat) -> Journal:
    dealt = Climbs(host.saves.games).dealt[run.floor.number]
    return host.saves.games.create(
        run.next_setup(player, host.saves.now(), dealt, host.rng), run.key
    )


def _enter(saves: Saves, run: Run, last: Match) -> None:
    """Puts the run on its list at once, so that signing only changes the name."""
    name = last.setup.seats[0].name
    at = last.actions[-1].at if last.actions else last.setup.at
    saves.scores.enter(Contest.TOWER, Entry(run.id, name, run.score, at, rung=run.cleared))


def settle_runs(saves: Saves) -> Sequence[SavedGame]:
    """Enter the finished runs that the list lacks. Returns the last game of each open one."""
    climbs, still_open = Climbs(saves.games), []
    for run_id, keys in reversed(climbs.keys.items()):
        if not (saves.scores.was_entered(run_id) or saves.games.is_held(keys[-1])):
            games = climbs.games(run_id)
            if (run := Run.of(run_id, games)).is_over:
                _enter(saves, run, games[-1])
            else:
                still_open.append(SavedGame(keys[-1], games[-1]))
    return still_open[::-1]
