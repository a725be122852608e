"""Which open games some help would benefit. Help is never free: it is noted, or refused."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import accumulate, islice
from typing import Protocol

from game.engine import Board
from game.engine.actions import Action, Verb
from game.engine.match import Match
from game.engine.symmetry import SYMMETRIES, transform
from game.errors import InputError
from game.i18n import _
from game.play.saves import SavedGame, Saves
from game.play.table import Table

# From this ball on, giving up a rated game is a loss. Nobody can have won before it.
COMMITTING_BALL = 7

# Unrelated games often share their first few balls, so those alone prove nothing.
_TELLING_BALLS = 4
# A position this many balls before or after an open game's is as good as that one.
_BEFORE, _AFTER = 2, 4


class _Playing(Protocol):
    saves: Saves

    @property
    def table(self) -> Table | None: ...


@dataclass(frozen=True)
class Help:
    games: tuple[Match, ...]  # the open games that would become assisted
    refusal: str  # why the help cannot be had; empty if it can
    _saves: Saves
    _elsewhere: tuple[SavedGame, ...]
    _table: Table | None  # if its game is to be marked too

    @property
    def needs_asking(self) -> bool:
        return bool(self.games) and not self.refusal and self._saves.settings.ask_before_help

    def accept(self) -> None:
        """Note the help in those games' journals. Raises InputError if it is refused."""
        if self.refusal:
            raise InputError(self.refusal)
        if self._table:
            self._table.note_study()
        for game in self._elsewhere:
            journal = self._saves.games.open(game.path, latest=False)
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
    others = tuple(game for game in _open_games(saves, table) if _is_among(game.match, boards))
    games = [game.match for game in others]
    games = games if table.match.assisted else [table.match, *games]
    return Help(tuple(games), _refusal(saves, games, others), saves, others, None)


def help_on(saves: Saves, source: Board | Match, table: Table | None = None) -> Help:
    """For analysing, reviewing or playing on from a position, or from any position of a game."""
    boards = [source] if isinstance(source, Board) else _positions(source)
    game_id = source.setup.game_id if isinstance(source, Match) else None

    def is_helped(match: Match) -> bool:
        return match.setup.game_id == game_id or _is_among(match, boards)

    others = tuple(game for game in _open_games(saves, table) if is_helped(game.match))
    games = [game.match for game in others]
    if table and _can_lose_by_help(table.match) and is_helped(table.match):
        games.insert(0, table.match)
    else:
        table = None
    return Help(tuple(games), _refusal(saves, games, others), saves, others, table)


def is_lost_if_given_up(match: Match) -> bool:
    """For a new game. Two people at one screen may put theirs aside, as nobody gave it up."""
    is_running = not match.is_over and len(match.moves) >= COMMITTING_BALL
    return is_running and match.is_rated and len(match.humans) == 1


def _open_games(saves: Saves, table: Table | None) -> Iterator[SavedGame]:
    """Without the one on the table."""
    own = table.journal.key if table else None
    return (it for it in saves.recent_games() if it.key != own and _can_lose_by_help(it.match))


def _can_lose_by_help(match: Match) -> bool:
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


def _refusal(saves: Saves, games: list[Match], elsewhere: tuple[SavedGame, ...]) -> str:
    for match in games:
        if not match.setup.terms.help:
            one, other = (seat.name for seat in match.setup.seats)
            text = _("{one} against {other} is still open, and allows no help on this position.")
            return text.format(one=one, other=other)
    return _in_another_window() if any(saves.games.is_held(it.key) for it in elsewhere) else ""


def _in_another_window() -> str:
    return _("This position is being played in another window. Ask for help there first.")
