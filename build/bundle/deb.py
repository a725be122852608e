"""Pack dist/fourfall as a Debian package in dist/release/, with a menu entry and AppStream data.

    python build/run.py bundle.deb

It needs dpkg-deb and a git checkout. The package's date and contact are those of the last commit.
"""

import argparse
import gzip
import hashlib
import os
import subprocess
import tempfile
from datetime import datetime
from email.utils import format_datetime
from pathlib import Path
from string import Template
from xml.sax.saxutils import escape

from bundle import DIST, HERE, ICON, ROOT, licences_file
from bundle.inspection import glibc_needed
from bundle.workshop import run
from game import __version__

PROGRAM = "usr/games/fourfall"
MENU_ENTRY = "usr/share/applications/fourfall.desktop"
APPSTREAM = "usr/share/metainfo/org.fourfall.game.metainfo.xml"
_DOCS = "usr/share/doc/fourfall"
_OTHER_LICENCES = "\nlicences.txt.gz has the licences of the software that the program carries.\n"


def pack(built: Path, results: Path) -> Path:
    """Write the package of the executable in `built`, and return its path."""
    facts = _facts(built)
    results.mkdir(parents=True, exist_ok=True)
    package = results / f"fourfall_{__version__}_{facts['architecture']}.deb"
    files = _files(built, facts)
    facts["kibibytes"] = str(sum(len(data) // 1024 + 1 for data in files.values()))
    sums = (f"{hashlib.md5(data).hexdigest()}  {name}\n" for name, data in files.items())
    files |= {"DEBIAN/md5sums": "".join(sums).encode(), "DEBIAN/control": _fill("control", facts)}
    with tempfile.TemporaryDirectory() as scratch:
        root = Path(scratch)
        for name, data in files.items():
            (root / name).parent.mkdir(parents=True, exist_ok=True)
            (root / name).write_bytes(data)
        for path in (root, *root.rglob("*")):
            path.chmod(0o755 if path.is_dir() or path == root / PROGRAM else 0o644)
        # The executable is compressed already, and every dpkg reads gzip.
        run("dpkg-deb", "--root-owner-group", "-Zgzip", "-z1", "--build", root, package)
    return package


def _facts(built: Path) -> dict[str, str]:
    """Gather what the templates in package/ leave open."""
    address, date = _output("git", "-C", ROOT, "log", "-1", "--format=%ae%n%cI").splitlines()
    # The project's address is known only where GitHub builds it.
    server, repository = (os.environ.get(f"GITHUB_{it}") for it in ("SERVER_URL", "REPOSITORY"))
    homepage = f'<url type="homepage">{escape(f"{server}/{repository}")}</url>'
    return {
        "version": __version__,
        "architecture": _output("dpkg", "--print-architecture"),
        "glibc": "{}.{}".format(*glibc_needed(built / "fourfall")),
        "maintainer": f"The Fourfall authors <{address}>",
        "date": date[:10],
        "timestamp": format_datetime(datetime.fromisoformat(date)),
        "homepage": homepage if server and repository else "",
    }


def _files(built: Path, facts: dict[str, str]) -> dict[str, bytes]:
    compressed = {
        "usr/share/man/man6/fourfall.6": _fill("fourfall.6", facts),
        f"{_DOCS}/changelog": _fill("changelog", facts),
        f"{_DOCS}/NEWS": (ROOT / "CHANGELOG.md").read_bytes(),
        f"{_DOCS}/licences.txt": licences_file(built, "linux").read_bytes(),
    }
    return {
        PROGRAM: (built / "fourfall").read_bytes(),
        MENU_ENTRY: (HERE / "archive" / "fourfall.desktop").read_bytes(),
        APPSTREAM: _fill(Path(APPSTREAM).name, facts),
        "usr/share/icons/hicolor/256x256/apps/fourfall.png": ICON.read_bytes(),
        "usr/share/lintian/overrides/fourfall": _fill("lintian-overrides", facts),
        f"{_DOCS}/copyright": (ROOT / "LICENSE").read_bytes() + _OTHER_LICENCES.encode(),
    } | {f"{name}.gz": gzip.compress(data, mtime=0) for name, data in compressed.items()}


def _fill(template: str, facts: dict[str, str]) -> bytes:
    text = (HERE / "package" / template).read_text(encoding="utf-8")
    return Template(text).substitute(facts).encode()


def _output(*command: str | Path) -> str:
    return subprocess.check_output(command, text=True).strip()


if __name__ == "__main__":
    argparse.ArgumentParser(description=__doc__).parse_args()
    pack(DIST, DIST / "release")
