"""The road to the top: the stars that a player has against each opponent, and who comes next."""

from game.ai.ladder import LADDER, Opponent
from game.engine.actions import LOCAL
from game.engine.match import Match
from game.engine.score import Stars
from game.highscore.lists import player_key
from game.play.saves import Saves
from game.store.database import Database, remembered
from game.store.players import IDS


def _is_on_the_road(match: Match) -> bool:
    return match.setup.mode == LOCAL and match.humans == [0] and not match.setup.opening


def stars_of(saves: Saves, name: str, without: str = "") -> dict[str, Stars]:
    """The player's stars by opponent. `without` is the key of a won game to leave out."""
    record, stars = saves.players.record(name), {}
    for it in LADDER:
        # The record also has the wins of old releases whose games were not kept.
        has_won = record.against(it.id).unassisted_wins > bool(without)
        stars[it.id] = Stars.WIN if has_won else Stars(0)
    for opponent, earned in _earned(saves.folder.db, player_key(name), without):
        if opponent in stars:
            stars[opponent] |= Stars(earned)
    return stars


@remembered
def _earned(db: Database, key: str, without: str) -> list[tuple[str, int]]:
    own = f"(amber IN {IDS} OR blue IN {IDS}) AND stars AND +is_own AND +key != ?"
    rows = db.rows(f"SELECT DISTINCT opponent, stars FROM games WHERE {own}", key, key, without)
    return [(row[0], row[1]) for row in rows]


def next_opponent(saves: Saves) -> Opponent:
    """The last opponent if that one is still unbeaten, or else the one above the highest beaten."""
    record = saves.players.record(saves.player_name(0))
    beaten = [it for it in LADDER if record.against(it.id).unassisted_wins]
    latest = saves.latest_game(lambda game: _is_on_the_road(game.match), saves.player)
    word = latest and latest.match.setup.seats[1].opponent
    for last in LADDER:
        if last.id == word and last not in beaten:
            return last
    return LADDER[min(beaten[-1].rung, len(LADDER) - 1)] if beaten else LADDER[0]
