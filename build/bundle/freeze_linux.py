"""Freeze dist/fourfall so that it runs on old systems too.

    python build/run.py bundle.freeze_linux

An executable needs the glibc that its Python was built for, and conda-forge's is built for an old
one. This needs micromamba and a C compiler. The tools that it fetches are kept in .scratch/.
"""

import argparse
import sys

from bundle.inspection import glibc_needed
from bundle.workshop import PYTHON, Workshop, cached, pyproject, requirements, run

OLDEST_GLIBC = (2, 17)


def main() -> None:
    argparse.ArgumentParser(description=__doc__).parse_args()
    shop = Workshop("linux-64")
    python = shop.prefix / "bin" / "python"
    pip_install = (python, "-m", "pip", "install", "--quiet", "--root-user-action=ignore")
    packages = [*requirements("pyinstaller"), *pyproject()["build-system"]["requires"]]

    def install_tools() -> None:
        shop.install_python()
        run(*pip_install, *packages)
        # pip has taken the wheels for this system, which may be newer than the oldest.
        wheels = shop.prefix / "wheels"
        oldest = ["--platform=manylinux_{}_{}_x86_64".format(*OLDEST_GLIBC), "--only-binary=:all:"]
        portable = [name for name in requirements() if not name.startswith("iroh")]
        run(python, "-m", "pip", "download", "--quiet", "--dest", wheels, *oldest, *portable)
        run(*pip_install, "--no-deps", "--force-reinstall", *wheels.iterdir())

    cached(shop.prefix, (PYTHON, OLDEST_GLIBC, packages), install_tools)
    shop.copy_source()
    run(*pip_install, "--no-deps", "--no-build-isolation", "--editable", shop.source)
    run(python, "build/freeze.py", cwd=shop.source)
    needed = glibc_needed(shop.built / "fourfall")
    print("It needs glibc {}.{}.".format(*needed))
    if needed > OLDEST_GLIBC:
        sys.exit("The release promises glibc {}.{}.".format(*OLDEST_GLIBC))
    shop.deliver()


if __name__ == "__main__":
    main()
