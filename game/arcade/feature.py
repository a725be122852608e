"""How the arcade joins the shells."""

from game.feature import Contest, Feature, MenuEntry, ModeEntry, SqlTable
from game.i18n import N_

FEATURE = Feature(
    tables=(
        SqlTable(
            "rushes", key="id", columns="player answers answered seconds", rank="answered seconds"
        ),
        SqlTable(
            "days",
            key="player day",
            columns="misses helped solved_at is_solved is_on_time",
            rank="is_solved is_on_time",
        ),
    ),
    contests=(
        Contest(
            "tower",
            N_("The Tower"),
            "game.arcade.verify:check_climb",
            "game.arcade.screens.details:climb_details",
        ),
        Contest(
            "rush",
            N_("Rush"),
            "game.arcade.verify:check_rush",
            "game.arcade.screens.details:rush_details",
        ),
    ),
    modes=(
        ModeEntry(
            "arcade",
            "game.arcade.mode:Tower",
            "game.arcade.screens.tower:TowerScreen",
            N_("The Tower"),
            standing="game.arcade.wording:standing",
            is_counted=False,
        ),
    ),
    menu=(
        MenuEntry(
            "arcade",
            N_("Arcade"),
            N_("The Tower, Rush and the daily puzzle"),
            "game.arcade.screens.hall:ArcadeScreen",
        ),
    ),
    tour=(
        "game.arcade.screens.tour:climb",
        "game.arcade.screens.tour:reach_the_top",
        "game.arcade.screens.tour:rush_and_daily",
    ),
    hooks={"daily_puzzle": "game.arcade.rules.daily:puzzle_of", "facts": "game.arcade.saved:facts"},
)
