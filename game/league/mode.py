"""A visit to a league. The folder decides what happens; the table shows one game of it."""

import time
from pathlib import Path
from random import Random

from msgspec.structs import replace

from game.ai.brain import Brain, Stop
from game.ai.ladder import known_opponent
from game.ai.worker import Job
from game.engine import Side
from game.engine.actions import Action, Tally, Verb
from game.engine.conditions import ConditionalLine
from game.engine.match import Match
from game.engine.names import excerpt
from game.errors import InputError
from game.i18n import _
from game.league.client import Client, move_in
from game.league.games import (
    LEAGUE,
    best_wins,
    follow_official,
    journal_key,
    match_of,
    open_matches,
)
from game.league.master_queue import MasterQueue
from game.league.rules.orders import Move, Resign
from game.league.rules.state import Game, League, Member
from game.patience import patience
from game.play.host import Host
from game.play.mode import Mode
from game.play.players import Human, Remote
from game.play.saves import Saves
from game.play.table import Attachment, Draft, Table

_CLOSING_SECONDS = patience(1.5)


class LeagueVisit(Mode):
    """A visit by all members who play from this data folder, or only by the one called `only`.

    A front end calls `client.watch()` and then ticks. Without one, call `play_programs`.
    """

    name = LEAGUE

    def __init__(self, host: Host, folder: Path, only: str | None = None) -> None:
        self.client = Client(host.saves.folder, folder)
        self.master = MasterQueue(host.saves.folder, folder)
        self.table: Table | None = None
        self._host, self._only = host, only
        self._key = ""  # of the game on the table
        self._thought: dict[tuple[str, int], float] = {}  # seconds, by game and balls
        self._brains: dict[str, Brain] = {}
        self._job: Job[Move] | None = None
        self._seen: League | None = None  # the provisional league at the last tick
        self._settled: League | None = None  # the official one, once its results are all entered

    @classmethod
    def open_games(cls, saves: Saves) -> list[Match]:
        return open_matches(saves)

    @property
    def members(self) -> list[Member]:
        members = self.client.members
        return [it for it in members if not self._only or self.client.is_called(it, self._only)]

    @property
    def people(self) -> list[Member]:
        return [member for member in self.members if not member.program]

    @property
    def game(self) -> Game | None:
        """The game on the table, with its provisional balls."""
        return self.client.league.games.get(self._key)

    def due_games(self) -> list[Game]:
        return self.client.due_games(self.people)

    def next_due(self) -> Game | None:
        """Find the next due game after the one on the table, and then from the start."""
        due = self.due_games()
        at = next((index for index, game in enumerate(due) if game.key == self._key), None)
        return next(iter(due if at is None else due[at + 1 :] + due[:at]), None)

    def own_lines(self) -> tuple[ConditionalLine, ...]:
        """Give the conditional moves that wait for the other side's ball."""
        game = self.game
        return (
            game.lines if game and game.turn.other in self.client.sides(game, self.people) else ()
        )

    def join(self, name: str, program: str = "", shares: bool | None = None) -> Member:
        """Ask to take part. Without `shares`, a member's earlier choice stands."""
        wins = best_wins(self._host.saves, name) if shares and not program else []
        member = self.client.join(name, program, wins)
        if shares is not None:
            self.set_sharing(member, shares)
        return member

    def set_sharing(self, member: Member, shares: bool) -> None:
        self.client.set_sharing(member, shares)
        self._settled = None
        self._enter_results()

    def open(self, key: str) -> Table:
        """Put any game of the league on the table. Only one's own can be played."""
        game = self.client.league.games.get(key)
        if game is None:
            raise InputError(_("the league has no game '{game}'").format(game=excerpt(key)))
        self.put_away()
        own = self.client.sides(game, self.people)
        first, second = (Human() if side in own else Remote() for side in Side)
        league = self.client.league
        match, other = match_of(league, game), league.meetings(*game.players)[1]
        if other.is_over:  # The pair's two games show as a series.
            tally = Tally().plus(None if other.winner is None else other.winner.other)
            match = replace(match, setup=replace(match.setup, tally=tally))
        draft = Draft(journal_key(league.id, key), match)
        self._key, self.table = key, Table(self._host, draft, (first, second), self._send)
        self.table.run_clock(self._thought.get((key, len(game.moves)), 0.0))
        return self.table

    def put_away(self) -> None:
        if self.table:
            self.table.close()
        self._key, self.table = "", None

    def _send(self, action: Action, attachment: Attachment) -> None:
        """Turn what is done at the table into an order."""
        game = self.game
        assert game
        if action.verb is Verb.THINK:
            self._thought[game.key, len(game.moves)] = action.seconds
        elif action.peg is None:
            self.client.hand_in(game.players[action.seat], [Resign(game.key)])
        else:
            move = move_in(game, action.peg, action.seconds, attachment.lines)
            self.client.hand_in(game.players[game.turn], [move])
        self._follow()

    def _follow(self) -> None:
        if self.table and self.game is None:  # Its season was an abandoned master's.
            self._key, self.table = "", None
        if self.table and (game := self.game):
            match = match_of(self.client.league, game)
            shown = self.table.match
            if (match.moves, match.is_over, match.winner) != (
                shown.moves,
                shown.is_over,
                shown.winner,
            ):
                self.table.show(replace(match, setup=shown.setup))

    def tick(self, dt: float, visible: bool = True) -> None:
        if self.table:
            self.table.tick(dt, visible and self.table.is_human_to_move)
        self.client.poll()
        self.master.tick(dt, self.client.is_master and not self.client.is_disputed)
        if self._job and (move := self._job.result()):
            self._job = self._seen = None
            self._hand_in_moves([move])
        if self.client.league is not self._seen:
            self._seen = self.client.league
            self._follow()
            if not self._job and (due := self._due_programs()):
                league, rng = self.client.league, Random(self._host.rng.getrandbits(64))
                self._job = Job(lambda stop: self._think(league, due[0], rng, stop))
        self._enter_results()

    def play_programs(self) -> list[Move]:
        """Make every due move of the programs, waiting for the folder. Raises GameError."""
        made: list[Move] = []
        # Two runs at once would give two different orders for each ball.
        with self._host.saves.folder.lock("league-programs"):
            self._host.saves.folder.reload()
            self.client.refresh()
            while due := self._due_programs():
                moves = [self._think(self.client.league, it, self._host.rng, Stop()) for it in due]
                self._hand_in_moves(moves)
                self.client.deliver()
                made += moves
        self._enter_results()
        self.client.deliver()
        return made

    def _due_programs(self) -> list[Game]:
        return self.client.due_games([member for member in self.members if member.program])

    def _think(self, league: League, game: Game, rng: Random, stop: Stop) -> Move:
        program = league.members[league.players[game.players[game.turn]]].program
        if program not in self._brains:
            self._brains[program] = known_opponent(program).brain()
        began = time.perf_counter()
        peg = self._brains[program].choose(game.board, rng, stop)
        return move_in(game, peg, time.perf_counter() - began)

    def _hand_in_moves(self, moves: list[Move]) -> None:
        """Hand in one file for each player."""
        by_player: dict[str, list[Move]] = {}
        for move in moves:
            if game := self.client.league.games.get(move.game):
                by_player.setdefault(game.players[(move.ball - 1) % 2], []).append(move)
        for player, own in by_player.items():
            self.client.hand_in(player, own)

    def _enter_results(self) -> None:
        client, saves = self.client, self._host.saves
        if client.official is self._settled or client.trouble:
            return
        self._settled = client.official
        follow_official(saves, client)
        for member in filter(client.shares, self.people):
            if member.id in client.official.members:
                client.offer_wins(member, best_wins(saves, client.player_name(member)))

    def wait(self, seconds: float) -> bool:
        return self.client.wait(seconds)

    def close(self) -> None:
        if self._job:
            self._job.cancel()
        self.put_away()
        self.master.close(_CLOSING_SECONDS)
        self.client.close(_CLOSING_SECONDS)
