"""Lists of moves as people and programs write them: `1. a1 d4 (1... b2) 2. b3/1?? 1-0`."""

import re
from collections import defaultdict
from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass, field
from typing import NamedTuple

from game.engine.actions import Verb
from game.engine.board import Board, Side
from game.engine.move_tokens import MISTYPED_PEG, Kind, Token, tokens_of
from game.engine.notation import parse_peg
from game.engine.positions import parse_position
from game.engine.variations import RESULTS, Path, Variations
from game.errors import InputError
from game.i18n import N_, _

# A title that could have been meant as moves: it ends in a peg, or has two in a row.
_LIKE_MOVES = re.compile(
    rf"\b[a-d][1-4](\W*$|\W+[a-d][1-4]\b)|^({MISTYPED_PEG.pattern})($|\W+[^\W\d]\d\b)", re.I
)
_SAME_GAME = N_("read as the same game; if these are several, put * after each")
_WINNERS = {"10": Side.FIRST, "01": Side.SECOND}  # by the digits of a result
# What a Termination tag may say of a game that ended without a line. The words are those of chess.
TERMINATIONS = {"resignation": Verb.RESIGN, "time forfeit": Verb.TIMEOUT, "abandoned": Verb.ABORT}


def _not_a_peg() -> InputError:
    return InputError(_("not a peg; pegs run from a1 to d4"))


class _Branch(NamedTuple):
    """A line of play that is being read."""

    pegs: list[int]
    boards: list[Board]  # one more than pegs
    bracket: Token | None = None
    shared: int = 0  # moves taken over from the line that it branches off


@dataclass
class ListedGame:
    """One game of a list. `tree` and `notes` are what was found; the rest is the reader's state."""

    first: Token
    branches: list[_Branch]  # the main line, then the variations whose brackets are open
    lines: list[list[int]]  # the main line, then the variations, each from the start
    has_title: bool
    # What may have been meant otherwise. One note of each kind is enough.
    notes: dict[Kind, str] = field(default_factory=dict)
    tags: dict[str, str] = field(default_factory=dict)
    comments: dict[Path, list[str]] = field(default_factory=lambda: defaultdict(list))
    marks: dict[Path, str] = field(default_factory=dict)
    first_number: int | None = None
    last_number: tuple[int, int] = (0, 0)  # of the main line, and the balls before it
    enclosure: Token | None = None  # a bracket around all the moves, as in JSON
    is_closed: bool = False

    @property
    def start(self) -> Board:
        return self.branches[0].boards[0]

    @property
    def is_over(self) -> bool:
        return self.is_closed or self.branches[0].boards[-1].is_over

    def tree(self) -> Variations:
        tree = Variations(self.start, self.lines)
        for name, text in self.tags.items():
            tree.set_tag(name, text)
        for path, texts in self.comments.items():
            tree.set_comment(path, "\n".join(filter(None, texts)))
        for path, mark in self.marks.items():
            tree.set_mark(path, mark)
        return tree


class MoveList(NamedTuple):
    games: list[ListedGame]  # at least one, which may have no moves
    left_out: list[str]  # a note for each line of words that is no game's title


def read_games(text: str) -> MoveList:
    """Every game in a file or a paste."""
    reader = _read(text, True, Board())
    if not reader.has_moves and reader.has_titles:
        # With nothing after it, a line of words is more likely a slip than a title.
        reader = _read(text, False, Board())
    return MoveList(reader.games, [it.remark(_("left out: not a move")) for it in reader.left_out])


def read_tree(text: str) -> Variations:
    """The game that `str(tree)` wrote, even an empty one."""
    return read_games(text).games[0].tree()


def read_main_line(text: str, title: bool, start: Board) -> list[int]:
    """One game's moves. There is nobody to give notes to, so what would be left out is refused."""
    reader = _read(text, title, start)
    game, *others = reader.games
    if reader.left_out:
        raise InputError(reader.left_out[0].remark(_not_a_peg()))
    if others:
        raise InputError(others[0].first.remark(_("another game begins here")))
    if game.start != start:
        raise InputError(_("a list of moves begins with the empty cube"))
    return game.lines[0]


