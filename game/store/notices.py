"""What the player should hear about the saved files. The front end shows it."""

from pathlib import Path

from game.errors import InputError
from game.files.fields import NewerFormatError
from game.files.os_errors import describe
from game.i18n import _


class Notices:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._notices: list[str] = []
        self._told: set[str] = set()

    def tell(self, notice: str) -> None:
        if notice not in self._told:
            self._told.add(notice)
            self._notices.append(notice)

    def tell_cannot_save(self, error: OSError) -> None:
        notice = _(
            "Cannot save in {folder}: {reason}. You can play on; "
            "what is missing is saved as soon as that works again."
        )
        self.tell(notice.format(folder=self.path, reason=describe(error)))

    def tell_unreadable(self, path: Path, error: OSError | InputError) -> None:
        if isinstance(error, NewerFormatError):
            notice = _(
                "{file} is from a newer version of Fourfall and is left alone. "
                "This version cannot show or save what belongs in it."
            )
            self.tell(notice.format(file=path.name))
        else:
            reason = describe(error) if isinstance(error, OSError) else error
            self.tell(_("Cannot read {file}: {reason}.").format(file=path, reason=reason))

    def take_notices(self) -> list[str]:
        return [self._notices.pop(0) for _notice in range(len(self._notices))]

    def tell_failure(self, error: Exception) -> None:
        if isinstance(error, OSError):
            self.tell_cannot_save(error)
        elif not isinstance(error, NewerFormatError):  # whoever read that file has named it
            from game.store.crashlog import report_crash

            self.tell(report_crash(self.path, error))
