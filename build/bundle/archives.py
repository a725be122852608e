"""The portable archives, and their checksums."""

import hashlib
import shutil
import tarfile
import tempfile
from pathlib import Path

from bundle import HERE, ICON, ROOT, executable_names
from game import __version__

_SYSTEMS = {"linux": "linux", "win32": "windows", "darwin": "macos"}


def pack(built: Path, platform: str, machine: str, results: Path) -> Path:
    """`built` holds what was frozen for the platform, which is named as in `sys.platform`."""
    files = {name: built / name for name in executable_names(platform)}
    files["licences.txt"] = built / f"licences-{platform}.txt"
    files["README.txt"] = HERE / "archive" / "README.txt"
    files["saves/README.txt"] = ROOT / "saves" / "README.md"  # some tools drop an empty folder
    if platform == "linux":
        files["fourfall.png"] = ICON
        files |= {name: HERE / "archive" / name for name in ("fourfall.desktop", "add-to-menu.sh")}
    name = f"fourfall-{__version__}-{_SYSTEMS[platform]}-{machine}"
    results.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch, name)
        (folder / "saves").mkdir(parents=True)
        for inside, source in files.items():
            shutil.copy(source, folder / inside)
        if platform == "win32":
            return Path(shutil.make_archive(str(results / name), "zip", scratch, name))
        path = results / f"{name}.tar.gz"
        with tarfile.open(path, "w:gz") as archive:
            archive.add(folder, name, filter=_without_owner)
        return path


def _without_owner(member: tarfile.TarInfo) -> tarfile.TarInfo:
    member.uid, member.gid, member.uname, member.gname = 0, 0, "", ""
    return member


def write_checksums(files: list[Path]) -> Path:
    """Beside the files, in the format of `sha256sum --check`."""
    lines = [f"{hashlib.sha256(file.read_bytes()).hexdigest()}  {file.name}\n" for file in files]
    path = files[0].with_name("SHA256SUMS")
    path.write_text("".join(lines), encoding="utf-8", newline="\n")
    return path
