"""How the cup joins the shells."""

from game.feature import Feature, MenuEntry, ModeEntry, SqlTable
from game.i18n import N_

FEATURE = Feature(
    tables=(
        SqlTable("cups", key="id", columns="state is_over revision", rank="is_over revision"),
        SqlTable("trophies", key="cup player"),
    ),
    modes=(
        ModeEntry(
            "cup",
            "game.cup.mode:Evening",
            "game.cup.screens.evening:EveningScreen",
            N_("Cup"),
            terminal="game.cup.terminal:CupTerminal",
            standing="game.cup.wording:standing",
        ),
    ),
    menu=(
        MenuEntry(
            "cup",
            N_("Cup"),
            N_("One evening, one screen, 3 to 16 players"),
            "game.cup.screens.setup:open_cup",
            "remote",
            due="game.cup.due:OpenCup",
        ),
    ),
    tour=("game.cup.screens.tour:hold_a_cup", "game.cup.screens.tour:draw_a_bracket"),
    hooks={"facts": "game.cup.saved:facts", "badge": "game.cup.screens.podium:badge"},
)
