"""The portraits that players choose from. Profiles store their numbers, so only append."""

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
    Colour,
    mix,
)
from make.art.painter import BROWN, CORAL, DARK, FAIR, PLUM, ROSE, TAN, Painter

_PALE, _OLIVE, _DEEP = mix(FAIR, WHITE, 0.3), mix(CREAM, RUST, 0.36), mix(RUST, INK, 0.3)
_BLACK = mix(mix(SLATE, RUST, 0.3), INK, 0.45)
_GREEN = mix(MINT, INK, 0.45)


def _young_man(p: Painter) -> None:
    p.shoulders(AMBER)
    p.box(WHITE, "11 26 10 2, 13 28 6 1")
    p.head(FAIR)
    p.box(BROWN, "8 5 16 5, 10 3 11 2, 7 7 2 8, 23 6 2 9, 9 10 6 1, 9 11 2 1, 21 10 2 1, 19 2 3 2")
    p.box(RUST, "11 4 7 1, 9 6 4 1, 16 7 5 1")
    p.eyes(11, 15, BROWN)
    p.mouth(20, BROWN)


def _curly_woman(p: Painter) -> None:
    hair = mix(BROWN, INK, 0.45)
    p.oval(hair, "4 2 24 22")
    p.box(BROWN, "10 4 3 1, 7 7 2 1, 15 3 3 1, 6 11 1 2, 20 5 2 1")
    p.shoulders(BLUE)
    p.box(WHITE, "11 26 10 2, 13 28 6 1")
    p.head(TAN)
    p.pair(hair, "8 7 8 3, 8 10 3 1, 8 11 1 3")
    p.pair(SKY, "9 8 2 1, 11 7 5 1")
    p.pair(AMBER, "7 19 1 2")
    p.eyes(11, 15, hair)
    p.mouth(20, BROWN)


def _grandmother(p: Painter) -> None:
    silver, lilac = mix(WHITE, MIST, 0.3), mix(PLUM, WHITE, 0.2)
    p.oval(silver, "12 1 8 7", MIST)
    p.oval(silver, "5 4 22 16", MIST)
    p.shoulders(lilac)
    p.head(_PALE)
    p.pair(silver, "8 7 8 2, 8 9 5 1, 8 10 3 1, 7 11 2 4")
    p.pair(MIST, "13 5 3 1, 9 8 2 1, 15 7 1 2")
    p.pair(ROSE, "9 19 2 2")
    p.pair(lilac, "11 13 3 1, 11 18 3 1, 10 14 1 4, 14 14 1 4, 15 15 1 1, 8 15 2 1")
    p.eyes(11, 15)
    p.mouth(20, mix(CORAL, INK, 0.4))
    p.pair(WHITE, "7 19 1 1, 11 27 1 1, 13 28 1 1, 15 29 1 1")


def _grandfather(p: Painter) -> None:
    grey = mix(WHITE, MIST, 0.35)
    p.shoulders(mix(AMBER, RUST, 0.4))
    p.box(SKY, "11 26 10 2, 13 28 6 2, 15 30 2 2")
    p.oval(DARK, "9 4 14 12", mix(DARK, INK, 0.2))
    p.head(DARK)
    p.box(mix(DARK, CREAM, 0.35), "12 6 4 1, 11 7 2 1")
    p.box(mix(DARK, INK, 0.2), "13 9 6 1")
    p.pair(grey, "7 9 2 6, 6 11 1 3, 9 8 1 3, 9 18 1 5, 10 20 2 4, 12 19 4 7, 14 26 2 1")
    p.box(MIST, "22 18 1 5, 20 23 2 1, 18 25 2 1")
    p.eyes(11, 15, grey)
    p.mouth(20, BROWN)


