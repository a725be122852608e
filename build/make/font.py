"""Make assets/font.json from the glyphs in build/make/art/.

A line there is a character and its rows from the top of a capital down: 7, or up to 9 with a
descender. Bold glyphs that are not drawn are thickened from the thin ones.
"""

import argparse
import json
from pathlib import Path

from game.resources import asset

Glyphs = dict[str, list[str]]

_ART = Path(__file__).parent / "art"
_SYMBOLS = "▶◀▲▼★✓□…·"
# Each first character looks like its second: Cyrillic and Greek twins, and typographic marks.
_TWINS = (
    "АA ВB ЕE КK МM НH ОO РP СC ТT ХX ІI ЈJ ЅS аa еe оo рp сc уy хx іi јj ѕs "
    "ÐĐ ẞß ’' ‘' ‚, “\" ”\" —– −– ´' «< »>"
)


def _read(name: str) -> Glyphs:
    lines = (_ART / name).read_text(encoding="utf-8").splitlines()
    return {line[0]: line[2:].split() for line in lines}


def _thickened(rows: list[str]) -> list[str]:
    return [
        "".join("#" if "#" in dots else "." for dots in zip(f"{row}.", f".{row}", strict=True))
        for row in rows
    ]


def main() -> None:
    argparse.ArgumentParser(description=__doc__).parse_args()
    thin = _read("glyphs_thin.txt")
    bold = {char: rows if char in _SYMBOLS else _thickened(rows) for char, rows in thin.items()}
    bold |= _read("glyphs_bold.txt")
    faces = {}
    for name, glyphs in (("thin", thin), ("bold", bold)):
        glyphs |= {twin[0]: glyphs[twin[1]] for twin in _TWINS.split()} | {" ": ["..."]}
        faces[name] = {char: " ".join(rows) for char, rows in sorted(glyphs.items())}
    text = json.dumps(faces, ensure_ascii=False, indent=0)
    asset("font.json").write_text(text + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
