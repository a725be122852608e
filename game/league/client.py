"""A member's side: read the league, hand in orders, and see them played provisionally."""

import time
from collections.abc import Iterable, Sequence
from pathlib import Path

from msgspec.structs import replace

from game.engine import Side, format_moves
from game.engine.conditions import ConditionalLine
from game.engine.names import name_key
from game.league.chain import NoLeagueError
from game.league.courier import PAUSE, Courier, Snapshot, own_file
from game.league.memberships import Membership, Memberships, OpenGame, new_id
from game.league.rules import order_file
from game.league.rules.evaluation import preview
from game.league.rules.order_file import OrderFile
from game.league.rules.orders import MAX_MILLIS, Deed, Join, Move, Order, Recall, Resign, Win
from game.league.rules.rulings import find_member
from game.league.rules.state import Game, League, Member, Notice, Receipt, games_with_master
from game.league.rules.wins import shared_wins
from game.sharing.poller import Poller
from game.store.folder import DataFolder


def move_in(game: Game, peg: int, seconds: float, lines: tuple[ConditionalLine, ...] = ()) -> Move:
    """Order the game's next ball. It lapses if any ball before it turns out otherwise."""
    millis = min(round(seconds * 1000), MAX_MILLIS)
    return Move(game.key, len(game.moves) + 1, peg, lines, game.moves, millis)


