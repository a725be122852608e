"""The road to the top: the stars that a player has against each opponent, and who comes next."""

from enum import Flag, auto

from game.ai.guide import rises
from game.ai.ladder import LADDER, Opponent
from game.engine.actions import LOCAL
from game.engine.match import Match
from game.engine.score import rung_beaten
from game.play.saves import Saves


class Stars(Flag):
    """Each is earned by a win without help."""

    WIN = auto()
    SECOND = auto()  # the opponent began
    RISING = auto()  # with a rising line


def stars_for(match: Match) -> Stars:
    """The stars that this game is worth, whether or not its winner had them already."""
    if match.setup.mode != LOCAL or not rung_beaten(match):
        return Stars(0)
    stars = Stars.WIN
    if match.winner != match.setup.starter:
        stars |= Stars.SECOND
    return stars | Stars.RISING if any(map(rises, match.board.winning_lines)) else stars


def _is_on_the_road(match: Match) -> bool:
    return match.setup.mode == LOCAL and match.humans == [0] and not match.setup.opening


def stars_of(saves: Saves, name: str, without: str = "") -> dict[str, Stars]:
    record = saves.players.record(name)
    return {
        it.id: Stars.WIN if record.against(it.id).unassisted_wins else Stars(0) for it in LADDER
    }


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
