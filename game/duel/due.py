"""Counts the duel moves that wait for the player, for the title screen."""

import threading

from game.play.saves import Saves

_FIRST_PAUSE = 0.3  # The title is drawn before the duel is loaded.
_PAUSE = 5.0  # It looks again after this many seconds.


class DueMoves:
    """Counts on a thread, so that neither loading the duel nor a slow folder holds up a frame."""

    def __init__(self, saves: Saves) -> None:
        self._data = saves.folder
        self._count = 0
        self._stop: threading.Event | None = None

    def count(self) -> int:
        if self._stop is None:
            self._stop = threading.Event()
            if self._data.db.row("SELECT 1 FROM duels WHERE NOT is_finished"):
                threading.Thread(target=self._watch, args=(self._stop,), daemon=True).start()
        return self._count

    def sentence(self, count: int) -> str:
        from game.duel.wording import moves_due

        return moves_due(count)

    def _watch(self, stop: threading.Event) -> None:
        if stop.wait(_FIRST_PAUSE):
            return
        from game.duel.lookout import survey_once
        from game.duel.record import open_duels

        while not stop.is_set():
            duels = {it.key: it for it in open_duels(self._data) if not it.opponent}
            # A duel by link counts as it was last seen, because the title opens no connection.
            for folder in {it.folder for it in duels.values() if it.folder}:
                news = survey_once(self._data, folder).duels
                duels |= {it.key: it for it in news if it.key in duels}
            if not stop.is_set():
                self._count = sum(bool(it.my_turn) for it in duels.values())
            stop.wait(_PAUSE)

    def close(self) -> None:
        """Stop counting. The next `count` starts it again."""
        if self._stop:
            self._stop.set()
        self._stop, self._count = None, 0
