"""The club's lists: its members' best wins. A score is always worked out by replaying the game."""

from collections.abc import Sequence

from game.engine.actions import TYPED, Action, Seat, Setup, Verb
from game.engine.match import Match
from game.engine.score import score
from game.errors import InputError
from game.i18n import _
from game.league.rules.orders import Win
from game.league.rules.state import Game, League, ListedWin

PLACES = 10  # of the eternal list, and so the most that one member can need
TOP_RUNG = 10


def win_of(game: Game) -> Win | None:
    """For a league game that ended with four in a line."""
    side = game.board.winner
    return None if side is None else Win(0, sum(game.millis[side::2]), game.moves)


def match_of(win: Win, name: str = "") -> Match:
    """The winner has seat 0. Raises InputError if the moves cannot be played."""
    side = (len(win.moves) - 1) % 2
    loser = Seat(_("Opponent"), "club" if win.rung else None, win.rung)
    drops = [
        Action(Verb.DROP, (ball + side) % 2, "", win.millis / 1000 * (ball == side), peg)
        for ball, peg in enumerate(win.moves)
    ]
    return Match.replay(Setup("club", "", (Seat(name), loser), side, mode=TYPED), drops)


def score_of(win: Win) -> int | None:
    """None unless the last ball makes four in a line."""
    try:
        points = score(match_of(win))
    except InputError:
        return None
    return points.total if points and win.rung <= TOP_RUNG else None


def with_win(best: Sequence[ListedWin], entry: ListedWin) -> tuple[ListedWin, ...]:
    """One member's best. A game counts once, and a new result goes below equal ones."""
    if any((it.win.moves, it.win.rung) == (entry.win.moves, entry.win.rung) for it in best):
        return tuple(best)
    return tuple(sorted((*best, entry), key=lambda it: -it.score)[:PLACES])


def eternal_list(league: League) -> list[ListedWin]:
    entries = (entry for best in league.wins.values() for entry in best)
    return sorted(entries, key=lambda it: (-it.score, it.round))[:PLACES]


def personal_list(league: League) -> list[ListedWin]:
    return sorted((best[0] for best in league.wins.values()), key=lambda it: (-it.score, it.round))
