"""League games as the rest of the game knows games: matches, journals, results and wins."""

from datetime import UTC, datetime

from game.engine import Board, parse_moves
from game.engine.actions import Action, Seat, Setup, Terms, Verb
from game.engine.match import Match
from game.engine.names import name_key
from game.highscore.lists import ListName
from game.league.memberships import Memberships
from game.league.rules.orders import Win
from game.league.rules.state import Game, League
from game.league.rules.wins import PLACES, score_of
from game.play.saves import Saves
from game.players.verify import fault_in

LEAGUE = "league"
TERMS = Terms(help=False, rated=True, remote=True, postal=True)


def journal_key(league_id: str, game_key: str) -> str:
    return f"league-{league_id}-{game_key}"


def match_of(league: League, game: Game) -> Match:
    """Once the game is officially over, this is the same for every member. Seat 0 began."""
    at = datetime.fromtimestamp(game.at, UTC).isoformat()
    first, second = (Seat(league.name(player)) for player in game.players)
    actions = [
        Action(Verb.DROP, ball % 2, at, millis / 1000, peg)
        for ball, (peg, millis) in enumerate(zip(game.moves, game.millis, strict=True))
    ]
    if game.ending and game.winner is not None:
        actions.append(Action(Verb.RESIGN, 1 - game.winner, at))
    key = journal_key(league.id, game.key)
    return Match.replay(Setup(key, at, (first, second), 0, mode=LEAGUE, terms=TERMS), actions)


def open_matches(saves: Saves) -> list[Match]:
    """The own open games of every league, as they were last seen. They allow no help."""
    matches = []
    for membership in Memberships(saves.folder).all():
        for game in membership.open_games:
            key, seats = journal_key(membership.id, game.key), (Seat(game.first), Seat(game.second))
            setup = Setup(key, saves.now(), seats, 0, mode=LEAGUE, terms=TERMS)
            moves = tuple(parse_moves(game.moves, title=False))
            matches.append(Match(setup, (), moves, Board.after(moves)))
    return matches


def credit(saves: Saves, match: Match, people: list[int]) -> bool:
    """Write an official result into the journals and the records. Doing it twice is harmless.

    `people` are the seats of those who play from here; their win is left waiting for a name.
    False if another copy is at it.
    """
    key = match.setup.game_id
    if (known := saves.games.read(key)) is None or known.actions != match.actions:
        saves.games.replace(key, match, people)
        if match.winner in people:
            saves.scores.offer_signing(key)
    return True


def best_wins(saves: Saves, name: str) -> list[Win]:
    """From the own lists, for the club's. The master lists the wins of league games itself."""
    rankings = saves.scores.rankings()
    entries = {it.id: it for it in (*rankings[ListName.ETERNAL], *rankings[ListName.PERSONAL])}
    wins = []
    for entry in entries.values():
        match = saves.scores.game_of(entry) if name_key(entry.name) == name_key(name) else None
        if match and match.setup.mode != LEAGUE and not fault_in(entry, match):
            win = Win(entry.rung, round(entry.seconds * 1000), match.moves)
            if score_of(win) == entry.score and not match.assisted:
                wins.append(win)
        if len(wins) == PLACES:
            break
    return wins
