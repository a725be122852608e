"""settings.json: the options, and what the dialogs remember."""

from dataclasses import asdict, dataclass
from enum import StrEnum

from game.engine.names import clean_name
from game.storage.document import Schema
from game.storage.fields import Record, field, invalid, items, whole

LIST_LENGTHS = range(5, 101)
VOLUMES = range(11)


class Lineup(StrEnum):
    """Who sits at the board."""

    HUMAN_PROGRAM = "human-program"
    HUMAN_HUMAN = "human-human"
    PROGRAM_PROGRAM = "program-program"


Mode = Lineup  # until its last user has moved over


@dataclass(frozen=True)
class Settings:
    language: str = ""  # empty: the system's
    volume: int = 7
    fullscreen: bool = False
    reduced_motion: bool = False
    list_length: int = 15
    warnings: bool = False
    mode: Lineup = Lineup.HUMAN_PROGRAM
    # By seat. A human plays against the second opponent; an empty name is "Player 1" or "2".
    names: tuple[str, str] = ("", "")
    opponents: tuple[str, str] = ("classic2", "rookie")
    duel_folders: tuple[str, ...] = ()  # the latest first
    delete_duel_files: bool = False
    window_size: tuple[int, int] | None = None
    ask_before_help: bool = True
    view: str = "grids"


def _load(stored: Record) -> Settings:
    record = _dump(Settings()) | stored
    if record["mode"] not in list(Lineup):
        raise invalid("mode")
    names = [clean_name(name) for name in items(record, "names", str, 2)]
    opponents = items(record, "opponents", str, 2)
    size = record["window_size"] and items(record, "window_size", int, 2)
    return Settings(
        language=field(record, "language", str),
        volume=whole(record, "volume", VOLUMES[0], VOLUMES[-1]),
        fullscreen=field(record, "fullscreen", bool),
        reduced_motion=field(record, "reduced_motion", bool),
        list_length=whole(record, "list_length", LIST_LENGTHS[0], LIST_LENGTHS[-1]),
        warnings=field(record, "warnings", bool),
        mode=Lineup(record["mode"]),
        names=(names[0], names[1]),
        opponents=(opponents[0], opponents[1]),
        duel_folders=tuple(items(record, "duel_folders", str)),
        delete_duel_files=field(record, "delete_duel_files", bool),
        window_size=(size[0], size[1]) if size else None,
        ask_before_help=field(record, "ask_before_help", bool),
        view=field(record, "view", str),
    )


def _dump(settings: Settings) -> Record:
    return {
        key: list(value) if isinstance(value, tuple) else value
        for key, value in asdict(settings).items()
    }


SETTINGS = Schema("settings", 1, _load, _dump)
