"""The sounds that call a player: a clock running out, and one's turn in a game from afar."""

import math

from game.play.table import Table
from game.ui.platform.audio import Audio

_TICKING_FROM = 10  # seconds


class Signals:
    def __init__(self, audio: Audio, table: Table) -> None:
        self._audio, self._table = audio, table
        self._heard_at = len(table.match.moves)  # balls
        self._second = 0

    def update(self, at_rest: bool) -> None:
        table, match = self._table, self._table.match
        if at_rest and self._heard_at != len(match.moves):
            self._heard_at = len(match.moves)
            if match.setup.terms.remote and table.is_human_to_move:
                self._audio.play("turn")
        left = table.time_left(match.turn) if table.is_human_to_move else None
        before, self._second = self._second, math.ceil(left or 0)
        if 0 < self._second < before <= _TICKING_FROM + 1:
            self._audio.play("tick")
