"""Translations. English is the source language; every other one is a catalogue in assets/locale.

A comment that begins with "Translators:", just above a message, is copied into the catalogues.
"""

import gettext
import locale
import os
import re
import sys
import unicodedata
from pathlib import Path

from game.resources import asset

SOURCE_LANGUAGE = "en"

_CONTEXT_END = "\x04"  # how gettext joins a context to its message

_language = SOURCE_LANGUAGE
_catalogue = gettext.NullTranslations()


def _(message: str) -> str:
    """The message in the current language."""
    return _translate(_catalogue, message)


def ngettext(singular: str, plural: str, count: int) -> str:
    return _catalogue.ngettext(singular, plural, count)


def pgettext(context: str, message: str) -> str:
    """For a word that another language may translate differently in different places."""
    return _catalogue.pgettext(context, message)


def N_(message: str) -> str:  # noqa: N802 (the name that gettext's tools look for)
    """Mark a constant for the catalogue; it is translated by `_` where it is shown."""
    return message


def NP_(context: str, message: str) -> str:  # noqa: N802
    """Like `N_`, with a context."""
    return context + _CONTEXT_END + message


def in_every_language(message: str) -> list[str]:
    return [_translate(_load(code), message) for code in languages()]


def _translate(catalogue: gettext.NullTranslations, message: str) -> str:
    return catalogue.gettext(message).rpartition(_CONTEXT_END)[2]


def columns(text: str) -> int:
    """How wide a terminal draws the text."""
    return sum(
        0 if unicodedata.combining(char) else 1 + (unicodedata.east_asian_width(char) in "WF")
        for char in text
    )


def padded(text: str, width: int, align: str = "<") -> str:
    """Filled with spaces to `width` columns of a terminal. `align` is one of <, ^ and >."""
    return f"{text:{align}{max(0, width - columns(text)) + len(text)}}"


def locale_folder() -> Path:
    return asset("locale")


def languages() -> list[str]:
    """The codes of English and of every compiled catalogue."""
    found = (path.parts[-3] for path in locale_folder().glob("*/LC_MESSAGES/fourfall.mo"))
    return [SOURCE_LANGUAGE, *sorted(found)]


def language_name(code: str) -> str:
    # Translators: not the word for English, but your language's name for itself.
    return _translate(_load(code), NP_("language name", "English"))


def _load(code: str) -> gettext.NullTranslations:
    return gettext.translation("fourfall", locale_folder(), [code], fallback=True)


def set_language(code: str) -> None:
    global _catalogue, _language
    _catalogue, _language = _load(code), code


def language() -> str:
    return _language


def system_language() -> str:
    """The user's language if we have it, else English. `pt_BR` goes before `pt`."""
    known = {code.lower(): code for code in languages()}
    for name in _system_locales():
        name = re.split("[.@]", name.strip().lower().replace("-", "_"))[0]
        if code := known.get(name) or known.get(name.partition("_")[0]):
            return code
    return SOURCE_LANGUAGE


def _system_locales() -> list[str]:
    for variable in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        if value := os.environ.get(variable):
            return value.split(":")
    # Programs started from the desktop of Windows or macOS get none of those variables.
    if sys.platform == "win32":
        import ctypes

        return [locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), "")]
    if sys.platform == "darwin":
        import subprocess

        command = ["/usr/bin/defaults", "read", "-g", "AppleLocale"]
        return [subprocess.run(command, capture_output=True, text=True, check=False).stdout]
    return [locale.getlocale()[0] or ""]
