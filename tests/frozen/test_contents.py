"""What an executable carries, and what it leaves to the system."""

import re
import sys

import pytest
from bundle import ROOT, licences
from bundle.inspection import unpacked

pytestmark = pytest.mark.slow

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="about Linux's loader")


@pytest.fixture(scope="module")
def inside(built):
    with unpacked(built) as folder:
        yield folder


def test_it_is_at_most_20_mib(built):
    assert built.stat().st_size <= 20 * 2**20


def test_every_asset_is_inside(inside):
    for path in (ROOT / "assets").rglob("*.*"):
        if path.suffix not in (".po", ".pot") and path.name != "licences.txt":
            assert (inside / "game" / path.relative_to(ROOT)).read_bytes() == path.read_bytes()


def test_pygames_font_is_not_inside(inside):
    assert list(inside.glob("pygame/font.*"))
    assert not list(inside.rglob("*.ttf"))


def test_the_licences_are_those_of_what_is_inside(inside, built):
    text = (inside / "game/assets/licences.txt").read_text(encoding="utf-8")
    assert text == built.with_name(f"licences-{sys.platform}.txt").read_text(encoding="utf-8")
    for part in ("Python", "pygame-ce", "filelock", "platformdirs", "tqdm", "SDL", "FreeType"):
        assert f"=== {part}" in text
    for title in ("PYTHON SOFTWARE FOUNDATION", "GNU LESSER GENERAL", "Mozilla Public License"):
        assert title in text


def test_a_library_without_a_known_licence_stops_the_build():
    with pytest.raises(SystemExit, match=r"libmystery\.so"):
        list(licences.libraries([("libmystery.so", "/lib/libmystery.so", "BINARY")]))


@linux_only
def test_no_library_hides_one_that_the_systems_drivers_need(inside):
    names = [path.name for path in inside.rglob("lib*.so*")]
    assert any(name.startswith("libSDL2") for name in names)
    system = r"lib(stdc\+\+|gcc_s|c\.|m\.|z\.|ffi|X|xcb|xkb|E?GL|drm|gbm|wayland|asound|pulse|dbus)"
    assert not [name for name in names if re.match(system, name)]


@linux_only
@pytest.mark.parametrize("own", [None, "/opt/lib"])
def test_programs_it_starts_get_the_users_library_path(game, own):
    env = game.env | ({"LD_LIBRARY_PATH": own} if own else {})
    side = "cmd:/bin/sh -c 'echo ${LD_LIBRARY_PATH-None} > seen'"
    game("arena", side, "classic1", "--games=2", env=env, status=3)
    assert (game.home / "seen").read_text() == f"{own}\n"
