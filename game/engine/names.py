"""Players' names: any script, but always plain text on one line."""

import unicodedata

MAX_NAME_LENGTH = 30

# Persian and the Indic scripts need these two; all other invisible characters are dropped.
_JOINERS = "\u200c\u200d"


def printable(text: str) -> str:
    """The text with every kind of space made a plain one, and without control characters."""
    if text.isprintable():
        return text
    return "".join(
        " " if char.isspace() else char
        for char in text
        if char.isspace()
        or char in _JOINERS
        or unicodedata.category(char) not in ("Cc", "Cf", "Cs")
    )


def tidy_name(text: str) -> str:
    """Like `clean_name`, but of any length."""
    words = (word.strip(_JOINERS) for word in printable(text).split())
    return unicodedata.normalize("NFC", " ".join(word for word in words if word))


def clean_name(text: str) -> str:
    """A name fit to store and show. It is empty if the text held nothing visible."""
    is_plain = len(text) <= MAX_NAME_LENGTH and text.isprintable()
    if is_plain and text == unicodedata.normalize("NFC", " ".join(text.split())):
        return text  # nearly always, and ten times faster
    return tidy_name(tidy_name(text[: 20 * MAX_NAME_LENGTH])[:MAX_NAME_LENGTH])


def name_key(name: str) -> str:
    """Equal for the spellings of one player: `Jörg`, `JÖRG` and ` jörg `."""
    return unicodedata.normalize("NFKC", clean_name(name).casefold())


def excerpt(text: str, length: int = 40) -> str:
    """Foreign text made safe and short enough to quote in a message."""
    return printable(text[:length]) + ("…" if len(text) > length else "")
