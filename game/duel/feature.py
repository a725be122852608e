"""How the duel joins the shells."""

from game.feature import Feature, MenuEntry, ModeEntry, SqlTable, Subcommand
from game.i18n import N_

FEATURE = Feature(
    tables=(
        SqlTable(
            "duels", key="key", columns="record length is_finished", rank="is_finished length"
        ),
        # Each is the digest of a link's secret whose duel has ended.
        SqlTable("spent_links", key="digest"),
    ),
    modes=(
        ModeEntry(
            "duel",
            "game.duel.mode:Duel",
            "game.duel.screens.table:duel_screen",
            N_("Duel"),
            "game.duel.terminal:TerminalDuel",
        ),
    ),
    menu=(
        MenuEntry(
            "duel",
            N_("Duel"),
            N_("Play somebody on another machine"),
            "game.duel.screens.setup:DuelSetupScreen",
            "remote",
            "game.duel.due:DueMoves",
        ),
    ),
    commands=(
        Subcommand(
            "duel",
            N_("play another machine or program, by link or through a folder"),
            "game.duel.command",
        ),
    ),
    tour=("game.duel.screens.tour:duel", "game.duel.screens.tour:duel_by_link"),
    hooks={"forget": "game.duel.record:forget"},
)
