"""The unfinished folder duels. Only the data folder is touched."""

from pathlib import Path
from typing import NamedTuple

from game.duel.record import Record, Saved, same_folder, unheld
from game.storage.folder import DataFolder


class OpenDuel(NamedTuple):
    key: str
    folder: Path
    name: str
    peer_name: str
    my_turn: bool | None  # as last seen; None before, between and after the games
    game_ids: tuple[str, ...]
    journal_keys: tuple[str, ...]


def open_duels(data: DataFolder) -> list[OpenDuel]:
    """Those that no running copy holds."""
    return [found for saved in unheld(data) if (found := _describe(saved))]


def duel_of(data: DataFolder, game: str) -> OpenDuel | None:
    """By a journal's key, or by a game's id, which both sides of a duel share."""
    return next((it for it in open_duels(data) if game in it.journal_keys + it.game_ids), None)


def claim_in(data: DataFolder, folder: Path, name: str, opponent: str | None) -> Record | None:
    """An unfinished duel in this folder. If both sides are kept here, the one most like this."""
    here = [saved for saved in unheld(data) if same_folder(saved.folder, folder)]
    here.sort(key=lambda saved: (saved.name != name, saved.opponent != opponent))
    return next((record for saved in here if (record := Record.claim(data, saved.key))), None)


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
        tuple(match.setup.game_id for match in series.games) if series else (),
        tuple(saved.journal_key(game + 1) for game in range(talk.game)),
    )
