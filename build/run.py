"""Runs a script from one of the folders beside this file: `python build/run.py make.font`.

Each script explains itself with --help.
"""

import runpy
import sys

if __name__ == "__main__":
    if len(sys.argv) < 2 or sys.argv[1].startswith("-"):
        sys.exit(__doc__)
    runpy.run_module(sys.argv.pop(1), run_name="__main__", alter_sys=True)
