"""The self-test: a walk through every screen that checks what a player would check."""

from collections import Counter
from collections.abc import Callable
from contextlib import closing
from functools import partial
from pathlib import Path
from pkgutil import resolve_name
from random import Random

from game import features
from game.play.saves import Saves
from game.play.session import Session
from game.store.folder import DataFolder
from game.ui.app import App
from game.ui.paint.theme import DEFAULT_LOOK, Look
from game.ui.platform.window import Window
from game.ui.tour import cube, first_game, games, players, records
from game.ui.tour.driver import Driver, Shoot

_NOW = "2027-03-03T15:00:00+01:00"  # fixed, as the daily puzzle follows the date

Part = Callable[[Driver, Shoot], None]


def parts() -> list[Part]:
    """Each is given the driver, and a function to call on each screen with a name for it."""
    return [
        games.win_and_sign,
        records.read_the_lists,
        games.play_a_program,
        games.look_around,
        cube.turn_the_cube,
        players.add_a_player,
        games.earn_stars,
        first_game.play_the_first_game,
        *(resolve_name(part) for feature in features.all_features() for part in feature.tour),
    ]


def take_tour(
    scratch: Path,
    size: tuple[int, int],
    shoot: Callable[[Driver, str], None],
    look: Look = DEFAULT_LOOK,
) -> None:
    """Raises GameError if a check fails. A name that comes again is given a number."""
    taken: Counter[str] = Counter()

    def shoot_once(driver: Driver, name: str) -> None:
        taken[name] += 1
        shoot(driver, name if taken[name] == 1 else f"{name}_{taken[name]}")

    with closing(Window(size, exact=True)) as window:
        # Each part is a start of its own, so what it finds was read back from the files.
        for part in parts():
            saves = Saves(DataFolder(scratch / "data"), lambda: _NOW)
            saves.change_settings(**look._asdict())
            with (
                closing(Session(saves, Random(1))) as session,
                closing(App(session, window, muted=True)) as app,
            ):
                driver = Driver(app)
                part(driver, partial(shoot_once, driver))
