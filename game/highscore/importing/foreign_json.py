"""Other programs' JSON: a list of objects or of rows, alone or under keys."""

import json
import re
from collections.abc import Iterator
from typing import Any

from game.errors import InputError
from game.files.fields import decode_json
from game.highscore.importing.findings import Finding
from game.highscore.importing.table import NAME, POINTS, headed, read_table
from game.i18n import _

_MAX_KEYS = 100


def parse_json(text: str) -> Any:
    """Reads one value, or one on each line."""
    # Within one value, a comma stands between a closing bracket and an opening one.
    joined, count = re.subn(r"[]}](?=[ \t\r]*+\n\s*+[\[{])", r"\g<0>,", text)
    return decode_json(f"[{joined}]" if count else text)


def read_json(data: Any) -> Iterator[Finding]:
    if isinstance(data, list) or _is_entry(data):
        yield from _read_list(data if isinstance(data, list) else [data])
        return
    tables = {key for key, value in data.items() if _is_table(value)}
    # Beside "scores", lists such as "levels" and "achievements" have names and numbers too.
    tables = {key for key in tables if headed(POINTS, [key])} or tables
    for number, (key, value) in enumerate(data.items(), 1):
        if key in tables:
            yield from _read_list(value)
        # Without such a key, {"volume": 3} would pass for a player.
        elif isinstance(value, dict) and headed(POINTS, [key]) and not _is_entry(value):
            yield from _read_list([list(pair) for pair in value.items()])
        else:
            yield _line(number, {key: value}).left_out(_("not a list of scores"))


def _is_table(value: object) -> bool:
    return isinstance(value, list) and bool(value) and isinstance(value[0], list | dict)


def _is_entry(data: dict[str, Any]) -> bool:
    keys = [key for key, value in data.items() if not isinstance(value, list | dict)]
    return bool(headed(NAME, keys) and headed(POINTS, keys))


def _read_list(entries: list[Any]) -> Iterator[Finding]:
    keys = list(dict.fromkeys(key for it in entries if isinstance(it, dict) for key in it))
    rows = []
    for number, entry in enumerate(entries, 1):
        if not isinstance(entry, dict if keys else list) or max(len(keys), len(entry)) > _MAX_KEYS:
            reason = _("a row needs a name and whole points, such as: HEINZ 678")
            raise InputError(str(_line(number, entry).doubted(reason)))
        values = [entry.get(key) for key in keys] if isinstance(entry, dict) else entry
        rows.append((_line(number, entry), list(map(_cell, values))))
    yield from read_table(keys, rows)


def _line(number: int, value: object) -> Finding:
    return Finding(number, json.dumps(value, ensure_ascii=False), is_entry=True)


def _cell(value: object) -> str:
    if isinstance(value, float):  # in JSON, 1.234 is never a thousand
        return f"{value:.0f}" if value.is_integer() else f"{value:.4f}"
    return str(value).strip() if type(value) in (str, int) else ""
