"""The format of highscores.json."""

from game.highscore.lists import Entry, Lists
from game.storage.document import Schema
from game.storage.fields import Record, duration, invalid, items, whole
from game.storage.records import identifier, name_field, time_field

MAX_SCORE = 999_999_999

_LISTS = ("eternal", "personal", "fastest", "pending")


def dump_entry(entry: Entry) -> Record:
    record: Record = {"name": entry.name, "score": entry.score}
    if entry.at or entry.seconds or entry.rung:
        record |= {"seconds": entry.seconds, "rung": entry.rung, "at": entry.at}
    return record | {"id": entry.id}


def _load(record: Record) -> Lists:
    # A game is stored once, however many lists its entry is on, and only folded when asked for.
    games = {
        identifier(game, "id"): items(game, "journal", dict)
        for game in items(record, "games", dict)
    }

    def entry(stored: Record) -> Entry:
        entry_id = identifier(stored, "id")
        return Entry(
            id=entry_id,
            name=name_field(stored),
            score=whole(stored, "score", 0, MAX_SCORE),
            at=time_field(stored),
            seconds=duration(stored, "seconds"),
            rung=whole(stored, "rung", 0, 99, 0),
            game=games.get(entry_id, ()),
        )

    # Without this, any other JSON file would pass for empty lists and be overwritten.
    if record and "eternal" not in record:
        raise invalid("eternal")
    stored = Lists(*(tuple(map(entry, items(record, name, dict))) for name in _LISTS))
    return Lists(pending=stored.pending).merged(stored)


def _dump(lists: Lists) -> Record:
    record: Record = {name: list(map(dump_entry, getattr(lists, name))) for name in _LISTS}
    games = [{"id": e.id, "journal": list(e.game)} for e in lists.entries() if e.game]
    return record | {"games": games}


HIGHSCORES = Schema("highscores", 1, _load, _dump)