class Client:
    """`refresh` and `deliver` wait for the folder. A front end calls `watch`, and then `poll`."""

    def __init__(self, data: DataFolder, path: Path) -> None:
        self.path, self._data = path, data
        self.memberships = Memberships(data)
        self.official = League()
        self.league = self.official  # with the provisional orders played
        self.trouble = ""
        self.is_away = False  # The folder is out of reach, or the league is not in it.
        self.is_empty = False  # The folder holds no league.
        self.is_disputed = False  # Two masters have written, so no result is certain.
        self._courier = Courier(data, path)
        self._poller: Poller[tuple[str, ...], Snapshot] | None = None
        self._snapshot = Snapshot()
        self._shows_last_seen = False

    @property
    def membership(self) -> Membership:
        return self.memberships.get(self.official.id)

    def refresh(self, *, or_last_seen: bool = False) -> None:
        """Read the folder now. Raises GameError if it cannot be used.

        With `or_last_seen`, the league as it was last seen will do, and orders wait.
        """
        self._take(snapshot := self._courier.exchange(()))
        if or_last_seen:
            self._show_last_seen()
        if snapshot.error and not (or_last_seen and self.official.id):
            raise snapshot.error

    def deliver(self) -> None:
        """Put the orders into the folder now. Raises OSError; they are kept for the next visit."""
        self._courier.hand_in(self.membership.orders)

    def watch(self, pause: float = PAUSE) -> None:
        self._courier.least_pause = pause
        self._poller = Poller(self._courier, self.membership.orders, time.monotonic)

    def poll(self) -> None:
        assert self._poller
        if snapshot := self._poller.poll():
            self._take(snapshot)
        if stall := self._poller.stall:
            self.trouble, self.is_away = stall.reason, True
        self._show_last_seen()
        self._poller.send(self.membership.orders)

    def _show_last_seen(self) -> None:
        """While the folder is away, show the league that was in it."""
        if self.is_away and not (self.official.id or self._shows_last_seen):
            self._shows_last_seen = True
            if known := self.memberships.at(self.path):
                self._show(self._courier.last_seen(known.id))

    def wait(self, seconds: float) -> bool:
        assert self._poller
        return self._poller.wait(seconds)

    def close(self, patience: float) -> None:
        """Give the last order a moment to go. What stays behind goes with the next visit."""
        if self._poller:
            self._poller.send(self.membership.orders)
            self._poller.finish(patience)

    def _take(self, snapshot: Snapshot) -> None:
        official = snapshot.official
        self.trouble = str(snapshot.error or (official.trouble if official else ""))
        self.is_away = snapshot.error is not None
        self.is_empty = isinstance(snapshot.error, NoLeagueError)
        self._show(snapshot)

    def _show(self, snapshot: Snapshot) -> None:
        official = snapshot.official
        if official is None or snapshot[:2] == self._snapshot[:2]:
            return
        self._snapshot, self.official = snapshot, official.league
        self.is_disputed = bool(official.fork)
        if self.membership.members or self.membership.master:
            self.memberships.note_folder(self.official, self.path)
        self._drop_done_orders()
        own = map(own_file, self.membership.orders)
        self._preview(self.official, (*snapshot.files, *own))
        self._seat_unknown_players()
        self._forget_if_left()

    def _drop_done_orders(self) -> None:
        """Forget the own orders that are settled, once nobody needs them to tell a stranger's."""
        own = self.membership
        private = [it for it in own.members if not own.sharing.get(it)]
        if unwanted := [
            it for it in own.orders if any(self._offers(own_file(it), m) for m in private)
        ]:
            self._change_orders(remove=unwanted)
        done = {text for text in self.membership.orders if self._is_done(own_file(text))}
        members = [it for it in map(self.official.member, self.membership.members) if it]
        if done and not (self.unread_notices(members) or self.foreign_orders(members)):
            self._mark_read(members)
            self._change_orders(remove=done)

    def _is_done(self, file: OrderFile) -> bool:
        deeds = (order.deed for order in file.orders)
        games = (self.official.games.get(it.game) for it in deeds if isinstance(it, Move | Resign))
        is_read = file.digest in self.official.evaluated and not self.is_disputed
        return is_read and all(game and game.is_over for game in games)

    def _change_orders(self, add: Iterable[str] = (), remove: Iterable[str] = ()) -> None:
        new, gone = tuple(add), {*remove, *add}
        self.memberships.update(
            self.official.id,
            lambda it: replace(it, orders=(*(o for o in it.orders if o not in gone), *new)),
        )

    def _preview(self, league: League, files: Iterable[OrderFile]) -> None:
        self.league = preview(league, files)
        people = [member for member in self.members if not member.program]
        open_games = tuple(
            OpenGame(
                it.key,
                league.name(it.players[0]),
                league.name(it.players[1]),
                format_moves(it.moves),
            )
            for it in self.games_of(people)
            # A resignation could still be taken out of the folder.
            if not (it.board.is_over or self.official.games[it.key].is_over)
        )
        if open_games != self.membership.open_games:
            self._remember(open_games=open_games)

    @property
    def is_master(self) -> bool:
        return bool(self.official.master) and self.membership.master == self.official.master

    @property
    def members(self) -> list[Member]:
        """The members who play from this data folder."""
        known = self.league.members
        return [known[it] for it in self.membership.members if it in known]

    def player_name(self, member: Member) -> str:
        """Give the name that a member has in this data folder."""
        return self.memberships.player_name(self.official.id, member.id) or member.name

    def is_called(self, member: Member, name: str) -> bool:
        return name_key(name) in map(name_key, (member.name, self.player_name(member)))

    def find_member(self, name: str) -> Member | None:
        return next((it for it in self.members if self.is_called(it, name)), None)

    def join(self, name: str, program: str = "", wins: Sequence[Win] = ()) -> Member:
        known = self.find_member(name)
        member = Member(known.id, known.name, program) if known else Member(new_id(), name, program)
        if member != known:
            self._seat(member, name)
            self.hand_in(member.id, [Join(member.id, member.name, program), *wins])
        return member

    def take_seat(self, key: str) -> Member:
        """Play from here as a member who joined by hand or from another machine."""
        member = find_member(self.official, key)
        if member.id not in self.membership.members:
            self._mark_read([member])  # What was ordered before now was not expected from here.
            self._seat(member, member.name)
            self._preview(self.league, ())
        return member

    def _seat(self, member: Member, name: str) -> None:
        with self._data.together():
            if member.id not in self.membership.members:
                self._remember(sharing=self.membership.sharing | {member.id: False})
            self.memberships.seat(self.official.id, member, name)
            self.memberships.note_folder(self.official, self.path)

    def _seat_unknown_players(self) -> None:
        """Release 1.1 knew a seat's player only by name, and the migration may not have had it."""
        for member in self.members:
            if not (member.program or member.id in self.membership.players):
                self.memberships.seat(self.official.id, member, member.name)

    def leave(self, member: Member) -> None:
        """Give up a seat. A seat that was taken by mistake leaves its owner's wins alone."""
        with self._data.together():
            if self.membership.sharing.get(member.id, True):
                self.set_sharing(member, False)
            self.memberships.unseat(self.official.id, member.id)
            self._preview(self.league, ())
            self._forget_if_left()

    def _forget_if_left(self) -> None:
        own = self.membership
        is_read = all(own_file(text).digest in self.official.evaluated for text in own.orders)
        if own.folder and is_read and not (own.members or own.master):
            self.memberships.forget(own.id)

    def shares(self, member: Member) -> bool:
        return self.membership.sharing.get(member.id, False)

    def set_sharing(self, member: Member, shares: bool) -> None:
        """Say whether wins from outside the league go to the club. A no recalls those that went."""
        is_offered = any(self._offers(own_file(it), member.id) for it in self.membership.orders)
        self._remember(sharing=self.membership.sharing | {member.id: shares})
        if not shares and (is_offered or shared_wins(self.league, member.id)):
            self._drop_done_orders()
            self.hand_in(member.id, [Recall()])

    @staticmethod
    def _offers(file: OrderFile, member: str) -> bool:
        return all(isinstance(it.deed, Win) and it.player == member for it in file.orders)

    def sides(self, game: Game, members: Iterable[Member] | None = None) -> list[Side]:
        """Find the sides that these members, or all who play from here, have in the game."""
        ids = self.membership.members if members is None else [it.id for it in members]
        return [side for side in Side if self.league.players[game.players[side]] in ids]

    def games_of(self, members: Iterable[Member]) -> list[Game]:
        """List these members' games of this season, with the provisional balls."""
        ids = {member.id for member in members}
        league = self.league
        own = {key for keys in league.divisions for key in keys if league.players[key] in ids}
        divisions = (keys for keys in league.divisions if not own.isdisjoint(keys))
        games = (game for keys in divisions for game in league.games_among(keys))
        return [game for game in games if not own.isdisjoint(game.players)]

    def due_games(self, members: list[Member]) -> list[Game]:
        """List the games in which one of these members is to move, the most urgent first."""
        waiting = games_with_master(self.league.pending.values())
        games = (it for it in self.games_of(members) if not it.is_over and it.key not in waiting)
        due = [game for game in games if game.turn in self.sides(game, members)]
        return sorted(due, key=lambda game: self.deadline(game) or float("inf"))

    def deadline(self, game: Game) -> int | None:
        """Say when the move is due. No time runs until a round has published the last ball."""
        official = self.official.games[game.key]
        return official.due if official.moves == game.moves and not game.is_over else None

    def hand_in(self, player: str, deeds: Iterable[Deed]) -> None:
        """Save the orders here at once, so that they count provisionally."""
        text = order_file.write(player, deeds, note=new_id()).decode()
        self._change_orders(add=[text])
        self._preview(self.league, [own_file(text)])

    def offer_wins(self, member: Member, wins: Sequence[Win]) -> None:
        """Send wins to the club. The same ones make the same file, until they are recalled."""
        if wins:
            note = str(self.official.recalls.get(member.id, ""))
            text = order_file.write(member.id, wins, note).decode()
            is_read = own_file(text).digest in self.official.evaluated
            if not is_read and text not in self.membership.orders:
                self._change_orders(add=[text])

    def cases_of(self, members: Iterable[Member]) -> list[Order]:
        """List these members' orders that the master has set aside."""
        members = list(members)
        return [
            it for it in self.official.cases.values() if self.official.member(it.player) in members
        ]

    def unread_notices(self, members: Iterable[Member]) -> list[Notice]:
        read = self.membership.notices_read
        return [
            notice
            for member in members
            for notice in self.official.notices.get(member.id, ())
            if notice.round > read.get(member.id, 0)
        ]

    def foreign_orders(self, members: Iterable[Member]) -> list[tuple[Member, Receipt]]:
        """Find the new order files in these members' names that this copy did not write."""
        membership = self.membership
        new = [
            (member, receipt)
            for member in members
            for receipt in self.official.receipts.get(member.id, ())
            if receipt.round > membership.notices_read.get(member.id, 0)
        ]
        own = {own_file(text).digest for text in membership.orders} if new else set()
        return [(member, receipt) for member, receipt in new if receipt.digest not in own]

    def mark_notices_read(self, members: Sequence[Member]) -> None:
        if self.unread_notices(members) or self.foreign_orders(members):
            self._mark_read(members)
            self._drop_done_orders()

    def _mark_read(self, members: Sequence[Member]) -> None:
        read = {member.id: self.official.round for member in members}
        self._remember(notices_read=self.membership.notices_read | read)

    def _remember(self, **fields: object) -> None:
        self.memberships.update(self.official.id, lambda it: replace(it, **fields))
