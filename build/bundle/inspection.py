"""Looking into a finished executable."""

import os
import re
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from bundle import deferred


@contextmanager
def unpacked(executable: Path) -> Iterator[Path]:
    """The temporary folder of a running copy, with the deferred libraries unpacked too."""
    with tempfile.TemporaryDirectory() as scratch:
        command = [str(executable), "engine", "--data-dir", scratch]
        env = {**os.environ, "TMPDIR": scratch, "TMP": scratch, deferred.AT_ONCE: "1"}
        pipe = subprocess.PIPE
        with subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True, env=env) as engine:
            assert engine.stdout
            print("isready", file=engine.stdin, flush=True)
            engine.stdout.readline()
            (folder,) = Path(scratch).glob("_MEI*")
            yield folder


def glibc_needed(executable: Path) -> tuple[int, ...]:
    """The newest glibc version that the file or any library in it asks for.

    iroh's library is left out. It needs 2.28, and only duels by link load it.
    """
    with unpacked(executable) as folder:
        files = [executable, *(it for it in folder.rglob("*.so*") if it.parent.name != "iroh")]
        headers = subprocess.check_output(["objdump", "--private-headers", *files], text=True)
    versions = re.findall(r"\bGLIBC_([\d.]+)", headers)
    return max(tuple(map(int, version.split("."))) for version in versions)
