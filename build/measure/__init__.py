"""Benchmarks. docs/measurements.md has their figures."""

from bundle import ROOT

DATA = ROOT / "tests" / "data"
# Goes before another release's command. Without it, PYTHONPATH or the working directory could give
# that program this checkout's `game`, and the game would be measured against itself.
APART = ["env", "-u", "PYTHONPATH", "PYTHONSAFEPATH=1"]
