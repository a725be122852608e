"""Make assets/sounds/ and assets/tunes/ with a small synthesiser, like a home computer's."""

import argparse
import math
import re
import struct
import wave
from collections.abc import Callable

from game.resources import asset
from game.ui.platform.audio import COMBO_LEVELS

RATE = 22050
Samples = list[float]

_FANFARE_PEAK = 0.7  # leaves room for the counting of the score
_C, _A_MINOR, _F, _G = (60, 64, 67), (57, 60, 64), (53, 57, 60), (55, 59, 62)
_TITLE = [
    (_C, "76 - 79 - 76 74 72 -"),
    (_A_MINOR, "72 - 76 - 69 - - ."),
    (_F, "69 72 77 - 76 - 72 -"),
    (_G, "74 - - 71 67 - - ."),
    (_C, "76 - 79 - 84 - 79 -"),
    (_A_MINOR, "81 - 76 - 72 - - ."),
    (_F, "77 - 76 - 72 - 69 -"),
    (_G, "71 - 74 - 79 - - ."),
]
_NAME_ENTRY = [
    (_C, "72 - 67 72 76 - 79 -"),
    (_F, "81 - 77 - 72 - - ."),
    (_G, "71 74 79 - 74 71 74 -"),
    (_C, "76 - 79 - 72 - - ."),
]


def _pulse(phase: float) -> float:
    # Three overtones of a square wave: its character without its harshness.
    return sum(math.sin(math.tau * phase * n) / n for n in (1, 3, 5)) * 0.8


def _sine(phase: float) -> float:
    return math.sin(math.tau * phase)


def _soft(phase: float) -> float:
    return _sine(phase) + 0.2 * _sine(2 * phase) + 0.08 * _sine(3 * phase)


def _tone(
    note: float, seconds: float, level: float, shape: Callable[[float], float], bend: float = 0
) -> Samples:
    """A MIDI note that dies away, bent by some semitones on the way."""
    count, phase, samples = int(seconds * RATE), 0.0, []
    for index in range(count):
        progress = index / count
        phase += 440 * 2 ** ((note + bend * progress - 69) / 12) / RATE
        samples.append(level * shape(phase) * min(1, index / 40) * (1 - progress) ** 2)
    return samples


def _layered(*voices: tuple[float, Samples]) -> Samples:
    """Voices with their start times, added up."""
    mixed = [0.0] * max(int(start * RATE) + len(voice) for start, voice in voices)
    for start, voice in voices:
        for index, sample in enumerate(voice, int(start * RATE)):
            mixed[index] += sample
    return mixed


def _run(notes: list[int], step: float, last: float, level: float = 0.22) -> Samples:
    lengths = [2 * step] * (len(notes) - 1) + [last]
    voices = [_tone(n, length, level, _pulse) for n, length in zip(notes, lengths, strict=True)]
    return _layered(*((index * step, voice) for index, voice in enumerate(voices)))


def _held(note: float, seconds: float, level: float, shape: Callable[[float], float]) -> Samples:
    """A MIDI note that swells quickly, holds, and fades to nothing."""
    count, step = int(seconds * RATE), 440 * 2 ** ((note - 69) / 12) / RATE
    return [
        level * shape(index * step) * min(1, index / 200, 2 * (1 - index / count)) ** 1.5
        for index in range(count)
    ]


def _melody(notes: str, step: float, level: float, shape: Callable[[float], float]) -> Samples:
    """MIDI notes, one a step. A dash holds the note before it, and a dot is a rest."""
    voices = []
    for found in re.finditer(r"(\d+)((?: -)*)", notes):
        start, steps = len(notes[: found.start()].split()), 1 + found[2].count("-")
        voices.append((start * step, _held(int(found[1]), steps * step, level, shape)))
    return _layered(*voices)


def _fanfare(melody: str, harmony: str, bass: str, step: float) -> Samples:
    voices = (melody, 0.42, _pulse), (harmony, 0.22, _soft), (bass, 0.3, _sine)
    mixed = _layered(*((0, _melody(notes, step, level, shape)) for notes, level, shape in voices))
    peak = max(map(abs, mixed))
    return [sample * _FANFARE_PEAK / peak for sample in mixed]


