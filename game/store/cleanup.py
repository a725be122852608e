"""Clears away the lock files and the half-written files that killed copies leave behind."""

from contextlib import suppress
from pathlib import Path

from game.store.folder import DataFolder
from game.store.journal import key_of

SCORES_LOCK = "highscores"  # for the lists, the records and the ledger


def clean_up(folder: DataFolder) -> None:
    """Safe while other copies run: nothing is touched that one of them holds."""
    with suppress(OSError):
        for draft in (*folder.path.glob("*.json.tmp"), *folder.path.glob("games/*.json.tmp")):
            _remove_in_turn(folder, draft, draft.name.partition(".")[0])
        for draft in folder.path.glob("games/*.ndjson.tmp"):
            _remove_in_turn(folder, draft, SCORES_LOCK)
        for draft in folder.path.glob("games/*.jsonl.tmp"):
            if not folder.lock(key_of(draft.with_suffix(""))).is_taken():
                draft.unlink()
        for draft in folder.path.glob("duels/*.jsonl.tmp"):
            if not folder.lock(f"duel-{draft.name.partition('.')[0]}").is_taken():
                draft.unlink()
        for path in folder.path.glob("locks/*.lock"):
            # The file of a lock that is taken in turns stays: others may be waiting for it.
            if any(map(str.isdigit, path.stem)):  # a claim is named after a random key
                folder.lock(path.stem).is_taken()  # removes the file of a claim that is free


def _remove_in_turn(folder: DataFolder, draft: Path, lock: str) -> None:
    with (
        suppress(OSError),
        folder.lock(SCORES_LOCK if lock in ("records", "recent") else lock, timeout=0),
    ):
        draft.unlink()
