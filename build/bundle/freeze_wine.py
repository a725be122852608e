"""Freeze the Windows executables on Linux: dist/fourfall.exe and dist/fourfall-cli.exe.

    python build/run.py bundle.freeze_wine

It needs wine and micromamba. The tools that it fetches are kept in .scratch/.
"""

import os
import shutil
import sys
from pathlib import Path

from bundle.wine import running_wine, windows_path
from bundle.workshop import PYTHON, Workshop, cached, pyproject, requirements, run

# pip reads markers for the system it runs on, so it misses what only Windows needs.
# Pillow converts the icon.
PACKAGES = [*requirements(), "colorama", "pefile", "pywin32-ctypes", "pillow"]


def pip_install(target: Path, *words: str) -> None:
    run(sys.executable, "-m", "pip", "install", "-q", "--no-compile", "--target", target, *words)


def install_tools(shop: Workshop) -> None:
    shop.install_python()
    # micromamba lays out pip as for Linux, and Wine would mistake that folder for Lib.
    shutil.rmtree(shop.prefix / "lib")
    # Wine 8 aborts in this module's queries. Python's platform module does without it.
    (shop.prefix / "DLLs" / "_wmi.pyd").unlink()
    wheels = ["--platform=win_amd64", f"--python-version={PYTHON}", "--only-binary=:all:"]
    pip_install(shop.prefix / "Lib" / "site-packages", *wheels, *PACKAGES)


def compile_core(shop: Workshop) -> None:
    zig = shop.folder / "zig"
    cached(zig, "ziglang", lambda: pip_install(zig, "ziglang"))
    (core,) = pyproject()["tool"]["setuptools"]["ext-modules"]
    run(
        *(zig / "ziglang" / "zig", "cc", "-target", "x86_64-windows-gnu", "-mcpu=baseline"),
        *("-shared", "-s", "-O3", "-DNDEBUG", "-I", shop.prefix / "include"),
        *(*core["sources"], shop.prefix / "libs" / "python3.lib"),
        *("-o", core["name"].replace(".", "/") + ".pyd"),
        cwd=shop.source,
        env={**os.environ, "ZIG_GLOBAL_CACHE_DIR": str(zig / "cache")},
    )


def main() -> None:
    shop = Workshop("win-64")
    cached(shop.prefix, (PYTHON, PACKAGES), lambda: install_tools(shop))
    shop.copy_source()
    compile_core(shop)
    with running_wine() as wine:
        wine.env["WINEPATH"] = windows_path(shop.prefix / "Library" / "bin")
        print(wine.output(shop.prefix / "python.exe", "build/freeze.py", cwd=shop.source), end="")
    shop.deliver()


if __name__ == "__main__":
    main()
