"""Play a window game with dist/fourfall in a minimal Debian that has no Python.

    sudo python build/run.py check.debian [--suite NAME] [--mirror URL]

It needs debootstrap, Xvfb and xdotool. The Debian root is kept in .scratch/. The X server runs
outside it, and the game inside as an ordinary user.
"""

import argparse
import os
import platform
import shutil
import subprocess
import sys
from pathlib import Path

from bundle import DIST, SCRATCH
from bundle.workshop import cached, run

from check.window_game import TWO_PLAYERS, is_signed, play_and_sign
from check.xwindow import virtual_display, wait_for

X_LIBRARIES = "libx11-6,libxext6"  # the least with which SDL opens a window
USER = 1000


def own_mirror() -> str | None:
    query = ["apt-get", "indextargets", "--format", "$(REPO_URI)", "Label: Debian"]
    mirrors = subprocess.check_output(query, text=True).split()
    return mirrors[0] if mirrors else None


def install_debian(root: Path, suite: str, mirror: str | None) -> None:
    # Without a mirror debootstrap takes its default.
    where = filter(None, [suite, str(root), mirror or own_mirror()])
    options = ["--variant=minbase", f"--include={X_LIBRARIES}"]
    run("unshare", "--mount", "debootstrap", *options, *where)


def main() -> None:
    parser = argparse.ArgumentParser(description="Play in a minimal Debian without Python.")
    parser.add_argument("--suite", help="default: that of this system")
    parser.add_argument("--mirror", help="default: the one that apt uses")
    args = parser.parse_args()
    suite = args.suite or platform.freedesktop_os_release()["VERSION_CODENAME"]
    root = SCRATCH / "debian" / suite
    cached(root, X_LIBRARIES, lambda: install_debian(root, suite, args.mirror))
    if python := [*root.glob("usr/bin/python*"), *root.glob("usr/lib/**/libpython*")]:
        sys.exit(f"This Debian has a Python: {python[0]}")

    home = root / "home" / "player"
    shutil.rmtree(home, ignore_errors=True)
    home.mkdir()
    os.chown(home, USER, USER)
    shutil.copy(DIST / "fourfall", home)
    # The mount is private to the process, so nothing stays mounted in the root.
    inside = ["unshare", "--mount-proc", f"--root={root}", f"--setuid={USER}", f"--setgid={USER}"]
    program = [*inside, "/home/player/fourfall"]
    env = {"HOME": "/home/player", "PATH": "/usr/bin"}

    def signed() -> bool:
        return is_signed(
            subprocess.check_output([*program, "scores", "--json"], env=env, text=True)
        )

    with virtual_display() as display:
        with display.showing([*program, *TWO_PLAYERS], env):
            play_and_sign(display, display.focus())
            wait_for("the signed score", signed)
        with display.showing(program, env):
            if not signed():
                sys.exit("The score is gone after a restart.")
    run(*program, "scores", "verify", env=env)
    (saved,) = home.rglob("highscores.json")
    print(f"Debian {suite}: the score is in ~/{saved.relative_to(home)} after a restart.")


if __name__ == "__main__":
    main()
