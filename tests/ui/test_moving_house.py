"""Back up and Restore in the options, as on the way to a new computer."""

from contextlib import closing

import pygame

from game.ui.widgets.browser import Browser
from tests.games import start
from tests.ui.player import ENTER


def browse_to(player, *names):
    for name in names:
        player.until(lambda: name in player.texts())  # noqa: B023
        for _row in range(9):
            if (browser := player.app.screen)._items[browser._cursor.selected].path.name != name:
                player.press(pygame.K_DOWN)
        player.press(ENTER)


def test_restore_reaches_an_old_disks_hidden_data_folder(player, tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(home := tmp_path / "old disk"))
    monkeypatch.setenv("USERPROFILE", str(home))
    with closing(start(home / ".local" / "fourfall")) as old:
        old.saves.players.change("Jörg", portrait="human3")
    player.click("options", "restore")
    assert isinstance(player.app.screen, Browser)
    browse_to(player, ".local", "fourfall", "fourfall.db")
    player.until(lambda: "Added" in player.texts())
    assert player.saves.players.names() == ["Jörg"]
