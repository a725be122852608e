"""Install the .deb of dist/fourfall in a minimal Debian that has no Python, and play in a window.

    sudo python build/run.py check.debian [--suite NAME] [--mirror URL]

It needs debootstrap, Xvfb and xdotool. The Debian root is kept in .scratch/, and has only what the
package depends on. The X server runs outside it, and the game inside as an ordinary user.
"""

import argparse
import os
import platform
import re
import shutil
import subprocess
import sys
from pathlib import Path

from bundle import DIST, SCRATCH, deb
from bundle.workshop import cached, run

from check.window_game import TWO_PLAYERS, is_signed, play_and_sign
from check.xwindow import virtual_display, wait_for

USER = 1000


def own_mirror() -> str | None:
    query = ["apt-get", "indextargets", "--format", "$(REPO_URI)", "Label: Debian"]
    mirrors = subprocess.check_output(query, text=True).split()
    return mirrors[0] if mirrors else None


def dependencies(package: Path) -> str:
    field = subprocess.check_output(["dpkg-deb", "--field", package, "Depends"], text=True)
    return re.sub(r"\(.*?\)|\s", "", field)


def install_debian(root: Path, suite: str, mirror: str | None, packages: str) -> None:
    # Without a mirror debootstrap takes its default.
    where = filter(None, [suite, str(root), mirror or own_mirror()])
    options = ["--variant=minbase", f"--include={packages}"]
    run("unshare", "--mount", "debootstrap", *options, *where)


def main() -> None:
    parser = argparse.ArgumentParser(description="Play in a minimal Debian without Python.")
    parser.add_argument("--suite", help="default: that of this system")
    parser.add_argument("--mirror", help="default: the one that apt uses")
    args = parser.parse_args()
    suite = args.suite or platform.freedesktop_os_release()["VERSION_CODENAME"]
    root = SCRATCH / "debian" / suite
    package = deb.pack(DIST, SCRATCH / "debian")
    needed = dependencies(package)
    cached(root, needed, lambda: install_debian(root, suite, args.mirror, needed))
    if python := [*root.glob("usr/bin/python*"), *root.glob("usr/lib/**/libpython*")]:
        sys.exit(f"This Debian has a Python: {python[0]}")

    home = root / "home" / "player"
    shutil.rmtree(home, ignore_errors=True)
    home.mkdir()
    os.chown(home, USER, USER)
    shutil.copy(package, root / "tmp")
    # The mount is private to the process, so nothing stays mounted in the root.
    inside = ["unshare", "--mount-proc", f"--root={root}"]
    program = [*inside, f"--setuid={USER}", f"--setgid={USER}", "fourfall"]
    env = {"HOME": "/home/player", "PATH": "/usr/bin:/usr/sbin:/usr/games"}
    run(*inside, "dpkg", "--install", f"/tmp/{package.name}", env=env)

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
    (game,) = home.rglob("games/*.jsonl")
    run(*program, "replay", f"/{game.relative_to(root)}", "--to=/home/player/game.gif", env=env)

    run(*inside, "dpkg", "--purge", "fourfall", env=env)
    if left := list(root.glob("usr/**/*fourfall*")):
        sys.exit(f"Removing the package has left {left[0]}.")
    (saved,) = home.rglob("fourfall.db")
    print(
        f"Debian {suite}: installed, played, removed. The score is in ~/{saved.relative_to(home)}."
    )


if __name__ == "__main__":
    main()
