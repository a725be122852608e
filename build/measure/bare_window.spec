# Trimmed and stripped as the game is, so that the comparison shows only what the game adds.
import sys
from pathlib import Path

sys.path.insert(0, str(Path(SPECPATH).parent))

from bundle import contents

analysis = Analysis([str(Path(SPECPATH, "bare_window.py"))], excludes=contents.excluded_modules())
EXE(
    PYZ(analysis.pure),
    analysis.scripts,
    contents.stripped(contents.needed(analysis.binaries), Path(workpath, "stripped")),
    contents.needed(analysis.datas),
    name="bare_window",
)
