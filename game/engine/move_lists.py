"""Lists of moves as people and programs write them: `1. a1 d4 (1... b2) 2. b3/1?? 1-0`."""

import re
from dataclasses import dataclass, field
from typing import NamedTuple

from game.engine.board import Board, Side
from game.engine.move_tokens import MISTYPED_PEG, Kind, Token, tokens_of
from game.errors import InputError
from game.i18n import _

_PEGS = {f"{'abcd'[peg % 4]}{peg // 4 + 1}": peg for peg in range(16)}
# A title that could have been meant as moves: it ends in a peg, or has two in a row.
_LIKE_MOVES = re.compile(
    rf"\b[a-d][1-4](\W*$|\W+[a-d][1-4]\b)|^({MISTYPED_PEG.pattern})($|\W+[^\W\d]\d\b)", re.I
)
_WINNERS = {"10": Side.FIRST, "01": Side.SECOND}  # by the digits of a result


def _not_a_peg() -> InputError:
    return InputError(_("not a peg; pegs run from a1 to d4"))


def read_one_game(text: str, title: bool, start: Board) -> list[list[int]]:
    """There is nobody to give notes to, so what would be left out is refused."""
    reader = _Reader(text, title, start)
    if reader.left_out:
        raise InputError(reader.left_out[0].remark(_not_a_peg()))
    if len(reader.games) > 1:
        raise InputError(reader.games[1].first.remark(_("another game begins here")))
    return reader.games[0].lines if reader.games else [[]]


class ListedGame(NamedTuple):
    lines: list[list[int]]  # the main line, then the variations, each from the first ball
    notes: list[str]  # what was left out, or may have been meant otherwise


def read_games(text: str) -> list[ListedGame]:
    """Every game in a file or a paste. Text without any word is one game without moves."""
    reader = _Reader(text, True, Board())
    if not reader.games:
        # With nothing after it, a line of words is more likely a slip than a title.
        return [ListedGame(read_one_game(text, False, Board()), [_("The list has no moves.")])]
    left_out = [token.remark(_("left out: not a move")) for token in reader.left_out]
    return [ListedGame(game.lines, [*left_out, *game.notes.values()]) for game in reader.games]


class _Branch(NamedTuple):
    """A line of play that is being read."""

    pegs: list[int]
    boards: list[Board]  # one more than pegs
    bracket: Token | None = None
    shared: int = 0  # moves taken over from the line that it branches off


@dataclass
class _Game:
    first: Token
    branches: list[_Branch]  # the main line, then the variations whose brackets are open
    lines: list[list[int]]
    has_title: bool
    notes: dict[Kind, str] = field(default_factory=dict)  # one of each kind is enough
    first_number: int | None = None
    enclosure: Token | None = None  # a bracket around all the moves, as in JSON
    is_closed: bool = False

    @property
    def is_over(self) -> bool:
        return self.is_closed or self.branches[0].boards[-1].is_over


