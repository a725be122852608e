import pytest

from game.duel.transports import folder as folder_transport
from tests.duel.helpers import Room


@pytest.fixture
def room(tmp_path):
    """For duels between copies of the game in this process."""
    with Room(tmp_path) as room:
        yield room


@pytest.fixture(autouse=True)
def _looking_often(monkeypatch):
    """Otherwise these tests would spend most of their time between two looks at the folder."""
    monkeypatch.setattr(folder_transport, "POLL_PAUSE", 0.01)
    monkeypatch.setattr(folder_transport, "LOOK_PAUSE", 0.02)
