"""Run the core's tests on a build with the address and undefined-behaviour sanitizers.

    python build/run.py check.sanitizers

It needs GCC on Linux. The build goes into a copy of the package under .scratch/.
"""

import os
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
COPY = ROOT / ".scratch" / "sanitized"
FLAGS = [
    *("-std=c11", "-O1", "-g", "-fPIC", "-shared", "-Wall", "-Wextra", "-Werror"),
    *("-fsanitize=address,undefined", "-fno-sanitize-recover=all"),
]
# Fails unless the tests really get the sanitized build.
PROBE = "from game.ai.search import _core; import sys; sys.exit('sanitized' not in _core.__file__)"


def main() -> int:
    shutil.rmtree(COPY, ignore_errors=True)
    skipped = shutil.ignore_patterns("*.so", "*.pyd", "__pycache__")
    for folder in ("game", "assets", "tests"):
        shutil.copytree(ROOT / folder, COPY / folder, ignore=skipped)
    shutil.copy(ROOT / "pyproject.toml", COPY)
    package = COPY / "game" / "ai" / "search"
    include = f"-I{sysconfig.get_paths()['include']}"
    sources = sorted(package.glob("core/*.c"))
    subprocess.run(["gcc", *FLAGS, include, *sources, "-o", package / "_core.abi3.so"], check=True)

    runtime = subprocess.check_output(["gcc", "-print-file-name=libasan.so"], text=True).strip()
    environment = os.environ | {
        "LD_PRELOAD": runtime,
        "ASAN_OPTIONS": "detect_leaks=0",  # Python never frees all it has
        "PYTHONMALLOC": "malloc",  # so that the sanitizer knows where Python's buffers end
        "PYTHONPATH": str(COPY),
        "FOURFALL_NO_CORE": "",
    }
    subprocess.run([sys.executable, "-c", PROBE], cwd=COPY, env=environment, check=True)
    # A sanitizer ends the process, and its report would go down with pytest's capture.
    tests = [sys.executable, "-m", "pytest", "-q", "--capture=sys", "tests/ai/search/test_core.py"]
    return subprocess.run(tests, cwd=COPY, env=environment, check=False).returncode


if __name__ == "__main__":
    sys.exit(main())
