"""The text of a saved mail or a letter, and the signs that a part of it is quoted."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from html.parser import HTMLParser
from typing import TYPE_CHECKING

from game.errors import InputError
from game.files.text import decode, decode_own
from game.league.rules.order_line import plain_letters

if TYPE_CHECKING:
    from email.message import Message

_MARKS = re.compile(r"(?:\s*[>|])+ ?")

# A mailbox puts a line above the headers, and Apple Mail the length.
_HEADERS = re.compile(rb"(?:\xef\xbb\xbf)?(?:From .*\n|\d*\s*\n)?((?:[\w-]+:.*\n(?:[ \t].*\n)*)+)")
_MAIL_HEADER = re.compile(rb"(?im)^(from|received|subject|mime-version|content-[\w-]+):")
_FORWARDED = re.compile(
    r"(?im)^[-\[( ]*((subject|betreff|件名): *)?(fwd?|wg|転送)\b"
    r"|\b(forwarded|weitergeleitet\w*)\b"
    r"|--\s*(original|ursprüngliche|message|mensaje|messaggio|元の)"
)
_FROM = re.compile(r"(?i)\n\*?(from|von|de|da|van|差出人) ?[:：]")
# In any language, earlier headers are labelled lines, one of which has an address or a time.
_LABELLED = re.compile(r"(?m)(?:^\*?[^\W\d][\w ]{0,15}[:：].*\n?){3,}")
_SENDER = re.compile(r"@|\d:\d\d")
# A line such as "Anna wrote:" has a verb, an address, or a year and a time.
_ATTRIBUTION = re.compile(
    r"(?ims)\b(wrote|writes|schrieb|écrit|escribió|scritto|schreef)\b.{0,99}:"
    r"|(@|20\d\d[^\n]{0,30}\d:\d\d)[^\n]{0,99}[:：]\s*$"
)
_NEXT_MAIL = re.compile(rb"(?<=\n)(?=From .{1,200}\d:\d\d.{0,40}\n[\w-]+:)")
_APPLE_TRAILER = re.compile(rb"<\?xml[^>]*>\s*(<!DOCTYPE )?<?plist")
_FRAME = re.compile(r"(?i)\s*(FOURFALL\s+LEAGUE\s+1|END)\s*")
_PAGE = re.compile(r"(?i)\s*<(!doctype html|html)")
_UNREAD = "style", "script", "title", "s", "strike", "del"
# The standard library's parsers raise these for broken headers, charsets and markup.
_PARSER_ERRORS = LookupError, ValueError, AttributeError, TypeError, AssertionError, RecursionError


def is_mail(data: bytes) -> bool:
    return bool((found := _HEADERS.match(data)) and _MAIL_HEADER.search(found[1]))


def split(data: bytes) -> list[bytes]:
    """Take a mailbox apart into its mails. Any other file is one part."""
    return _NEXT_MAIL.split(data) if data.startswith(b"From ") else [data]


def all_lines(data: bytes) -> list[str]:
    return [line for part in split(data) for line in lines_of(part)]


def lines_of(data: bytes) -> list[str]:
    """Decode a file into lines; a mail gives its subject and its text. Raises InputError."""
    if not (is_mail(data) or (data.isascii() and b"\0" not in data)):
        data = decode(data).encode()
    if is_mail(data) and (found := _HEADERS.match(data)):
        from email import message_from_bytes, policy  # Most rounds have no mail to read.

        try:
            data = _APPLE_TRAILER.split(data)[0] if data[:1].isdigit() else data
            message = message_from_bytes(data[found.start(1) :], policy=policy.default)
            text = "\n\n".join([f"Subject: {message['subject']}", *_texts(message)])
        except _PARSER_ERRORS as error:
            raise InputError(str(error)) from None
    elif _PAGE.match(text := data.decode()):
        with suppress(*_PARSER_ERRORS):
            text = _HtmlText(text).text
    if "\0" in text or text.startswith(("{\\rtf", "%PDF-")):
        raise InputError("The file is not text.")
    lines = re.split(r"\r*\n|[\r\v\u2028\u2029]", text)
    return [plain if _FRAME.fullmatch(plain := plain_letters(it)) else it for it in lines]


def _texts(part: Message) -> Iterator[str]:
    """Yield the text of each part that is meant to be read, attached text files included."""
    kind, content = part.get_content_type(), part.get_payload(decode=True)
    if not isinstance(content, bytes):
        parts: list[Message] = list(part.get_payload() or ())  # type: ignore[arg-type]
        texts = ["\n\n".join(_texts(it)) for it in parts]
        if kind == "multipart/alternative" and texts:
            # The plain part comes first, but it may be a stub, or lack the attachments.
            texts = [max(texts, key=lambda it: (it.upper().count("FOURFALL"), bool(it.strip())))]
        yield from ["Forwarded:"] * (kind == "message/rfc822") + texts
    elif kind in ("text/plain", "text/html") or part.get_filename("").lower().endswith(".txt"):
        text = _decoded(content, part.get_content_charset("us-ascii"))
        if kind == "text/html":
            text = _HtmlText(text).text
        elif str(part.get_param("format")).lower() == "flowed":
            # RFC 3676: a line that ends in a space goes on in the next one.
            space = "" if str(part.get_param("delsp")).lower() == "yes" else " "
            text = re.sub(r"(?<!^--) \r?\n>* ?(?=\S)", space, text, flags=re.MULTILINE)
        yield text


def _decoded(content: bytes, charset: str) -> str:
    if charset not in ("us-ascii", "iso-8859-1"):  # Mail programs say so when they don't know.
        with suppress(LookupError):
            return content.decode(charset, "replace")
    return decode_own(content)


class _HtmlText(HTMLParser):
    """The text of an HTML mail, with its quotations marked as in a plain one."""

    def __init__(self, html: str) -> None:
        super().__init__()
        self._pieces: list[str] = []
        self._depth = dict.fromkeys(("blockquote", "pre", *_UNREAD), 0)
        self.feed(html)
        self.close()
        self.text = "".join(self._pieces)

    def handle_starttag(self, tag: str, attrs: object, step: int = 1) -> None:
        if tag in self._depth:
            self._depth[tag] += step
        if re.fullmatch("br|p|div|tr|li|h[r1-6]|pre|blockquote", tag):
            self._pieces.append(self._line_end)
        elif tag == "td":
            self._pieces.append(" ")

    def handle_endtag(self, tag: str) -> None:
        self.handle_starttag(tag, (), -1)

    def handle_data(self, data: str) -> None:
        if not any(self._depth[tag] > 0 for tag in _UNREAD):
            self._pieces.append(data.replace("\n", self._line_end if self._depth["pre"] else " "))

    @property
    def _line_end(self) -> str:
        return "\n> " if self._depth["blockquote"] > 0 else "\n"


def unquoted(lines: Sequence[str]) -> list[str]:
    return [it[marks.end() :] if (marks := _MARKS.match(it)) else it for it in lines]


def is_marked(line: str) -> bool:
    return bool(_MARKS.match(line))


def introduces_quote(above: Sequence[str]) -> bool:
    """Say whether these lines make what follows them somebody else's text, or an earlier one."""
    own = "\n".join(line[:200].strip() for line in above if not is_marked(line)).strip()
    # "Anna wrote:" is used up by the marked lines below it.
    last_marked = max((at for at, line in enumerate(above) if is_marked(line)), default=-1)
    since = "\n".join(above[last_marked + 1 :])
    # A mail that is saved as text begins with its own headers.
    body = "\n" + own[headers.end() :] if (headers := _LABELLED.match(own)) else own
    has_headers = _FROM.search(body) or any(map(_SENDER.search, _LABELLED.findall(body)))
    return bool(has_headers or _FORWARDED.search(own) or _ATTRIBUTION.search(since))
