"""How the league joins the shells."""

from game.feature import Feature, MenuEntry, ModeEntry, SqlTable, Subcommand
from game.i18n import N_

FEATURE = Feature(
    tables=(SqlTable("memberships", key="league field item", columns="value place"),),
    modes=(
        ModeEntry(
            "league",
            "game.league.mode:LeagueVisit",
            "game.league.screens.home:LeagueScreen",
            N_("League"),
            "game.league.terminal:TerminalLeague",
        ),
    ),
    menu=(
        MenuEntry(
            "league",
            N_("League"),
            N_("A season with your club or family"),
            "game.league.screens.leagues:entrance",
            "remote",
            due="game.league.due:DueMoves",
        ),
    ),
    commands=(
        Subcommand(
            "league",
            N_("found, join, play or run a league in a shared folder"),
            "game.league.commands.parser",
        ),
    ),
    tour=("game.league.screens.tour:run_a_league",),
    hooks={"forget": "game.league.forgetting:forget"},
)
