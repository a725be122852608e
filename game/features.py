"""The features of this game. Each is a folder whose `feature.py` describes it to the shells."""

from collections.abc import Callable
from functools import cache
from importlib import import_module
from pkgutil import resolve_name
from typing import Any

from game.feature import Contest, Feature, Hook, MenuEntry, ModeEntry
from game.i18n import N_

FOLDERS = (
    "coach",
    "arcade",
    "duel",
    "league",
    "cup",
)

_OWN_MODES = (
    ModeEntry("local", "game.play.local:Local", "game.ui.screens.game.table:local_screen"),
    ModeEntry(
        "first",
        "game.play.first_game:FirstGame",
        "game.ui.screens.first_game:FirstGameScreen",
        N_("First game"),
    ),
)


@cache
def all_features() -> tuple[Feature, ...]:
    return tuple(import_module(f"game.{folder}.feature").FEATURE for folder in FOLDERS)


@cache
def modes() -> dict[str, ModeEntry]:
    """The local game, the first game and the features' modes, by the name that a journal has."""
    return {it.name: it for it in (*_OWN_MODES, *(it for f in all_features() for it in f.modes))}


def menu_entries() -> list[MenuEntry]:
    return [entry for feature in all_features() for entry in feature.menu]


def contests() -> list[Contest]:
    return [contest for feature in all_features() for contest in feature.contests]


def hooks(name: Hook) -> list[Callable[..., Any]]:
    """The functions that the features give for this hook. Asking for them imports them."""
    return [resolve_name(it.hooks[name]) for it in all_features() if name in it.hooks]
