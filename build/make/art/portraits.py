"""Every portrait by its name: the people, the coach, and the opponents by id."""

from collections.abc import Callable
from functools import partial

from game.ui.paint.theme import (
    AMBER,
    BLUE,
    CREAM,
    INK,
    MINT,
    MIST,
    RUST,
    SKY,
    SLATE,
    STEEL,
    WHITE,
    mix,
)
from make.art.painter import BROWN, CORAL, DARK, FAIR, PLUM, ROSE, TAN, Mood, Painter
from make.art.people import PEOPLE, ball_head


def _coach(p: Painter) -> None:
    cap = mix(MINT, INK, 0.3)
    p.shoulders(cap)
    p.pair(WHITE, "7 28 1 4, 9 27 1 5")
    p.head(DARK)
    p.pair(MIST, "7 11 2 5")
    p.box(cap, "8 5 16 5, 10 3 12 2, 15 2 2 1")
    p.box(MINT, "11 4 4 1, 9 6 2 2")
    p.box(mix(MINT, INK, 0.6), "6 10 20 2")
    p.box(AMBER, "15 5 2 4, 14 6 4 2")
    p.eyes(11, 15, MIST)
    p.mouth(20, INK)
    p.pair(CORAL, "12 26 1 1, 13 27 1 1, 14 28 1 1")
    p.box(WHITE, "15 29 4 1, 14 30 3 2")


def _chick(p: Painter) -> None:
    down = mix(AMBER, CREAM, 0.45)
    p.oval(down, "5 7 22 22", AMBER)
    p.oval(CREAM, "9 9 8 5")
    p.box(down, "15 4 2 4, 12 5 2 3, 18 5 2 3, 11 4 1 2, 20 4 1 2")
    p.box(WHITE, "4 27 24 5")
    p.pair(WHITE, "4 23 1 4, 5 24 1 3, 6 25 1 2, 7 26 5 1, 9 25 2 1, 14 26 2 1, 15 25 1 1")
    p.box(MIST, "26 27 2 5, 12 28 1 2, 13 30 1 2")
    p.pair(ROSE, "8 18 3 2")
    p.eyes(10, 15, RUST if p.mood is Mood.BEATEN else None)
    p.box(mix(RUST, CORAL, 0.5), "14 17 4 2, 15 19 2 1")
    if p.mood in (Mood.GLAD, Mood.STARTLED):
        p.box(BROWN, "14 19 4 2")
        p.box(mix(RUST, CORAL, 0.5), "15 21 2 1")


def _schoolgirl(p: Painter) -> None:
    hair = mix(RUST, AMBER, 0.35)
    p.shoulders(mix(MINT, INK, 0.3))
    p.pair(WHITE, "10 26 5 2, 11 28 3 1")
    p.head(mix(FAIR, WHITE, 0.3))
    p.pair(hair, "8 5 8 6, 10 4 6 1, 7 7 2 8, 9 11 3 1, 2 13 4 8, 3 12 2 1, 3 21 2 3")
    p.box(AMBER, "11 5 4 1, 9 7 2 1, 3 14 1 4, 27 14 1 4")
    p.box(RUST, "15 4 1 7")
    p.pair(MINT, "5 10 2 4, 4 11 1 2")
    p.pair(TAN, "10 18 1 1, 12 19 1 1, 10 20 1 1")
    p.eyes(11, 15, RUST, mix(MINT, INK, 0.6))
    p.mouth(20, BROWN)


