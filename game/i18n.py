"""Translations. English is the source language; the catalogues are in assets/locale."""

import gettext
import locale
import os
import sys

from game.resources import asset

LANGUAGES = {"en": "English", "de": "Deutsch"}

_catalogue: gettext.NullTranslations = gettext.NullTranslations()


def _(message: str) -> str:
    """The message in the current language."""
    return _catalogue.gettext(message)


def ngettext(singular: str, plural: str, count: int) -> str:
    return _catalogue.ngettext(singular, plural, count)


def N_(message: str) -> str:  # noqa: N802 (the name that gettext's tools look for)
    """Mark a constant for the catalogue; it is translated by `_` where it is shown."""
    return message


def set_language(code: str) -> None:
    global _catalogue
    _catalogue = gettext.translation("fourfall", asset("locale"), [code], fallback=True)


def language() -> str:
    return _catalogue.info().get("language", "en")


def system_language() -> str:
    """The user's language if we have it, else English."""
    for name in _system_locales():
        if name[:2].lower() in LANGUAGES:
            return name[:2].lower()
    return "en"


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
