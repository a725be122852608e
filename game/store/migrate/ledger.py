"""Release 1.1's ledger: its events are done again, one by one, to the new tables."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from pathlib import Path

from game.engine.match import Match
from game.errors import InputError
from game.files.fields import convert, parse_record
from game.files.text import decode_own
from game.highscore.file import load_lists
from game.highscore.lists import Entry, player_key
from game.store import entries, games, players
from game.store.database import Database
from game.store.entries import FOUND, WINS, State
from game.store.migrate import formats as old
from game.store.players import IDS, Role


def read_ledger(folder: Path, on_damage: Callable[[Path, InputError], None]) -> list[old.Event]:
    """Every event that any of its copies has. A line that is there twice is one event."""
    copies = sorted(folder.glob("games/ledger*.ndjson"), key=lambda it: -it.stat().st_size)
    events: dict[bytes, old.Event] = {}
    for path in (*copies, *sorted(folder.glob("games/unsaved-*.ndjson"))):
        # What follows the last line end was cut off by a crash, and is no damage.
        for line in path.read_bytes().replace(b"\r\n", b"\n").split(b"\n")[:-1]:
            try:
                if line not in events and "format" not in (
                    record := parse_record(decode_own(line))
                ):
                    events[line] = convert(record, old.Event)  # type: ignore[arg-type]
            except InputError as error:
                on_damage(path, error)
    return list(events.values())


def replay(
    db: Database, events: Sequence[old.Event], journal: Callable[[str], Match | None]
) -> None:
    """Each event gets the next version, so the rows of a longer ledger win a merge."""
    last = {event.game: event for event in events if isinstance(event, old.Result)}
    for event in events:
        db.version += 1
        if isinstance(event, old.Result):
            _count(db, event, journal(event.game) if event is last[event.game] else None)
        else:
            _edit(db, event)


def _count(db: Database, event: old.Result, match: Match | None) -> None:
    amber, blue = (
        None if side.role == "program" else players.player_id(db, side.name, Role(side.role))
        for side in event.sides
    )
    program = next((side for side in event.sides if side.opponent), event.sides[0])
    result = games.Result(event.points, event.rated, event.assisted)
    columns = {"opponent": program.opponent, "rung": program.rung, "level": program.rating}
    games.put_game(db, event.game, match, (amber, blue), result, **columns)
    before = db.row("SELECT * FROM entries WHERE id = ?", event.game)
    if (win := event.win) and (before is None or before["state"] == State.VOID):
        entries.put_entry(db, Entry(event.game, win.name, win.score, win.at, win.seconds, win.rung))
    elif before and not (win or before["batch"]):
        entries.set_state(db, State.VOID, "id = ?", event.game)


def _edit(db: Database, event: old.Event) -> None:
    match event:
        case old.Imported():
            with suppress(InputError):
                found = load_lists(event.lists).entries()
                entries.import_entries(db, found, FOUND if event.found else event.id)
                db.version += len(found)
        case old.Unimported():
            entries.set_state(db, State.SET_ASIDE, "batch = ?", event.event_id)
        case old.Restarted():
            entries.set_state(db, State.SET_ASIDE, "contest = ? AND state = 'listed'", WINS)
        case old.Removed():
            remove_entries(db, event.entries)
        case old.Signed():
            entries.sign(db, event.entry, event.name, hand_over=event.hand_over)
        case old.Renamed():
            players.rename(db, event.old, event.new)
        case old.Forgotten():
            # That release kept the name in the records of those who had played against it.
            key = player_key(event.name)
            entries.set_state(db, State.REMOVED, f"player IN {IDS}", key)
            db.update("players", f"id IN {IDS}", key, role=Role.AWAY)
        case old.Carried():
            carry(db, event.name, event.opponent, event.standing)


def remove_entries(db: Database, ids: Iterable[str]) -> None:
    for entry_id in sorted(ids):
        entries.put_entry(
            db, Entry(entry_id, "", 0), player=None, state=State.REMOVED, is_removed=True
        )


def carry(db: Database, name: str, opponent: str, counts: Sequence[int]) -> None:
    columns = dict(zip(("wins", "draws", "losses", "unassisted_wins"), counts, strict=True))
    db.put("carried", player=players.player_id(db, name), opponent=opponent, **columns)
