"""Freeze the game into one file: dist/fourfall, or dist/fourfall.exe and fourfall-cli.exe.

    python build/freeze.py

Windows also gets the folder dist/fourfall-folder, and macOS dist/Fourfall.app.
It needs `pip install -e ".[dev]"`, which also compiles the search core.
"""

import argparse
import os
import shutil
import subprocess
import sys
from pathlib import Path

from bundle import DIST, HERE, ROOT, SCRATCH, executable_names, folder_build, terminal_programs


def run_pyinstaller() -> None:
    spec = HERE / "fourfall.spec"
    command = [sys.executable, "-m", "PyInstaller", "--noconfirm", "--clean", "--log-level=WARN"]
    command += [f"--distpath={DIST}", f"--workpath={SCRATCH / 'pyinstaller'}", str(spec)]
    # --clean empties the cache, so that must not be the one which other projects share.
    env = {**os.environ, "PYINSTALLER_CONFIG_DIR": str(SCRATCH / "pyinstaller" / "cache")}
    if subprocess.run(command, env=env, check=False).returncode:
        sys.exit("PyInstaller failed.")


def version_line(*command: str | Path) -> str:
    """What the program says to --version, which loads the core. Empty if it fails."""
    words = [*command, "--version", "--lang", "en", "--data-dir", SCRATCH / "saves"]
    done = subprocess.run(words, cwd=ROOT, text=True, stdout=subprocess.PIPE, check=False)
    return "" if done.returncode else done.stdout.strip()


def main() -> None:
    argparse.ArgumentParser(description="Freeze the game into one file in dist/.").parse_args()
    if not version_line(sys.executable, "-m", "game"):
        sys.exit('The game does not start. Run `pip install -e ".[dev]"` again.')
    run_pyinstaller()
    files = [DIST / name for name in executable_names(sys.platform)]
    if not all(map(version_line, terminal_programs(DIST, sys.platform))):
        for file in files:
            file.unlink()
        if folder := folder_build(sys.platform):
            shutil.rmtree(DIST / folder)
        sys.exit("The executable does not start with its search core, and was deleted.")
    print(version_line(files[-1]))
    for file in files:
        print(f"{file}: {file.stat().st_size / 2**20:.1f} MiB")


if __name__ == "__main__":
    main()
