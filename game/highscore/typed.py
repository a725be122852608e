"""A list of names and points, as people type it or a spreadsheet saves it."""

import re
from collections import Counter
from collections.abc import Iterator

from game.engine.names import name_key
from game.errors import InputError
from game.highscore.typed_table import PLACEHOLDER, Result, Table, TextLine, is_header, refusal
from game.i18n import _

MAX_TEXT_LENGTH = 1_000_000
MAX_LINE_LENGTH = 500

# The titles that `fourfall scores` prints, in every language. Its lists repeat each other.
_SECTION = re.compile(
    r"(the eternal|the personal|today's) list|(ewige |persönliche |tages-)bestenliste", re.I
)
_TIMES = re.compile(r"the fastest wins|die schnellsten siege", re.I)
_RULE = re.compile(r"[\W_]*|sep=.|#(\s.*|\D.*)", re.I)  # no letter or digit, or a comment


def parse_typed_list(text: str) -> list[Result]:
    if len(text) > MAX_TEXT_LENGTH:
        raise InputError(_("a typed list may have at most 1,000,000 characters"))
    results: list[Result] = []
    known: Counter[Result] = Counter()
    rows = 0
    for section in _sections(text):
        here: Counter[Result] = Counter()
        for name, points in Table(section).results():
            rows += 1
            here[key := (name_key(name), points)] += 1
            if here[key] > known[key] and not PLACEHOLDER.fullmatch(name):
                results.append((name, points))
        known |= here
    if not rows:
        raise InputError(_("there is no row with a name and points, such as: HEINZ 678"))
    return results


def _sections(text: str) -> Iterator[list[TextLine]]:
    lines: list[TextLine] = []
    wanted = True
    for number, raw in enumerate(text.splitlines(), 1):
        line = TextLine(number, raw.strip(" \ufeff\u200b\u00a0"))
        if len(line.text) > MAX_LINE_LENGTH:
            raise refusal(line, _("a line may have at most 500 characters"))
        title = line.text.strip(" \t;,:")
        if _SECTION.fullmatch(title) or _TIMES.fullmatch(title):
            yield lines
            lines, wanted = [], not _TIMES.fullmatch(title)
        elif wanted and (not _RULE.fullmatch(line.text.strip()) or is_header(line.text)):
            lines.append(line)
    yield lines
