"""Looking into a finished executable."""

import os
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from bundle import deferred


@contextmanager
def unpacked(executable: Path) -> Iterator[Path]:
    """The temporary folder of a running copy, with the libraries that it has not needed yet."""
    with tempfile.TemporaryDirectory() as scratch:
        command = [str(executable), "engine", "--data-dir", scratch]
        env = {**os.environ, "TMPDIR": scratch, "TMP": scratch}
        pipe = subprocess.PIPE
        with subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True, env=env) as engine:
            assert engine.stdout
            print("isready", file=engine.stdin, flush=True)
            engine.stdout.readline()
            (folder,) = Path(scratch).glob("_MEI*")
            if sys.platform == "linux":
                _add_deferred_libraries(executable, folder)
            yield folder


def _add_deferred_libraries(executable: Path, folder: Path) -> None:
    # Here, so that the tests can be collected without PyInstaller.
    from PyInstaller.archive.readers import CArchiveReader  # type: ignore[import-untyped]

    modules = CArchiveReader(str(executable)).open_embedded_archive("PYZ.pyz")
    for importer in deferred.LIBRARIES:
        carrier: dict[str, Any] = {}
        exec(modules.extract(deferred.carrier(importer)), carrier)
        deferred.write(carrier["FILES"], folder)


def glibc_needed(executable: Path) -> tuple[int, ...]:
    """The newest glibc version that the file or any library in it asks for.

    iroh's library is left out. It needs 2.28, and only duels by link load it.
    """
    with unpacked(executable) as folder:
        files = [executable, *(it for it in folder.rglob("*.so*") if it.parent.name != "iroh")]
        headers = subprocess.check_output(["objdump", "--private-headers", *files], text=True)
    versions = re.findall(r"\bGLIBC_([\d.]+)", headers)
    return max(tuple(map(int, version.split("."))) for version in versions)
