"""Games that only their journals tell of: all of release 1.0, and what a crash left uncounted."""

from collections import Counter
from collections.abc import Iterable, Sequence

from game.engine.match import Match
from game.engine.names import clean_name
from game.highscore.lists import STORED_PLACES, Entry, Lists, player_key
from game.store import entries, games
from game.store.database import Database
from game.store.migrate import formats as old
from game.store.migrate.ledger import carry


class Clues:
    """What a journal does not say: who signed it, and which side of a duel sat here."""

    def __init__(
        self, lists: Lists, archives: Sequence[Lists], progress: old.Progress, names: Iterable[str]
    ) -> None:
        """`archives` are the lists from before they were started anew; `names` play here."""
        self._lists, self._archives = lists, archives
        self._listed = {entry.id: entry.name for entry in lists.entries()}
        self._best = {entry.player: entry.score for entry in lists.personal}
        self._archived = {it.id: it.name for archive in archives for it in archive.entries()}
        counted = {it.game: clean_name(it.name) for it in progress.recent}
        self._signed = counted | self._archived | self._listed
        self._names = set(map(player_key, names))

    def count(self, db: Database, found: dict[str, Match], *, hand_over: bool) -> None:
        """With `hand_over`, each win counts for whoever signed it, as it did in release 1.0."""
        for key, match in found.items():
            here = [match.winner] if match.winner is not None and key in self._signed else []
            seats = here if match.setup.terms.remote else match.humans
            self._names.update(player_key(match.setup.seats[seat].name) for seat in seats)
        for key, match in found.items():
            db.version += 1
            before = db.row("SELECT amber, blue FROM games WHERE key = ? AND is_own", key)
            at_screen = self._seats_here(key, match) if match.setup.terms.remote else None
            amber, blue = before or games.seat_players(db, match.setup.seats, at_screen)
            games.put_game(db, key, match, (amber, blue), games.result_of(match))
            entries.follow_game(db, key, match, (amber, blue))
            if name := self._signed.get(key):
                entries.sign(db, key, name, hand_over=hand_over)
            win = next(iter(entries.listed(db, "entries.id = ?", key)), None)
            if win and key not in self._listed and not self._belongs_on_lists(win):
                entries.set_state(db, entries.State.SET_ASIDE, "id = ?", key)

    def _seats_here(self, key: str, match: Match) -> list[int]:
        winner = match.winner
        if key in self._signed and winner is not None:
            return [winner]
        seats = [it for it in (0, 1) if player_key(match.setup.seats[it].name) in self._names]
        if len(seats) < 2:
            return seats
        # Both play here at times. A line made here would have been signed.
        return [1 - winner] if winner is not None and match.ending is None else []

    def _belongs_on_lists(self, entry: Entry) -> bool:
        """Whether a win that is not on the lists never got there, or has merely dropped off."""
        if entry.id in self._archived or any(_has_no_room(it, entry) for it in self._archives):
            return False
        # If it would be its name's best, it was signed with another name, which is not known.
        is_names_best = entry.score > self._best.get(entry.player, -1)
        return not (_has_no_room(self._lists, entry) and is_names_best)


def _has_no_room(lists: Lists, entry: Entry) -> bool:
    return len(lists.eternal) == STORED_PLACES and entry.score <= lists.eternal[-1].score


def carry_progress(db: Database, progress: old.Progress) -> None:
    """Make each record against a program what progress.json says, which knew every signature."""
    names: dict[str, str] = {}
    gaps: dict[tuple[str, str], Counter[int]] = {}
    for it in progress.standings:
        names[player_key(it.name)] = clean_name(it.name)
        counts = it.wins, it.draws, it.losses, it.unassisted_wins
        gaps[player_key(it.name), it.opponent] = Counter(dict(enumerate(counts)))
    decided = f"{games.WITH_NAMES} WHERE points IS NOT NULL AND (amber IS NULL) != (blue IS NULL)"
    for row in db.rows(decided) if progress.standings else ():
        name = row["name0"] or row["name1"]
        points = row["points"] if row["amber"] else 1 - row["points"]
        names.setdefault(player_key(name), name)
        counted = points == 1, points == 0.5, points == 0, points == 1 and not row["assisted"]
        gaps.setdefault((player_key(name), row["opponent"]), Counter()).subtract(
            dict(enumerate(counted))
        )
    # If it has fewer games than the journals, it was behind, and only adds what they lack.
    is_behind = sum(gap[0] + gap[1] + gap[2] for gap in gaps.values()) < 0
    for (player, opponent), gap in gaps.items():
        more = [max(0, gap[n]) if is_behind else gap[n] for n in range(4)]
        if player and any(more):
            carry(db, names[player], opponent, more)
