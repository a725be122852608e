"""The tables that every feature relies on, and the SQL that makes all tables."""

from functools import cache

from game import features
from game.feature import SqlTable

APPLICATION_ID = 0x46344C4C
FORMAT = 1

# A row is one id with its name. Rows whose names have the same `key` are one person, which is
# how two players, or the same name on two machines, become one. A removed player has neither.
_PLAYERS = SqlTable(
    "players",
    key="id",
    columns="name key role is_removed",
    rank="is_removed",
    indexes=("key",),
)
_CHOICES = SqlTable("choices", key="player field", columns="value")

# The journal is `setup`, without the people's names, and `actions`. `amber` and `blue` are players'
# ids, or NULL for a program. Results count in the order of `turn`; `touched` orders Continue. A
# game that is not `is_own` came with an imported entry. Each rewriting raises `edition`.
# `has_ended` stays after an undo, so that a game only ever rises in rank.
_GAMES = SqlTable(
    "games",
    key="key",
    columns="""number amber blue opponent rung level points rated assisted stars turn touched
        is_open is_own edition has_ended length setup actions""",
    rank="is_own edition has_ended length",
    indexes=("number", "amber", "blue", "turn", "touched", "is_open, touched"),
)
# Results against programs that release 1.0 had counted beyond what its journals show.
_CARRIED = SqlTable("carried", key="player opponent", columns="wins draws losses unassisted_wins")

# `batch` names the import that brought an entry. `turn` puts a new result below equal ones.
_ENTRIES = SqlTable(
    "entries",
    key="id",
    columns="contest player score at seconds rung turn batch state is_removed",
    rank="is_removed",
    indexes=(
        "contest, state, score DESC, turn",
        "contest, state, seconds, turn",
        "player, contest, state, score DESC, turn",
    ),
)
# The digests of the old files that have been migrated.
_MIGRATED = SqlTable("migrated", key="digest")

# Each player's rating after each rated game. It is worked out from the games, and so not merged.
# The triggers drop what a change has outdated.
_RATINGS = """
    CREATE TABLE IF NOT EXISTS ratings (turn, player, value, deviation, volatility);
    CREATE INDEX IF NOT EXISTS ratings_by_turn ON ratings (turn);
    CREATE INDEX IF NOT EXISTS ratings_by_player ON ratings (player);
    CREATE TRIGGER IF NOT EXISTS new_result AFTER INSERT ON games WHEN new.rated
    BEGIN DELETE FROM ratings WHERE turn >= new.turn; END;
    CREATE TRIGGER IF NOT EXISTS changed_result AFTER UPDATE ON games
    WHEN (old.turn, old.amber, old.blue, old.points, old.rated)
        IS NOT (new.turn, new.amber, new.blue, new.points, new.rated)
    BEGIN
        DELETE FROM ratings WHERE old.rated AND turn >= old.turn;
        DELETE FROM ratings WHERE new.rated AND turn >= new.turn;
    END;
    CREATE TRIGGER IF NOT EXISTS regrouped_player AFTER UPDATE ON players
    WHEN (old.key, old.role) IS NOT (new.key, new.role)
        AND EXISTS (SELECT 1 FROM players WHERE id != new.id AND key IN (old.key, new.key))
    BEGIN DELETE FROM ratings; END;
"""


@cache
def tables() -> dict[str, SqlTable]:
    """All that are merged, by name."""
    own = _PLAYERS, _CHOICES, _GAMES, _CARRIED, _ENTRIES, _MIGRATED
    of_features = (table for feature in features.all_features() for table in feature.tables)
    return {table.name: table for table in (*own, *of_features)}


@cache
def definitions() -> str:
    """SQL that makes whatever a database lacks. Columns have no type, so values stay as given."""
    statements = [
        f"PRAGMA application_id = {APPLICATION_ID}",
        f"PRAGMA user_version = {FORMAT}",
        "CREATE TABLE IF NOT EXISTS clock (version)",
        "INSERT INTO clock SELECT 0 WHERE NOT EXISTS (SELECT 1 FROM clock)",
    ]
    for table in tables().values():
        name, key = table.name, ", ".join(table.key.split())
        columns = ", ".join((*table.names, "version", "checksum"))
        statements.append(f"CREATE TABLE IF NOT EXISTS {name} ({columns}, PRIMARY KEY ({key}))")
        for number, index in enumerate(("version", *table.indexes)):
            statements.append(f"CREATE INDEX IF NOT EXISTS {name}_{number} ON {name} ({index})")
    return ";\n".join((*statements, _RATINGS))
