"""The journal format: a game as JSON records, the setup first.

Format 2 is written. Format 1, which has neither mode nor terms, is still read, because players
keep and send their journals.
"""

from collections.abc import Iterable
from datetime import datetime
from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from game.engine import format_moves, parse_moves, parse_peg, peg_name
from game.engine.actions import (
    DUEL,
    DUEL_TERMS,
    LOCAL,
    TYPED,
    Action,
    Seat,
    Setup,
    Tally,
    Terms,
    TimeControl,
    Verb,
)
from game.engine.match import Match
from game.engine.names import clean_name
from game.errors import InputError
from game.files.fields import (
    Count,
    Id,
    JsonObject,
    NewerFormatError,
    Rung,
    Seconds,
    Time,
    check_format,
    convert,
    invalid,
)
from game.files.text import MEGABYTE
from game.i18n import _

FORMAT = 2
MAX_ACTIONS = 10_000
MAX_JOURNAL_SIZE = 4 * MEGABYTE

_SeatNumber = Annotated[int, Meta(ge=0, le=1)]


class _Seat(Struct, omit_defaults=True):
    name: str
    opponent: Id | None = None
    rung: Rung = 0
    rating: Annotated[int, Meta(ge=-9999, le=9999)] | None = None
    guest: bool = False


_Clock = tuple[Seconds, Seconds] | None


class _Terms(Struct, omit_defaults=True):
    help: bool
    rated: bool
    clock: _Clock = None
    remote: bool = False
    postal: bool = False
    clocks: tuple[_Clock, _Clock] | None = None


class _Setup(Struct, omit_defaults=True, kw_only=True):
    format: int
    game: Id
    at: Time = ""
    seats: tuple[_Seat, _Seat]
    starter: _SeatNumber
    wins: tuple[Count, Count]
    draws: Count
    opening: str = ""
    duel: bool = False  # format 1
    mode: Id | None = None  # format 2
    terms: _Terms | None = None


class _Action(Struct):
    do: Verb
    seat: _SeatNumber
    peg: str | None = None
    balls: Annotated[int, Meta(ge=0, le=64)] | None = None
    seconds: Seconds = 0.0
    at: Time = ""


def timestamp() -> str:
    return datetime.now().astimezone().isoformat(timespec="seconds")


def dump_setup(setup: Setup) -> JsonObject:
    amber, blue = (_Seat(it.name, it.opponent, it.rung, it.rating, it.guest) for it in setup.seats)
    terms = setup.terms
    clock = _dump_clock(terms.clock)
    clocks = terms.clocks and (_dump_clock(terms.clocks[0]), _dump_clock(terms.clocks[1]))
    stored = _Setup(
        format=FORMAT,
        game=setup.game_id,
        at=setup.at,
        seats=(amber, blue),
        starter=setup.starter,
        wins=setup.tally.wins,
        draws=setup.tally.draws,
        opening=format_moves(setup.opening),
        mode=setup.mode,
        terms=_Terms(terms.help, terms.rated, clock, terms.remote, terms.postal, clocks),
    )
    # Encoded and decoded, it has lists and no tuples, as it does after reading it back.
    return msgspec.json.decode(msgspec.json.encode(stored), type=JsonObject)


def _dump_clock(clock: TimeControl | None) -> _Clock:
    return (clock.seconds, clock.increment) if clock else None


def dump_action(action: Action) -> JsonObject:
    peg = None if action.peg is None else peg_name(action.peg)
    stored = _Action(action.verb, action.seat, peg, action.balls, action.seconds, action.at)
    return {key: value for key, value in msgspec.to_builtins(stored).items() if value is not None}


def load_setup(record: JsonObject) -> Setup:
    check_format(record, FORMAT)
    stored = convert(record, _Setup)
    amber, blue = map(_load_seat, stored.seats)
    opening = tuple(parse_moves(stored.opening, title=False)) if stored.opening else ()
    tally = Tally(stored.wins, stored.draws)
    return Setup(
        stored.game, stored.at, (amber, blue), stored.starter, tally, opening, *_load_terms(stored)
    )


def _load_terms(stored: _Setup) -> tuple[str, Terms]:
    """The game's mode and its terms. Format 1 knew only local games, duels and typed lists."""
    if stored.format == 1:
        if stored.duel:
            return DUEL, DUEL_TERMS
        return (LOCAL, Terms(rated=True)) if stored.at else (TYPED, Terms())
    if stored.mode is None or stored.terms is None:
        raise invalid("terms" if stored.mode else "mode")
    terms = stored.terms
    one, other = (it and TimeControl(*it) for it in terms.clocks or (terms.clock, terms.clock))
    untimed = Terms(terms.help, terms.rated, remote=terms.remote, postal=terms.postal)
    return stored.mode, untimed.timed((one, other))


def _load_seat(stored: _Seat) -> Seat:
    name = clean_name(stored.name)
    if not name:
        raise invalid("name")
    if stored.opponent is None:
        return Seat(name, guest=stored.guest)
    return Seat(name, stored.opponent, stored.rung, stored.rating)


def load_action(record: JsonObject) -> Action:
    stored = convert(record, _Action)
    peg = None if stored.peg is None else parse_peg(stored.peg)
    return Action(stored.do, stored.seat, stored.at, stored.seconds, peg, stored.balls)


def fold(records: Iterable[JsonObject]) -> tuple[Match | None, InputError | None]:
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


def load_match(records: Iterable[JsonObject]) -> Match:
    match, error = fold(records)
    if error or match is None:
        raise error or InputError(_("the file is empty or cut off"))
    return match
