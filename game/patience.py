"""How long the game waits for a disk, a lock or a shared folder before it goes on without it."""

import os


def patience(seconds: float) -> float:
    """FOURFALL_PATIENCE multiplies every such wait: for very slow disks, and for the tests."""
    factor = os.environ.get("FOURFALL_PATIENCE", "")
    return seconds * (max(1, int(factor)) if factor.isdecimal() and len(factor) < 5 else 1)
