"""Putting a saved game, or the duel it belongs to, back on the table."""

from collections.abc import Callable
from functools import partial

from game.errors import InputError
from game.i18n import _
from game.play.arcade import Arcade, Host, SavedGame
from game.storage.journal import key_of


def game_to_continue(arcade: Arcade) -> SavedGame | None:
    """The latest one, unless it belongs to a duel that has ended."""
    return arcade.latest_game(
        lambda it: it.match.setup.mode != "duel" or bool(_open_duel(arcade, it))
    )


def continue_game(arcade: Arcade, saved: SavedGame) -> None:
    """With its clock and its series."""
    if saved.match.setup.mode != "duel":
        arcade.resume(saved.path)
    elif resume := _open_duel(arcade, saved):
        arcade.set_host(resume())
    if not (arcade.table or arcade.host):
        raise InputError(_("This game cannot go on: it has ended, or is open in another window."))


def _open_duel(arcade: Arcade, saved: SavedGame) -> Callable[[], Host] | None:
    from game.play.duel import Duel, duel_of  # here, because most starts need none of it

    duel = duel_of(arcade.folder, key_of(saved.path))
    return partial(Duel.resume, arcade, duel) if duel else None
