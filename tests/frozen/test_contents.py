"""What an executable carries, and what it leaves to the system."""

import ast
import re
import subprocess
import sys
import tomllib

import pytest
from bundle import HERE, ROOT, contents, licences, licences_file
from bundle.inspection import unpacked

pytestmark = pytest.mark.slow

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="about Linux's loader")


@pytest.fixture(scope="module")
def inside(built):
    with unpacked(built) as folder:
        yield folder


def test_it_is_at_most_30_mib(built):
    assert built.stat().st_size <= 30 * 2**20


def test_every_asset_is_inside(inside):
    for path in (ROOT / "assets").rglob("*.*"):
        if path.suffix not in (".po", ".pot") and path.name != "licences.txt":
            assert (inside / "game" / path.relative_to(ROOT)).read_bytes() == path.read_bytes()


def test_the_game_imports_nothing_that_is_left_out():
    """An import inside a function would otherwise fail only when a player gets there."""
    names = set(contents.game_modules())
    for path in (ROOT / "game").rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Import):
                names |= {alias.name for alias in node.names}
            elif isinstance(node, ast.ImportFrom):
                names.add(node.module)
    names -= {"_typeshed", "fcntl"}  # Not every system has these.
    if not contents.libraries_opened_by_path():
        names -= {"iroh", "game.duel.transports.internet"}
    block = f"import sys; sys.modules.update(dict.fromkeys({contents.excluded_modules()}))"
    script = f"{block}\nimport {', '.join(sorted(names - {'__future__'}))}"
    subprocess.run([sys.executable], input=script, text=True, check=True)


@pytest.mark.skipif(not contents.libraries_opened_by_path(), reason="iroh has no wheel here")
@pytest.mark.needs("duel")
def test_iroh_is_inside_with_the_licences_of_its_crates(inside):
    text = (inside / "game/assets/licences.txt").read_text(encoding="utf-8")
    assert list(inside.glob("iroh/*iroh_ffi.*"))
    assert re.search(r"^ring [\d.]+ \(Apache-2.0 AND ISC\)", text, re.MULTILINE)
    assert "UNICODE LICENSE V3" in text and "Apache License" in text


@linux_only
def test_a_start_unpacks_none_of_the_deferred_libraries(game, inside):
    env = game.env | {"TMPDIR": str(game.home)}
    game("arena", "cmd:/bin/sh -c 'find _MEI* > seen'", "classic1", "--games=2", env=env, status=3)
    seen = (game.home / "seen").read_text()
    assert "libSDL2" in seen
    for library in ("libiroh_ffi", "_imaging", "models.bin"):
        assert list(inside.rglob(f"{library}*")) and library not in seen


def test_pygames_font_is_not_inside(inside):
    assert list(inside.glob("pygame/font.*"))
    assert not list(inside.rglob("*.ttf"))


def test_the_licences_are_those_of_what_is_inside(inside, built):
    text = (inside / "game/assets/licences.txt").read_text(encoding="utf-8")
    assert text == licences_file(built.parent, sys.platform).read_text(encoding="utf-8")
    packages = ("accesskit", "chardet", "filelock", "pillow", "platformdirs", "pygame-ce", "tqdm")
    for part in ("Python", *packages, "SDL", "FreeType", "SQLite"):
        assert f"=== {part}" in text
    for title in ("PYTHON SOFTWARE FOUNDATION", "GNU LESSER GENERAL", "Mozilla Public License"):
        assert title in text


def test_each_part_under_the_lgpl_names_the_source_of_its_version(inside):
    text = (inside / "game/assets/licences.txt").read_text(encoding="utf-8")
    names = ["pygame-ce"]
    for name, entry in tomllib.loads((HERE / "libraries.toml").read_text(encoding="utf-8")).items():
        if "lgpl-2.1" in entry["texts"] and list(inside.rglob(f"lib{entry['files']}*")):
            names.append(name)
    addresses = licences.source_addresses(text)
    assert len(addresses) == len(names)
    for name, address in zip(names, addresses, strict=True):
        (version,) = re.findall(rf"=== {name} (\d+\.\d+\.\d+) ===", text)
        assert f"/{name.lower()}-{version}.tar." in address


def test_a_library_without_a_known_licence_stops_the_build():
    with pytest.raises(SystemExit, match=r"libmystery\.so"):
        list(licences.libraries([("libmystery.so", "/lib/libmystery.so", "BINARY")]))


@linux_only
def test_no_library_hides_one_that_the_systems_drivers_need(inside):
    names = [path.name for path in inside.rglob("lib*.so*")]
    assert any(name.startswith("libSDL2") for name in names)
    system = r"lib(stdc\+\+|gcc_s|c\.|m\.|z\.|ffi|X|xcb|xkb|E?GL|drm|gbm|wayland|asound|pulse|dbus)"
    # A wheel's copy with a hash in its name is another library to the loader, and hides nothing.
    plain = [name for name in names if not re.search(r"-[0-9a-f]{8}\.so", name)]
    assert not [name for name in plain if re.match(system, name)]


@linux_only
@pytest.mark.parametrize("own", [None, "/opt/lib"])
def test_programs_it_starts_get_the_users_library_path(game, own):
    env = game.env | ({"LD_LIBRARY_PATH": own} if own else {})
    side = "cmd:/bin/sh -c 'echo ${LD_LIBRARY_PATH-None} > seen'"
    game("arena", side, "classic1", "--games=2", env=env, status=3)
    assert (game.home / "seen").read_text() == f"{own}\n"
