"""Whether a league move is due, for the title screen. Without a league it loads nothing."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

from game.play.saves import Saves

if TYPE_CHECKING:
    from game.league.client import Client
    from game.league.rules.state import League

_PAUSE = 5.0  # seconds between looks


class DueMoves:
    """Looks into each league's folder on a thread, and enters new results. `close` ends that."""

    def __init__(self, saves: Saves) -> None:
        self._saves, self._data = saves, saves.folder
        self._clients: dict[str, Client] | None = None
        self._counts: dict[str, tuple[League, int]] = {}

    def count(self) -> int:
        """Count the due moves, cheaply enough for every frame. It is 0 until a folder answers."""
        return sum(self.by_league().values())

    def sentence(self, count: int) -> str:
        from game.league.wording import moves_due

        return moves_due(count)

    def by_league(self) -> dict[str, int]:
        if self._clients is None:
            self._clients = (
                self._connect() if self._data.db.row("SELECT 1 FROM memberships") else {}
            )
        for key, client in self._clients.items():
            client.poll()
            if key not in self._counts or self._counts[key][0] is not client.league:
                from game.league.games import follow_official

                if client.official.id and not client.trouble:
                    follow_official(self._saves, client)
                people = [member for member in client.members if not member.program]
                self._counts[key] = client.league, len(client.due_games(people))
        return {key: count for key, (_league, count) in self._counts.items()}

    def _connect(self) -> dict[str, Client]:
        from game.league.client import Client
        from game.league.memberships import Memberships

        joined = (it for it in Memberships(self._data).all() if it.members or it.orders)
        clients = {it.id: Client(self._data, Path(it.folder)) for it in joined}
        for client in clients.values():
            client.watch(_PAUSE)
        return clients

    def close(self) -> None:
        """Stop looking. It starts again with the next `count`."""
        for client in (self._clients or {}).values():
            client.close(patience=0.0)
        self._clients, self._counts = None, {}
