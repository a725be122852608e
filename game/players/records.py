"""Each person's record and rating, worked out from the games."""

from __future__ import annotations

from collections import defaultdict
from functools import reduce

from msgspec import Struct

from game.engine.actions import Seat
from game.highscore.lists import player_key
from game.players.rating import Rating, program_rating, update
from game.store.database import Database, remembered
from game.store.players import IDS, NO_NAME

# For SQL: the ids of the person who has this id. Somebody elsewhere is another person than their
# namesake here, and has a rating too, so that a win over a strong one is worth more.
_SAME_PERSON = """
    SELECT other.id FROM players own JOIN players other
    ON other.key = own.key AND (other.role = 'away') = (own.role = 'away') WHERE own.id = ?1
    UNION SELECT ?1
"""
_RESULTS = f"""
    SELECT opponent, players.key, name, own, assisted, count(*) FROM (
        SELECT opponent, blue AS other, points AS own, assisted FROM games WHERE amber IN {IDS}
        UNION ALL SELECT opponent, amber, 1 - points, assisted FROM games WHERE blue IN {IDS}
    ) LEFT JOIN players ON id = other WHERE own IS NOT NULL AND coalesce(other, '') NOT IN {IDS}
    GROUP BY opponent, other, own, assisted ORDER BY opponent, players.key, name
"""
_RATINGS = "SELECT value, deviation, volatility FROM ratings WHERE player"
_NOT_YET_RATED = """
    SELECT turn, amber, blue, opponent, rung, level, points FROM games
    WHERE turn > (SELECT coalesce(max(turn), -1e18) FROM ratings) AND rated ORDER BY turn, key
"""


class HeadToHead(Struct, frozen=True):
    """How somebody has done against one opponent, or against all."""

    wins: int = 0
    draws: int = 0
    losses: int = 0
    unassisted_wins: int = 0

    @property
    def games(self) -> int:
        return self.wins + self.draws + self.losses

    def plus(self, other: HeadToHead) -> HeadToHead:
        return HeadToHead(
            self.wins + other.wins,
            self.draws + other.draws,
            self.losses + other.losses,
            self.unassisted_wins + other.unassisted_wins,
        )


class Record(Struct, frozen=True):
    name: str
    rating: Rating
    ratings: list[int]  # after each rated game
    opponents: dict[str, HeadToHead]  # by the program's id
    people: dict[str, HeadToHead]  # by name

    @property
    def history(self) -> list[int]:
        """The rating at the start, and after each rated game."""
        return [Rating().whole, *self.ratings]

    @property
    def total(self) -> HeadToHead:
        return reduce(
            HeadToHead.plus, (*self.opponents.values(), *self.people.values()), HeadToHead()
        )

    def against(self, opponent_id: str) -> HeadToHead:
        return self.opponents.get(opponent_id, HeadToHead())


@remembered
def record_of(db: Database, name: str) -> Record:
    key, spellings = player_key(name), {None: NO_NAME}
    opponents: dict[str, HeadToHead] = defaultdict(HeadToHead)
    people: dict[str, HeadToHead] = defaultdict(HeadToHead)
    for opponent, other, spelling, points, assisted, count in db.rows(_RESULTS, key, key, key):
        wins, draws, losses = (count * (points == it) for it in (1, 0.5, 0))
        tally, who = (
            (opponents, opponent) if opponent else (people, spellings.setdefault(other, spelling))
        )
        tally[who] = tally[who].plus(HeadToHead(wins, draws, losses, 0 if assisted else wins))
    carried = (
        f"SELECT opponent, wins, draws, losses, unassisted_wins FROM carried WHERE player IN {IDS}"
    )
    for opponent, *counts in db.rows(carried, key):
        opponents[opponent] = opponents[opponent].plus(HeadToHead(*counts))
    rate_new_games(db)
    rows = db.rows(f"{_RATINGS} IN {IDS} ORDER BY rowid", key)
    rating, ratings = Rating(*rows[-1]) if rows else Rating(), [round(row[0]) for row in rows]
    return Record(
        name, rating, ratings, {id_: it for id_, it in opponents.items() if it.games}, dict(people)
    )


def rate_new_games(db: Database) -> None:
    """Bring the table of ratings up to the latest rated game."""
    persons: dict[str, str] = {}  # for each id, the lowest id of its person
    ratings: dict[str, Rating] = {}  # by that lowest id

    def person(player: str) -> str:
        if player not in persons:
            persons[player] = lowest = min(db.column(_SAME_PERSON, player))
            latest = db.row(f"{_RATINGS} IN ({_SAME_PERSON}) ORDER BY rowid DESC LIMIT 1", player)
            ratings.setdefault(lowest, Rating(*latest or ()))
        return persons[player]

    for turn, amber, blue, opponent, rung, level, points in db.rows(_NOT_YET_RATED):
        people = [player and person(player) for player in (amber, blue)]
        if people[0] == people[1]:
            continue
        program = Seat("", opponent, rung, level)
        before = [ratings[it] if it else program_rating(program) for it in people]
        for seat, (player, own) in enumerate(((amber, points), (blue, 1 - points))):
            if player:
                ratings[people[seat]] = after = update(before[seat], before[1 - seat], own)
                row = turn, player, after.value, after.deviation, after.volatility
                db.rows("INSERT INTO ratings VALUES (?, ?, ?, ?, ?)", *row)
