"""The unfinished folder duels. Only the data folder is touched."""

from pathlib import Path
from typing import NamedTuple

from game.duel.record import DuelRecord, Saved, same_folder, unheld
from game.storage.folder import DataFolder


class OpenDuel(NamedTuple):
    key: str
    folder: Path
    name: str
    peer_name: str
    my_turn: bool | None  # as last seen; None before, between and after the games
    journal_keys: tuple[str, ...]


def open_duels(data: DataFolder) -> list[OpenDuel]:
    """Those that no running copy holds."""
    return [found for saved in unheld(data) if (found := _describe(saved))]


def duel_of(data: DataFolder, journal_key: str) -> OpenDuel | None:
    return next((it for it in open_duels(data) if journal_key in it.journal_keys), None)


def claim_in(
    data: DataFolder, folder: Path, name: str | None, opponent: str | None
) -> DuelRecord | None:
    """An unfinished duel in this folder. If both sides are kept here, the one most like this."""
    here = [
        saved
        for saved in unheld(data)
        if same_folder(saved.folder, folder) and _is_meant(saved, name, opponent)
    ]
    here.sort(key=lambda it: (bool(it.talk and it.talk.is_closed), it.opponent != opponent))
    return next((record for saved in here if (record := DuelRecord.claim(data, saved.key))), None)


def _is_meant(saved: Saved, name: str | None, opponent: str | None) -> bool:
    """Not somebody else's duel; nor, for a program, a human's series with no game running."""
    duel = _describe(saved)
    if duel is None:
        return True
    is_resting = saved.opponent is None and duel.my_turn is None
    return name in (None, duel.name) and not (opponent and is_resting)


def _describe(saved: Saved) -> OpenDuel | None:
    talk = saved.talk
    if talk is None or not talk.is_bound:
        return None
    series, my_turn = talk.series, None
    if series and not series.match.is_over:
        my_turn = series.ids[series.match.turn] == talk.me
    return OpenDuel(
        saved.key,
        saved.folder,
        talk.sent[0].name,
        talk.heard[0].name,
        my_turn,
        tuple(saved.journal_key(game + 1) for game in range(talk.game)),
    )
