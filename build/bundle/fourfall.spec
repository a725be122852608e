# PyInstaller's recipe for the executables. build/freeze.py runs it.
import sys
from pathlib import Path

sys.path[:0] = [str(folder) for folder in Path(SPECPATH).parents[:2]]

from bundle import HERE, ICON, ROOT, contents, licences

# Commands, modes and screens are imported by name, where PyInstaller does not see it.
MODULES = [
    ".".join(path.relative_to(ROOT).with_suffix("").parts)
    for path in (ROOT / "game").rglob("[!_]*.py")
]

analysis = Analysis(
    [str(HERE / "launch.py")],
    pathex=[str(ROOT)],
    datas=[
        (str(path), str("game" / path.parent.relative_to(ROOT)))
        for path in (ROOT / "assets").rglob("*")
        if path.is_file() and path.name != "licences.txt" and path.suffix not in (".po", ".pot")
    ],
    hiddenimports=MODULES,
    excludes=contents.excluded_modules(),
)
binaries = contents.needed(analysis.binaries)

notices = Path(DISTPATH, f"licences-{sys.platform}.txt")
notices.write_text(licences.compose(binaries, analysis.pure), encoding="utf-8")

parts = [
    PYZ(analysis.pure),
    analysis.scripts,
    contents.stripped(binaries, Path(workpath, "stripped")),
    contents.needed(analysis.datas),
    [("game/assets/licences.txt", str(notices), "DATA")],
]

if sys.platform == "win32":
    from bundle.windows_version import version_resource

    # A Windows program either opens a console or cannot use one, so there is one of each.
    for name, console in (("fourfall", False), ("fourfall-cli", True)):
        version = version_resource(name)
        EXE(*parts, name=name, console=console, icon=str(ICON), version=version, upx=False)
else:
    EXE(*parts, name="fourfall", upx=False)
