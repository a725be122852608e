"""The format of highscores.json."""

from collections.abc import Sequence
from typing import Annotated

from msgspec import Meta, Struct

from game.engine.names import clean_name
from game.files.documents import dump_document
from game.files.fields import Id, JsonObject, Rung, Seconds, Time, convert, invalid
from game.highscore.lists import Entry, Lists

MAX_SCORE = 999_999_999

Points = Annotated[int, Meta(ge=0, le=MAX_SCORE)]


class _Row(Struct):
    id: Id
    name: str
    score: Points
    at: Time = ""
    seconds: Seconds = 0.0
    rung: Rung = 0


class _Game(Struct):
    id: Id
    journal: list[JsonObject] = []


class _File(Struct):
    eternal: list[_Row]  # required, or any JSON file would pass for empty lists
    personal: tuple[_Row, ...] = ()
    fastest: tuple[_Row, ...] = ()
    pending: tuple[_Row, ...] = ()  # wins that the first release had not had signed yet
    games: tuple[_Game, ...] = ()  # each once, however many lists its entry is on


def dump_entry(entry: Entry) -> JsonObject:
    record: JsonObject = {"name": entry.name, "score": entry.score}
    if entry.at or entry.seconds or entry.rung:
        record |= {"seconds": entry.seconds, "rung": entry.rung, "at": entry.at}
    return record | {"id": entry.id}


def dump_lists(lists: Lists, with_games: Sequence[Entry] = ()) -> JsonObject:
    record: JsonObject = {
        "eternal": list(map(dump_entry, lists.eternal)),
        "personal": list(map(dump_entry, lists.personal)),
        "fastest": list(map(dump_entry, lists.fastest)),
    }
    if games := [{"id": it.id, "journal": list(it.game)} for it in with_games if it.game]:
        record["games"] = games
    return record


def load_lists(record: JsonObject) -> Lists:
    """Raises InputError."""
    stored = convert(record, _File)
    games = {game.id: game.journal for game in stored.games}

    def entry(row: _Row) -> Entry:
        if not (name := clean_name(row.name)):
            raise invalid("name")
        game = games.get(row.id, ())
        return Entry(row.id, name, row.score, row.at, row.seconds, row.rung, game)

    eternal, personal, fastest, pending = (
        tuple(map(entry, rows))
        for rows in (stored.eternal, stored.personal, stored.fastest, stored.pending)
    )
    return Lists(eternal, personal, fastest).adding(*pending)


def dump_file(lists: Lists, with_games: Sequence[Entry]) -> bytes:
    return dump_document(dump_lists(lists, with_games))
