"""What becomes of a line: a result, or a line left out."""

from typing import NamedTuple

from game.engine.names import excerpt
from game.errors import InputError
from game.i18n import _


class Line(NamedTuple):
    number: int
    text: str
    is_entry: bool = False  # of a JSON list, which is counted in entries

    def remark(self, reason: object) -> str:
        if self.is_entry:
            message = _("entry {line}, '{word}': {reason}")
        else:
            message = _("line {line}, '{word}': {reason}")
        return message.format(line=self.number, word=excerpt(self.text), reason=reason)

    def refusal(self, reason: str) -> InputError:
        return InputError(self.remark(reason))


class Result(NamedTuple):
    line: Line
    name: str
    points: int


class LeftOut(NamedTuple):
    line: Line
    reason: str
    is_free_place: bool = False

    def __str__(self) -> str:
        return self.line.remark(_("left out: {reason}").format(reason=self.reason))


Finding = Result | LeftOut
