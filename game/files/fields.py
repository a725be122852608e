"""Checked access to parsed JSON, which may have been damaged or edited."""

import json
from typing import Annotated, Any, TypeVar

import msgspec
from msgspec import Meta

from game.engine.names import excerpt
from game.errors import InputError
from game.i18n import _

JsonObject = dict[str, Any]
T = TypeVar("T")

Id = Annotated[str, Meta(pattern=r"^[0-9A-Za-z_-]{1,64}\Z")]  # some become part of a file name
Time = Annotated[str, Meta(pattern=r"^[ -~]{0,40}\Z")]
Seconds = Annotated[float, Meta(ge=0, lt=1e12)]
Count = Annotated[int, Meta(ge=0, le=10**9)]
Rung = Annotated[int, Meta(ge=0, le=99)]

MAX_VALUES = 6_000_000

_ENCODER = json.JSONEncoder(ensure_ascii=False, default=msgspec.to_builtins)


class NewerFormatError(InputError):
    """The file is from a later release, and must be left alone."""


def decode_json(text: str) -> Any:
    # Parsed, a value takes up to 60 bytes however short it was, so they are counted first.
    if len(text) > MAX_VALUES and sum(map(text.count, ",[{")) > MAX_VALUES:
        raise InputError(_("a JSON file may have at most 6,000,000 values"))
    try:
        return json.loads(text)
    except (ValueError, RecursionError) as error:  # A number or a nesting too deep has no line.
        line = error.lineno if isinstance(error, json.JSONDecodeError) else 1
        raise InputError(_("broken JSON in line {line}").format(line=line)) from None


def parse_record(text: str) -> JsonObject:
    if not isinstance(record := decode_json(text), dict):
        raise InputError(_("this is not a file of Fourfall"))
    return record


def encode_json(value: object) -> bytes:
    """The value on one line. A path that is no valid UTF-8 keeps its bytes as escapes."""
    return _ENCODER.encode(value).encode(errors="backslashreplace")


def convert(record: object, kind: type[T]) -> T:
    """The record as a value of this type. Unknown fields are ignored."""
    try:
        return msgspec.convert(record, kind)
    except (msgspec.ValidationError, UnicodeError) as error:
        message = _("a field is missing or has a wrong value ({detail})")
        raise InputError(message.format(detail=excerpt(str(error), 200))) from None


def check_format(record: JsonObject, known: int) -> None:
    number = record.get("format")
    if type(number) is not int or number < 1:
        raise invalid("format")
    if number > known:
        raise NewerFormatError(_("it was written by a newer version of Fourfall"))


def invalid(key: str) -> InputError:
    return InputError(_("'{field}' is missing or has a wrong value").format(field=key))