def _tune(bars: list[tuple[tuple[int, int, int], str]], step: float) -> Samples:
    """Each bar has a chord, broken over its root, and a melody of eight steps.

    Every note ends within its bar, so the loop closes in silence.
    """
    melody = " ".join(notes for _chord, notes in bars)
    broken = " ".join(f"{a} {b} {c} {b} " * 2 for (a, b, c), _notes in bars)
    bass = " ".join(f"{chord[0] - 12} - - - " * 2 for chord, _notes in bars)
    voices = (melody, 0.042, _soft), (broken, 0.018, _sine), (bass, 0.03, _soft)
    return _layered(*((0, _melody(notes, step, level, shape)) for notes, level, shape in voices))


def _combo(level: int) -> Samples:
    """Each level begins one note further up a pentatonic scale."""
    scale = [72 + 12 * (n // 5) + (0, 2, 4, 7, 9)[n % 5] for n in range(level - 1, level + 2)]
    return _run(scale, 0.05, 0.22, 0.25)


def _knock(layer: int) -> Samples:
    """A ball lands and bounces once. The higher the layer, the higher the note."""
    note = (55, 59, 62, 67)[layer]
    return _layered(
        (0, _tone(note, 0.14, 0.55, _sine, -5)),
        (0, _tone(note + 24, 0.03, 0.2, _pulse, -9)),
        (0.1, _tone(note + 2, 0.07, 0.18, _sine, -4)),
    )


def _write(name: str, samples: Samples, rate: int) -> None:
    with wave.open(str(asset(f"{name}.wav")), "wb") as file:
        file.setparams((1, 2, rate, 0, "NONE", ""))
        file.writeframes(b"".join(struct.pack("<h", round(s * 32767)) for s in samples))


def main() -> None:
    argparse.ArgumentParser(description=__doc__).parse_args()
    sounds = {f"drop{layer + 1}": _knock(layer) for layer in range(4)} | {
        "move": _tone(84, 0.03, 0.1, _pulse),
        "select": _run([76, 83], 0.045, 0.1, 0.15),
        "count": _tone(88, 0.07, 0.14, _pulse, 3),
        "undo": _tone(60, 0.16, 0.25, _sine, 14),
        "hint": _run([79, 86, 91], 0.06, 0.25, 0.12),
        "wrong": _run([50, 46], 0.1, 0.2),
        "tick": _tone(93, 0.05, 0.3, _sine, -2),
        "turn": _layered((0, _tone(76, 0.4, 0.3, _soft)), (0.16, _tone(81, 0.6, 0.3, _soft))),
        "win": _fanfare(
            "60 64 67 72 67 72 76 79 84 - - - - - -",
            "52 - - - 64 - - - 76 - - - - - -",
            "48 - - - 55 - - - 48 - - - - - -",
            0.085,
        ),
        "star": _fanfare(
            "79 84 88 91 88 91 96 - - - - -",
            "76 - - 79 - - 88 - - - - -",
            "60 - - 67 - - 72 - - - - -",
            0.075,
        ),
        "record": _fanfare(
            "67 67 67 72 - - 76 - 72 76 - 79 84 - - - - - - -",
            "64 64 64 64 - - 67 - - 72 - - 76 - - - - - - -",
            "48 - - 48 - - 52 - - 55 - - 48 - - - - - - -",
            0.09,
        ),
        "lose": _run([64, 62, 59, 55], 0.17, 0.6),
        "draw": _run([62, 67, 62, 67], 0.14, 0.4),
        "signed": _run([72, 76, 79, 84], 0.07, 0.45),
    }
    sounds |= {f"combo{level}": _combo(level) for level in range(1, COMBO_LEVELS + 1)}
    for name, samples in sounds.items():
        _write(f"sounds/{name}", samples, RATE)
    # The tunes have nothing above 4 kHz, so half the samples will do.
    _write("tunes/title", _tune(_TITLE, 0.3)[::2], RATE // 2)
    _write("tunes/name_entry", _tune(_NAME_ENTRY, 0.26)[::2], RATE // 2)


if __name__ == "__main__":
    main()
