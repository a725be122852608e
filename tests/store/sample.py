"""The data folder that release 1.1 wrote, and what that release showed of it."""

import json
import shutil
from pathlib import Path

SAMPLE = Path(__file__).parents[1] / "samples" / "release-1.1"
EXPECTED = json.loads((SAMPLE / "expected.json").read_bytes())


def unpack(home):
    """Copy the sample to `home`, as if it had been written there. Returns its data folder."""
    shutil.copytree(SAMPLE, home, dirs_exist_ok=True)
    moved = json.dumps(home.as_posix())[1:-1].encode()
    for path in (*home.glob("*/*.json"), *home.glob("*/duels/*.jsonl")):
        path.write_bytes(path.read_bytes().replace(b"/tmp/fourfall-sample", moved))
    return home / "data"
