"""The table of players: from a name to a lasting id, and back."""

from enum import StrEnum

from game.highscore.lists import player_key
from game.i18n import N_, in_every_language
from game.store.database import Database, remembered

GUEST = ""  # the name of the profile that all guests share
NO_NAME = "?"  # what is shown of a player who was removed
STAND_IN = N_("Player {number}")  # a guest's name in a game

# For SQL: the ids of the person at this machine whose name has this key.
IDS = "(SELECT id FROM players WHERE key = ? AND role != 'away')"


class Role(StrEnum):
    PLAYER = "player"
    GUEST = "guest"  # has a record, but is not on the list of players
    SIGNATURE = "signature"  # only a name on a list
    AWAY = "away"  # a person at another machine


@remembered
def role_here(_db: Database, name: str) -> Role:
    """The role of somebody who plays at this screen under this name."""
    is_numbered = name[-1:] in ("1", "2")  # which mostly saves reading the catalogues
    stand_ins = in_every_language(STAND_IN) if is_numbered else ()
    is_stand_in = any(name == it.format(number=name[-1]) for it in stand_ins)
    return Role.GUEST if is_stand_in or name in (GUEST, NO_NAME) else Role.PLAYER


def player_id(db: Database, name: str, role: Role | None = None) -> str:
    """The id under which to write for this name. A name that is new in its role gets a row."""
    role, key = role or role_here(db, name), player_key(name)
    # An entry keeps its spelling, so a signature shares only the id of exactly that name.
    is_signature = role is Role.SIGNATURE
    fits, value = ("name = ? AND role != 'away'", name) if is_signature else ("role = ?", role)
    if found := db.value(f"SELECT min(id) FROM players WHERE key = ? AND {fits}", key, value):
        return str(found)
    new = db.new_id(f"{role} {name}")
    while db.row("SELECT 1 FROM players WHERE id = ?", new):  # one migration may use a name twice
        new = db.new_id(new)
    db.put("players", id=new, name=name, key=key, role=role, is_removed=False)
    return new


def name_of(db: Database, player: str | None) -> str | None:
    """None for an unknown id, and for a player who was removed."""
    name: str | None = db.value("SELECT name FROM players WHERE id = ?", player)
    return name


def rename(db: Database, old: str, new: str) -> None:
    """If the new name is in use, the two are one person from now on. A guest becomes a player."""
    for player, role in db.rows(f"SELECT id, role FROM players WHERE id IN {IDS}", player_key(old)):
        becomes = role if role == Role.SIGNATURE else role_here(db, new)
        db.update("players", "id = ?", player, name=new, key=player_key(new), role=becomes)


def remove(db: Database, name: str) -> None:
    """Take the name off its ids, for good. What refers to them stays, but is nobody's."""
    db.update("players", "key = ?", player_key(name), name=None, key=None, is_removed=True)
