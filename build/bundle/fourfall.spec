# PyInstaller's recipe for the executables. build/freeze.py runs it.
import sys
from pathlib import Path

sys.path[:0] = [str(folder) for folder in Path(SPECPATH).parents[:2]]

from bundle import HERE, ICON, ROOT, contents, deferred, folder_build, licences, licences_file

analysis = Analysis(
    [str(HERE / "launch.py")],
    pathex=[str(ROOT), str(HERE.parent)],
    datas=[(str(path), str("game" / path.parent.relative_to(ROOT))) for path in contents.assets()],
    binaries=contents.libraries_opened_by_path(),
    hiddenimports=contents.game_modules(),
    excludes=contents.excluded_modules(),
)
binaries = contents.needed(analysis.binaries)

notices = licences_file(Path(DISTPATH), sys.platform)
notices.write_text(licences.compose(binaries, analysis.pure), encoding="utf-8")

files = [
    *contents.stripped(binaries, Path(workpath, "stripped")),
    *contents.needed(analysis.datas),
    ("game/assets/licences.txt", str(notices), "DATA"),
]
carriers = []
if sys.platform == "linux":
    files, carriers = deferred.set_aside(files, Path(workpath))
code = [PYZ(analysis.pure, carriers), analysis.scripts]

if sys.platform == "win32":
    from bundle.windows_version import version_resource

    # A Windows program either opens a console or cannot use one, so there is one of each.
    starters = []
    for name, console in (("fourfall", False), ("fourfall-cli", True)):
        options = dict(name=name, console=console, icon=str(ICON), version=version_resource(name))
        EXE(*code, files, **options)
        starters.append(EXE(*code, exclude_binaries=True, **options))
    COLLECT(*starters, files, name=folder_build(sys.platform))
else:
    EXE(*code, files, name="fourfall")

if sys.platform == "darwin":
    from bundle import macos_app

    starter = EXE(*code, exclude_binaries=True, name="fourfall", console=False)
    BUNDLE(
        COLLECT(starter, files, name="fourfall-folder"),
        name=folder_build(sys.platform),
        icon=str(macos_app.write_icon(Path(workpath))),
        bundle_identifier=macos_app.IDENTIFIER,
        info_plist=macos_app.properties(),
    )
