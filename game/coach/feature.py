"""How the coach joins the shells."""

from game.feature import Feature, MenuEntry, SqlTable, Subcommand
from game.i18n import N_

FEATURE = Feature(
    tables=(
        # The `kind` is "lesson", "puzzle", or "seen" for a puzzle whose solution was shown.
        SqlTable("done", key="player kind id"),
        SqlTable("puzzle_ratings", key="player", columns="rating rated recent", rank="rated"),
        SqlTable("repeats", key="player moves", columns="wrong better goal due streak turn"),
        # A deleted study has no text. `game` is NULL for one that was begun on the board itself.
        SqlTable("studies", key="id", columns="text game"),
        SqlTable("reviews", key="key", columns="review"),
        SqlTable("reports", key="key", columns="is_whole sides", rank="is_whole"),
    ),
    menu=(
        MenuEntry(
            "lessons",
            N_("Lessons"),
            N_("New here? Learn the game ball by ball"),
            "game.coach.screens.lessons:LessonsScreen",
            "learn",
        ),
        MenuEntry(
            "puzzles",
            N_("Puzzles"),
            N_("Over 2,000, at your level"),
            "game.coach.screens.puzzles:PuzzlesScreen",
            "learn",
        ),
        MenuEntry(
            "openings",
            N_("Openings"),
            N_("Drill the main lines and the traps"),
            "game.coach.screens.openings:OpeningsScreen",
            "learn",
        ),
        MenuEntry(
            "analysis",
            N_("Analysis board"),
            N_("Try moves, or set up your wooden board"),
            "game.coach.screens.analysis:AnalysisScreen",
            "learn",
        ),
    ),
    commands=(
        Subcommand(
            "insights", N_("show what a player misses most"), "game.coach.commands.insights"
        ),
        Subcommand(
            "review", N_("find the mistakes of a finished game"), "game.coach.commands.review"
        ),
        Subcommand(
            "puzzles", N_("list the puzzles with their solutions"), "game.coach.commands.puzzles"
        ),
        Subcommand(
            "analyse",
            N_("show what every move of a position is worth"),
            "game.coach.commands.analyse",
        ),
    ),
    tour=(
        "game.coach.screens.tour:review_a_game",
        "game.coach.screens.tour:learn",
        "game.coach.screens.tour:insights",
    ),
    hooks={
        "facts": "game.coach.progress:facts",
        "review_screen": "game.coach.screens.review:ReviewScreen",
        "lesson_screen": "game.coach.screens.lessons:LessonsScreen",
        "puzzle_screen": "game.coach.screens.puzzle:PuzzleScreen",
        "forget": "game.coach.studies:forget",
        "insights_screen": "game.coach.screens.insights:InsightsScreen",
        "idle": "game.coach.reports:catch_up",
        "explain_hint": "game.coach.wording:hint_reason",
        "explain_loss": "game.coach.terminal:explain_loss",
    },
)
