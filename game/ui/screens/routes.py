"""The ways to the screens: from the title's entries, for each mode, and to a game's review.

They are imported when they are first opened, which keeps the start quick.
"""

from pkgutil import resolve_name

from game import features
from game.engine.match import Match
from game.engine.variations import Variations
from game.ui.context import Context
from game.ui.screen import Screen

# Each names something that makes a screen from the context.
_OWN = {
    "play": "road:RoadScreen",
    "two": "new_game:two_players",
    "games": "records.games:GamesScreen",
    "scores": "records.scores:ScoresScreen",
    "players": "players.profile:PlayersScreen",
    "new_player": "players.profile:new_player",
    "options": "options:OptionsScreen",
    "rules": "help:rules",
    "controls": "help:HelpScreen",
}


def entries() -> dict[str, str]:
    """What makes the screen of each entry, by the entry's id."""
    own = {entry: f"{__package__}.{name}" for entry, name in _OWN.items()}
    return own | {entry.id: entry.screen for entry in features.menu_entries()}


def open_entry(entry: str, context: Context) -> Screen:
    screen: Screen = resolve_name(entries()[entry])(context)
    return screen


def mode_screen(context: Context) -> Screen | None:
    mode = context.session.mode
    return resolve_name(features.modes()[mode.name].screen)(context) if mode else None


def review(
    context: Context,
    match: Match,
    typed: Variations | None = None,
    *,
    watch: bool = False,
    explain: bool = False,
) -> Screen:
    """The screen that goes through a game: playing it to `watch`, or opening to `explain` it."""
    (make,) = features.hooks("review_screen")
    screen: Screen = make(context, match, typed, watch=watch, explain=explain)
    return screen
