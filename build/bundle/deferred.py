"""Large libraries that the Linux executable unpacks only when they are first imported.

All else is unpacked at every start. These travel inside modules instead, which are read from the
executable itself. This file is used both by the build and by the executable.
"""

import os
import re
import sys
from collections.abc import Mapping
from importlib import import_module, invalidate_caches
from pathlib import Path

# The import that needs them, and their names in the bundle. The game looks for "iroh" at the title.
LIBRARIES = {
    "chardet": r"chardet/.*|\w+__mypyc\..*",
    "iroh.iroh_ffi": r"iroh/.*",
    "PIL": r"PIL/.*|pillow\.libs/.*",
}

# With this in its environment, the executable unpacks all at once, to be inspected.
AT_ONCE = "FOURFALL_UNPACK_ALL"

# PyInstaller's name in the bundle, source path and kind.
Entry = tuple[str, str, str]


def carrier(importer: str) -> str:
    """Name the module that carries the files for this import."""
    return f"_files_for_{importer.replace('.', '_')}"


def set_aside(files: list[Entry], scratch: Path) -> tuple[list[Entry], list[Entry]]:
    """Return the files to unpack at the start, and the modules that carry the others."""
    modules = []
    for importer, names in LIBRARIES.items():
        carried = {
            name: Path(it).read_bytes() for name, it, _ in files if re.fullmatch(names, name)
        }
        module = scratch / f"{carrier(importer)}.py"
        module.write_text(f"FILES = {carried!r}", encoding="ascii")
        modules.append((module.stem, str(module), "PYMODULE"))
        # PyInstaller links libraries into the top folder. These find each other without that.
        files = [it for it in files if it[0] not in carried and it[1] not in carried]
    return files, modules


def _write(files: Mapping[str, bytes], folder: Path) -> None:
    for name, data in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)


class Unpacker:
    """Unpacks just before the import. It is first in `sys.meta_path`, and finds nothing itself."""

    def __init__(self, folder: Path) -> None:
        self._folder, self._waiting = folder, set(LIBRARIES)
        if AT_ONCE in os.environ:
            for name in LIBRARIES:
                self.find_spec(name, None)

    def find_spec(self, name: str, path: object, target: object = None) -> None:
        if name in self._waiting:
            _write(import_module(carrier(name)).FILES, self._folder)
            del sys.modules[carrier(name)]
            self._waiting.remove(name)
            invalidate_caches()