def _robot(p: Painter) -> None:
    p.shoulders(BLUE)
    p.box(STEEL, "13 25 6 2, 13 6 6 1")
    p.pair(RUST, "2 13 3 7")
    p.pair(AMBER, "2 13 3 4")
    p.box(MIST, "6 8 20 17, 5 9 22 15, 8 7 16 1, 15 4 2 2")
    p.box(WHITE, "8 7 13 1, 6 8 3 1, 5 9 1 8")
    p.box(STEEL, "26 9 1 15, 6 24 20 1, 25 21 1 3")
    p.box(INK, "7 11 18 8, 8 10 16 1")
    if p.mood is Mood.BEATEN:
        for n in range(5):
            p.pair(SKY, f"{9 + n} {12 + n} 1 1, {13 - n} {12 + n} 1 1")
        p.pair(INK, "12 20 4 1, 11 21 1 1, 10 22 1 1")
        p.box(MIST, "16 3 3 1")
        p.box(RUST, "19 2 3 3, 15 30 2 2")
        return
    if p.mood is Mood.STARTLED:
        p.pair(CORAL, "9 11 4 7, 8 12 6 5, 7 20 2 1, 14 2 2 2, 15 1 1 1, 15 30 1 2")
        p.pair(WHITE, "10 13 2 3")
        p.pair(INK, "14 20 2 3")
        return
    if p.mood is Mood.GLAD:
        p.pair(SKY, "10 12 3 2, 9 14 2 2, 12 14 2 2")
    else:
        p.pair(SKY, "9 11 4 6, 8 12 6 4")
        p.pair(INK, "10 13 3 3")
        p.box(WHITE, "9 11 2 1, 19 11 2 1, 11 13 1 1, 20 13 1 1")
    p.pair(INK, "10 20 2 1, 11 21 5 1, 13 22 3 1")
    p.pair(AMBER, "7 20 2 1, 14 2 2 2, 15 1 1 1, 15 30 1 2")


def _bear(p: Painter) -> None:
    fur = mix(RUST, INK, 0.22)
    p.shoulders(mix(CORAL, INK, 0.3))
    p.oval(fur, "3 3 9 9, 20 3 9 9, 4 6 24 22", BROWN)
    p.oval(TAN, "5 5 4 4, 23 5 4 4")
    p.box(RUST, "11 8 7 1, 9 9 3 1")
    p.oval(FAIR, "10 16 12 10", TAN)
    p.box(INK, "14 17 4 2, 15 19 2 2")
    p.eyes(10, 13, INK)
    p.mouth(21, BROWN)
    p.pair(WHITE, "11 27 3 3, 14 28 2 1")


def _fox(p: Painter) -> None:
    fur = mix(AMBER, mix(RUST, CORAL, 0.4), 0.6)
    p.shoulders(PLUM)
    p.pair(fur, "5 2 2 9, 7 4 2 7, 9 6 3 4, 6 9 10 11, 4 15 2 4")
    p.pair(BROWN, "5 2 2 2, 6 5 1 4, 7 7 2 2")
    p.box(AMBER, "12 9 6 1, 15 10 2 3")
    p.pair(WHITE, "3 18 8 2, 5 20 11 2, 8 22 8 2, 11 24 5 2, 13 26 3 4, 11 19 2 1")
    p.pair(fur, "14 19 2 1")
    p.box(MIST, "22 21 5 1, 19 23 5 1, 13 26 6 1")
    p.box(INK, "14 19 4 1, 15 20 2 1")
    p.eyes(9, 14, BROWN, mix(MINT, INK, 0.6))
    p.mouth(21, BROWN)


def _gentleman(p: Painter) -> None:
    p.shoulders(mix(MINT, INK, 0.62))
    p.box(WHITE, "12 26 8 6")
    p.head(FAIR)
    p.pair(CORAL, "12 27 2 3, 14 28 2 1")
    p.pair(MIST, "7 10 2 6")
    p.box(SLATE, "9 2 14 8, 10 1 12 1, 5 9 22 2")
    p.box(STEEL, "10 2 2 5, 5 9 6 1")
    p.box(CORAL, "9 7 14 2")
    p.box(AMBER, "17 13 5 1, 17 17 5 1, 16 14 1 3, 22 14 1 3, 23 17 1 8")
    p.eyes(11, 14, WHITE)
    p.mouth(21, BROWN)
    tip = 21 if p.mood is Mood.BEATEN else 18
    p.pair(WHITE, f"11 19 5 2, 9 20 2 1, 8 {tip} 1 2")


