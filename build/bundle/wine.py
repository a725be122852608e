"""A Wine prefix of our own."""

import os
import shutil
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from bundle import SCRATCH
from bundle.workshop import Workshop

# Libraries of Windows that Wine lacks. freeze_wine builds them.
STAND_INS = SCRATCH / "wine-stand-ins"


def windows_path(path: Path) -> str:
    return "Z:" + str(path).replace("/", "\\")


class Wine:
    def __init__(self, env: dict[str, str]) -> None:
        self.env = env

    def output(self, *command: str | Path, text: str = "", cwd: Path | None = None) -> str:
        # All three streams are pipes: under Wine, Python cannot start with one that is a file.
        done = subprocess.run(
            ["wine", *command],
            input=text,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            cwd=cwd,
            env=self.env,
            timeout=3600,
            check=False,
        )
        if done.returncode:
            sys.exit(f"{done.stdout}{done.stderr}{command[0]} ended with {done.returncode}.")
        return done.stdout

    def python(self, shop: Workshop, *words: str) -> None:
        """Runs the workshop's Windows Python in its copy of the source, and shows its output."""
        with subprocess.Popen(
            ["wine", shop.prefix / "python.exe", "-u", *words],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            cwd=shop.source,
            env={**self.env, "WINEPATH": windows_path(shop.prefix / "Library" / "bin")},
        ) as process:
            assert process.stdout
            while data := os.read(process.stdout.fileno(), 4096):
                print(data.decode(errors="replace"), end="", flush=True)
        if process.returncode:
            sys.exit(f"Python under Wine ended with {process.returncode}.")


@contextmanager
def running_wine(display: str = "") -> Iterator[Wine]:
    """Whatever still runs in the prefix is ended afterwards."""
    prefix = SCRATCH / "wine"
    prefix.mkdir(parents=True, exist_ok=True)
    env = {
        **os.environ,
        "DISPLAY": display,
        "LC_ALL": "C.UTF-8",
        "WINEPREFIX": str(prefix),
        "WINEDEBUG": "-all",
        # Wine would download Mono and Gecko, add to the user's menu, and halt in its debugger.
        "WINEDLLOVERRIDES": "mscoree,mshtml,winemenubuilder.exe,winedbg.exe=",
    }

    def quietly(*command: str, check: bool = True) -> None:
        nowhere = subprocess.DEVNULL
        subprocess.run(command, env=env, stdout=nowhere, stderr=nowhere, check=check)

    try:
        # Started by a later command, Wine's services would hold that command's pipes open.
        quietly("wineserver", "--persistent")
        quietly("wine", "winecfg", "/v", "win10")
        shutil.copytree(STAND_INS, prefix / "drive_c/windows/system32", dirs_exist_ok=True)
        yield Wine(env)
    finally:
        quietly("wineserver", "--kill", check=False)
        quietly("wineserver", "--wait", check=False)
