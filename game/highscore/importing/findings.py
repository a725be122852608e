"""What becomes of a line: a result, a doubtful line, or a line left out."""

from typing import NamedTuple

from game.engine.names import excerpt
from game.i18n import _


class Finding(NamedTuple):
    number: int  # of the line, or of the entry in a JSON list
    text: str
    name: str = ""
    points: int | None = None  # None if the line cannot be taken as a result
    reason: str = ""  # why it is doubtful or left out; a sure result has none
    is_doubtful: bool = False
    shape: str = ""  # the marks that stand around its name and its points
    paragraph: int = 0  # Blank lines and rules begin a new one.
    is_entry: bool = False

    def doubted(self, reason: str) -> "Finding":
        return self._replace(reason=reason, is_doubtful=True)

    def left_out(self, reason: str) -> "Finding":
        reason = _("left out: {reason}").format(reason=reason)
        return self._replace(points=None, reason=reason, is_doubtful=False)

    def __str__(self) -> str:
        if self.is_entry:
            message = _("entry {line}, '{word}': {reason}")
        else:
            message = _("line {line}, '{word}': {reason}")
        return message.format(line=self.number, word=excerpt(self.text), reason=self.reason)
