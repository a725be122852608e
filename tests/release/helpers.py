"""The release's sample, and ways to run a copy of the game as a script would."""

import json
import shutil
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path

from tests.games import HANG_GUARD

SAMPLE = Path(__file__).parent / "sample"
PRINTED = json.loads((SAMPLE / "printed.json").read_text(encoding="utf-8"))

_WRITTEN_IN = b'"/tmp/sample/shared"'


def unpack_sample(home):
    """Copy the sample to `home`, as if the release had written it there."""
    shutil.copytree(SAMPLE, home, dirs_exist_ok=True)
    shared = json.dumps(str(home / "shared")).encode()
    for path in [*home.glob("*/duels/*.jsonl"), *home.glob("*/settings*.json")]:
        path.write_bytes(path.read_bytes().replace(_WRITTEN_IN, shared))


def as_released(value, released):
    """`value` without the JSON fields that were added since `released` was printed."""
    if isinstance(value, dict) and isinstance(released, dict):
        return {key: as_released(value[key], released[key]) for key in released if key in value}
    if isinstance(value, list) and isinstance(released, list) and len(value) == len(released):
        return list(map(as_released, value, released))
    return value


def printed(done):
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


@contextmanager
def running(*words, keys="", **options):
    """The game in the background, with `keys` as its input."""
    command = [sys.executable, "-m", "game", *map(str, words)]
    with tempfile.TemporaryFile() as script:
        script.write(keys.encode())
        script.seek(0)
        streams = {"stdin": script, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
        with subprocess.Popen(command, encoding="utf-8", **streams, **options) as process:
            try:
                yield process
            finally:
                process.kill()


def finished(process):
    out, err = process.communicate(timeout=HANG_GUARD)
    return subprocess.CompletedProcess(process.args, process.returncode, out, err)