def _boy_in_a_cap(p: Painter) -> None:
    red, straw = mix(CORAL, RUST, 0.35), mix(AMBER, CREAM, 0.5)
    p.shoulders(WHITE)
    p.box(red, "6 28 20 1, 4 30 24 1")
    p.head(_PALE)
    p.pair(straw, "7 10 2 5, 9 11 2 1")
    p.box(straw, "13 11 3 1, 18 11 2 1")
    p.box(red, "8 6 16 5, 9 5 14 1, 11 4 10 1, 15 3 2 1")
    p.box(mix(red, WHITE, 0.45), "11 5 3 1, 9 7 2 1")
    p.box(mix(red, INK, 0.4), "2 10 12 1, 3 9 9 1, 22 6 2 5")
    p.box(WHITE, "16 6 3 3")
    p.pair(TAN, "10 18 1 1, 12 18 1 1, 11 19 1 1")
    p.eyes(11, 15, AMBER, mix(BLUE, INK, 0.3))
    p.mouth(20, BROWN)


def _girl_with_puffs(p: Painter) -> None:
    p.oval(_BLACK, "1 2 11 11, 20 2 11 11, 7 5 18 13")
    p.box(STEEL, "4 4 3 1, 3 6 1 2, 23 4 3 1, 22 6 1 1, 13 6 4 1")
    p.shoulders(CORAL)
    p.pair(AMBER, "9 27 2 5")
    p.head(_DEEP)
    p.pair(_BLACK, "8 8 8 2, 8 10 3 1, 8 11 1 3")
    p.pair(AMBER, "9 6 2 2, 8 8 2 2, 7 19 1 1")
    p.pair(mix(_DEEP, CORAL, 0.4), "9 18 2 2")
    p.eyes(11, 15, INK)
    p.mouth(20, INK)


def _woman_in_a_headscarf(p: Painter) -> None:
    scarf = mix(MINT, BLUE, 0.35)
    fold = mix(scarf, INK, 0.35)
    p.shoulders(mix(PLUM, INK, 0.25))
    p.oval(scarf, "8 20 17 11, 5 3 22 25", fold)
    p.oval(WHITE, "9 8 14 14")
    p.oval(_OLIVE, "9 10 14 15", mix(_OLIVE, RUST, 0.38))
    p.box(_OLIVE, "9 13 13 6")
    p.box(mix(_OLIVE, RUST, 0.38), "15 18 2 1, 22 13 1 6")
    p.box(mix(scarf, WHITE, 0.55), "11 5 5 1, 9 7 2 1, 7 11 1 4")
    p.box(fold, "10 26 3 1, 13 27 5 1, 18 26 3 1, 21 25 2 1")
    p.box(AMBER, "23 20 2 2")
    p.eyes(11, 15, BROWN)
    p.mouth(20, mix(CORAL, INK, 0.5))


def _man_in_a_woolly_hat(p: Painter) -> None:
    ginger = mix(RUST, AMBER, 0.25)
    p.shoulders(mix(CORAL, INK, 0.35))
    p.pair(mix(CORAL, INK, 0.65), "8 27 1 5, 12 27 1 5, 4 30 12 1")
    p.head(FAIR)
    p.pair(ginger, "8 11 1 11, 9 18 2 6, 11 19 5 7, 13 26 3 2")
    p.box(RUST, "22 18 2 4, 21 22 2 2, 19 25 2 1, 14 24 1 2, 17 25 1 3")
    p.box(_GREEN, "8 6 16 3, 9 4 14 2, 12 3 8 1")
    p.box(mix(MINT, INK, 0.2), "7 8 18 3, 14 1 4 2")
    p.box(_GREEN, ", ".join(f"{x} 9 1 2" for x in range(8, 25, 2)))
    p.eyes(11, 15, ginger, mix(BLUE, INK, 0.3))
    p.mouth(20, BROWN)


def _teenager(p: Painter) -> None:
    p.oval(_BLACK, "6 4 20 16")
    p.box(_BLACK, "6 12 20 12")
    p.shoulders(STEEL)
    p.pair(WHITE, "13 28 1 3")
    p.head(mix(FAIR, CREAM, 0.3))
    p.pair(_BLACK, "8 7 8 5, 7 12 2 11, 9 21 1 3")
    p.box(CORAL, "18 6 2 6, 20 8 1 4")
    p.box(STEEL, "11 7 4 1, 10 8 1 2")
    p.pair(WHITE, "11 3 5 1, 8 4 3 1, 7 5 1 2, 6 7 1 2, 5 9 1 4")
    p.pair(MINT, "4 13 4 7, 3 14 1 5")
    p.pair(_GREEN, "7 13 1 7")
    p.eyes(11, 15, _BLACK)
    p.mouth(20, BROWN)


