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
    """Give the win of a league game that ended with four in a line."""
    side = game.board.winner
    return None if side is None else Win(0, sum(game.millis[side::2]), game.moves)


def league_wins(league: League, member: str) -> list[Win]:
    """Find the games of all seasons that a member has won on the board."""
    won = (it for it in league.games.values() if it.winner is not None and not it.ending)
    own = (it for it in won if league.players[it.players[it.winner or 0]] == member)
    return [win for game in own if (win := win_of(game))]


def shared_wins(league: League, member: str) -> list[ListedWin]:
    """Find a member's listed wins from outside the league."""
    inside = league_wins(league, member)
    return [it for it in league.wins.get(member, ()) if it.win not in inside]


def match_of(win: Win, name: str = "") -> Match:
    """Replay a win, with the winner in seat 0. Raises InputError if the moves cannot be played."""
    side = (len(win.moves) - 1) % 2
    loser = Seat(_("Opponent"), "club" if win.rung else None, win.rung)
    drops = [
        Action(Verb.DROP, (ball + side) % 2, "", win.millis / 1000 * (ball == side), peg)
        for ball, peg in enumerate(win.moves)
    ]
    return Match.replay(Setup("club", "", (Seat(name), loser), side, mode=TYPED), drops)


def score_of(win: Win) -> int | None:
    """Work out a win's score. There is none unless the last ball makes four in a line."""
    try:
        points = score(match_of(win))
    except InputError:
        return None
    return points.total if points and win.rung <= TOP_RUNG else None


def with_win(best: Sequence[ListedWin], entry: ListedWin) -> tuple[ListedWin, ...]:
    """Add to one member's wins. A game counts once, and a new result goes below equal ones."""
    if any((it.win.moves, it.win.rung) == (entry.win.moves, entry.win.rung) for it in best):
        return tuple(best)
    return tuple(sorted((*best, entry), key=lambda it: -it.score))


def eternal_list(league: League) -> list[ListedWin]:
    entries = (entry for best in league.wins.values() for entry in best)
    return sorted(entries, key=lambda it: (-it.score, it.round))[:PLACES]


def personal_list(league: League) -> list[ListedWin]:
    return sorted((best[0] for best in league.wins.values()), key=lambda it: (-it.score, it.round))
