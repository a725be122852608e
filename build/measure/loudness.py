"""How loud the sounds and tunes are, in decibels below full scale.

python build/run.py measure.loudness
"""

import argparse
import math
import wave
from array import array
from itertools import accumulate
from pathlib import Path
from typing import NamedTuple

from game.resources import asset

_MOMENT = 0.1  # seconds, about as long as the ear takes to judge a short sound


class Loudness(NamedTuple):
    peak: float
    loudest: float  # RMS of the loudest moment
    mean: float  # RMS of the whole


def samples_of(path: Path) -> tuple[list[float], int]:
    """From -1 to 1, and how many there are in a second."""
    with wave.open(str(path)) as file:
        samples = array("h", file.readframes(file.getnframes()))
        return [sample / 32768 for sample in samples], file.getframerate()


def loudness(path: Path) -> Loudness:
    samples, rate = samples_of(path)
    width = int(_MOMENT * rate)
    energy = [0.0, *accumulate(sample**2 for sample in [*samples, *[0.0] * width])]
    loudest = max(after - before for before, after in zip(energy, energy[width:], strict=False))
    powers = max(map(abs, samples)) ** 2, loudest / width, energy[-1] / len(samples)
    return Loudness(*(10 * math.log10(power) for power in powers))


def main() -> None:
    argparse.ArgumentParser(description=__doc__).parse_args()
    print(f"{'':18}{'peak':>8}{'loudest':>8}{'mean':>8}")
    for folder in ("sounds", "tunes"):
        for path in sorted(asset(folder).glob("*.wav")):
            print(f"{folder + '/' + path.stem:18}", *(f"{it:7.1f}" for it in loudness(path)))


if __name__ == "__main__":
    main()