class _Reader:
    def __init__(self, text: str, titles: bool, start: Board) -> None:
        tokens, self._peg = tokens_of(text, titles=titles)
        self._start = start
        self._titles: list[Token] = []  # since the last move
        self._previous = Kind.TITLE
        self.games: list[_Game] = []
        self.left_out: list[Token] = []
        for token in tokens:
            if token.kind in (Kind.TITLE, Kind.LABEL):
                self._title(token)
            elif token.kind is not Kind.BLANK:
                self._take(token)
            self._previous = token.kind
        if self._titles and self.games and not self.games[-1].is_over:
            raise InputError(self._titles[0].remark(_not_a_peg()))
        self.left_out += self._titles if self.games else self._titles[1:]
        self.games = [game for game in self.games if game.lines[0]]
        for game in self.games:
            if bracket := game.branches[-1].bracket or game.enclosure:
                raise InputError(bracket.remark(_("this bracket is never closed")))

    def _title(self, token: Token) -> None:
        # A stray word among the moves is a slip, unless something else says that a game ends here.
        is_stray = self.games and not (self._titles or self._previous is Kind.BLANK)
        is_stray = is_stray and not (self.games[-1].has_title or self.games[-1].is_over)
        self._titles.append(token._replace(kind=Kind.WORD) if is_stray else token)

    def _take(self, token: Token) -> None:
        if self._begins_a_game(token):
            self._begin_game(token)
        game = self.games[-1]
        try:
            self._apply(game, token)
        except InputError as error:
            raise InputError(token.remark(error)) from None
        if self._previous is Kind.BLANK and token.kind is self._peg and token is not game.first:
            note = _("read as the same game, though a blank line stands above it")
            game.notes.setdefault(Kind.BLANK, token.remark(note))

    def _begins_a_game(self, token: Token) -> bool:
        if self._titles or not self.games:
            return True
        game = self.games[-1]
        if len(game.branches) > 1 or token.kind in (Kind.CLOSE, Kind.RESULT):
            return False
        if game.is_closed or (game.is_over and self._previous is Kind.BLANK):
            return True
        restart = 1 if game.first_number is None else game.first_number
        return len(game.lines[0]) > 1 and self._move_number(game, token) == restart

    def _begin_game(self, token: Token) -> None:
        titles, self._titles = self._titles, []
        if titles and self.games:
            is_numbered = token.kind is Kind.MOVE_NUMBER
            if int(token.text.rstrip(".):")) > 1 if is_numbered else titles[0].kind is Kind.WORD:
                raise InputError(titles[0].remark(_not_a_peg()))  # the same game goes on below it
        main = _Branch([], [self._start])
        self.games.append(game := _Game(token, [main], [main.pegs], has_title=bool(titles)))
        self.left_out += [title for title in titles[1:] if title.kind is not Kind.LABEL]
        if titles and titles[0].kind is not Kind.LABEL and _LIKE_MOVES.search(titles[0].text):
            game.notes[Kind.TITLE] = titles[0].remark(_("read as a title, not as a move"))

    def _move_number(self, game: _Game, token: Token) -> int | None:
        """Among letter pegs a bare number is one too, if the game is numbered from its start."""
        if token.kind is Kind.MOVE_NUMBER:
            return int(token.text.rstrip(".):"))
        is_numbered = game.first_number is not None or (token.text == "1" and not game.lines[0])
        is_bare = token.kind is Kind.NUMBER and self._peg is Kind.PEG and token.text.isdecimal()
        is_before_a_peg = self._previous not in (Kind.NUMBER, Kind.MOVE_NUMBER)
        return int(token.text) if is_bare and is_numbered and is_before_a_peg else None

    def _apply(self, game: _Game, token: Token) -> None:
        in_brackets = len(game.branches) > 1
        if self._peg is Kind.NUMBER and in_brackets and re.fullmatch(r"\d+\)+", token.text):
            self._drop(game, token.text.rstrip(")"))  # no move number, though it looks like one
            for _bracket in range(token.text.count(")")):
                _close(game)
        elif token.kind is self._peg:
            self._drop(game, token.text)
        elif (number := self._move_number(game, token)) is not None:
            self._check_number(game, token, number)
        elif token.kind is Kind.OPEN:
            _open(game, token)
        elif token.kind is Kind.CLOSE:
            _close(game)
        elif token.kind is not Kind.RESULT:
            raise _not_a_peg()
        elif not in_brackets:
            _end(game, token)

    def _drop(self, game: _Game, word: str) -> None:
        name, _slash, layer = word.partition("/")
        peg = _PEGS[name.lower()] if self._peg is Kind.PEG else int(name)
        if peg > 15:
            raise InputError(_("not a peg; their numbers run from 0 to 15"))
        pegs, boards = game.branches[-1][:2]
        boards.append(boards[-1].drop(peg))
        pegs.append(peg)
        landed = ((boards[-1].occupied ^ boards[-2].occupied).bit_length() - 1) // 16 + 1
        if layer and int(layer) != landed:
            raise InputError(_("the ball lands in layer {layer}").format(layer=landed))

    def _check_number(self, game: _Game, token: Token, number: int) -> None:
        """Lists count balls or pairs of balls. A number that does neither hints at a lost line."""
        played = len(game.branches[-1].pegs)
        if game.first_number is None and not played:
            game.first_number = number
        counts = (played, played + self._start.ball_count)
        due = {count // per for count in counts for per in (1, 2)}
        if number - (game.first_number != 0) not in due:
            reason = _("this number does not fit the moves before it")
            if token.kind is Kind.NUMBER or self._peg is Kind.NUMBER:
                raise InputError(reason)  # it may have been meant as a peg
            game.notes.setdefault(Kind.MOVE_NUMBER, token.remark(reason))


def _open(game: _Game, token: Token) -> None:
    """A variation is played instead of the move before its bracket."""
    pegs, boards, _bracket, shared = game.branches[-1]
    if token is game.first and token.text == "[":
        game.enclosure = token
    elif len(pegs) > shared:
        game.branches.append(_Branch(pegs[:-1], boards[:-1], token, len(pegs) - 1))
        game.lines.append(game.branches[-1].pegs)
    else:
        raise InputError(_("a variation follows the move that it replaces"))


def _close(game: _Game) -> None:
    if len(game.branches) > 1:
        branch = game.branches.pop()
        if len(branch.pegs) == branch.shared:
            raise InputError(_("a variation needs a move"))
    elif game.enclosure:
        game.enclosure, game.is_closed = None, True
    else:
        raise InputError(_("this bracket was never opened"))


def _end(game: _Game, token: Token) -> None:
    game.is_closed = True
    board = game.branches[0].boards[-1]
    if token.text == "*":
        return
    if not board.is_over:
        game.notes[Kind.RESULT] = token.remark(_("the moves alone do not decide the game"))
    elif board.winner is not _WINNERS.get(re.sub(r"\D", "", token.text)):
        raise InputError(_("the moves give another result"))
