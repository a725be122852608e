"""What a player's games say of them: their accuracy, and what they miss most often."""

from collections import Counter
from collections.abc import Iterator, Sequence
from statistics import mean
from typing import NamedTuple

from game.ai import tactics
from game.ai.search.position import Position
from game.ai.threats import lines_completed, threat_map
from game.coach.rules.mistakes import CLEAR_DROP
from game.coach.rules.moves import DECISIVE, Motif, describe
from game.coach.rules.puzzles import DEFENCE
from game.coach.rules.review import Review
from game.engine import Side
from game.engine.geometry import cells_of

PACE = 0.1  # of the reviews that are made only for their reports
ENOUGH_GAMES = 5  # to judge by
# A few chances are added and most of a miss is forgiven, so that one miss of one ranks low.
_ADDED, _FORGIVEN = 3, 0.75
_FORESIGHT = 0.4  # the weight of a miss that takes looking ahead, beside one that is on the board

Tally = dict[str, tuple[int, int]]  # by theme: how often it was missed, and the chances


class Report(NamedTuple):
    """How one side played one game."""

    accuracy: int
    tally: Tally


class Entry(NamedTuple):
    """A game of the player's."""

    side: Side
    score: float
    report: Report


class Weakness(NamedTuple):
    theme: str  # of puzzles
    missed: int
    chances: int

    @property
    def weight(self) -> float:
        share = (self.missed - _FORGIVEN) / (self.chances + _ADDED)
        return share * _FORESIGHT if self.theme in DECISIVE else share


class Insights(NamedTuple):
    entries: Sequence[Entry]  # oldest first

    @property
    def is_enough(self) -> bool:
        return len(self.entries) >= ENOUGH_GAMES

    @property
    def trend(self) -> list[int]:
        return [entry.report.accuracy for entry in self.entries]

    @property
    def accuracy(self) -> int | None:
        return round(mean(self.trend)) if self.entries else None

    def scores(self, side: Side) -> Counter[float]:
        return Counter(entry.score for entry in self.entries if entry.side is side)

    @property
    def weaknesses(self) -> list[Weakness]:
        """The themes that were missed, worst first."""
        missed, chances = Counter[str](), Counter[str]()
        for entry in self.entries:
            for theme, (misses, times) in entry.report.tally.items():
                missed[theme] += misses
                chances[theme] += times
        found = (Weakness(theme, count, chances[theme]) for theme, count in (+missed).items())
        return sorted(found, key=lambda it: (-it.weight, it.theme))


def report_on(review: Review, side: Side) -> Report:
    """Sums up a review that has all its evaluations. A lasting chance counts once."""
    was_missed: dict[tuple[str, int], bool] = {}
    for ball in range(review.given + 1, len(review.boards)):
        if review.boards[ball - 1].turn is side:
            for theme, cell, is_missed in _chances(review, ball):
                was_missed[theme, cell] = is_missed or was_missed.get((theme, cell), False)
    chances = Counter(theme for theme, _cell in was_missed)
    missed = Counter(theme for (theme, _cell), is_missed in was_missed.items() if is_missed)
    return Report(review.accuracy(side), {it: (missed[it], chances[it]) for it in chances})


def _chances(review: Review, ball: int) -> Iterator[tuple[str, int, bool]]:
    """What there was to see at this ball: its theme and cell, and whether it was missed."""
    board, after = review.boards[ball - 1 : ball + 1]
    position, played = Position.of(board), after.occupied ^ board.occupied
    blocks = tactics.blocks(board) * bool(position.safe_moves)
    if urgent := position.winning_moves or blocks:
        owner = board.turn if position.winning_moves else board.turn.other
        for cell in cells_of(urgent & played or urgent):
            for line in lines_completed(board, owner, 1 << cell):
                yield line.kind.name.lower(), cell, not urgent & played
        return
    if not position.safe_moves:
        return
    for cell in cells_of(tactics.under_threat(board)):
        yield DEFENCE, cell, played == 1 << cell
    before, is_costly = review.evaluations[ball - 1], review.drop(ball) >= CLEAR_DROP
    if (before and before.is_lost_for(board.turn)) or not position.safe_moves & played:
        return
    own = tactics.double_threats(position.mine, position.yours)
    for cell in cells_of(own & played or own & -own):
        theme = describe(board, cell % 16).motif
        yield (theme if theme in DECISIVE else Motif.DOUBLE_THREAT).value, cell, not own & played
    looming = tactics.double_threats(position.yours, position.mine)
    allowed = tactics.double_threats(position.yours, position.mine | played)
    if not own and (looming or (allowed and is_costly)):
        is_missed = bool(allowed) and not tactics.blocks(after)
        cell = next(cells_of(allowed or looming))
        is_stacked = is_missed and describe(after, cell % 16).motif is Motif.STACKED_THREAT
        yield (Motif.STACKED_THREAT if is_stacked else Motif.DOUBLE_THREAT).value, cell, is_missed
    elif not own and threat_map(board).countdown:
        yield Motif.ZUGZWANG.value, 0, is_costly
