"""The classic layout: numbered places, free ones included, with dots up to the score."""

from collections.abc import Sequence
from typing import NamedTuple

from game.engine.names import MAX_NAME_LENGTH
from game.highscore.lists import Entry, ListName
from game.i18n import N_, _, columns

TITLES = {
    ListName.ETERNAL: N_("The eternal list"),
    ListName.PERSONAL: N_("The personal list"),
    ListName.TODAY: N_("Today's list"),
    ListName.FASTEST: N_("The fastest wins"),
}


class Row(NamedTuple):
    place: int
    name: str
    value: str
    entry: Entry | None  # None on a free place


def rows(name: str, entries: Sequence[Entry], length: int) -> list[Row]:
    """`name` is that of a classic list, or the id of a contest."""
    timed = name == ListName.FASTEST
    shown = [
        Row(place, entry.name, f"{entry.seconds:.1f} s" if timed else str(entry.score), entry)
        for place, entry in enumerate(entries[:length], 1)
    ]
    for place in range(len(shown) + 1, length + 1):
        points = max(0, 32 - 2 * place)
        if entries:
            points = min(points, entries[-1].score)
        shown.append(Row(place, _("(EMPTY)"), "-" if timed else str(points), None))
    return shown


def place_label(place: int, length: int) -> str:
    """`PLACE  7:`, as wide as the last place needs."""
    return _("PLACE {number}:").format(number=str(place).rjust(max(2, len(str(length)))))


def as_text(name: ListName, entries: Sequence[Entry], length: int, title: str = "") -> str:
    shown = rows(name, entries, length)
    width = max(len(row.value) for row in shown)
    lines = [_(title or TITLES[name]).upper()]
    for row in shown:
        dots = "." * max(3, MAX_NAME_LENGTH + 3 - columns(row.name))
        if row.name.endswith("."):  # or it would be lost among the dots
            dots = " " + dots[1:]
        lines.append(f"{place_label(row.place, length)} {row.name}{dots} {row.value:>{width}}")
    return "\n".join(lines)
