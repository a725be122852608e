from contextlib import closing

import pytest

from game.ui.platform.window import Window
from tests.ui.player import Player


@pytest.fixture
def window(monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    with closing(Window((1280, 720), exact=True)) as opened:
        yield opened


@pytest.fixture
def player(window, folder):
    """Somebody in front of the title screen."""
    with closing(Player(window, folder.path)) as somebody:
        yield somebody
