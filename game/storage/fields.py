"""Checked access to parsed JSON, which may have been damaged or edited."""

import json
from typing import Any, TypeVar

from game.errors import InputError
from game.i18n import _

Record = dict[str, Any]
T = TypeVar("T")


class NewerFormatError(InputError):
    """The file is from a later release, and must be left alone."""


def parse_record(text: str) -> Record:
    try:
        record = json.loads(text)
    except json.JSONDecodeError as error:
        raise InputError(_("broken JSON in line {line}").format(line=error.lineno)) from None
    except (ValueError, RecursionError):  # a number or a nesting too deep for Python
        record = None
    if not isinstance(record, dict):
        raise InputError(_("this is not a file of Fourfall"))
    return record


def check_format(record: Record, known: int) -> None:
    if whole(record, "format", 1, 10**9) > known:
        raise NewerFormatError(_("it was written by a newer version of Fourfall"))


def invalid(key: str) -> InputError:
    return InputError(_("'{field}' is missing or has a wrong value").format(field=key))


def field(record: Record, key: str, kind: type[T], default: T | None = None) -> T:
    value = record.get(key, default)
    if type(value) is not kind:
        raise invalid(key)
    return value


def items(record: Record, key: str, kind: type[T], length: int | None = None) -> list[T]:
    """A list of one kind of value. Unless it must have a length, it may be missing."""
    values = field(record, key, list, [])
    if any(type(value) is not kind for value in values) or length not in (None, len(values)):
        raise invalid(key)
    return values


def whole(record: Record, key: str, low: int, high: int, default: int | None = None) -> int:
    value = field(record, key, int, default)
    if not low <= value <= high:
        raise invalid(key)
    return value


def duration(record: Record, key: str) -> float:
    value = record.get(key, 0)
    if type(value) not in (int, float) or not 0 <= value < 1e12:  # NaN fails this too
        raise invalid(key)
    return float(value)
