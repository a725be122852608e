"""League games as the rest of the game knows games: matches, journals, results and wins."""

from datetime import UTC, datetime
from functools import partial

from msgspec import msgpack
from msgspec.structs import replace

from game.engine import Board, parse_moves
from game.engine.actions import Action, Seat, Setup, Terms, Verb
from game.engine.match import Match
from game.engine.names import name_key
from game.highscore.lists import ListName
from game.league.client import Client
from game.league.memberships import Memberships
from game.league.rules.orders import Win
from game.league.rules.state import Game, League
from game.league.rules.wins import PLACES, score_of
from game.play.saves import Saves
from game.players.verify import fault_in
from game.sharing.envelope import checksum
from game.store.games import find_game
from game.store.players import NO_NAME, Role

LEAGUE = "league"
TERMS = Terms(help=False, rated=True, remote=True, postal=True)


def journal_key(league_id: str, game_key: str) -> str:
    return f"league-{league_id}-{game_key}"


def match_of(league: League, game: Game) -> Match:
    """Replay a league game, in which seat 0 began. An official result is the same for all."""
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
    """List the own open games of every league, as they were last seen. They allow no help."""
    matches = []
    for membership in Memberships(saves.folder).all():
        for game in membership.open_games:
            key, seats = journal_key(membership.id, game.key), (Seat(game.first), Seat(game.second))
            setup = Setup(key, saves.now(), seats, 0, mode=LEAGUE, terms=TERMS)
            moves = tuple(parse_moves(game.moves, title=False))
            matches.append(Match(setup, (), moves, Board.after(moves)))
    return matches


def follow_official(saves: Saves, client: Client) -> None:
    """Make the saved games, and so the records, ratings and lists, agree with the league.

    Results count in the order in which they became official. Doing this twice is harmless.
    """
    league, prefix = client.official, journal_key(client.official.id, "")
    ids = client.membership.members
    own = {key for key, member in league.players.items() if member in ids}
    over = (it for it in league.games.values() if it.is_over and not own.isdisjoint(it.players))
    games = {prefix + it.key: it for it in sorted(over, key=lambda it: (it.round, it.at, it.key))}

    def counted() -> list[str]:
        return saves.games.newest(None, "key GLOB ? AND points IS NOT NULL", f"{prefix}*")

    def digest() -> str:
        results = [(it, *map(league.name, it.players)) for it in games.values()]
        return checksum(msgpack.encode((ids, results, sorted(counted()))))

    if digest() == client.membership.followed:  # Replaying every season would hold up the window.
        return
    with saves.folder.together():
        for key in counted():
            game, saved = league.games.get(key.removeprefix(prefix)), saves.games.read(key)
            if saved and not (
                game and game.is_over and saved.actions == match_of(league, game).actions
            ):
                _void(saves, saved)
        for key, game in games.items():
            _save_result(saves, client, key, game)
        if ids:
            client.memberships.update(league.id, partial(replace, followed=digest()))


def _void(saves: Saves, saved: Match) -> None:
    """Keep a result that is not official any more as a game that was broken off."""
    key, balls = saved.setup.game_id, saved.actions[:-1]
    abort = Action(Verb.ABORT, 0, saved.actions[-1].at)
    saves.games.replace(key, Match.replay(saved.setup, (*balls, abort)), _seats_here(saves, key))


def _seats_here(saves: Saves, key: str) -> list[int]:
    row = find_game(saves.folder.db, key)
    return [seat for seat in (0, 1) if row and row[f"role{seat}"] != Role.AWAY]


def _save_result(saves: Saves, client: Client, key: str, game: Game) -> None:
    """Save a result under the names that its players have here, or else in the league."""
    match, saved = match_of(client.official, game), saves.games.read(key)
    saved = saved if saved and saved.actions == match.actions else None
    seats, before = list(match.setup.seats), _seats_here(saves, key) if saved else []
    here = []
    for seat, player in enumerate(game.players):
        member = client.official.members[client.official.players[player]]
        if saved and seat in before:
            seats[seat] = saved.setup.seats[seat]
            here.append(seat)
        elif member.id in client.membership.members and not member.program:
            seats[seat] = Seat(client.player_name(member))
            here.append(seat)
        elif saved and saved.setup.seats[seat].name == NO_NAME:
            seats[seat] = Seat(NO_NAME)
    names = [name_key(it.name) for it in seats]
    if not saved or here != before or names != [name_key(it.name) for it in saved.setup.seats]:
        setup = replace(match.setup, seats=(seats[0], seats[1]))
        saves.games.replace(key, replace(match, setup=setup), here)
        if not saved:
            saves.scores.count_today(key)


def best_wins(saves: Saves, name: str) -> list[Win]:
    """Pick wins from the own lists for the club's. The master lists those of league games."""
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
