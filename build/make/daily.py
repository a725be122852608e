"""Draw assets/daily.txt: two years of daily puzzles, a week a line, longer towards Sunday.

    python build/run.py make.daily

A calendar that is there stays, because every release must show the same puzzle on a date.
"""

from random import Random

from game.coach.rules.puzzles import load_puzzles
from game.resources import asset

WEEKS = 104
WIN_IN = (2, 2, 3, 3, 4, 4, 5)  # from Monday


def main() -> None:
    ids = {n: [puzzle.id for puzzle in load_puzzles() if puzzle.win_in == n] for n in WIN_IN}
    for pile in ids.values():
        Random(1).shuffle(pile)
    with asset("daily.txt").open("x", encoding="ascii", newline="\n") as file:
        for _week in range(WEEKS):
            print(*(ids[n].pop() for n in WIN_IN), file=file)


if __name__ == "__main__":
    main()
