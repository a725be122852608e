"""The unfinished duels and the standing invitations. Only the data folder is touched."""

from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from game.duel.record import SavedDuel, unheld
from game.store.folder import DataFolder


class OpenDuel(NamedTuple):
    key: str
    folder: Path | None  # A duel by link has none.
    name: str
    peer_name: str
    my_turn: bool | None  # It is None between and after the games.
    is_invitation: bool  # The two are not paired yet.
    journal_keys: tuple[str, ...]
    is_program: bool  # A program plays this side.


def open_duels(data: DataFolder) -> list[OpenDuel]:
    """List the duels that no running copy holds, as they were last seen."""
    return described(unheld(data))


def duel_of(data: DataFolder, journal_key: str) -> OpenDuel | None:
    duels = described(unheld(data, only=journal_key.rpartition("-")[0]))
    return next((it for it in duels if journal_key in it.journal_keys), None)


def described(records: Iterable[SavedDuel]) -> list[OpenDuel]:
    return [duel for saved in records if (duel := describe(saved))]


def describe(saved: SavedDuel) -> OpenDuel | None:
    """Sum up a saved duel. Returns None for one that was only waiting when the game crashed."""
    talk = saved.talk
    if not saved.is_open:
        return None
    if talk is None:  # A guest has not reached the host yet.
        return OpenDuel(saved.key, None, saved.name, "", None, True, (), saved.opponent is not None)
    my_turn: bool | None = None
    if talk.series is None:
        my_turn = talk.step_due() is not None
    elif not talk.series.match.is_over:
        my_turn = talk.series.ids[talk.series.match.turn] == talk.me
    return OpenDuel(
        saved.key,
        saved.folder,
        talk.sent[0].name,
        talk.heard[0].name if talk.heard else talk.sent[0].invited,
        my_turn,
        talk.series is None,
        tuple(saved.journal_key(game + 1) for game in range(talk.game)),
        saved.opponent is not None,
    )
