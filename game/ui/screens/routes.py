"""The ways to the screens: from the title's entries, and for each mode.

They are named here and imported when they are first opened, which keeps the start quick.
"""

from pkgutil import resolve_name

from game.ui.context import Context
from game.ui.screen import Screen

# Each names something that makes a screen from the context.
ENTRIES = {
    "play": "new_game:against_computer",
    "two": "new_game:two_players",
    "arcade": "arcade.hall:ArcadeScreen",
    "duel": "duel.setup:DuelSetupScreen",
    "league": "league.leagues:entrance",
    "lessons": "coach.lessons:LessonsScreen",
    "puzzles": "coach.puzzles:PuzzlesScreen",
    "analysis": "coach.analysis:AnalysisScreen",
    "games": "records.games:GamesScreen",
    "scores": "records.scores:ScoresScreen",
    "players": "players.profile:PlayersScreen",
    "new_player": "players.profile:new_player",
    "options": "options:OptionsScreen",
    "rules": "help:rules",
    "controls": "help:HelpScreen",
}
MODES = {
    "local": "game.table:local_screen",
    "duel": "duel.table:duel_screen",
    "league": "league.home:LeagueScreen",
    "arcade": "arcade.tower:TowerScreen",
}


def open_entry(entry: str, context: Context) -> Screen:
    return _open(ENTRIES[entry], context)


def mode_screen(context: Context) -> Screen | None:
    mode = context.session.mode
    return _open(MODES[mode.name], context) if mode else None


def _open(name: str, context: Context) -> Screen:
    screen: Screen = resolve_name(f"{__package__}.{name}")(context)
    return screen
