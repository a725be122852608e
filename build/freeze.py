"""Freeze the game into one file: dist/fourfall, or dist/fourfall.exe and fourfall-cli.exe.

    python build/freeze.py [--without-core]

Windows also gets the folder dist/fourfall-folder, and macOS dist/Fourfall.app.
It needs `pip install -e ".[dev]"`, which also compiles the search core.
"""

import argparse
import os
import shutil
import subprocess
import sys
from pathlib import Path

from bundle import DIST, ROOT, SCRATCH, executable_names, folder_build, terminal_programs


def run_pyinstaller(spec: Path, results: Path, python: str | Path = sys.executable) -> None:
    command = [python, "-m", "PyInstaller", "--noconfirm", "--clean", "--log-level=WARN"]
    command += [f"--distpath={results}", f"--workpath={SCRATCH / 'pyinstaller'}", str(spec)]
    # --clean empties the cache, so that must not be the one which other projects share.
    env = {**os.environ, "PYINSTALLER_CONFIG_DIR": str(SCRATCH / "pyinstaller" / "cache")}
    if subprocess.run(command, env=env, check=False).returncode:
        sys.exit("PyInstaller failed.")


def version_line(*command: str | Path) -> str:
    words = [*command, "--version", "--lang", "en", "--data-dir", SCRATCH / "saves"]
    return subprocess.check_output(words, cwd=ROOT, text=True).strip()


def has_core(*command: str | Path) -> bool:
    return "core loaded" in version_line(*command)


def main() -> None:
    parser = argparse.ArgumentParser(description="Freeze the game into one file in dist/.")
    parser.add_argument(
        "--without-core", action="store_true", help="go on if the search core is not compiled"
    )
    needs_core = not parser.parse_args().without_core
    if needs_core and not has_core(sys.executable, "-m", "game"):
        sys.exit(
            "The compiled search core does not load. Install a C compiler and run "
            '`pip install -e ".[dev]"` again, or accept a weaker top rung with --without-core.'
        )
    run_pyinstaller(ROOT / "build" / "bundle" / "fourfall.spec", DIST)
    files = [DIST / name for name in executable_names(sys.platform)]
    if needs_core and not all(map(has_core, terminal_programs(DIST, sys.platform))):
        for file in files:
            file.unlink()
        if folder := folder_build(sys.platform):
            shutil.rmtree(DIST / folder)
        sys.exit("The executable did not load the compiled search core, and was deleted.")
    print(version_line(files[-1]))
    for file in files:
        print(f"{file}: {file.stat().st_size / 2**20:.1f} MiB")


if __name__ == "__main__":
    main()
