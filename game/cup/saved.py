"""Cups and their trophies in the database."""

import msgspec

from game.ai.ladder import remembered_opponent
from game.cup.rules import progress
from game.cup.rules.cup import Cup, Entrant
from game.engine.actions import Seat
from game.highscore.lists import player_key
from game.play.saves import Saves
from game.store.database import Database, remembered
from game.store.players import IDS, NO_NAME, name_of, player_id


def latest_cup(saves: Saves, *, is_over: bool = False) -> tuple[str, Cup] | None:
    """The unfinished cup that was played last, or the last that had a game, with its id."""
    latest = "SELECT id, state FROM cups WHERE is_over = ? ORDER BY version DESC"
    for cup_id, state in saves.folder.db.rows(latest, is_over):
        cup = msgspec.json.decode(state, type=Cup)
        if cup.games or not is_over:
            return cup_id, cup
    return None


def keep(saves: Saves, cup_id: str, cup: Cup) -> None:
    """Save the cup. If it is over, its winners get their trophies in the same change."""
    row = {"state": msgspec.json.encode(cup), "is_over": not progress.open_pairs(cup)}
    winners = [cup.entrants[it] for it in progress.winners(cup)]

    def write(db: Database) -> None:
        revision = db.value("SELECT revision FROM cups WHERE id = ?", cup_id) or 0
        db.put("cups", id=cup_id, revision=revision + 1, **row)
        for winner in (it for it in winners if not it.is_program):
            db.put("trophies", cup=cup_id, player=winner.id)

    saves.folder.change(write)


def entrant_for(saves: Saves, seat: Seat) -> Entrant:
    """Makes a seat's entrant. A person whose name is new becomes a player."""
    if seat.opponent:
        return Entrant(seat.opponent, rating_of(saves, seat), is_program=True)
    return Entrant(saves.folder.change(lambda db: player_id(db, seat.name)), rating_of(saves, seat))


def seat_of(saves: Saves, entrant: Entrant) -> Seat:
    """Makes an entrant's seat, with the name that they have today."""
    if entrant.is_program:
        return remembered_opponent(entrant.id).seat()
    return Seat(name_of(saves.folder.db, entrant.id) or NO_NAME)


def rating_of(saves: Saves, seat: Seat) -> int:
    if seat.is_program:
        return remembered_opponent(seat.opponent).rating
    return saves.players.record(seat.name).rating.whole


@remembered
def trophies(db: Database, name: str) -> int:
    own = f"SELECT count(DISTINCT cup) FROM trophies WHERE player IN {IDS}"
    return int(db.value(own, player_key(name)))


def facts(saves: Saves, name: str) -> dict[str, object]:
    return {"trophies": trophies(saves.folder.db, name)}
