"""What a feature tells the shells about itself.

Code is named here as "module:name", and is imported when it is first used. So a descriptor costs
the start nearly nothing, and the shells need not import a feature. Texts are marked with `N_`.
"""

from typing import Literal

from msgspec import Struct

Hook = Literal[
    "facts",  # from the saves and a name: more fields for `players --json`
    "forget",  # takes the saves and the name of a player who is being removed
    "review_screen",  # from the context and a match, with `watch` or `explain`
    "lesson_screen",  # from the context and a lesson's id
    "puzzle_screen",  # from the context and a puzzle theme's id
    "insights_screen",  # from the context and a player's name
    "idle",  # takes the saves and a `Stop`; runs on a thread while nothing is being played
    "daily_puzzle",  # from a date's ordinal: the coach's `Puzzle` for that day
    "badge",  # from the context and a name: a `Node` for that player's profile, or None
    "explain_hint",  # from a board and a peg: a sentence
    "explain_loss",  # from the saves and a decided match: some sentences
]


class ModeEntry(Struct, frozen=True):
    """A way to play a game."""

    name: str  # as its journals have it
    mode: str  # a `Mode`
    screen: str  # makes its `Screen` from the context
    title: str = ""  # without one, a game is named after who plays it
    terminal: str = "game.terminal.modes:TerminalMode"
    standing: str = ""  # makes Continue's line from the saved `Match`
    is_counted: bool = True  # in the records, the rating and the classic lists


class MenuEntry(Struct, frozen=True):
    """An entry of the title menu."""

    id: str
    label: str
    about: str
    screen: str  # makes its `Screen` from the context
    group: str = ""  # the id of the title's entry below which it stands
    due: str = ""  # makes a `Due` from the saves, which counts the moves that wait for the player


class Subcommand(Struct, frozen=True):
    """A command of `fourfall`."""

    name: str
    summary: str
    module: str  # has `add_arguments(parser)` and `run(args)`


class Contest(Struct, frozen=True):
    """A high-score list of the feature's own."""

    id: str
    title: str
    verify: str  # from the saves and an entry: whether its proof is there, and what is wrong
    details: str = ""  # from the context and an entry: the `Node` that High scores shows beside it


class SqlTable(Struct, frozen=True):
    """A table of the database. Columns are named in a string, with spaces between them.

    The store makes it, backs it up and merges it. Of two rows with one `key`, that with the higher
    `rank` columns stands, and else the later one. No row is ever deleted, or a merge would bring
    it back: mark it in a column of its rank instead. Name a player only by id.
    """

    name: str
    key: str
    columns: str = ""
    rank: str = ""  # these are never NULL
    indexes: tuple[str, ...] = ()  # each as SQL lists its columns

    @property
    def names(self) -> list[str]:
        return f"{self.key} {self.columns}".split()


class Feature(Struct, frozen=True, kw_only=True):
    tables: tuple[SqlTable, ...] = ()
    modes: tuple[ModeEntry, ...] = ()
    menu: tuple[MenuEntry, ...] = ()
    commands: tuple[Subcommand, ...] = ()
    contests: tuple[Contest, ...] = ()
    tour: tuple[str, ...] = ()  # parts of the self-test
    hooks: dict[Hook, str] = {}  # The shells call those of every feature.