def _long_haired_woman(p: Painter) -> None:
    blond = mix(AMBER, CREAM, 0.4)
    p.oval(blond, "6 3 20 16")
    p.box(mix(AMBER, RUST, 0.45), "7 12 18 15")
    p.shoulders(_GREEN)
    p.head(_PALE)
    p.pair(blond, "6 11 3 13, 5 20 4 8, 6 28 4 2, 8 30 2 1")
    p.box(blond, "8 7 16 2, 15 9 9 1, 18 10 6 1, 21 11 3 2, 9 9 2 2")
    p.box(CREAM, "15 5 5 1, 20 7 2 1, 9 6 2 1, 7 12 1 5")
    p.box(mix(AMBER, RUST, 0.3), "12 4 1 4, 25 13 1 7, 24 22 1 6, 7 22 1 6")
    p.pair(mix(_PALE, CORAL, 0.3), "10 18 2 1")
    p.eyes(11, 15, RUST, mix(MINT, INK, 0.6))
    p.mouth(20, mix(CORAL, INK, 0.3))


def _boy_with_glasses(p: Painter) -> None:
    p.shoulders(MINT)
    p.box(WHITE, "15 29 2 3, 14 30 4 1")
    p.head(_OLIVE)
    p.box(_BLACK, "8 6 16 4, 7 8 2 6, 23 8 2 6, 9 10 3 1, 14 10 2 1, 19 10 4 1")
    p.box(_BLACK, "8 4 2 2, 11 3 2 3, 13 5 8 1, 15 2 2 3, 19 3 2 2, 22 4 2 2")
    p.box(STEEL, "11 5 1 2, 15 4 1 3, 19 5 1 2")
    p.pair(mix(CORAL, RUST, 0.3), "9 14 6 1, 10 17 4 1, 9 15 1 2, 14 15 2 1, 14 16 1 1, 7 14 2 1")
    p.eyes(11, 15, _BLACK)
    p.mouth(20, BROWN)


def _man_in_a_turban(p: Painter) -> None:
    cloth, beard = mix(AMBER, CORAL, 0.3), mix(BROWN, INK, 0.5)
    p.shoulders(mix(BLUE, INK, 0.3))
    p.pair(WHITE, "10 26 3 2, 12 28 4 1")
    p.head(TAN)
    p.pair(beard, "8 15 1 7, 9 18 1 6, 10 19 6 6, 12 25 4 2")
    p.pair(TAN, "12 20 4 3")
    p.pair(cloth, "6 6 10 3, 8 3 8 3, 11 2 5 1, 6 9 8 1, 6 10 6 1, 6 11 4 1, 7 12 2 3")
    p.box(RUST, "15 7 2 2")
    for step in range(5):
        p.pair(mix(cloth, RUST, 0.55), f"{6 + 2 * step} {9 - step} 2 1")
    p.box(CREAM, "11 3 4 1, 8 5 2 1")
    p.eyes(11, 15, beard)
    p.mouth(20, BROWN)


def ball_head(p: Painter, colour: Colour) -> None:
    """The face of somebody who has not chosen one. It says nothing about who they are."""
    p.shoulders(STEEL)
    p.pair(WHITE, "11 27 5 1, 13 28 1 3")
    p.oval(mix(colour, INK, 0.3), "4 3 24 24")
    p.oval(colour, "4 3 23 22")
    p.box(mix(colour, WHITE, 0.7), "10 6 4 1, 8 7 3 1, 7 8 2 3")
    p.pair(mix(colour, CORAL, 0.5), "7 17 3 2")
    p.eyes(10, 13, mix(colour, INK, 0.55))
    p.mouth(18, INK)


PEOPLE = (
    _young_man,
    _curly_woman,
    _boy_in_a_cap,
    _girl_with_puffs,
    _grandmother,
    _grandfather,
    _long_haired_woman,
    _man_in_a_woolly_hat,
    _teenager,
    _boy_with_glasses,
    _woman_in_a_headscarf,
    _man_in_a_turban,
)
