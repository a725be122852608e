"""The log of unexpected errors."""

import sys
from pathlib import Path

from game import __version__
from game.files.os_errors import describe
from game.i18n import _


def report_crash(folder: Path, error: BaseException) -> str:
    """Append the error to error.log, and return the message for the player."""
    import traceback

    from game.files.journal import timestamp

    log = folder / "error.log"
    heading = f"{timestamp()}  Fourfall {__version__}, {sys.platform}, Python {sys.version}\n"
    summary = f"{type(error).__name__}: {error}"[:200]
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with log.open("a", encoding="utf-8", errors="backslashreplace") as file:
            file.writelines([heading, *traceback.format_exception(error), "\n"])
    except OSError as failure:
        message = _("Fourfall ran into an error ({error}) and cannot write {log}: {reason}.")
        return message.format(error=summary, log=log, reason=describe(failure))
    message = _(
        "Fourfall ran into an error ({error}). What was saved is safe. The details are in {log}"
    )
    return message.format(error=summary, log=log)
