"""The files of a release: the archives, their checksums, and the list of LGPL sources."""

import hashlib
import shutil
import tarfile
import tempfile
from pathlib import Path

from bundle import HERE, ICON, ROOT, executable_names, folder_build, licences_file
from bundle.licences import source_addresses
from game import __version__

_SYSTEMS = {"linux": "linux", "win32": "windows", "darwin": "macos"}


def pack(built: Path, platform: str, machine: str, results: Path) -> list[Path]:
    """An archive of each build in `built`. The platform is named as in `sys.platform`."""
    texts = {
        "licences.txt": licences_file(built, platform),
        "README.txt": HERE / "archive" / "README.txt",
    }
    saves = {"saves/README.txt": ROOT / "saves" / "README.md"}  # some tools drop an empty folder
    single = {name: built / name for name in executable_names(platform)} | saves
    if platform == "linux":
        single["fourfall.png"] = ICON
        single |= {name: HERE / "archive" / name for name in ("fourfall.desktop", "add-to-menu.sh")}
    archives = {"": single}
    if folder := folder_build(platform):
        if platform == "darwin":
            # No saves/, because macOS runs a downloaded app from a read-only copy elsewhere.
            archives["-app"] = {folder: built / folder}
        else:
            archives["-folder"] = {path.name: path for path in (built / folder).iterdir()} | saves
    name = f"fourfall-{__version__}-{_SYSTEMS[platform]}-{machine}"
    results.mkdir(parents=True, exist_ok=True)
    return [
        _write_archive(results / f"{name}{kind}", files | texts, as_zip=platform == "win32")
        for kind, files in archives.items()
    ]


def _write_archive(stem: Path, files: dict[str, Path], *, as_zip: bool) -> Path:
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch, stem.name)
        for inside, source in files.items():
            (folder / inside).parent.mkdir(parents=True, exist_ok=True)
            if source.is_dir():
                # An app's signature covers its links.
                shutil.copytree(source, folder / inside, symlinks=True, copy_function=shutil.copy)
            else:
                shutil.copy(source, folder / inside)
        if as_zip:
            return Path(shutil.make_archive(str(stem), "zip", scratch, stem.name))
        path = Path(f"{stem}.tar.gz")
        with tarfile.open(path, "w:gz") as archive:
            archive.add(folder, stem.name, filter=_without_owner)
        return path


def _without_owner(member: tarfile.TarInfo) -> tarfile.TarInfo:
    member.uid, member.gid, member.uname, member.gname = 0, 0, "", ""
    return member


def write_checksums(files: list[Path]) -> Path:
    """Beside the files, in the format of `sha256sum --check`."""
    lines = [f"{hashlib.sha256(file.read_bytes()).hexdigest()}  {file.name}" for file in files]
    return _write_lines(files[0].with_name("SHA256SUMS"), lines)


def write_sources(licences: list[Path], results: Path) -> Path:
    """The addresses of the sources that those licence files promise, one a line."""
    texts = "".join(path.read_text(encoding="utf-8") for path in licences)
    return _write_lines(results / "SOURCES.txt", sorted(set(source_addresses(texts))))


def _write_lines(path: Path, lines: list[str]) -> Path:
    path.write_text("".join(f"{line}\n" for line in lines), encoding="utf-8", newline="\n")
    return path
