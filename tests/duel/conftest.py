import pytest

from tests.duel.helpers import Room


@pytest.fixture
def room(tmp_path):
    """For duels between copies of the game in this process."""
    with Room(tmp_path) as room:
        yield room
