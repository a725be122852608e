"""The one idea that beats each opponent, as the road and the Tower name it."""

from typing import NamedTuple

from game.i18n import N_


class Idea(NamedTuple):
    theme: str  # the id of a puzzle theme
    lesson: str  # the id of the lesson that teaches it
    title: str
    advice: str  # one sentence


# By the opponent's id, in the order of the ladder.
IDEAS = {
    "classic1": Idea(
        "row", "straight-lines", N_("Four in a row"),
        N_("Pip blocks only by luck. Just finish a line."),
    ),
    "rookie": Idea(
        "rising_row", "rising-lines", N_("Rising lines"),
        N_("Build stairs through the layers: Lotte rarely looks up."),
    ),
    "amateur": Idea(
        "corner_to_corner", "rising-lines", N_("Corner to corner"),
        N_("Otto often misses the line through the middle of the cube."),
    ),
    "classic2": Idea(
        "double_threat", "double-threats", N_("Double threats"),
        N_("Bruno blocks every three, but only one at a time."),
    ),
    "classic4": Idea(
        "stacked_threat", "double-threats", N_("Stacked threats"),
        N_("Take the corners. Then make Mira block under your winning cell."),
    ),
    "classic5": Idea(
        "diagonal", "openings", N_("Corners and diagonals"),
        N_("Take the corners before Kasimir does, and join them."),
    ),
    "classic3": Idea(
        "rising_column", "rising-lines", N_("Forced stairs"),
        N_("Hedda must block your threes. Let her blocks build your stairs."),
    ),
    "expert": Idea(
        "defence", "defending", N_("Defending ahead"),
        N_("Spoil Vega's crossing pairs early, and the game gets long."),
    ),
    "master": Idea(
        "zugzwang", "layer-three", N_("Layer 3"),
        N_("Get a threat in layer 3, and Orsolo has to play under it."),
    ),
    "champion": Idea(
        "zugzwang", "counting", N_("Counting safe moves"),
        N_("Tetra never slips. Count, so that the last safe move is yours."),
    ),
}  # fmt: skip
