"""Which open games some help would benefit. Help is never free: it is noted, or refused."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from itertools import accumulate, islice
from typing import Protocol

from game.engine import Board
from game.engine.actions import Action, Seat, Verb
from game.engine.match import COMMITTING_BALL, Match
from game.engine.symmetry import SYMMETRIES, transform
from game.errors import InputError
from game.i18n import _
from game.play.journals import SavedGame
from game.play.mode import all_modes
from game.play.saves import Saves
from game.play.table import Table

# Unrelated games often share their first few balls, so those alone prove nothing.
_TELLING_BALLS = 4
# A position this many balls before or after an open game's is as good as that one.
_BEFORE, _AFTER = 2, 4


class _Playing(Protocol):
    saves: Saves

    @property
    def table(self) -> Table | None: ...


class Help:
    """One piece of help, and the open games that it would benefit."""

    def __init__(
        self, saves: Saves, table: Table | None, benefits: Callable[[Match], bool], *, is_own: bool
    ) -> None:
        """Help that `is_own` to the table is noted by the table, when it is given."""
        self._saves = saves
        self._seat, self._person = _asker(table)
        self._saved = [game for game in _open_games(saves, table) if benefits(game.match)]
        unsaved = (match for mode in all_modes() for match in mode.open_games(saves))
        # The open games that would become assisted.
        self.games = [*(game.match for game in self._saved), *filter(benefits, unsaved)]
        self._table = None
        if table and is_own and not table.match.assisted:
            self.games.insert(0, table.match)
        elif table and not is_own and _is_unhelped(table.match) and benefits(table.match):
            self.games.insert(0, table.match)
            self._table = table

    @property
    def refusal(self) -> str:
        """Why the help cannot be had; empty if it can."""
        for match in self.games:
            if not match.setup.terms.help:
                one, other = (seat.name for seat in match.setup.seats)
                text = _(
                    "{one} against {other} is still open, and allows no help on this position."
                )
                return text.format(one=one, other=other)
        is_held = any(self._saves.games.is_held(game.key) for game in self._saved)
        return _in_another_window() if is_held else ""

    @property
    def needs_asking(self) -> bool:
        is_costly = bool(self.games) and not self.refusal
        return is_costly and self._saves.profile(self._seat, self._person).ask_before_help

    def stop_asking(self) -> None:
        self._saves.change_profile(self._seat, self._person, ask_before_help=False)

    def accept(self) -> None:
        """Note the help in those games' journals. Raises InputError if it is refused."""
        if self.refusal:
            raise InputError(self.refusal)
        if self._table:
            self._table.note_study()
        for game in self._saved:
            journal = self._saves.games.open(game.key, latest=False)
            if journal is None:
                raise InputError(_in_another_window())
            if not journal.match.is_over:
                journal.add(Action(Verb.STUDY, journal.match.turn, self._saves.now()))
            journal.close()


def help_at_table(session: _Playing) -> Help:
    """For a hint, an undo or warnings. Those note themselves in the table's own journal."""
    saves, table = session.saves, session.table
    assert table
    board = table.match.board
    boards = [board] if board.ball_count >= _TELLING_BALLS else []
    return Help(saves, table, lambda match: _is_among(match, boards), is_own=True)


def help_on(saves: Saves, source: Board | Match, table: Table | None = None) -> Help:
    """For analysing, reviewing or playing on from a position, or from any position of a game."""
    boards = [source] if isinstance(source, Board) else _positions(source)
    game_id = source.setup.game_id if isinstance(source, Match) else None

    def benefits(match: Match) -> bool:
        return match.setup.game_id == game_id or _is_among(match, boards)

    return Help(saves, table, benefits, is_own=False)


def is_lost_if_given_up(match: Match) -> bool:
    """For a new game. Two people at one screen may put theirs aside, as nobody gave it up."""
    is_running = not match.is_over and len(match.moves) >= COMMITTING_BALL
    return is_running and match.is_rated and len(match.humans) == 1


def _open_games(saves: Saves, table: Table | None) -> Iterator[SavedGame]:
    """Without the one on the table."""
    own = table.journal.key if table else None
    return (it for it in saves.open_games() if it.key != own and _is_unhelped(it.match))


def _is_unhelped(match: Match) -> bool:
    return match.can_go_on and bool(match.humans) and not match.assisted


def _positions(match: Match) -> list[Board]:
    boards = accumulate(match.moves, Board.drop, initial=Board())
    return list(islice(boards, _TELLING_BALLS, None)) or [match.board]


def _is_among(match: Match, boards: list[Board]) -> bool:
    """Whether one of the boards is the game's position, however turned and reached, or near it."""
    balls = match.board.ball_count
    before, after = (_BEFORE, _AFTER) if balls >= _TELLING_BALLS + _AFTER else (0, 0)
    near = [board for board in boards if -before <= board.ball_count - balls <= after]
    if not (balls and near):
        return False
    images = [transform(match.board, symmetry) for symmetry in SYMMETRIES]
    return any(_holds(it, image) or _holds(image, it) for it in near for image in images)


def _holds(whole: Board, part: Board) -> bool:
    return not (part.first & ~whole.first or part.second & ~whole.second)


def _asker(table: Table | None) -> tuple[int, Seat | None]:
    """The person at the table who is to move, or else is there; by default, the current player."""
    if table is None or not table.local_humans:
        return 0, None
    seat = table.match.turn if table.is_human_to_move else table.local_humans[0]
    return seat, table.seats[seat]


def _in_another_window() -> str:
    return _("This position is being played in another window. Ask for help there first.")
