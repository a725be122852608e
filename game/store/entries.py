"""The table of entries, and the lists that are worked out from it."""

from collections.abc import Iterable
from enum import StrEnum

from game.engine.match import Match
from game.highscore.entries import game_of
from game.highscore.file import dump_file
from game.highscore.lists import FASTEST_FROM_RUNG, STORED_PLACES, Entry, Lists, player_key
from game.store import games
from game.store.database import Database, remembered
from game.store.players import Role, player_id

WINS = "wins"  # the contest of the four classic lists; a feature's contest has its own id
FOUND = "found"  # the batch of entries that were only in the folder's own highscores.json

# Each row is the key of the name, and then the fields of an Entry.
_LISTED = """
    SELECT key, entries.id, name, score, at, seconds, rung FROM entries
    CROSS JOIN players ON players.id = player WHERE name IS NOT NULL AND state = 'listed'
"""
_BY_POINTS = "ORDER BY score DESC, turn, entries.id"


class State(StrEnum):
    LISTED = "listed"
    SET_ASIDE = "set aside"  # with its import, or with the old lists; it can be imported again
    VOID = "void"  # its game has turned out otherwise
    REMOVED = "removed"  # for good


def listed(db: Database, where: str, *values: object, order: str = _BY_POINTS) -> list[Entry]:
    return [Entry(*row[1:]) for row in db.rows(f"{_LISTED} AND {where} {order}", *values)]


@remembered
def by_points(db: Database, contest: str, places: int = -1) -> tuple[Entry, ...]:
    where = "contest = ?" if contest == WINS else "contest = ? AND score > 0"
    return tuple(listed(db, where, contest, places, order=f"{_BY_POINTS} LIMIT ?"))


@remembered
def lists(db: Database) -> Lists:
    # The best entry of each id. A person may have several ids.
    bests = f"""entries.rowid IN (SELECT (
        SELECT rowid FROM entries WHERE player = p.id AND contest = '{WINS}' AND state = 'listed'
        {_BY_POINTS} LIMIT 1) FROM players p)"""
    personal: dict[str, Entry] = {}
    for key, *fields in db.rows(f"{_LISTED} AND {bests} {_BY_POINTS}"):
        personal.setdefault(key, Entry(*fields))
    by_time = f"ORDER BY seconds, turn, entries.id LIMIT {STORED_PLACES}"
    fastest = listed(db, "contest = ? AND rung >= ?", WINS, FASTEST_FROM_RUNG, order=by_time)
    return Lists(by_points(db, WINS, STORED_PLACES), tuple(personal.values()), tuple(fastest))


def lists_as_file(db: Database, old: Lists | None = None) -> bytes:
    """Write today's lists, or `old` ones, with the games of the entries that a screen can show."""
    written = old or lists(db)
    rows = (games.find_game(db, entry.id) for entry in written.shown())
    return dump_file(written, {row["key"]: games.journal_of(row) for row in rows if row})


def put_entry(db: Database, entry: Entry, contest: str = WINS, **columns: object) -> None:
    """Under a signature with its name, unless `columns` name its `player`."""
    row = {"id": entry.id, "contest": contest, "score": entry.score, "at": entry.at}
    row |= {"seconds": entry.seconds, "rung": entry.rung, "turn": db.version, "batch": ""}
    row |= {"state": State.LISTED, "is_removed": False}
    if "player" not in columns:
        row["player"] = player_id(db, entry.name, Role.SIGNATURE)
    db.put("entries", **(row | columns))


def set_state(db: Database, state: State, where: str, *values: object) -> None:
    db.update("entries", where, *values, state=state, is_removed=state is State.REMOVED)


def follow_game(db: Database, key: str, match: Match, seated: games.Seated) -> None:
    """Enter the game's win if somebody here has won it, or take back one that is a win no more."""
    before = db.row("SELECT * FROM entries WHERE id = ?", key)
    winner = None if match.winner is None else seated[match.winner]
    is_here = winner and db.value("SELECT role FROM players WHERE id = ?", winner) != Role.AWAY
    if is_here and (win := games.win_of(key, match)):
        is_other = before and not before["batch"] and before["score"] != win.score
        if before is None or before["state"] == State.VOID or is_other:
            put_entry(db, win, player=winner)
    elif before and not before["batch"]:
        set_state(db, State.VOID, "id = ? AND state = 'listed'", key)


def sign(db: Database, entry_id: str, name: str, *, hand_over: bool) -> None:
    """Put the entry under this name.

    A guest's win goes to that name's record too. A player keeps theirs, unless told to
    `hand_over`. A rated loss that was undone and then won stays a loss of whoever lost.
    """
    game = games.find_game(db, entry_id)
    if game and game["is_own"] and game["points"] in (0, 1):
        seat = 0 if game["points"] else 1
        role = game[f"role{seat}"]
        # Under the loser's name, the game would drop out of both records.
        loser = game[f"name{1 - seat}"] if game[f"role{1 - seat}"] == Role.PLAYER else None
        is_seated = name == game[f"name{seat}"] or (loser and player_key(name) == player_key(loser))
        if not is_seated and (role == Role.GUEST or (hand_over and role == Role.PLAYER)):
            db.update(
                "games", "key = ?", entry_id, **{("amber", "blue")[seat]: player_id(db, name)}
            )
    db.update("entries", "id = ?", entry_id, player=player_id(db, name, Role.SIGNATURE))


def can_import(db: Database, entry: Entry) -> bool:
    return db.value("SELECT state FROM entries WHERE id = ?", entry.id) in (None, State.SET_ASIDE)


def import_entries(db: Database, entries: Iterable[Entry], batch: str) -> None:
    """In their order. Their games are kept to be watched and verified, and count for nobody."""
    for place, entry in enumerate(entries):
        if can_import(db, entry):
            put_entry(db, entry, batch=batch, turn=db.version + place)
        if entry.game and not games.find_game(db, entry.id):
            match = game_of(entry)
            seated = games.seat_players(db, match.setup.seats, ()) if match else (None, None)
            foreign = {"is_own": False, "is_open": False, "number": 0, "touched": None}
            games.put_game(db, entry.id, match, seated, games.Result(), **foreign)
