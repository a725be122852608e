"""How the arcade joins the shells."""

from game.feature import Feature, MenuEntry, ModeEntry
from game.i18n import N_

FEATURE = Feature(
    modes=(
        ModeEntry(
            "arcade",
            "game.arcade.mode:Tower",
            "game.arcade.screens.tower:TowerScreen",
            N_("The Tower"),
            standing="game.arcade.wording:standing",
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
)
