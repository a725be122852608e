"""Narrowing the list of games down to one opponent and one result."""

from collections.abc import Callable
from functools import partial

from game.ai.ladder import opponent_named
from game.highscore.lists import player_key
from game.i18n import N_, _
from game.play.saves import Saves
from game.store.players import GUEST, IDS, NO_NAME
from game.ui.kit import Node, Row, Stepper

# In these, {own} stands for the ids of whoever's games are listed.
_POINTS = "CASE WHEN amber IN {own} THEN points ELSE 1 - points END"
_PERSON = "(SELECT name FROM players WHERE id = CASE WHEN amber IN {own} THEN blue ELSE amber END)"
_FEW_ACTIONS = 6  # a longer journal is taken to have a ball, without being replayed
_RESULTS = (
    (N_("Any result"), "1"),
    (N_("Won"), f"{_POINTS} = 1"),
    (N_("Lost"), f"{_POINTS} = 0"),
    (N_("Drawn"), "points = 0.5"),
    (N_("Unfinished"), "is_open"),
)


class GameFilter:
    def __init__(self, saves: Saves, name: str | None, on_change: Callable[[], None]) -> None:
        """For the games of this player, or with None of everybody at this machine."""
        self._saves, self._name, self._on_change = saves, name, on_change
        roles = "role != 'away'" if name is None else "role = 'guest'"
        self._own = f"(SELECT id FROM players WHERE {roles})"
        self._values: tuple[str, ...] = ()
        if name not in (None, GUEST):
            self._own, self._values = IDS, (player_key(name),)
        met = (
            f"SELECT opponent, {_PERSON} FROM games WHERE is_own AND setup IS NOT NULL "
            "AND (amber IN {own} OR blue IN {own}) GROUP BY 1, 2 ORDER BY max(touched) DESC"
        )
        self._opponents = [None, *map(tuple, saves.folder.db.rows(*self._query(met)))]
        short = saves.games.newest(name, "length <= ?", _FEW_ACTIONS)
        self._empty = {key for key in short if not ((it := saves.games.read(key)) and it.moves)}
        self._chosen = {"opponent": 0, "result": 0}

    def _query(self, sql: str) -> tuple[str, ...]:
        """The SQL with the player's ids put in, and then its values."""
        return sql.format(own=self._own), *self._values * sql.count("{own}")

    @property
    def is_set(self) -> bool:
        return any(self._chosen.values())

    def keys(self) -> list[str]:
        """The games that fit, except those in which no ball was played."""
        where = _RESULTS[self._chosen["result"]][1]
        opponent = self._opponents[self._chosen["opponent"]]
        where += f" AND {_PERSON} IS ? AND opponent IS ?" * bool(opponent)
        sql, *values = self._query(where)
        keys = self._saves.games.newest(self._name, sql, *values, *(opponent or ())[::-1])
        return [key for key in keys if key not in self._empty]

    def node(self) -> Node:
        opponent = _("Any opponent")
        if chosen := self._opponents[self._chosen["opponent"]]:
            program = opponent_named(chosen[0] or "")
            opponent = program.name if program else chosen[1] or chosen[0] or NO_NAME
        result = _(_RESULTS[self._chosen["result"]][0])
        return Row(
            Stepper(
                "opponent", "", opponent, partial(self._step, "opponent", len(self._opponents))
            ),
            Stepper("result", "", result, partial(self._step, "result", len(_RESULTS))),
            gap=4,
        )

    def _step(self, what: str, count: int, by: int) -> None:
        self._chosen[what] = (self._chosen[what] + by) % count
        self._on_change()
