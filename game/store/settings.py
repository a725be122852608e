"""settings.json: the options, and what the dialogs remember."""

from enum import StrEnum
from typing import Annotated

from msgspec import Meta, Struct, structs

from game.engine.names import clean_name
from game.files.schema import Schema

LIST_LENGTHS = range(5, 101)
VOLUMES = range(11)


class Lineup(StrEnum):
    """Who sits at the board."""

    HUMAN_PROGRAM = "human-program"
    HUMAN_HUMAN = "human-human"
    PROGRAM_PROGRAM = "program-program"


class Settings(Struct, frozen=True):
    language: str = ""  # empty: the system's
    volume: Annotated[int, Meta(ge=VOLUMES[0], le=VOLUMES[-1])] = 7
    music_volume: Annotated[int, Meta(ge=VOLUMES[0], le=VOLUMES[-1])] = 6  # a share of `volume`
    fullscreen: bool = False
    reduced_motion: bool = False
    list_length: Annotated[int, Meta(ge=LIST_LENGTHS[0], le=LIST_LENGTHS[-1])] = 15
    warnings: bool = False  # what profiles start with; the first release had no profiles
    mode: Lineup = Lineup.HUMAN_PROGRAM
    names: tuple[str, str] = ("", "")  # by seat; an empty one is "Player 1" or "2"
    opponents: tuple[str, str] = ("classic2", "rookie")  # when two programs play
    duel_folders: tuple[str, ...] = ()  # the latest first
    delete_duel_files: bool = False
    window_size: tuple[int, int] | None = None
    view: str = "grids"

    def __post_init__(self) -> None:
        structs.force_setattr(self, "names", tuple(map(clean_name, self.names)))


SETTINGS = Schema("settings", 1, Settings)
