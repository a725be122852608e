"""The archive that a player downloads, and the refusal to freeze a weaker game."""

import hashlib
import shutil
import subprocess
import sys

import pytest
from bundle import folder_build, licences_file
from bundle.archives import pack, write_checksums, write_sources

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def archives(built, tmp_path_factory):
    return pack(built.parent, sys.platform, "any", tmp_path_factory.mktemp("release"))


@pytest.fixture
def archive(archives):
    return archives[0]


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


@pytest.mark.skipif(not folder_build(sys.platform), reason="this system has only the single file")
def test_the_folder_build_runs_from_its_archive(game, archives, tmp_path):
    shutil.unpack_archive(archives[1], tmp_path / "unpacked")
    (game.path,) = tmp_path.glob(f"unpacked/**/{game.path.name}")
    assert "core loaded" in game("--version")
    assert "passed" in game("selftest")


@pytest.mark.skipif(sys.platform == "win32", reason="links need special rights")
def test_an_app_is_packed_with_its_links_and_without_saves(tmp_path):
    contents = tmp_path / "Fourfall.app" / "Contents"
    (contents / "Resources").mkdir(parents=True)
    (contents / "Frameworks").symlink_to("Resources")
    for path in (tmp_path / "fourfall", licences_file(tmp_path, "darwin")):
        path.touch()
    single, app = pack(tmp_path, "darwin", "arm64", tmp_path / "release")
    assert app.name == single.name.replace("-macos-arm64.", "-macos-arm64-app.") != single.name
    shutil.unpack_archive(app, tmp_path / "unpacked")
    (folder,) = (tmp_path / "unpacked").iterdir()
    assert {it.name for it in folder.iterdir()} == {"Fourfall.app", "README.txt", "licences.txt"}
    assert (folder / "Fourfall.app/Contents/Frameworks").is_symlink()


def test_the_list_of_sources_has_each_address_once(built, tmp_path):
    twice = [licences_file(built.parent, sys.platform)] * 2
    lines = write_sources(twice, tmp_path).read_text(encoding="utf-8").splitlines()
    assert sum("/pygame-ce-" in line for line in lines) == 1
    assert all(line.startswith("https://") for line in lines)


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
