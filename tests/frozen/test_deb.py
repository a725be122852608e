"""The Debian package. `check.debian` installs it."""

import subprocess
import sys

import pytest
from bundle import deb

from game import __version__

pytestmark = [pytest.mark.slow, pytest.mark.skipif(sys.platform != "linux", reason="for Linux")]


def says(*command):
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout + done.stderr


def test_the_package_passes_its_validators_and_holds_the_game(built, game, tmp_path, monkeypatch):
    monkeypatch.setenv("GITHUB_SERVER_URL", "https://example.org")
    monkeypatch.setenv("GITHUB_REPOSITORY", "some/game")
    package, root = deb.pack(built.parent, tmp_path), tmp_path / "root"
    says("dpkg-deb", "--extract", package, root)
    assert says("desktop-file-validate", root / deb.MENU_ENTRY) == ""
    says("appstreamcli", "validate-tree", "--no-net", root)
    says("lintian", "--fail-on=error,warning", package)

    game.path = root / deb.PROGRAM
    assert game("--version").startswith(f"fourfall {__version__} ")
    assert f'version="{__version__}"' in (root / deb.APPSTREAM).read_text(encoding="utf-8")