def _read(text: str, titles: bool, start: Board) -> "_Reader":
    """Reads the games, and settles whether lines of bare pegs are one game or several."""
    tokens, peg = tokens_of(text, titles=titles)
    paragraphs, rows = _runs(tokens, peg)
    doubt = _("is this one game or several? Put * after each game, or one game on one line")
    try:
        reader = _Reader(tokens, peg, start)
    except InputError as error:
        # They cannot be one game. A blank line, or a game that ends with its line, parts them.
        for runs in filter(None, (paragraphs, rows)):
            with suppress(InputError):
                reader = _Reader(tokens, peg, start, {run[0] for run in runs})
                if runs is paragraphs or any(game.is_over for game in reader.games):
                    return reader
        if rows:
            hint = _("If each line is a game, put * after each")
            raise InputError(f"{error}. {hint}") from None
        raise
    game, *others = reader.games
    if (runs := paragraphs or rows) and not (others or game.is_over):
        # Programs that print numbers mostly print a game a line, unless they wrap at one width.
        *widths, last = map(len, runs)
        is_wrapped = not paragraphs and len({*widths}) == 1 and last < widths[0]
        if peg is Kind.NUMBER and not is_wrapped:
            raise InputError(runs[1][0].remark(doubt))
        game.notes[Kind.BLANK] = runs[1][0].remark(_(_SAME_GAME))
    if peg is Kind.NUMBER and not game.is_over and len(game.lines[0]) > 5 > max(game.lines[0]):
        note = _("each number is read as a peg; if these are rows and columns, write b3 instead")
        game.notes[Kind.NUMBER] = game.first.remark(note)
    return reader


def _runs(tokens: list[Token], peg: Kind) -> tuple[list[list[Token]], list[list[Token]]]:
    """The paragraphs and the lines of a list of bare pegs, where each could be a game."""
    paragraphs: dict[int, list[Token]] = defaultdict(list)
    rows: dict[int, list[Token]] = defaultdict(list)
    blanks = 0
    for token in tokens:
        if token.kind is peg:
            paragraphs[blanks].append(token)
            rows[token.line].append(token)
        elif token.kind is Kind.BLANK:
            blanks += 1
        elif token.kind is not Kind.COMMENT and (rows or token.kind is Kind.MOVE_NUMBER):
            return [], []

    def games(runs: Collection[list[Token]]) -> list[list[Token]]:
        return list(runs) if len(runs) > 1 and all(len(run) > 2 for run in runs) else []

    return games(paragraphs.values()), games(rows.values())


