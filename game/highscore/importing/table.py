"""Rows of cells, wherever they came from: which column is which, and so the results."""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import zip_longest

from game.engine.names import MAX_NAME_LENGTH, tidy_name
from game.errors import InputError
from game.highscore.file import MAX_SCORE
from game.highscore.importing.cells import is_number, number_in, without_places
from game.highscore.importing.findings import Finding
from game.i18n import _

NAME = re.compile(
    r"((player|user|nick|spieler|full|display) ?)?name[ns]?|(vor|nach)name|players?"
    r"|spieler(in)?|teilnehmer(in)?|wer|who|user|initials|alias|gamertag|名前|氏名|プレイヤー"
)
POINTS = re.compile(
    r"((high|hi|best) ?)?scores?|points|pts|punkte|pkt|punktzahl|ergebnis|得点|点数|スコア"
)
RANK = re.compile(r"place|rank|no|pos|position|platz|rang|nr|#|順位")
OTHER = re.compile(r"levels?|stufe|date|datum|time|zeit|seconds|year|jahr|age|alter|id|mode|日付")
HEADING = "|".join(word.pattern for word in (NAME, POINTS, RANK, OTHER))
_TOTAL = re.compile("total|gesamt|summe")
_ADDRESS = re.compile(r"[^@ ]+@\S+\.\w+")
_FREE_PLACE = re.compile(r"[(\[<](empty|leer|frei|free|空き)[)\]>][. ]*|[-–—._?]+", re.I)
_NOBODY = re.compile(r"empty|leer|nobody|niemand|none|null|n/a|no ?name", re.I)
# In Japanese, the family name (姓) comes first.
_FIRST_NAME = re.compile(r"(first|given|fore|vor|ruf) ?name|prénom|姓")
_LAST_NAME = re.compile(r"(last|family|sur|nach|familien|zu) ?name|last|名")
_DIFFICULTY = re.compile(r"easy|medium|normal|hard|expert|leicht|mittel|schwer|level ?\d+", re.I)
# Neither a number, a time nor a date; but 007 is a name.
_MAY_BE_A_NAME = re.compile(
    r"0\d+$|(?![-+]?\d[\d\W]*(s|sec|min)?$|.{0,20}\b\d\d?\b.{1,20}\b(19|20)\d\d\b)"
)

Row = tuple[Finding, list[str]]


