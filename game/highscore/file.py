"""The format of highscores.json."""

from collections.abc import Mapping
from typing import Annotated

from msgspec import Meta, Struct

from game.engine.names import clean_name
from game.files.documents import dump_document
from game.files.fields import Id, JsonObject, Rung, Seconds, Time, convert, encode_json, invalid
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


def _dump_entry(entry: Entry) -> JsonObject:
    record: JsonObject = {"name": entry.name, "score": entry.score}
    if entry.at or entry.seconds or entry.rung:
        record |= {"seconds": entry.seconds, "rung": entry.rung, "at": entry.at}
    return record | {"id": entry.id}


def dump_lists(lists: Lists) -> JsonObject:
    return {
        "eternal": list(map(_dump_entry, lists.eternal)),
        "personal": list(map(_dump_entry, lists.personal)),
        "fastest": list(map(_dump_entry, lists.fastest)),
    }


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


def dump_file(lists: Lists, journals: Mapping[str, bytes]) -> bytes:
    """`journals` has each game's text by its entry's id. That is JSON, so it goes in unparsed."""
    games = [
        b'{"id": %s, "journal": [%s]}' % (encode_json(key), b", ".join(text.splitlines()))
        for key, text in journals.items()
        if text
    ]
    return dump_document(dump_lists(lists) | ({"games": games} if games else {}))
