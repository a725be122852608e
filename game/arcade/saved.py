"""The arcade's rushes and days in the database. Its lists are entries like any others."""

import msgspec

from game.arcade.rules import daily
from game.arcade.rules.runs import Answer, Contest, Day, Rush
from game.highscore import layout
from game.highscore.lists import ListName, player_key
from game.play.saves import Saves
from game.store.database import Database
from game.store.players import IDS, player_id


def list_rows(saves: Saves, contest: Contest, places: int) -> list[layout.Row]:
    """Makes a list's rows. An entry has its run's id, and as rung the floors that it cleared."""
    return layout.rows(ListName.ETERNAL, saves.scores.ranking(contest), places)


def find_rush(saves: Saves, run_id: str) -> Rush | None:
    return _rush(saves, "rushes.id = ?", run_id)


def open_rush(saves: Saves) -> Rush | None:
    """Finds the current player's unfinished rush."""
    is_open = f"player IN {IDS} AND rushes.id NOT IN (SELECT id FROM entries)"
    return _rush(saves, is_open, player_key(saves.player))


def _rush(saves: Saves, where: str, value: str) -> Rush | None:
    columns = "rushes.id, name, answers, seconds FROM rushes JOIN players ON players.id = player"
    row = saves.folder.db.row(f"SELECT {columns} WHERE {where} ORDER BY rushes.version DESC", value)
    if row is None:
        return None
    answers = msgspec.json.decode(row["answers"], type=tuple[Answer, ...])
    return Rush(row["id"], row["name"] or "", answers, row["seconds"])


def keep_rush(saves: Saves, rush: Rush) -> None:
    """Saves the rush, unless another copy of the game has ended it."""

    def keep(db: Database) -> None:
        if not db.row("SELECT 1 FROM entries WHERE id = ?", rush.id):
            progress = {"answered": len(rush.answers), "seconds": rush.seconds}
            answers = msgspec.json.encode(rush.answers)
            db.put(
                "rushes", id=rush.id, player=player_id(db, rush.name), answers=answers, **progress
            )

    saves.folder.change(keep)


def days_of(saves: Saves, name: str) -> list[Day]:
    """Lists a player's days by date. Merged players can have two for one; the better is last."""
    columns = "day, misses, helped, solved_at, is_solved AND NOT is_on_time"
    own = f"SELECT {columns} FROM days WHERE player IN {IDS} ORDER BY day, is_solved, is_on_time"
    rows = saves.folder.db.rows(own, player_key(name))
    return [Day(name, it[0], it[1], bool(it[2]), it[3], bool(it[4])) for it in rows]


def keep_day(saves: Saves, day: Day) -> None:
    """Saves the day. One that is solved stays solved."""
    row = {"day": day.day, "misses": day.misses, "helped": day.helped, "solved_at": day.solved_at}
    row |= {"is_solved": bool(day.solved_at), "is_on_time": bool(day.solved_at) and not day.is_late}
    saves.folder.change(lambda db: db.put("days", player=player_id(db, day.name), **row))


def facts(saves: Saves, name: str) -> dict[str, object]:
    return {"streak": daily.streaks(days_of(saves, name), saves.now()).best}
