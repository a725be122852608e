"""The table of games: a journal without names, its players' ids, and how it counts."""

import sqlite3
import zlib
from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from game import features
from game.engine.actions import Seat, Setup
from game.engine.match import Match
from game.engine.score import rung_beaten, score, stars_for
from game.files import lines
from game.files.journal import dump_action, dump_setup, load_match, load_setup
from game.highscore.lists import Entry
from game.store.database import Database
from game.store.players import NO_NAME, Role, player_id

Seated = tuple[str | None, str | None]  # players' ids by seat; None for a program

# For SQL: each game, with today's names and roles of its people.
WITH_NAMES = """
    SELECT games.*, a.name AS name0, a.role AS role0, b.name AS name1, b.role AS role1 FROM games
    LEFT JOIN players a ON a.id = amber LEFT JOIN players b ON b.id = blue
"""


class Result(NamedTuple):
    """How a game counts in the records."""

    points: float | None = None  # seat 0's; None while it is undecided
    rated: bool = False
    assisted: bool = False


def is_counted(match: Match) -> bool:
    """Whether games of its mode go into the records and the classic lists."""
    mode = features.modes().get(match.setup.mode)
    return mode is None or mode.is_counted


def result_of(match: Match, conceded_by: int | None = None) -> Result:
    """An aborted game counts for nobody, unless it was `conceded_by` a seat."""
    if not is_counted(match):
        return Result()
    points, rated = match.rated_points, match.rated_points is not None
    if conceded_by is not None and match.is_aborted:
        points, rated = float(conceded_by), match.is_rated
    elif not rated:
        points = match.points
    return Result(points, rated, points is not None and match.assisted and not rated)


def win_of(key: str, match: Match) -> Entry | None:
    """The entry that the game earns, if a person has won it."""
    points, seat = score(match), match.winner
    if points is None or seat is None or not is_counted(match):
        return None
    at = match.actions[-1].at if match.actions else match.setup.at
    name = match.setup.seats[seat].name
    return Entry(key, name, points.total, at, match.thinking[seat], rung_beaten(match))


def seat_players(db: Database, seats: Sequence[Seat], here: Sequence[int] | None = None) -> Seated:
    """`here` has the seats of the people at this screen; by default, all of them are."""

    def seated(index: int) -> str | None:
        seat, is_away = seats[index], here is not None and index not in here
        role = Role.AWAY if is_away else Role.GUEST if seat.guest else None
        return None if seat.is_program else player_id(db, seat.name, role)

    return seated(0), seated(1)


def put_game(
    db: Database,
    key: str,
    match: Match | None,
    seated: Seated,
    result: Result,
    **columns: object,
) -> None:
    """Write a game as it stands. It is the latest, unless `columns` say otherwise.

    `match` is None for a result whose journal is lost.
    """
    before = db.row("SELECT * FROM games WHERE key = ? AND is_own", key)
    counted = before and (before["points"], before["rated"], before["assisted"])
    seats = match.setup.seats if match else ()
    program = next((seat for seat in seats if seat.is_program), Seat(""))
    number = before["number"] if before else 1 + (db.value("SELECT max(number) FROM games") or 0)
    has_ended = before and before["has_ended"]
    row = {
        "key": key,
        "number": number,
        "amber": seated[0],
        "blue": seated[1],
        "opponent": program.opponent,
        "rung": program.rung,
        "level": program.rating,
        **result._asdict(),
        "stars": stars_for(match).value if match and is_counted(match) else 0,
        "turn": before["turn"] if before and counted == result else db.version,
        "touched": db.version,
        "is_open": bool(match and not match.is_over),
        "is_own": True,
        "edition": before["edition"] if before else 0,
        "has_ended": bool(has_ended or result.points is not None or (match and match.is_over)),
        "length": len(match.actions) if match else 0,
        "setup": match and lines.encode([dump_setup(_named(match.setup, (None, None)))]),
        "actions": match and zlib.compress(lines.encode(map(dump_action, match.actions))),
    }
    is_only_a_move = counted == result and not columns.get("edition")
    db.put("games", is_only_a_move, **(row | columns))


def find_game(db: Database, key: str) -> sqlite3.Row | None:
    return db.row(f"{WITH_NAMES} WHERE games.key = ?", key)


def journal_of(row: sqlite3.Row) -> bytes:
    """The text of the journal of a row WITH_NAMES. It is empty if the journal is lost."""
    if not row["setup"]:
        return b""
    setup = _named(load_setup(next(lines.parse(row["setup"]))), (row["name0"], row["name1"]))
    amber, blue = (
        replace(seat, guest=seat.guest and row[f"role{index}"] == Role.GUEST)
        for index, seat in enumerate(setup.seats)
    )
    head = lines.encode([dump_setup(replace(setup, seats=(amber, blue)))])
    return head + zlib.decompress(row["actions"])


def match_of(row: sqlite3.Row) -> Match:
    """The game of a row WITH_NAMES. Raises InputError if it cannot be replayed."""
    return load_match(lines.parse(journal_of(row)))


def _named(setup: Setup, names: Sequence[str | None]) -> Setup:
    amber, blue = (
        seat if seat.is_program else replace(seat, name=name or NO_NAME)
        for seat, name in zip(setup.seats, names, strict=True)
    )
    return replace(setup, seats=(amber, blue))
