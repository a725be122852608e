"""The old files of profiles, the coach, the arcade, duels and leagues, as rows of their tables."""

import hashlib
import json
from collections.abc import Iterable
from pathlib import Path

import msgspec

from game.engine.names import clean_name
from game.highscore.lists import Entry, player_key
from game.store import entries
from game.store.database import Database
from game.store.games import find_game
from game.store.migrate import formats as old
from game.store.migrate.ledger import remove_entries
from game.store.players import GUEST, Role, player_id
from game.store.schema import tables

_CHOICES = ("portrait", "warnings", "ask_before_help", "opponent", "starter", "clock")


def _put(db: Database, table: str, **row: object) -> None:
    if table in tables():  # the game may be built without a feature
        db.put(table, **row)


def put_profiles(db: Database, profiles: Iterable[old.Profile], newcomer: old.Profile) -> None:
    """Whoever had no profile gets what they were shown, which is the newcomer's."""
    names = db.column("SELECT name FROM players WHERE role = 'player' ORDER BY version, id")
    by_key = {player_key(name): (name, newcomer) for name in (GUEST, *names)}
    by_key |= {player_key(it.name): (clean_name(it.name), it) for it in profiles}
    for name, profile in by_key.values():
        player = player_id(db, name)
        for field in _CHOICES:
            if (value := getattr(profile, field)) != getattr(old.Profile(), field):
                db.put("choices", player=player, field=field, value=json.dumps(value))
        for kind, ids in (("lesson", profile.lessons), ("puzzle", profile.puzzles)):
            for done in sorted(ids):
                _put(db, "done", player=player, kind=kind, id=done)
        if (training := profile.training) and training != old.Training():
            rating, rated, recent = training.rating, training.rated, " ".join(training.recent)
            _put(db, "puzzle_ratings", player=player, rating=rating, rated=rated, recent=recent)
            for place, repeat in enumerate(training.repeats):
                fields = msgspec.structs.asdict(repeat)
                _put(db, "repeats", player=player, turn=db.version + place, **fields)


def put_study(db: Database, text: str) -> None:
    if text:
        _put(db, "studies", id=_digest(text), text=text, game=None)


def put_arcade(db: Database, arcade: old.Arcade) -> None:
    for contest, runs in (("tower", arcade.tower), ("rush", arcade.rush)):
        for place, run in enumerate(runs):
            entry = Entry(run.id, clean_name(run.name), run.score, run.at, rung=run.rung)
            entries.put_entry(db, entry, contest, turn=db.version + place)
    remove_entries(db, arcade.removed)
    for rush in arcade.rushes:
        player, answers = player_id(db, clean_name(rush.name)), msgspec.json.encode(rush.answers)
        progress = {"answered": len(rush.answers), "seconds": rush.seconds}
        _put(db, "rushes", id=rush.id, player=player, answers=answers, **progress)
    for day in arcade.days:
        fields = {"misses": day.misses, "helped": day.helped, "solved_at": day.solved_at}
        player = player_id(db, clean_name(day.name))
        solved = dict.fromkeys(("is_solved", "is_on_time"), bool(day.solved_at))
        _put(db, "days", player=player, day=day.day, **fields, **solved)


def put_duel(db: Database, path: Path) -> None:
    record = path.read_bytes()
    length = record.count(b"\n")
    _put(db, "duels", key=path.stem, record=record, length=length, is_finished=False)


def put_leagues(db: Database, leagues: old.Leagues, folder: Path) -> None:
    for league in reversed(leagues.leagues):
        db.version += 1
        fields = msgspec.structs.asdict(league) | {"players": _seated(db, league, folder)}
        del fields["credited"]
        for field, value in fields.items():
            if field in ("members", "orders"):
                items = {_digest(text): text for text in value}
            else:
                items = value if field in ("notices_read", "players") else {"": value}
            for place, (item, held) in enumerate(items.items()):
                fact = {"field": field, "item": item, "value": json.dumps(held), "place": place}
                _put(db, "memberships", league=league.id, **fact)


def _seated(db: Database, league: old.Membership, folder: Path) -> dict[str, str]:
    """Find each seat's player: the one with the member's name, or else with the member's games."""
    try:
        data = (folder / "leagues" / f"{Path(league.id).name}.state").read_bytes()
        cache = msgspec.msgpack.decode(data, type=old.LeagueCache)
    except (OSError, ValueError, msgspec.DecodeError):
        return {}
    seated = {}
    for game in league.credited:
        row, parts = find_game(db, f"league-{league.id}-{game}"), game.split("-")
        for seat, number in enumerate(parts[2:4]):
            if row and row[f"role{seat}"] == Role.PLAYER:
                member = cache.players.get("-".join([*parts[:2], number]), "")
                seated[member] = row[("amber", "blue")[seat]]
    for member, it in cache.members.items():
        named = "SELECT min(id) FROM players WHERE key = ? AND role = 'player'"
        if player := db.value(named, player_key(it.name)):
            seated[member] = player
    return {member: player for member, player in seated.items() if member in league.members}


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:16]
