"""The game as it arrives on another machine: built by our backend, away from the checkout."""

import json
import os
import shutil
import subprocess
import sys
import tomllib
import venv
import zipfile
from pathlib import Path

import pytest

from tests.games import HANG_GUARD

ROOT = Path(__file__).resolve().parents[1]
LATE_GAME = (
    "b1 d1 b1 b1 a1 a3 a4 a3 b1 c2 d3 a4 d4 c4 c3 b2 c3 b2 a3 d2 a2 b2 b2 a2 "
    "a1 a1 d2 b3 d3 d2 d1 d4"
)

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(os.name == "nt", reason="CC and CFLAGS have no effect on Windows"),
]


@pytest.fixture
def clone(tmp_path, monkeypatch):
    monkeypatch.delenv("PYTHONPATH")
    monkeypatch.chdir(tmp_path)
    subprocess.run(["git", "clone", "-q", ROOT, "clone"], check=True)
    return tmp_path / "clone"


def output(*command, **options):
    return subprocess.check_output(command, text=True, **options)


def files_in(folder):
    return {path.relative_to(folder) for path in folder.rglob("*") if path.is_file()}


def plays_and_saves(fourfall, home):
    """The main job: a program answers, and a win is still on the list at the next start."""
    env = {"HOME": str(home), "LANGUAGE": "en", "FOURFALL_PATIENCE": "240"}
    options = {"env": env, "cwd": home, "timeout": HANG_GUARD}
    said = output(fourfall, "engine", input="position a1 b1 a2 b2 a3\ngo movetime 50\n", **options)
    typed = "a1\nb1\na2\nb2\na3\nb3\na4\nAnna\n"
    output(fourfall, "play", "--text", "--against=human", "--first=me", input=typed, **options)
    scores = json.loads(output(fourfall, "scores", "--json", **options))
    assert "bestmove a4" in said and [it["name"] for it in scores["eternal"]] == ["Anna"]
    (game,) = home.rglob("fourfall/games/*.jsonl")
    output(fourfall, "replay", game, "--to=game.gif", **options)
    assert (home / "game.gif").read_bytes().startswith(b"GIF")


def test_a_wheel_from_the_source_archive_is_whole_and_needs_no_headers(
    clone, fresh_fourfall, tmp_path
):
    # Our own Python.h comes first, as where Python has none. -O1 only saves time.
    flags = f"-I{clone / 'build' / 'backend' / 'include'} -O1 -g0 -Werror"
    build = [sys.executable, "-m", "build", "--outdir", "dist", clone]
    subprocess.run(build, env={**os.environ, "CFLAGS": flags}, check=True)
    (wheel,) = tmp_path.glob("dist/*-cp311-abi3-*.whl")
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(site := tmp_path / "site")
    assert files_in(site / "game" / "assets") == files_in(clone / "assets")
    assert {path.suffix for path in files_in(clone / "game") - files_in(site / "game")} == {".c"}
    assert list(site.glob("game/ai/search/_core.*"))

    assert "core loaded" in fresh_fourfall("--version", cwd=site).stdout
    words = ["solve", "--json", "--threads=1", "--time=300", *LATE_GAME.split()]
    own, usual = (json.loads(fresh_fourfall(*words, cwd=it).stdout) for it in (site, ROOT))
    assert (own["result"], own["nodes"]) == (usual["result"], usual["nodes"])
    assert own["nodes"] > 100

    # uv can take the lowest version that pyproject.toml allows of each dependency.
    (home := tmp_path / "home").mkdir()
    uv = [sys.executable, "-m", "uv", "tool", "install", "-q", "--python", sys.executable]
    env = {**os.environ, "UV_TOOL_DIR": "tools", "UV_TOOL_BIN_DIR": "bin"}
    project = tomllib.loads((clone / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    lowest = ["--resolution=lowest-direct", *(f"--with={it}" for it in project["dependencies"])]
    subprocess.run([*uv, *lowest, wheel], env=env, check=True)
    plays_and_saves(tmp_path / "bin" / "fourfall", home)


def test_an_install_that_cannot_build_the_core_fails_and_says_why(clone, tmp_path):
    venv.create("env", symlinks=True)
    install = [sys.executable, "-m", "pip", "--python", "env", "install", "-q"]
    subprocess.run([*install, "--no-compile", "setuptools>=77"], check=True)
    # An isolated build would fetch Zig.
    install += ["--no-deps", "--no-build-isolation", clone]
    faults = {
        "no C compiler": {"CC": "no-such-compiler"},
        "gcc": {"CC": "gcc", "CFLAGS": "-DWIDTH=?"},
    }
    for reason, setting in faults.items():
        done = subprocess.run(install, env=os.environ | setting, capture_output=True, text=True)
        (line,) = (it for it in done.stderr.splitlines() if "could not be compiled" in it)
        assert done.returncode == 1 and reason in line and "Install a C compiler" in line
        assert not (tmp_path / "env" / "bin" / "fourfall").exists()


def test_a_git_address_on_a_machine_without_a_compiler(clone, tmp_path, monkeypatch):
    monkeypatch.setenv("CC", "no-such-compiler")
    # A repository of its own, because pip's partial clone of a shallow one never ends.
    shutil.rmtree(clone / ".git")
    git = ["git", "-C", clone, "-c", "user.name=Test", "-c", "user.email=test@example.org"]
    for words in (["init", "-q"], ["add", "."], ["commit", "-qm", "All"]):
        subprocess.run([*git, *words], check=True)
    venv.create("env", symlinks=True)
    pip = [sys.executable, "-m", "pip", "--python", "env"]
    subprocess.run([*pip, "install", "-q", "--no-compile", f"git+{clone.as_uri()}"], check=True)

    fourfall = tmp_path / "env" / "bin" / "fourfall"
    assert "core loaded" in output(fourfall, "--version")
    (home := tmp_path / "home").mkdir()
    plays_and_saves(fourfall, home)
    # The whole tour needs every dependency.
    assert "Selbsttest bestanden" in output(fourfall, "selftest", "--lang=de")
    for rung in range(1, 11):
        said = output(
            fourfall, "engine", f"--as={rung}", input="position b2 a2 c2\ngo movetime 100\n"
        )
        assert said.splitlines()[-1].startswith("bestmove")
