"""The first code that an executable runs."""

import os
import sys
from pathlib import Path

from bundle.deferred import Unpacker
from game.cli import main


def restore_environment() -> None:
    """Programs that the game starts must find their own libraries, not the unpacked ones."""
    if sys.platform == "linux":
        # The loader has read the variable already, so this process is not affected.
        os.environ.pop("LD_LIBRARY_PATH", None)
        if original := os.environ.pop("LD_LIBRARY_PATH_ORIG", None):
            os.environ["LD_LIBRARY_PATH"] = original
    # Another copy of the executable, as a side in the arena, unpacks for itself.
    os.environ["PYINSTALLER_RESET_ENVIRONMENT"] = "1"


if __name__ == "__main__":
    restore_environment()
    if sys.platform == "linux":
        sys.meta_path.insert(0, Unpacker(Path(sys.prefix)))
    if sys.platform == "win32":
        os.environ.setdefault("PATH", "")  # pygame cannot be imported without it
    sys.exit(main())