def words_of(heading: str) -> str:
    """`playerName`, `player_name` and `Player name:` are one heading."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", heading)
    return " ".join(re.findall(r"#|[^\W\d_]+", spaced)).lower()


def headed(word: re.Pattern[str], header: Sequence[str]) -> list[int]:
    """The columns with this heading, or else those with it among their words."""
    headings = list(enumerate(map(words_of, header)))
    exact = [n for n, words in headings if word.fullmatch(words)]
    return exact or [n for n, words in headings if any(map(word.fullmatch, words.split()))]


def _columns(header: Sequence[str], rows: Sequence[Row]) -> tuple[int, int]:
    """Finds the names and the points. The whole table decides, so all rows are read alike."""
    columns = [list(filter(None, it)) for it in zip_longest(*(cells for _line, cells in rows))]

    def mostly(test: Callable[[str], object]) -> list[int]:
        hits = [2 * sum(bool(test(cell)) for cell in cells) for cells in columns]
        return [
            n for n, cells in enumerate(columns) if hits[n] >= len(cells) > 0 and n not in skipped
        ]

    # A form's `Username` is a mail address, which must not get on the lists.
    skipped = {n for n, it in enumerate(columns) if it and all(map(_ADDRESS.fullmatch, it))}
    names, points = (
        [n for n, it in enumerate(header) if word.fullmatch(words_of(it)) and n not in skipped]
        for word in (NAME, POINTS)
    )
    skipped |= {*headed(RANK, header), *headed(OTHER, header), *names[:1]}
    numeric = mostly(is_number)
    if numeric[:1] == [0] and _are_places(columns[0], len(numeric) > 1):
        skipped.add(numeric.pop(0))
    scored = headed(POINTS, header) + headed(_TOTAL, header)
    points = points or [n for n in numeric if n in scored] or numeric
    worded = [n for n in mostly(_MAY_BE_A_NAME.match) if n not in points[-1:]]
    # Of several columns with words the first has the names, if its heading or its place says so.
    is_first = worded and (
        {worded[0] - 1, worded[0] + 1} & {*points} or worded[0] in headed(NAME, header)
    )
    # A club's or an opponent's name repeats far more than the players' do.
    variety = [len({*columns[n]}) for n in worded]
    is_first = is_first and not (header and 2 * variety[0] <= max(variety))
    names = names[:1] or (worded[:1] if is_first else worded)
    points = [n for n in points if n not in names]
    is_sideways = not header and len(rows) == 2 and all(map(is_number, rows[1][1]))
    if len(names) != 1 or is_sideways or mostly(_DIFFICULTY.fullmatch) == names:
        reason = _("it is unclear which cell is the name; add a header such as: Name;Points")
    elif len(points) != 1 or (not header and abs(points[0] - names[0]) > 1):
        reason = _("it is unclear which number is the points; add a header such as: Name;Points")
    else:
        return names[0], points[0]
    raise InputError(str(rows[0][0].doubted(reason)))


def _are_places(cells: list[str], has_other_numbers: bool) -> bool:
    """Whether they count the rows, or are small rising numbers beside the points."""
    places = [number_in(cell) or 0 for cell in cells]
    is_counting = places == list(range(1, max(2, len(places)) + 1))
    is_small = max(places) <= len(places) or (places == sorted(places) and places[-1] < 1000)
    return is_counting or (has_other_numbers and is_small and not cells[0].startswith("00"))


def read_table(header: Sequence[str], rows: Sequence[Row]) -> Iterator[Finding]:
    """What each row holds. `header` is empty if there is none."""
    if not rows:
        return
    name, points = _columns(_with_whole_names(header, rows), rows)
    names, scores, following = (
        ["".join(cells[n : n + 1]) for _line, cells in rows] for n in (name, points, points + 1)
    )
    # In `Anna,12,500`, the comma pushes half of the points into a column that holds no numbers.
    holds_numbers = 2 * sum(map(is_number, following)) > len(rows)
    holds_numbers &= points + 1 not in headed(re.compile("date|datum"), header)
    for (line, cells), who, score, rest in zip(
        rows, without_places(names), scores, following, strict=True
    ):
        is_cut = (
            not holds_numbers and re.fullmatch(r"\d{3}", rest) and f"{score},{rest}" in line.text
        )
        if is_cut or (header and any(cells[len(header) :])):
            yield line.doubted(
                _("the row does not fit the columns; a cell with a separator needs quotes")
            )
        else:
            yield result(line, who, score)


def _with_whole_names(header: Sequence[str], rows: Sequence[Row]) -> Sequence[str]:
    """Adds the last names to the cells with the first names, and returns the header for that."""

    def exactly(word: re.Pattern[str] | str) -> list[int]:
        return [n for n, it in enumerate(header) if re.fullmatch(word, words_of(it))][:1]

    firsts = headed(_FIRST_NAME, header)[:1] or exactly("first")
    lasts = exactly(_LAST_NAME)
    # Beside either of them, a plain `Name` is the other.
    parts = firsts + lasts if firsts and lasts else firsts + exactly("name|nom") + lasts
    if len(parts := parts + exactly("initial")) < 2:
        return header
    first, last = parts[:2]
    for _line, cells in rows:
        cells[first : first + 1] = [" ".join(cells[first : first + 1] + cells[last : last + 1])]
    return [{first: "name", last: "id"}.get(n, it) for n, it in enumerate(header)]


def result(line: Finding, name: str, cell: str) -> Finding:
    name, points = tidy_name(name), number_in(cell)
    # The classic lists give their free places up to 30 points.
    is_nobody = _NOBODY.fullmatch(name) and (points or 0) <= 30
    if is_nobody or _FREE_PLACE.fullmatch(name) or (not name and cell in ("", "0")):
        return line._replace(name=name).left_out(_("a free place"))
    if points is None or re.fullmatch(r"""-?["„“”〃]+-?|''""", name):  # a ditto mark
        return line.doubted(_("a row needs a name and whole points, such as: HEINZ 678"))
    if not 0 < len(name) <= MAX_NAME_LENGTH:
        return line.doubted(_("a name has 1 to 30 characters"))
    if points > MAX_SCORE:
        return line.doubted(_("points may be at most 999,999,999"))
    return line._replace(name=name, points=points)
