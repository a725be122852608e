"""The text of a saved mail or a letter, and the signs that a part of it is quoted."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from html.parser import HTMLParser
from typing import TYPE_CHECKING

from game.errors import InputError
from game.files.text import decode_own
from game.i18n import _

if TYPE_CHECKING:
    from email.message import Message

_MARKS = re.compile(r"(?:\s*[>|])+ ?")

# A mailbox puts a line above the headers, and Apple Mail the length.
_HEADERS = re.compile(rb"(?:\xef\xbb\xbf)?(?:From .*\n|\d*\s*\n)?((?:[\w-]+:.*\n(?:[ \t].*\n)*)+)")
_MAIL_HEADER = re.compile(rb"(?im)^(from|received|subject|mime-version|content-[\w-]+):")
_FORWARDED = re.compile(
    r"(?im)^[-\[( ]*((subject|betreff): *)?(fwd?|wg)\b"
    r"|\b(forwarded|weitergeleitet\w*)\b"
    r"|--\s*(original|ursprüngliche|message|mensaje|messaggio|元の)"
    r"|\n\*?(from|von|de|da|van|差出人) ?:"
)
_ATTRIBUTION = re.compile(r"(?i)\b(wrote|writes|schrieb|écrit|escribió|scritto|schreef)\b.{0,99}:")
# The standard library's parsers raise these for broken headers, charsets and markup.
_PARSER_ERRORS = LookupError, ValueError, AttributeError, TypeError, AssertionError, RecursionError


def is_mail(data: bytes) -> bool:
    return bool((found := _HEADERS.match(data)) and _MAIL_HEADER.search(found[1]))


def lines_of(data: bytes) -> list[str]:
    """Decode a file into lines; a mail gives its subject and its text. Raises InputError."""
    if not is_mail(data):
        data = decode_own(data).encode(errors="replace")
    if is_mail(data) and (found := _HEADERS.match(data)):
        from email import message_from_bytes, policy  # Most rounds have no mail to read.

        try:
            message = message_from_bytes(data[found.start(1) :], policy=policy.default)
            text = "\n\n".join([f"Subject: {message['subject']}", *_texts(message)])
        except _PARSER_ERRORS as error:
            raise InputError(str(error)) from None
    else:
        text = data.decode()
    if "\0" in text or text.startswith(("{\\rtf", "%PDF-")):
        raise InputError(_("the file is not plain text"))
    return re.split(r"\r*\n|\r", text)


def _texts(part: Message) -> Iterator[str]:
    """Yield the text of each part that is meant to be read, attached text files included."""
    kind, content = part.get_content_type(), part.get_payload(decode=True)
    if not isinstance(content, bytes):
        parts: list[Message] = list(part.get_payload() or ())  # type: ignore[arg-type]
        if kind == "multipart/alternative":
            parts = [it for it in parts if it.get_content_type() == "text/plain"] or parts[-1:]
        elif kind == "message/rfc822":
            yield "Forwarded:"
        for each in parts:
            yield from _texts(each)
    elif kind in ("text/plain", "text/html") or part.get_filename("").lower().endswith(".txt"):
        charset = part.get_content_charset()
        is_named = charset and charset != "us-ascii"  # Mail programs say that when they don't know.
        text = content.decode(charset, "replace") if charset and is_named else decode_own(content)
        if kind == "text/html":
            text = _HtmlText(text).text
        elif str(part.get_param("format")).lower() == "flowed":
            # RFC 3676: a line that ends in a space goes on in the next one.
            space = "" if str(part.get_param("delsp")).lower() == "yes" else " "
            text = re.sub(r"(?<!^--) \r?\n>* ?(?=\S)", space, text, flags=re.MULTILINE)
        yield text


class _HtmlText(HTMLParser):
    """The text of an HTML mail, with its quotations marked as in a plain one."""

    def __init__(self, html: str) -> None:
        super().__init__()
        self._pieces: list[str] = []
        self._depth = dict.fromkeys(("blockquote", "pre", "style", "title"), 0)
        self.feed(html)
        self.close()
        self.text = "".join(self._pieces)

    def handle_starttag(self, tag: str, attrs: object, step: int = 1) -> None:
        if tag in self._depth:
            self._depth[tag] += step
        if tag in ("br", "p", "div", "tr", "li", "hr", "pre", "blockquote"):
            self._pieces.append(self._line_end)

    def handle_endtag(self, tag: str) -> None:
        self.handle_starttag(tag, (), -1)

    def handle_data(self, data: str) -> None:
        if not (self._depth["style"] or self._depth["title"]):
            self._pieces.append(data.replace("\n", self._line_end if self._depth["pre"] else " "))

    @property
    def _line_end(self) -> str:
        return "\n> " if self._depth["blockquote"] > 0 else "\n"


def unquoted(lines: Sequence[str]) -> list[str]:
    return [it[marks.end() :] if (marks := _MARKS.match(it)) else it for it in lines]


def introduces_quote(above: Sequence[str]) -> bool:
    """Say whether these lines make what follows them somebody else's text, or an earlier one."""
    own = "\n".join(line[:200].strip() for line in above if not _MARKS.match(line)).strip()
    # "Anna wrote:" is used up by the marked lines below it.
    last_marked = max((at for at, line in enumerate(above) if _MARKS.match(line)), default=-1)
    since = " ".join(above[last_marked + 1 :])
    return bool(_FORWARDED.search(own) or _ATTRIBUTION.search(since))
