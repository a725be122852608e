"""The licence texts of everything in an executable."""

import ctypes
import json
import platform
import re
import sys
import sysconfig
import tomllib
from collections.abc import Iterator
from importlib import metadata
from pathlib import Path
from typing import NamedTuple

from bundle import HERE, ROOT
from bundle.deferred import Entry

_PREFACE = """\
Fourfall, with its font, pictures and sounds, is under the MIT licence.
This executable also carries the software below, with its code unchanged. \
The source of each Python package is on the Python Package Index. \
That of each part under the LGPL is published beside the download \
of this release, as Fourfall's own is, and at the address given with the part. To use another \
version of any part, install it beside Fourfall's source and run build/freeze.py."""

_SOURCE = "Source of this version: "
# Unlike the source package on the index, this has the recipes for the libraries in the wheels.
_PYGAME_SOURCE = "https://github.com/pygame-community/pygame-ce/archive/{0}/pygame-ce-{0}.tar.gz"

# Texts that these packages only refer to.
_MISSING_TEXTS = {"pygame-ce": "lgpl-2.1", "tqdm": "mpl-2.0"}


class Part(NamedTuple):
    name: str
    texts: list[str]
    notice: str = ""
    source: str = ""  # an address, for a part under the LGPL


def compose(binaries: list[Entry], modules: list[Entry]) -> str:
    parts = [
        Part("Fourfall", [_read(ROOT / "LICENSE")]),
        *_packages(modules),
        *libraries(binaries),
    ]
    blocks = [_PREFACE, "\n".join(f"- {part.name}" for part in parts[1:])]
    printed_under: dict[str, str] = {}
    for part in parts:
        blocks += [f"=== {part.name} ===", part.notice, part.source and _SOURCE + part.source]
        for text in part.texts:
            first = printed_under.setdefault(text, part.name)
            blocks.append(text if first == part.name else f"Its licence is printed under {first}.")
    return "\n\n".join(filter(None, blocks)) + "\n"


def source_addresses(licences: str) -> list[str]:
    return re.findall(f"^{_SOURCE}(.+)", licences, re.MULTILINE)


def _packages(modules: list[Entry]) -> Iterator[Part]:
    owners = metadata.packages_distributions()
    imported = {name.partition(".")[0] for name, _source, _kind in modules} - {"game"}
    names = {owner for name in imported for owner in owners.get(name, ())}
    for name in sorted({*names, "pyinstaller"}):  # its loader starts the executable
        package = metadata.distribution(name)
        texts = [
            _read(Path(file.locate()))
            for file in package.files or ()
            if re.match(r"[^/]+\.dist-info/.*(LICEN[CS]E|COPYING)", file.as_posix())
        ]
        if name in _MISSING_TEXTS:
            texts.append(_kept_text(_MISSING_TEXTS[name]))
        if not texts:
            sys.exit(f"The package {name} would be bundled, and has no licence text.")
        source = _PYGAME_SOURCE.format(package.version) if name == "pygame-ce" else ""
        yield Part(f"{name} {package.version}", texts, "\n".join(_crates(package)), source)


def _crates(package: metadata.Distribution) -> Iterator[str]:
    """Name the crates in a wheel that was built from Rust, with their licences and authors."""
    for file in package.files or ():
        if file.name.endswith(".cyclonedx.json"):
            for crate in json.loads(_read(Path(file.locate())))["components"]:
                licences = " AND ".join(
                    it.get("expression", "") for it in crate.get("licenses", ())
                )
                authors = re.sub(r" *<.*?>", "", crate.get("author", ""))
                if crate.get("scope") != "excluded":
                    yield f"{crate['name']} {crate['version']} ({licences}) {authors}".strip()


def libraries(binaries: list[Entry]) -> Iterator[Part]:
    files = {Path(name).name: path for name, path, kind in binaries if kind == "BINARY"}
    unknown = set(files)
    for name, entry in tomllib.loads(_read(HERE / "libraries.toml")).items():
        if found := {f for f in files if re.match(f"(lib)?({entry['files']})", f, re.IGNORECASE)}:
            unknown -= found
            texts, source = [_kept_text(text) for text in entry["texts"]], ""
            if name == "Python":
                name, texts = f"Python {platform.python_version()}", [_python_licence(), *texts]
            if "lgpl-2.1" in entry["texts"]:
                version = _version(files[min(found)], entry["version_function"])
                name, source = f"{name} {version}", entry["source"].format(version)
            yield Part(name, texts, entry.get("notice", ""), source)
    if unknown:
        sys.exit(f"build/bundle/libraries.toml has no licence for {', '.join(sorted(unknown))}.")


def _version(library: str, function: str) -> str:
    """The library is asked, because the number in its file name is only that of its interface."""
    ask = ctypes.CDLL(library)[function]
    ask.restype = ctypes.c_char_p
    answer: bytes = ask(None, None, None)  # mpg123 has three optional arguments, the others none
    return answer.decode().rpartition("-")[2]


def _python_licence() -> str:
    for folder in (sysconfig.get_path("stdlib"), sys.base_prefix):
        for path in Path(folder).glob("LICENSE*.txt"):
            return _read(path)
    sys.exit("This Python is installed without its LICENSE.txt.")


def _kept_text(name: str) -> str:
    return _read(HERE / "licence_texts" / f"{name}.txt")


def _read(path: Path) -> str:
    return path.read_text(encoding="utf-8").strip("\n")
