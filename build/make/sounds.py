"""Make assets/sounds/ from a small synthesiser in the manner of a home computer's."""

import math
import struct
import wave
from collections.abc import Callable

from game.resources import asset

RATE = 22050
Samples = list[float]


def _pulse(phase: float) -> float:
    # Three overtones of a square wave: its character without its harshness.
    return sum(math.sin(math.tau * phase * n) / n for n in (1, 3, 5)) * 0.8


def _sine(phase: float) -> float:
    return math.sin(math.tau * phase)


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


def _tune(notes: list[int], step: float, last: float, level: float = 0.22) -> Samples:
    lengths = [2 * step] * (len(notes) - 1) + [last]
    voices = [_tone(n, length, level, _pulse) for n, length in zip(notes, lengths, strict=True)]
    return _layered(*((index * step, voice) for index, voice in enumerate(voices)))


def _knock(layer: int) -> Samples:
    """A ball lands and bounces once. The higher the layer, the higher the note."""
    note = (55, 59, 62, 67)[layer]
    return _layered(
        (0, _tone(note, 0.14, 0.55, _sine, -5)),
        (0, _tone(note + 24, 0.03, 0.2, _pulse, -9)),
        (0.1, _tone(note + 2, 0.07, 0.18, _sine, -4)),
    )


def main() -> None:
    sounds = {f"drop{layer + 1}": _knock(layer) for layer in range(4)} | {
        "move": _tone(84, 0.03, 0.1, _pulse),
        "select": _tune([76, 83], 0.045, 0.1, 0.15),
        "count": _tone(88, 0.07, 0.14, _pulse, 3),
        "undo": _tone(60, 0.16, 0.25, _sine, 14),
        "hint": _tune([79, 86, 91], 0.06, 0.25, 0.12),
        "wrong": _tune([50, 46], 0.1, 0.2),
        "win": _tune([60, 64, 67, 72, 67, 72, 76, 79, 84], 0.085, 0.7),
        "lose": _tune([64, 62, 59, 55], 0.17, 0.6),
        "draw": _tune([62, 67, 62, 67], 0.14, 0.4),
        "signed": _tune([72, 76, 79, 84], 0.07, 0.45),
    }
    for name, samples in sounds.items():
        with wave.open(str(asset(f"sounds/{name}.wav")), "wb") as file:
            file.setparams((1, 2, RATE, 0, "NONE", ""))
            file.writeframes(b"".join(struct.pack("<h", round(s * 32767)) for s in samples))


if __name__ == "__main__":
    main()
