import pytest

from tests.release.helpers import unpack_sample


@pytest.fixture
def home(tmp_path):
    """A copy of the sample. Its `data` is the folder that `fourfall` uses."""
    unpack_sample(tmp_path)
    return tmp_path
