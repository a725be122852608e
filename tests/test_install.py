"""The game as it arrives on another machine: installed, away from the checkout."""

import json
import os
import shutil
import subprocess
import sys
import venv
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[1]
LATE_GAME = (
    "b1 d1 b1 b1 a1 a3 a4 a3 b1 c2 d3 a4 d4 c4 c3 b2 c3 b2 a3 d2 a2 b2 b2 a2 "
    "a1 a1 d2 b3 d3 d2 d1 d4 c3 c3 d3 d3"
)

pytestmark = pytest.mark.slow


@pytest.fixture
def install(tmp_path, monkeypatch):
    monkeypatch.delenv("PYTHONPATH")
    monkeypatch.chdir(tmp_path)

    def installed(source):
        venv.create(tmp_path / "env", with_pip=True)
        scripts = tmp_path / "env" / ("Scripts" if os.name == "nt" else "bin")
        subprocess.run([scripts / "pip", "install", "-q", source], check=True)
        return lambda *words, **options: subprocess.check_output(
            [scripts / "fourfall", *words], text=True, **options
        )

    return installed


def test_a_wheel_built_from_the_source_archive(install, tmp_path):
    subprocess.run(["git", "clone", "-q", ROOT, "clone"], check=True)
    subprocess.run([sys.executable, "-m", "build", "--outdir", "dist", "clone"], check=True)
    fourfall = install(next(tmp_path.glob("dist/*-abi3-*.whl")))
    assert "core loaded" in fourfall("--version")
    assert "Selbsttest bestanden" in fourfall("selftest", "--lang", "de")


@pytest.mark.skipif(os.name == "nt", reason="the compiler cannot be hidden this way")
def test_a_git_address_on_a_machine_without_a_compiler(install, monkeypatch):
    monkeypatch.setenv("CC", "no-such-compiler")
    # A repository of its own, because pip's partial clone of a shallow one never ends.
    subprocess.run(["git", "clone", "-q", ROOT, "clone"], check=True)
    shutil.rmtree("clone/.git")
    git = ["git", "-C", "clone", "-c", "user.name=Test", "-c", "user.email=test@example.org"]
    for words in (["init", "-q"], ["add", "."], ["commit", "-qm", "All"]):
        subprocess.run([*git, *words], check=True)
    fourfall = install(f"git+{Path('clone').resolve().as_uri()}")
    assert "core loaded" in fourfall("--version")
    monkeypatch.setenv("FOURFALL_NO_CORE", "1")
    assert "core not loaded" in fourfall("--version")
    assert "Self-test passed" in fourfall("selftest")
    for rung in range(1, 11):
        said = fourfall("engine", "--as", str(rung), input="position b2 a2 c2\ngo movetime 100\n")
        assert said.splitlines()[-1].startswith("bestmove")


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere Python comes with its headers")
def test_the_core_built_without_pythons_headers_solves_alike(tmp_path, monkeypatch):
    monkeypatch.delenv("PYTHONPATH")
    shutil.copytree(ROOT / "game", tmp_path / "game", ignore=shutil.ignore_patterns("*.so"))
    (tmp_path / "assets").symlink_to(ROOT / "assets")
    search = tmp_path / "game" / "ai" / "search"
    options = ["-shared", "-fPIC", "-O1", "-Werror", "-I", ROOT / "build" / "backend" / "include"]
    sources = search.glob("core/*.c")
    subprocess.run(["cc", *options, *sources, "-o", search / "_core.abi3.so"], check=True)

    def run(folder, *words):
        command = [sys.executable, "-m", "game", *words, "--data-dir", tmp_path / "data"]
        return subprocess.check_output(command, cwd=folder, text=True)

    assert "core loaded" in run(tmp_path, "--version")
    words = ["solve", "--json", "--threads", "1", *LATE_GAME.split()]
    own, usual = (json.loads(run(folder, *words)) for folder in (tmp_path, ROOT))
    assert (own["result"], own["nodes"]) == (usual["result"], usual["nodes"])
    assert own["nodes"] > 100
