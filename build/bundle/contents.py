"""What goes into an executable. Nearly all is unpacked at each start, so less is faster."""

import pkgutil
import re
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

import PIL

from bundle import ROOT
from bundle.deferred import Entry

# Not the East Asian codecs, which chardet looks up as it is imported.
_UNUSED = """
    numpy pandas matplotlib IPython ipywidgets OpenGL rich setuptools pkg_resources
    tkinter unittest doctest pydoc pdb readline curses xml pyexpat plistlib http ftplib
    ssl _ssl _hashlib _multiprocessing _uuid tarfile bz2 _bz2 lzma _lzma _zstd
    _decimal _wmi
    pygame.freetype pygame._freetype pygame.ftfont pygame.midi pygame.pypm pygame.camera
    pygame.surfarray pygame.sndarray pygame.docs pygame.examples pygame.tests
"""

# Pillow only writes GIF here. Its other formats, fonts and colour profiles are most of its size.
_UNUSED_OF_PILLOW = (
    r"(?!Gif)\w+ImagePlugin|_avif|_webp|_imaging(ft|cms|tk|morph)|Image(Tk|Qt|Show|Cms|Font|Draw)"
)

# The system's graphics and sound drivers load these too, and need versions as new as themselves.
# A wheel's own copy has a hash in its name, and must stay.
_LINUX_PROVIDES = (
    r"lib(stdc\+\+|gcc_s|z|ffi|X\w+|xcb(?!-[0-9a-f]{8}\.)[\w-]*|E?GL\w*|drm|gbm|wayland[\w-]*"
    r"|asound)\.so.*"
)
_WINDOWS_PROVIDES = r"api-ms-win-.*|ucrtbase\.dll"  # since Windows 10
# pygame's hook collects these whether or not they are used. Its font is under the GPL.
_UNUSED_FILES = r"freesansbold\.ttf|portmidi\.dll|freetype\.dll"


def game_modules() -> list[str]:
    """All of them, because many are imported by name, where PyInstaller does not see it."""
    paths = (path.relative_to(ROOT) for path in (ROOT / "game").rglob("[!_]*.py"))
    return [".".join(path.with_suffix("").parts) for path in paths]


def assets() -> list[Path]:
    """Less the catalogues' sources, and the licences, of which an executable has more."""
    return [
        path
        for path in (ROOT / "assets").rglob("*")
        if path.is_file() and path.name != "licences.txt" and path.suffix not in (".po", ".pot")
    ]


def excluded_modules() -> list[str]:
    of_pillow = (module.name for module in pkgutil.iter_modules(PIL.__path__))
    unused = _UNUSED.split()
    unused += [f"PIL.{name}" for name in of_pillow if re.fullmatch(_UNUSED_OF_PILLOW, name)]
    if sys.platform == "darwin":
        # platform.mac_ver reads a property list.
        return [name for name in unused if name not in ("xml", "pyexpat", "plistlib")]
    return unused


def libraries_opened_by_path() -> list[tuple[str, str]]:
    """List iroh's library, if it is installed. PyInstaller does not see that it is used."""
    spec = find_spec("iroh")
    folders = spec.submodule_search_locations if spec else None
    found = (path for folder in folders or () for path in Path(folder).glob("*iroh_ffi.*"))
    return [(str(path), "iroh") for path in found if path.suffix in (".so", ".dll", ".dylib")]


def needed(entries: list[Entry]) -> list[Entry]:
    unwanted = re.compile(f"{_LINUX_PROVIDES}|{_WINDOWS_PROVIDES}|{_UNUSED_FILES}", re.IGNORECASE)
    # On Windows pygame's hook puts its libraries at the top, and PyInstaller adds them again.
    twice = {Path("pygame", name) for name, _source, _kind in entries if name.endswith(".dll")}
    return [
        entry
        for entry in entries
        if not unwanted.fullmatch(Path(entry[0]).name) and Path(entry[0]) not in twice
    ]


def stripped(entries: list[Entry], scratch: Path) -> list[Entry]:
    """Without debugging symbols, which are four fifths of Python's library on Linux."""
    if sys.platform != "linux":
        return entries
    result = []
    for name, source, kind in entries:
        if kind != "SYMLINK" and not _was_patched(source):
            copy = scratch / name
            copy.parent.mkdir(parents=True, exist_ok=True)
            subprocess.run(["strip", "--strip-unneeded", "-o", copy, source], check=True)
            source = str(copy)
        result.append((name, source, kind))
    return result


def _was_patched(library: str) -> bool:
    """Whether patchelf has linked it to others in its wheel. strip can break those."""
    if "site-packages" not in Path(library).parts:
        return False
    headers = subprocess.check_output(["objdump", "--private-headers", library], text=True)
    return bool(re.search(r"R(UN)?PATH|SONAME +\S+-[0-9a-f]{8}\.", headers))
