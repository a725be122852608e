"""What `scores` and `players` share. Unlike a game, they fail if they cannot read or save."""

from game.errors import GameError
from game.i18n import _
from game.players.results import Results
from game.store.folder import DataFolder
from game.store.games import GameStore


def open_results(folder: DataFolder, recover: bool = True) -> Results:
    """Without `recover`, nothing is written."""
    results = Results(folder, GameStore(folder))
    if recover:
        results.recover()
    if not results.books.is_readable:
        raise GameError(_("the high scores cannot be read"))
    return results


def check_saved(results: Results, complaint: str) -> None:
    if results.books.has_unsaved_events:
        raise GameError(complaint)
