"""Puts assets/, which lies beside the package in a checkout, inside the package of a wheel."""

import shutil
from pathlib import Path

from setuptools.command.build_py import build_py


class BuildPackage(build_py):
    def run(self) -> None:
        # The folder may hold modules of an earlier build that the source no longer has.
        package = Path(self.build_lib, "game")
        shutil.rmtree(package, ignore_errors=True)
        super().run()
        if not self.editable_mode:
            shutil.copytree("assets", package / "assets")