def _owl(p: Painter) -> None:
    feathers = mix(PLUM, INK, 0.3)
    p.oval(feathers, "4 17 24 24, 4 5 24 21", mix(feathers, INK, 0.4))
    p.pair(feathers, "4 2 2 8, 6 4 2 4, 8 5 2 2")
    p.oval(mix(MIST, WHITE, 0.5), "10 24 12 12")
    p.pair(STEEL, "13 27 1 1, 15 29 1 1, 12 30 1 1")
    p.oval(WHITE, "6 10 10 11, 16 10 10 11")
    p.pair(PLUM, "5 8 4 1, 8 9 4 1, 11 10 3 1, 13 11 3 1")
    if p.mood is Mood.GLAD:
        p.pair(INK, "10 14 3 1, 9 15 1 1, 13 15 1 1, 8 16 1 1")
    else:
        p.oval(AMBER, "8 12 7 7, 17 12 7 7")
        p.pair(INK, "11 15 1 1" if p.mood is Mood.STARTLED else "10 14 3 3")
        p.box(WHITE, "10 14 1 1, 19 14 1 1")
    if p.mood is Mood.STARTLED:
        p.pair(feathers, "2 5 2 1, 1 9 3 1, 2 13 2 1, 12 3 1 3, 15 2 1 3")
    if p.mood is Mood.BEATEN:
        p.pair(MIST, "8 12 7 3")
        p.box(SKY, "8 19 1 2")
    p.box(AMBER, "14 18 4 2, 15 20 2 3")
    p.box(RUST, "16 20 1 3")


def _astronaut(p: Painter) -> None:
    p.shoulders(mix(WHITE, MIST, 0.3))
    p.oval(WHITE, "3 2 26 26", MIST)
    p.pair(CORAL, "2 12 2 6")
    p.oval(mix(BLUE, INK, 0.7), "6 6 20 19")
    p.oval(DARK, "9 9 14 15")
    p.box(INK, "11 8 10 3, 9 10 4 2, 20 10 3 3")
    p.box(SKY, "8 10 1 3, 9 8 2 1, 7 14 1 1")
    p.eyes(11, 15, INK)
    p.mouth(19, INK)
    p.box(STEEL, "10 27 12 1")
    p.box(CORAL, "8 30 3 2, 15 3 2 2")
    p.box(BLUE, "19 29 4 2")


def _wizard(p: Painter) -> None:
    p.shoulders(mix(PLUM, INK, 0.3))
    p.head(FAIR)
    p.pair(WHITE, "7 12 2 12, 9 19 7 7, 10 26 6 2, 12 28 4 2, 14 30 2 2")
    p.box(MIST, "24 13 1 11, 21 24 2 2, 18 27 2 3, 13 24 1 3, 16 26 1 4")
    p.box(PLUM, "3 10 26 2, 8 7 16 3, 10 5 12 2, 12 3 9 2, 15 1 7 2, 21 2 3 1")
    p.box(mix(PLUM, INK, 0.4), "3 11 26 1, 21 7 3 3, 19 4 2 3")
    p.box(AMBER, "13 7 3 1, 14 6 1 3, 18 3 1 1, 10 9 1 1, 19 8 1 1")
    p.box(TAN, "15 17 2 3")
    p.eyes(11, 15, WHITE, mix(BLUE, INK, 0.3))
    p.mouth(21, SLATE)


