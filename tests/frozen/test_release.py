"""The archive that a player downloads, and the refusal to freeze a weaker game."""

import hashlib
import os
import shutil
import subprocess
import sys

import pytest
from bundle import ROOT
from bundle.archives import pack, write_checksums

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def archive(built, tmp_path_factory):
    return pack(built.parent, sys.platform, "any", tmp_path_factory.mktemp("release"))


@pytest.fixture
def portable(archive, game):
    shutil.unpack_archive(archive, game.folder / "100% $neu")
    (folder,) = (game.folder / "100% $neu").iterdir()
    game.path = folder / game.path.name
    return folder


def test_the_unpacked_archive_saves_into_itself(game, portable):
    game.win()
    assert (portable / "saves" / "highscores.json").is_file()
    assert "GNU LESSER" in (portable / "licences.txt").read_text(encoding="utf-8")


def test_checksums(archive):
    digest = hashlib.sha256(archive.read_bytes()).hexdigest()
    assert write_checksums([archive]).read_bytes() == f"{digest}  {archive.name}\n".encode()


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux has desktop entries")
def test_the_menu_entry_names_the_unpacked_file(game, portable):
    subprocess.run([portable / "add-to-menu.sh"], env=game.env, check=True)
    share = game.home / ".local/share"
    lines = (share / "applications/fourfall.desktop").read_text(encoding="utf-8").splitlines()
    escaped = str(game.path).replace("%", "%%").replace("$", r"\\$")
    assert [line for line in lines if line.startswith("Exec=")] == [f'Exec="{escaped}"']
    assert (share / "icons/hicolor/256x256/apps/fourfall.png").is_file()


def test_freezing_without_the_core_is_refused():
    done = subprocess.run(
        [sys.executable, ROOT / "build" / "freeze.py"],
        env={**os.environ, "FOURFALL_NO_CORE": "1"},
        capture_output=True,
        text=True,
        check=False,
    )
    assert done.returncode == 1
    assert "--without-core" in done.stderr
