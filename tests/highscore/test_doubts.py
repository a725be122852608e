"""Titles, headings, footers and sums of made-up words, put into lists of every style.

`pytest -s` prints the shares. FOURFALL_TEST_LISTS sets the number of lists of each style.
"""

import os
import random

import pytest

from game.errors import InputError
from game.highscore.importing import parse_import

LISTS = int(os.environ.get("FOURFALL_TEST_LISTS", "3"))
# Each has a header, a row, and a line of words and a number as it would be typed among the rows.
STYLES = {
    "plain": ("", "{name} {points}", "{} {}"),
    "numbered": ("", "{place}. {name} {points}", "{} {}"),
    "classic": ("", "PLATZ {place:2}: {name:.<20} {points}", "{} {}"),
    "dotted": ("", "{name:.<20}{points}", "{} {}"),
    "points first": ("", "{points} {name}", "{1} {0}"),
    "semicolons": ("", "{name};{points}", "{};{}"),
    "commas": ("Name,Score", '"{name}","{points:,}"', "{},{}"),
    "bare commas": ("", "{name}, {points}", "{} {}"),
    "tabs": ("", "{name}\t{points}", "{} {}"),
    "bars": ("| Rank | Name | Points |", "| {place} | {name} | {points} |", "| | {} | {} |"),
    "columns": ("Name      Score   Level", "{name:20}{points:<8}3", "{} {}"),
}


def word(rng):
    syllables = (
        rng.choice("bdfgkmnpvzж") + rng.choice("aeiouäø") for _n in range(rng.randint(3, 4))
    )
    return "".join(syllables).title()


def made_up_list(rng, style, is_sorted):
    header, row, _other = STYLES[style]
    points = rng.sample(range(100, rng.choice([1000, 10_000, 100_000])), rng.randint(3, 12))
    rows = [(word(rng), it) for it in (sorted(points, reverse=True) if is_sorted else points)]
    lines = [row.format(place=n, name=name, points=it) for n, (name, it) in enumerate(rows, 1)]
    return [header] * bool(header), lines, rows


def with_intruders(rng, style, header, lines, rows):
    """The list once with each kind of line that is no result."""
    words, middle = f"{word(rng)} {word(rng).lower()}", rng.randint(1, len(lines) - 1)
    year, count, total = (
        STYLES[style][2].format(words, number)
        for number in (rng.randint(1950, 2040), rng.randint(1, 9), sum(it for _name, it in rows))
    )
    for line in (words, year, count):
        yield [line, *header, *lines]
        yield [line, "", *header, *lines]
        yield [*header, *lines, "", line]
    for line in (words, year):
        yield [*header, *lines[:middle], "", line, *lines[middle:]]
        yield [*header, *lines, line]
    yield [*header, *lines, total]
    points = [it for _name, it in rows]
    figures = (sum(points) // len(rows), len(rows), max(points), min(points))
    mean, *others = (STYLES[style][2].format(words, it) for it in figures)
    yield [*header, *lines, mean]
    yield [*header, *lines, *rng.sample([total, mean, *others], rng.randint(2, 5))]
    yield [count, *header, *lines, "---", total]
    if 2 <= middle <= len(rows) - 2:
        first, second = (
            STYLES[style][2].format(words, sum(it for _name, it in group))
            for group in (rows[:middle], rows[middle:])
        )
        yield [*header, *lines[:middle], first, *lines[middle:], second]
        yield [*header, *lines[:middle], first, *lines[middle:], total]
        yield [*header, *lines[:middle], first, *lines[middle:], second, total]
        yield [*header, first, *lines[:middle], second, *lines[middle:]]
    # Without an order, or with nothing below it, a small number is just a low score.
    if rows == sorted(rows, key=lambda row: -row[1]):
        yield [*header, *lines[:middle], count, *lines[middle:]]
        yield [count, *header, *lines[:middle], "", count, *lines[middle:]]


def sure_rows(lines):
    try:
        return [(entry.name, entry.score) for entry in parse_import("\n".join(lines)).rows]
    except InputError:
        return []


@pytest.mark.parametrize("is_sorted", [True, False])
def test_no_other_line_is_imported_unasked_and_clean_lists_are_read(is_sorted):
    rng, tried, doubted = random.Random(20), 0, 0
    for style in [*STYLES] * LISTS:
        header, lines, rows = made_up_list(rng, style, is_sorted)
        clean = parse_import("\n".join(header + lines))
        assert [(it.name, it.points) for it in clean.lines if it.name] == rows
        doubted += len(clean.rows) < len(rows)
        years = sum(1900 <= it < 2100 for _name, it in rows)
        if is_sorted and not years:
            assert len(clean.rows) == len(rows), lines
        if 2 * years + 1 < len(rows):  # Among so many years, one more does not stand out.
            for text in with_intruders(rng, style, header, lines, rows):
                tried += 1
                assert {*sure_rows(text)} <= {*rows}, "\n".join(text)
    print(
        f"\n{tried} intruders; {doubted} of {len(STYLES) * LISTS} clean lists have a doubtful row"
    )
