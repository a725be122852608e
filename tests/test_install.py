"""The game as it arrives on another machine: installed, away from the checkout."""

import os
import subprocess
import sys
import venv
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[1]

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
    fourfall = install(f"git+{ROOT.as_uri()}")
    assert "core not loaded" in fourfall("--version")
    assert "Self-test passed" in fourfall("selftest")
    for rung in range(1, 11):
        said = fourfall("engine", "--as", str(rung), input="position b2 a2 c2\ngo movetime 100\n")
        assert said.splitlines()[-1].startswith("bestmove")
