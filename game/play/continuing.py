"""Putting a saved game, or the duel it belongs to, back on the table."""

from game.errors import InputError
from game.i18n import _
from game.play.arcade import Arcade, SavedGame
from game.play.duel import Duel, duel_of
from game.storage.journal import key_of


def game_to_continue(arcade: Arcade) -> SavedGame | None:
    """The latest one, unless it belongs to a duel that has ended."""
    return arcade.latest_game(
        lambda saved: not saved.match.setup.duel or bool(duel_of(arcade.folder, key_of(saved.path)))
    )


def continue_game(arcade: Arcade, saved: SavedGame) -> None:
    """With its clock and its series."""
    if not saved.match.setup.duel:
        arcade.resume(saved.path)
    elif duel := duel_of(arcade.folder, key_of(saved.path)):
        arcade.set_host(Duel.resume(arcade, duel))
    if not (arcade.table or arcade.host):
        raise InputError(_("This game cannot go on: it has ended, or is open in another window."))
