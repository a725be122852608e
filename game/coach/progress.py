"""What the coach keeps for each player: lessons, puzzles, the puzzle rating and mistakes."""

from collections.abc import Callable
from typing import Literal, NamedTuple

from msgspec.structs import asdict, replace

from game.coach.rules.training import Repeat, Training
from game.highscore.lists import player_key
from game.play.saves import Saves
from game.store.database import Database, remembered
from game.store.players import IDS, player_id


class Progress(NamedTuple):
    lessons: frozenset[str]  # the ids of those that are done
    puzzles: frozenset[str]
    seen: frozenset[str]  # the puzzles whose solutions are known, the solved ones included
    training: Training


def progress_of(saves: Saves, name: str | None = None) -> Progress:
    """Reads a player's progress; by default that of whoever is playing."""
    return _read(saves.folder.db, saves.player if name is None else name)


@remembered
def _read(db: Database, name: str) -> Progress:
    key, own = player_key(name), f"WHERE player IN {IDS}"
    done = db.rows(f"SELECT kind, id FROM done {own}", key)
    lessons, puzzles, seen = (
        frozenset(it[1] for it in done if it[0] == kind) for kind in ("lesson", "puzzle", "seen")
    )
    # Of two players who became one, the better founded rating stands.
    best = db.row(
        f"SELECT rating, rated, recent FROM puzzle_ratings {own} ORDER BY rated DESC, version DESC",
        key,
    )
    training = Training(best[0], best[1], tuple(best[2].split())) if best else Training()
    rows = db.rows(
        f"SELECT moves, wrong, better, goal, due, streak, turn FROM repeats {own} ORDER BY version",
        key,
    )
    latest = sorted({row["moves"]: row for row in rows}.values(), key=lambda row: row["turn"])
    training = training.with_repeats(Repeat(*row[:-1]) for row in latest)
    return Progress(lessons, puzzles, seen | puzzles, training)


def mark_done(saves: Saves, kind: Literal["lesson", "puzzle", "seen"], done: str) -> None:
    """Notes a lesson or a puzzle for whoever is playing."""
    name = saves.player
    saves.folder.change(lambda db: db.put("done", player=player_id(db, name), kind=kind, id=done))


def mark_seen(saves: Saves, puzzle_id: str) -> None:
    """Whoever is playing has seen this puzzle's solution, so it is never rated for them."""
    mark_done(saves, "seen", puzzle_id)


def change_training(saves: Saves, name: str, change: Callable[[Training], Training]) -> None:
    def write(db: Database) -> None:
        before = _read(db, name).training
        after, player = change(before), player_id(db, name)
        if replace(after, repeats=()) != replace(before, repeats=()):
            row = {"rating": after.rating, "rated": after.rated, "recent": " ".join(after.recent)}
            db.put("puzzle_ratings", player=player, **row)
        for place, repeat in enumerate(after.repeats):
            if repeat not in before.repeats:
                db.put("repeats", player=player, turn=db.version + place, **asdict(repeat))

    saves.folder.change(write)


def facts(saves: Saves, name: str) -> dict[str, object]:
    progress = progress_of(saves, name)
    return {"lessons": sorted(progress.lessons), "puzzle_rating": progress.training.rating}