def _queen(p: Painter) -> None:
    p.pair(mix(CORAL, INK, 0.45), "2 19 3 10, 5 22 4 8")
    p.shoulders(mix(CORAL, INK, 0.25))
    p.pair(WHITE, "7 26 5 3, 11 28 5 2")
    p.box(STEEL, "13 24 6 4")
    p.pair(SKY, "7 9 9 10, 8 19 8 2, 10 21 6 2, 12 23 4 2")
    p.box(WHITE, "7 9 2 8, 9 10 3 1, 9 18 2 1")
    p.box(mix(SKY, BLUE, 0.5), "23 9 2 10, 21 19 3 2, 20 21 2 2, 18 23 2 2, 16 16 1 3")
    p.pair(AMBER, "7 6 9 3, 7 2 2 4, 11 4 2 2, 15 1 1 5, 14 4 1 2")
    p.pair(RUST, "7 8 9 1")
    p.pair(CORAL, "15 6 1 2, 15 29 1 2")
    p.pair(MINT, "10 6 1 1")
    p.pair(INK, "9 13 6 3, 9 12 2 1")
    eyes = {
        Mood.CALM: "10 14 4 1",
        Mood.GLAD: "11 13 2 1, 10 14 1 1, 13 14 1 1",
        Mood.STARTLED: "11 13 2 3",
    }
    p.pair(CORAL if p.mood is Mood.BEATEN else MINT, eyes.get(p.mood, "12 14 1 1"))
    p.mouth(19, SLATE)


def _chameleon(p: Painter) -> None:
    """It changes colour with its mood."""
    green = mix(MINT, mix(AMBER, INK, 0.45), 0.35)
    skin = {
        Mood.GLAD: mix(green, AMBER, 0.4),
        Mood.BEATEN: mix(green, BLUE, 0.45),
        Mood.STARTLED: mix(green, WHITE, 0.55),
    }.get(p.mood, green)
    light, shade = mix(skin, CREAM, 0.55), mix(skin, INK, 0.38)
    p.box(shade, "27 23 3 1, 26 24 1 3, 30 24 1 6, 27 27 2 1, 28 25 1 2, 24 30 6 2")
    p.oval(skin, "7 23 18 16", shade)
    p.box(light, "13 26 6 6")
    p.box(skin, "13 28 6 1, 13 30 6 1")
    p.pair(CORAL, "15 1 1 2, 14 3 2 2")
    p.pair(AMBER, "13 5 3 2")
    p.pair(skin, "11 7 5 3")
    p.oval(skin, "4 8 24 18", shade)
    p.oval(light, "9 20 14 5")
    p.pair(shade, "15 9 1 2, 15 12 1 2, 14 17 1 1")
    p.pair(AMBER, "8 28 3 1, 8 30 3 1")
    p.oval(shade, "2 7 11 11, 19 7 11 11")
    p.oval(light, "3 8 9 9, 20 8 9 9")
    if p.mood is Mood.GLAD:
        p.pair(INK, "6 11 3 1, 5 12 1 1, 9 12 1 1")
        p.pair(INK, "8 19 1 1, 9 20 7 1, 11 21 5 1, 13 22 3 1")
        p.box(CORAL, "15 21 3 4, 16 25 5 2, 20 23 2 3")
        return
    p.oval(WHITE, "4 9 7 7, 21 9 7 7")
    if p.mood is Mood.BEATEN:
        p.pair(INK, "7 12 2 3, 9 22 2 1, 11 21 5 1")
        p.pair(shade, "4 9 7 2, 4 11 4 1")
        p.box(SKY, "6 17 1 3")
    elif p.mood is Mood.STARTLED:
        p.pair(INK, "7 12 1 1, 15 20 1 4, 14 21 1 2")
    else:
        p.box(INK, "7 12 3 3, 24 10 3 3")  # each eye goes its own way
        p.box(WHITE, "7 12 1 1, 24 10 1 1")
        p.pair(INK, "8 19 1 1, 9 20 2 1, 11 21 5 1")


PORTRAITS: dict[str, Callable[[Painter], None]] = {
    **{f"human{number}": person for number, person in enumerate(PEOPLE)},
    "neutral0": partial(ball_head, colour=AMBER),
    "neutral1": partial(ball_head, colour=SKY),
    "coach": _coach,
    "classic1": _chick,
    "rookie": _schoolgirl,
    "amateur": _robot,
    "classic2": _bear,
    "classic4": _fox,
    "classic5": _gentleman,
    "classic3": _owl,
    "expert": _astronaut,
    "master": _wizard,
    "champion": _queen,
    "sparring": _chameleon,
}
