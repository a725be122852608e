"""The release itself, taken from git history, duels the current code."""

import io
import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from tests.release.helpers import (
    RELEASE,
    as_released,
    finished,
    printed,
    running,
    until_someone_waits,
)

pytestmark = pytest.mark.slow

NO_PIPES = pytest.mark.skipif(sys.platform == "win32", reason="needs named pipes")
TRANSPORTS = [pytest.param((), id="folder"), pytest.param(("--pipes",), id="pipes", marks=NO_PIPES)]


@pytest.fixture(scope="module")
def release_source(tmp_path_factory):
    if not shutil.which("git"):
        pytest.skip("needs git")
    command = ["git", "archive", "--format=zip", RELEASE, "game", "assets"]
    done = subprocess.run(command, cwd=Path(__file__).parents[2], capture_output=True, check=False)
    if done.returncode:
        pytest.skip("the release is not in this clone's history")
    source = tmp_path_factory.mktemp("release")
    zipfile.ZipFile(io.BytesIO(done.stdout)).extractall(source)
    return source


@pytest.fixture
def release(release_source):
    """Options for `running` that start the release instead of the current code."""
    return {"cwd": release_source, "env": os.environ | {"PYTHONPATH": str(release_source)}}


def test_it_is_the_release_that_runs(release, release_source):
    command = [sys.executable, "-c", "import game; print(game.__file__)"]
    found = subprocess.check_output(command, encoding="utf-8", **release).strip()
    assert Path(found).samefile(release_source / "game" / "__init__.py")


@pytest.mark.parametrize("release_begins", [True, False], ids=["release first", "release second"])
@pytest.mark.parametrize("transport", TRANSPORTS)
def test_two_programs_see_the_same_game(release, tmp_path, transport, release_begins):
    shared = tmp_path / "shared"

    def player(name, is_release):
        words = ("duel", shared, "--headless", "--as", "medium", "--name", name, *transport)
        return running(*words, "--data-dir", tmp_path / name, **(release if is_release else {}))

    with player("Anna", release_begins) as anna:
        until_someone_waits(shared)
        with player("Jörg", not release_begins) as joerg:
            first, second = printed(finished(anna)), printed(finished(joerg))
    assert (first.pop("side"), second.pop("side")) == ("first", "second")
    released, current = (first, second) if release_begins else (second, first)
    assert as_released(current, released) == released
    assert released["players"] == ["Anna", "Jörg"]
    assert released["result"] != "open"


@pytest.mark.parametrize("release_begins", [True, False], ids=["release first", "release second"])
@pytest.mark.parametrize("transport", TRANSPORTS)
def test_two_people_with_conditional_moves(release, tmp_path, transport, release_begins):
    shared = tmp_path / "shared"

    def player(name, keys, is_release):
        words = ("duel", shared, "--text", "--name", name, "--data-dir", tmp_path / name)
        return running(*words, *transport, keys=keys, **(release if is_release else {}))

    with player("Anna", "a1 *:a1,*:a1\na1\nAnna\n", release_begins) as anna:
        until_someone_waits(shared)
        with player("Jörg", "d4\nd1\na4\n", not release_begins) as joerg:
            for done in (finished(joerg), finished(anna)):
                assert done.returncode == 0, done.stderr
                assert "Anna wins with ball 7." in done.stdout


def test_the_open_duel_goes_on_with_a_partner_who_has_not_updated(release, home):
    duel = ("duel", home / "shared", "--text", "--lang", "en")
    with (
        running(*duel, keys="b2\nb2\nAnna\n") as anna,
        running(*duel, "--data-dir", home / "peer", keys="b3\n", **release) as bernd,
    ):
        for done in (finished(anna), finished(bernd)):
            assert done.returncode == 0, done.stderr
            assert "Anna wins with ball 7." in done.stdout
