"""Freeze the executables and pack them, with checksums, into dist/release/.

    python build/release.py [linux] [wine] [native]

linux and wine, the default, run bundle.freeze_linux and bundle.freeze_wine on x86-64 Linux.
native runs build/freeze.py with this Python, which is the way on Windows and macOS.
On Linux it makes a Debian package too.
SOURCES.txt lists the sources of the LGPL parts, which are to be published with the archives.
"""

import argparse
import platform
import shutil
import sys

from bundle import DIST, ROOT, deb, executable_names, licences_file
from bundle.archives import pack, write_checksums, write_sources
from bundle.workshop import run

LARGEST = 30 * 2**20
# Each way's script, and the platform and machine that it freezes for.
WAYS = {
    "linux": ("bundle.freeze_linux", "linux", "x86_64"),
    "wine": ("bundle.freeze_wine", "win32", "x86_64"),
    "native": ("freeze", sys.platform, platform.machine().lower().replace("amd64", "x86_64")),
}


def main() -> None:
    parser = argparse.ArgumentParser(description="Make the archives of a release.")
    parser.add_argument("ways", nargs="*", metavar="|".join(WAYS), default=["linux", "wine"])
    ways = parser.parse_args().ways
    if unknown := set(ways) - set(WAYS):
        parser.error(f"no such way: {', '.join(unknown)}")
    results = DIST / "release"
    shutil.rmtree(results, ignore_errors=True)
    archives = set()
    for way in ways:
        script, system, machine = WAYS[way]
        run(sys.executable, ROOT / "build" / "run.py", script)
        for name in executable_names(system):
            if (DIST / name).stat().st_size > LARGEST:
                sys.exit(f"{name} is larger than {LARGEST // 2**20} MiB.")
        archives.update(pack(DIST, system, machine, results))
        if system == "linux":
            archives.add(deb.pack(DIST, results))
    write_sources([licences_file(DIST, WAYS[way][1]) for way in ways], results)
    print(write_checksums(sorted(archives)).read_text(encoding="utf-8"), end="")


if __name__ == "__main__":
    main()
