"""The reviews and reports that are kept of games, and what they add up to for a player."""

import hashlib
from collections.abc import Callable, Iterator
from contextlib import suppress

import msgspec

from game.ai.brain import Stop
from game.ai.search.budget import OutOfBudgetError
from game.coach.rules.insights import PACE, Entry, Insights, Report, report_on
from game.coach.rules.openings import OwnGame
from game.coach.rules.review import Review
from game.engine import Side
from game.engine.match import Match
from game.engine.names import name_key
from game.play.saves import Saves

MOST_GAMES = 100  # the latest of a player's games that are looked at


def restore_review(saves: Saves, review: Review) -> None:
    """Fills the review from a kept one of the same game, if there is one."""
    if kept := saves.folder.db.value("SELECT review FROM reviews WHERE key = ?", _key(review)):
        review.restore(kept)


def keep_review(saves: Saves, review: Review) -> None:
    """Keeps both sides' reports, and the whole review if it is done."""
    key, is_whole, kept = _key(review), review.done, review.dump()
    reports = msgspec.json.encode([report_on(review, side) for side in Side])
    with saves.folder.together():
        saves.folder.change(lambda db: db.put("reports", key=key, is_whole=is_whole, sides=reports))
        if is_whole:
            saves.folder.change(lambda db: db.put("reviews", key=key, review=kept))


def _key(review: Review) -> str:
    return hashlib.sha256(repr(review.subject).encode()).hexdigest()[:16]


def side_of(match: Match, name: str) -> Side | None:
    """The side of the person with this name. An empty name is the first guest's."""
    for seat in match.humans:
        person = match.setup.seats[seat]
        if name_key(person.name) == name_key(name) or (person.guest and not name):
            return match.side_of(seat)
    return None


def _finished_games(saves: Saves, name: str) -> Iterator[tuple[Match, OwnGame]]:
    """Yields the player's latest decided games, newest first."""
    for key in saves.games.newest(name, "points IS NOT NULL", most=MOST_GAMES):
        match = saves.games.read(key)
        if match and match.is_decided and (side := side_of(match, name)) is not None:
            score = 0.5 if match.winner is None else float(match.side_of(match.winner) is side)
            yield match, OwnGame(tuple(match.moves), side, score)


def own_games(saves: Saves) -> list[OwnGame]:
    """The games of whoever is playing, without those that began at a given position."""
    return [game for match, game in _finished_games(saves, saves.player) if not match.setup.opening]


def insights_of(
    saves: Saves, name: str, stop: Stop, on_progress: Callable[[float], object] = bool
) -> Insights:
    """Reviews the games that have no report yet. If it is stopped, the older ones are left out."""
    games, entries = list(_finished_games(saves, name)), []
    with suppress(OutOfBudgetError):
        for number, (match, game) in enumerate(games):
            on_progress(number / len(games))
            if len(game.moves) > len(match.setup.opening) + 1:  # else one side has not moved
                entries.append(
                    Entry(game.side, game.score, _reports(saves, match, stop)[game.side])
                )
    return Insights(entries[::-1])


def _reports(saves: Saves, match: Match, stop: Stop) -> list[Report]:
    review, question = Review.of(match, PACE), "SELECT sides FROM reports WHERE key = ?"
    if not saves.folder.db.value(question, _key(review)):
        review.estimate(stop)
        keep_review(saves, review)
    return msgspec.json.decode(saves.folder.db.value(question, _key(review)), type=list[Report])


def catch_up(saves: Saves, stop: Stop) -> None:
    """Reviews the new games of whoever is playing, so that their insights open at once."""
    insights_of(saves, saves.player, stop)
