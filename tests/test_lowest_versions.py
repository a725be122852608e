"""The oldest versions that pyproject.toml allows really work. This needs the package index."""

import os
import re
import subprocess
import sys

import pytest
from bundle import ROOT
from bundle.workshop import pyproject

# Between them, these call every library that the game and its tests depend on.
TESTS = [
    "highscore",
    "store",
    "cli/test_text.py",
    "ui/test_platform.py",
]


@pytest.mark.slow
def test_the_game_and_its_tests_run_on_the_lowest_stated_versions(tmp_path):
    project = pyproject()["project"]
    stated = [*project["dependencies"], *project["optional-dependencies"]["test"]]
    lowest = [re.sub(r"^([\w-]+)>=", r"\1==", it) for it in stated]
    assert all("==" in it.partition(";")[0] for it in lowest), "each needs a lower bound"
    pip = [sys.executable, "-m", "pip", "install", "-q", "--no-compile"]
    subprocess.run([*pip, "--target", tmp_path / "lowest", *lowest], check=True)
    env = {**os.environ, "PYTHONPATH": os.pathsep.join([str(tmp_path / "lowest"), str(ROOT)])}
    env["PYTEST_DISABLE_PLUGIN_AUTOLOAD"] = "1"  # The newer versions here may name plugins.
    tests = [f"tests/{name}" for name in TESTS]
    for command in (["game", "selftest"], ["pytest", "-q", "-x", "-pxdist.plugin", *tests]):
        subprocess.run([sys.executable, "-m", *command], cwd=ROOT, env=env, check=True)
