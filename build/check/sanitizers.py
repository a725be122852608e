"""Run the core's tests on builds with the address, undefined-behaviour and thread sanitizers.

    python build/run.py check.sanitizers [address] [thread]

It needs GCC on Linux. Each build goes into a copy of the package under .scratch/.
"""

import argparse
import os
import shutil
import subprocess
import sys
import sysconfig
from typing import NamedTuple

from bundle import ROOT, SCRATCH

COPY = SCRATCH / "sanitized"
FLAGS = ["-std=c11", "-O1", "-g", "-fPIC", "-shared", "-Wall", "-Wextra", "-Werror"]
# Fails unless the tests really get the sanitized build.
PROBE = "from game.ai.search import _core; import sys; sys.exit('sanitized' not in _core.__file__)"


class Sanitizer(NamedTuple):
    checks: str
    runtime: str
    tests: str  # pytest's -k


SANITIZERS = {
    "address": Sanitizer("address,undefined", "libasan.so", ""),
    "thread": Sanitizer("thread", "libtsan.so", "threads or beside"),
}


def build(sanitizer: Sanitizer) -> None:
    shutil.rmtree(COPY, ignore_errors=True)
    skipped = shutil.ignore_patterns("*.so", "*.pyd", "__pycache__")
    for folder in ("game", "assets", "tests"):
        shutil.copytree(ROOT / folder, COPY / folder, ignore=skipped)
    shutil.copy(ROOT / "pyproject.toml", COPY)
    package = COPY / "game" / "ai" / "search"
    flags = [*FLAGS, f"-fsanitize={sanitizer.checks}", "-fno-sanitize-recover=all"]
    include = f"-I{sysconfig.get_paths()['include']}"
    sources = sorted(package.glob("core/*.c"))
    subprocess.run(["gcc", *flags, include, *sources, "-o", package / "_core.abi3.so"], check=True)


def passes(sanitizer: Sanitizer) -> bool:
    build(sanitizer)
    runtime = subprocess.check_output(["gcc", f"-print-file-name={sanitizer.runtime}"], text=True)
    environment = os.environ | {
        "LD_PRELOAD": runtime.strip(),
        "ASAN_OPTIONS": "detect_leaks=0",  # Python never frees all it has
        "TSAN_OPTIONS": "halt_on_error=1",
        "PYTHONMALLOC": "malloc",  # so that the sanitizer knows where Python's buffers end
        "PYTHONPATH": str(COPY),
    }
    subprocess.run([sys.executable, "-c", PROBE], cwd=COPY, env=environment, check=True)
    # A sanitizer ends the process, and its report would go down with pytest's capture.
    pytest = [sys.executable, "-m", "pytest", "-q", "--capture=sys", "-k", sanitizer.tests]
    tests = [*pytest, "tests/ai/search/test_core.py"]
    return subprocess.run(tests, cwd=COPY, env=environment, check=False).returncode == 0


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="|".join(SANITIZERS), default=[*SANITIZERS])
    names = parser.parse_args().names
    if unknown := set(names) - set(SANITIZERS):
        parser.error(f"there is no sanitizer {unknown.pop()}")
    return 0 if all(passes(SANITIZERS[name]) for name in names) else 1


if __name__ == "__main__":
    sys.exit(main())