class _Reader:
    def __init__(
        self, tokens: list[Token], peg: Kind, start: Board, firsts: Collection[Token] = ()
    ) -> None:
        """`firsts` are tokens at which a game is known to begin."""
        self._peg, self._start, self._firsts = peg, start, firsts
        self._titles: list[Token] = []  # since the last move
        self._asides: list[Token] = []  # tags and comments that wait for the next move
        self._position: Token | None = None  # of the game that begins next
        self._previous = Kind.TITLE
        self.games: list[ListedGame] = []
        self.left_out: list[Token] = []
        self.has_titles = any(token.kind is Kind.TITLE for token in tokens)
        for token in tokens:
            if token.kind in (Kind.TITLE, Kind.LABEL):
                self._title(token)
            elif token.kind in (Kind.COMMENT, Kind.TAG, Kind.POSITION):
                self._aside(token)
                continue
            elif token.kind is not Kind.BLANK:
                self._take(token)
            self._previous = token.kind
        self._finish()

    def _finish(self) -> None:
        if not self.games or self._position:
            self._begin_game(self._position or Token(Kind.BLANK, "", 0))
        if self._titles and not self.games[-1].is_over:
            raise InputError(self._titles[0].remark(_not_a_peg()))
        self.left_out += self._titles
        self._attach_asides(self.games[-1])
        played = [game for game in self.games if game.lines[0] or game.start != self._start]
        self.games, self.has_moves = played or self.games[:1], bool(played)
        for game in played:
            if bracket := game.branches[-1].bracket or game.enclosure:
                raise InputError(bracket.remark(_("this bracket is never closed")))

    def _title(self, token: Token) -> None:
        # A stray word among the moves is a slip, unless something else says that a game ends here.
        is_stray = self.games and not (self._titles or self._previous is Kind.BLANK)
        is_stray = is_stray and not (self.games[-1].has_title or self.games[-1].is_over)
        self._titles.append(token._replace(kind=Kind.WORD) if is_stray else token)

    def _aside(self, token: Token) -> None:
        """A comment belongs to the move before it, unless it heads a game or a variation."""
        follows_a_move = self._previous not in (Kind.BLANK, Kind.TITLE, Kind.LABEL, Kind.OPEN)
        if token.kind is Kind.POSITION:
            is_open = follows_a_move and not (self._asides or self.games[-1].is_over)
            if self._position or is_open:
                reason = _("a position must stand above the moves that go on from it")
                raise InputError(token.remark(reason))
            self._position = token
            return
        self._asides.append(token)
        if token.kind is Kind.COMMENT and follows_a_move and len(self._asides) == 1:
            self._attach_asides(self.games[-1])

    def _attach_asides(self, game: ListedGame) -> None:
        for token in self._asides:
            if token.kind is Kind.TAG:
                is_decisive = token.detail == "Result" and re.fullmatch("1[:–]0|0[:–]1", token.text)
                game.tags[token.detail] = "-".join(token.text[::2]) if is_decisive else token.text
            else:
                game.comments[tuple(game.branches[-1].pegs)].append(token.text)
        self._asides.clear()

    def _take(self, token: Token) -> None:
        if self._begins_a_game(token):
            self._begin_game(token)
        game = self.games[-1]
        if not (branch := game.branches[-1]).bracket or len(branch.pegs) > branch.shared:
            self._attach_asides(game)
        try:
            self._apply(game, token)
        except InputError as error:
            raise InputError(token.remark(error)) from None
        if self._previous is Kind.BLANK and token.kind is self._peg and token is not game.first:
            game.notes.setdefault(Kind.BLANK, token.remark(_(_SAME_GAME)))

    def _begins_a_game(self, token: Token) -> bool:
        if self._titles or self._position or not self.games or token in self._firsts:
            return True
        game = self.games[-1]
        if len(game.branches) > 1 or token.kind in (Kind.CLOSE, Kind.RESULT):
            return False
        if game.is_closed or (game.is_over and self._previous is Kind.BLANK):
            return True
        is_tagged = any(aside.kind is Kind.TAG for aside in self._asides)
        if token.kind is self._peg:
            return is_tagged
        restart = 1 if game.first_number is None else game.first_number
        is_under_way = is_tagged or len(game.lines[0]) > 1
        return is_under_way and self._move_number(game, token) == restart

    def _begin_game(self, token: Token) -> None:
        titles, self._titles = self._titles, []
        if titles and self.games and not self._position:
            is_numbered = token.kind is Kind.MOVE_NUMBER
            if token.number > 1 if is_numbered else titles[0].kind is Kind.WORD:
                raise InputError(titles[0].remark(_not_a_peg()))  # the same game goes on below it
        main = _Branch([], [parse_position(self._position.text) if self._position else self._start])
        self._position = None
        self.games.append(game := ListedGame(token, [main], [main.pegs], has_title=bool(titles)))
        self.left_out += [title for title in titles[1:] if title.kind is not Kind.LABEL]
        if titles and titles[0].kind is not Kind.LABEL:
            if not titles[0].text.endswith(":"):
                game.tags["Event"] = titles[0].text
            if _LIKE_MOVES.search(titles[0].text):
                game.notes[Kind.TITLE] = titles[0].remark(_("read as a title, not as a move"))

    def _move_number(self, game: ListedGame, token: Token) -> int | None:
        """Among letter pegs a bare number is one too, if the game is numbered from its start."""
        if token.kind is Kind.MOVE_NUMBER:
            return token.number
        is_numbered = game.first_number is not None or (token.text == "1" and not game.lines[0])
        is_bare = token.kind is Kind.NUMBER and self._peg is Kind.PEG and token.text.isdecimal()
        is_before_a_peg = self._previous not in (Kind.NUMBER, Kind.MOVE_NUMBER)
        return int(token.text) if is_bare and is_numbered and is_before_a_peg else None

    def _apply(self, game: ListedGame, token: Token) -> None:
        in_brackets = len(game.branches) > 1
        if self._peg is Kind.NUMBER and in_brackets and re.fullmatch(r"\d+\)+", token.text):
            # This is a peg, though it looks like a move number.
            self._drop(game, token._replace(text=token.text.rstrip(")"), detail=""))
            for _bracket in range(token.text.count(")")):
                _close(game)
        elif token.kind is self._peg:
            self._drop(game, token)
        elif (number := self._move_number(game, token)) is not None:
            self._check_number(game, token, number)
        elif token.kind is Kind.OPEN:
            _open(game, token)
        elif token.kind is Kind.CLOSE:
            _close(game)
        elif token.kind is Kind.GAP and self._previous is not Kind.MOVE_NUMBER:
            pass  # It may be a mark. In a numbered list, the next number tells.
        elif token.kind is not Kind.RESULT:
            raise _not_a_peg()
        elif not in_brackets:
            _end(game, token)

    def _drop(self, game: ListedGame, token: Token) -> None:
        if self._previous is Kind.GAP and game.first_number is None:
            raise InputError(_("is a move missing before this? A mark goes right after its peg"))
        name, _slash, layer = token.text.partition("/")
        peg = parse_peg(name) if self._peg is Kind.PEG else int(name)
        if peg > 15:
            raise InputError(_("not a peg; their numbers run from 0 to 15"))
        pegs, boards = game.branches[-1][:2]
        boards.append(boards[-1].drop(peg))
        pegs.append(peg)
        landed = ((boards[-1].occupied ^ boards[-2].occupied).bit_length() - 1) // 16 + 1
        if layer and int(layer) != landed:
            raise InputError(_("the ball lands in layer {layer}").format(layer=landed))
        if game.last_number == (2, 1) and len(game.branches) == 1 and boards[-1].ball_count == 3:
            raise InputError(_("move 2 has two balls, so one is missing in move 1"))
        if token.detail:
            game.marks[tuple(pegs)] = token.detail
        self._attach_asides(game)

    def _check_number(self, game: ListedGame, token: Token, number: int) -> None:
        """Lists count balls or pairs of balls. A number that does neither hints at a lost line."""
        played = len(game.branches[-1].pegs)
        if game.first_number is None and not played:
            game.first_number = number
        if len(game.branches) == 1:
            game.last_number = (number, played + game.start.ball_count)
        counts = (played, played + game.start.ball_count)
        turn = game.branches[-1].boards[-1].turn
        if token.text.endswith(("..", "…", "-", "–", "—")) and turn is Side.FIRST:
            raise InputError(_("the first player's move {number} is missing").format(number=number))
        due = {count // per for count in counts for per in (1, 2)}
        if number - (game.first_number != 0) not in due:
            if turn is Side.SECOND and number == counts[1] // 2 + 2 and game.first_number:
                reason = _("the second player's move {number} is missing")
                raise InputError(reason.format(number=number - 1))
            reason = _("this number does not fit the moves before it")
            if token.kind is Kind.NUMBER or self._peg is Kind.NUMBER:
                raise InputError(reason)  # it may have been meant as a peg
            game.notes.setdefault(Kind.MOVE_NUMBER, token.remark(reason))


def _open(game: ListedGame, token: Token) -> None:
    """A variation is played instead of the move before its bracket."""
    pegs, boards, _bracket, shared = game.branches[-1]
    if token is game.first and token.text == "[":
        game.enclosure = token
    elif len(pegs) > shared:
        game.branches.append(_Branch(pegs[:-1], boards[:-1], token, len(pegs) - 1))
        game.lines.append(game.branches[-1].pegs)
    else:
        raise InputError(_("a variation follows the move that it replaces"))


def _close(game: ListedGame) -> None:
    if len(game.branches) > 1:
        branch = game.branches.pop()
        if len(branch.pegs) == branch.shared:
            raise InputError(_("a variation needs a move"))
    elif game.enclosure:
        game.enclosure, game.is_closed = None, True
    else:
        raise InputError(_("this bracket was never opened"))


def _end(game: ListedGame, token: Token) -> None:
    game.is_closed = True
    board = game.branches[0].boards[-1]
    if token.text == "*":
        return
    winner = _WINNERS.get(re.sub(r"\D", "", token.text))
    if board.is_over and board.winner is not winner:
        raise InputError(_("the moves give another result"))
    if not board.is_over and game.tags.get("Result") in {*RESULTS.values()} - {RESULTS[winner]}:
        raise InputError(_("the tag Result gives another result"))
    game.tags["Result"] = RESULTS[winner]
    if not board.is_over and game.tags.get("Termination", "").lower() not in TERMINATIONS:
        game.notes[Kind.RESULT] = token.remark(_("the moves alone do not decide the game"))
