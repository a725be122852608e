"""Freeze the Windows executables on Linux: all that build/freeze.py makes on Windows.

    python build/run.py bundle.freeze_wine

It needs wine and micromamba. The tools that it fetches are kept in .scratch/.
"""

import argparse
import shutil
import sys
import zlib
from pathlib import Path

from backend.compiler import ZIG, compile_with_zig

from bundle.wine import STAND_INS, running_wine
from bundle.workshop import PYTHON, Workshop, cached, pyproject, requirements, run

# pip reads markers for the system it runs on, so it misses what only Windows needs.
# check.wine and check.wine_tests run tests with this Python.
PACKAGES = [
    *requirements("pyinstaller", "pytest", "hypothesis", "babel"),
    *("colorama", "pefile", "pywin32-ctypes"),
]
_TARGET = "--target=x86_64-windows-gnu"


def pip_install(target: Path, *words: str) -> None:
    run(sys.executable, "-m", "pip", "install", "-q", "--no-compile", "--target", target, *words)


def install_tools(shop: Workshop) -> None:
    shop.install_python()
    # micromamba lays out pip as for Linux, and Wine would mistake that folder for Lib.
    shutil.rmtree(shop.prefix / "lib")
    # Wine 8 aborts in this module's queries. Python's platform module does without it.
    (shop.prefix / "DLLs" / "_wmi.pyd").unlink()
    # Nor has it this function, without which shutil copies files the usual way.
    customising = shop.prefix / "Lib" / "site-packages" / "sitecustomize.py"
    customising.parent.mkdir(exist_ok=True)
    customising.write_text("import _winapi\n\ndel _winapi.CopyFile2\n")
    wheels = ["--platform=win_amd64", f"--python-version={PYTHON}", "--only-binary=:all:"]
    pip_install(shop.prefix / "Lib" / "site-packages", *wheels, *PACKAGES)


def compile_core(shop: Workshop) -> None:
    """On Linux, because `zig cc` does not run under Wine."""
    zig = shop.folder / "zig"
    cached(zig, ZIG, lambda: pip_install(zig, ZIG))
    (core,) = pyproject()["tool"]["setuptools"]["ext-modules"]
    module, built = shop.source / f"{core['name'].replace('.', '/')}.pyd", shop.folder / "core"

    def compile_anew() -> None:
        built.mkdir()
        compile_with_zig(
            (shop.source / name for name in core["sources"]),
            built / module.name,
            _TARGET,
            f"-I{shop.prefix / 'include'}",
            str(shop.prefix / "libs" / "python3.lib"),
            path=zig,
        )

    sources = sorted(module.parent.rglob("*.[ch]"))
    cached(built, [zlib.crc32(path.read_bytes()) for path in sources], compile_anew)
    shutil.copy(built / module.name, module)


def compile_stand_ins(shop: Workshop) -> None:
    source = Path(__file__).with_name("bcryptprimitives.c")

    def compile_anew() -> None:
        STAND_INS.mkdir()
        library, options = STAND_INS / f"{source.stem}.dll", (_TARGET, "-ladvapi32")
        compile_with_zig([source], library, *options, path=shop.folder / "zig")

    cached(STAND_INS, source.read_text(), compile_anew)


def windows_workshop() -> Workshop:
    """Sets up a Windows Python, and a fresh copy of the source with its core compiled."""
    shop = Workshop("win-64")
    cached(shop.prefix, (PYTHON, PACKAGES), lambda: install_tools(shop))
    shop.copy_source()
    compile_core(shop)
    compile_stand_ins(shop)
    return shop


def main() -> None:
    argparse.ArgumentParser(description=__doc__).parse_args()
    shop = windows_workshop()
    with running_wine() as wine:
        wine.python(shop, "build/freeze.py")
    shop.deliver()


if __name__ == "__main__":
    main()
