"""The journal format: a game as JSON records, the setup first."""

import re
from collections.abc import Iterable
from datetime import datetime

from game.engine import format_moves, parse_moves, parse_peg, peg_name
from game.engine.actions import Action, Seat, Setup, Tally, Verb
from game.engine.match import Match
from game.engine.names import clean_name
from game.errors import InputError
from game.i18n import _
from game.storage.fields import (
    NewerFormatError,
    Record,
    check_format,
    duration,
    field,
    invalid,
    items,
    whole,
)

FORMAT = 1
MAX_ACTIONS = 10_000

_ID = re.compile(r"[0-9A-Za-z_-]{1,64}")


def timestamp() -> str:
    return datetime.now().astimezone().isoformat(timespec="seconds")


def identifier(record: Record, key: str) -> str:
    """An id. Some become part of a file name, so they hold nothing that a path could."""
    value = field(record, key, str)
    if not _ID.fullmatch(value):
        raise invalid(key)
    return value


def name_field(record: Record, key: str = "name") -> str:
    if name := clean_name(field(record, key, str)):
        return name
    raise invalid(key)


def time_field(record: Record) -> str:
    at = field(record, "at", str, "")
    if len(at) > 40 or not at.isprintable():
        raise invalid("at")
    return at


def dump_setup(setup: Setup) -> Record:
    record: Record = {
        "format": FORMAT,
        "game": setup.game_id,
        "at": setup.at,
        "seats": [
            {"name": seat.name, "opponent": seat.opponent, "rung": seat.rung}
            if seat.is_program
            else {"name": seat.name}
            for seat in setup.seats
        ],
        "starter": setup.starter,
        "wins": list(setup.tally.wins),
        "draws": setup.tally.draws,
    }
    if setup.opening:
        record["opening"] = format_moves(setup.opening)
    if setup.duel:
        record["duel"] = True
    return record


def dump_action(action: Action) -> Record:
    record: Record = {"do": action.verb.value, "seat": action.seat}
    if action.peg is not None:
        record["peg"] = peg_name(action.peg)
    if action.balls is not None:
        record["balls"] = action.balls
    return record | {"seconds": action.seconds, "at": action.at}


def dump_match(match: Match) -> list[Record]:
    return [dump_setup(match.setup), *map(dump_action, match.actions)]


def load_setup(record: Record) -> Setup:
    check_format(record, FORMAT)
    amber, blue = map(_load_seat, items(record, "seats", dict, 2))
    wins = items(record, "wins", int, 2)
    if not all(0 <= count <= 10**9 for count in wins):
        raise invalid("wins")
    return Setup(
        game_id=identifier(record, "game"),
        at=time_field(record),
        seats=(amber, blue),
        starter=whole(record, "starter", 0, 1),
        tally=Tally((wins[0], wins[1]), whole(record, "draws", 0, 10**9)),
        opening=tuple(parse_moves(field(record, "opening", str, ""), title=False)),
        duel=field(record, "duel", bool, False),
    )


def _load_seat(record: Record) -> Seat:
    if record.get("opponent") is None:
        return Seat(name_field(record))
    return Seat(name_field(record), identifier(record, "opponent"), whole(record, "rung", 0, 99))


def load_action(record: Record) -> Action:
    try:
        verb = Verb(field(record, "do", str))
    except ValueError:
        raise invalid("do") from None
    return Action(
        verb=verb,
        seat=whole(record, "seat", 0, 1),
        at=time_field(record),
        seconds=duration(record, "seconds"),
        peg=parse_peg(field(record, "peg", str)) if "peg" in record else None,
        balls=whole(record, "balls", 0, 64) if "balls" in record else None,
    )


def fold(records: Iterable[Record]) -> tuple[Match | None, InputError | None]:
    """The game as far as its records are sound, and what is wrong with the next one."""
    match = None
    try:
        for record in records:
            if match is None:
                match = Match.replay(load_setup(record))
            elif len(match.actions) < MAX_ACTIONS:
                match = match.apply(load_action(record))
            else:
                raise InputError(_("a game may have at most 10,000 actions"))
    except NewerFormatError:
        raise
    except InputError as error:
        number = len(match.actions) + 2 if match else 1
        return match, InputError(_("record {number}: {reason}").format(number=number, reason=error))
    return match, None


def load_match(records: Iterable[Record]) -> Match:
    match, error = fold(records)
    if error or match is None:
        raise error or InputError(_("the file is empty or cut off"))
    return match
