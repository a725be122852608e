"""What Windows shows under an executable's Properties. It imports only there."""

import re

from PyInstaller.utils.win32 import versioninfo  # type: ignore[import-untyped]

from game import __version__


def version_resource(name: str) -> object:
    numbers = (*map(int, re.findall(r"\d+", __version__)[:3]), 0)
    fields = {
        "ProductName": "Fourfall",
        "FileDescription": "Fourfall",
        "ProductVersion": __version__,
        "FileVersion": __version__,
        "OriginalFilename": f"{name}.exe",
        "LegalCopyright": "The Fourfall authors, MIT licence",
    }
    strings = [versioninfo.StringStruct(*field) for field in fields.items()]
    english, unicode = 0x0409, 0x04B0
    return versioninfo.VSVersionInfo(
        ffi=versioninfo.FixedFileInfo(filevers=numbers, prodvers=numbers),
        kids=[
            versioninfo.StringFileInfo(
                [versioninfo.StringTable(f"{english:04X}{unicode:04X}", strings)]
            ),
            versioninfo.VarFileInfo([versioninfo.VarStruct("Translation", [english, unicode])]),
        ],
    )
