"""What the coach draws on the cube: only what the sentence beside it speaks of."""

from collections.abc import Iterable

from game.ai.threats import lines_completed
from game.coach.rules.attempts import Attempt
from game.coach.rules.causes import Cause, CauseKind, begun_lines, cause_of
from game.coach.rules.mistakes import Mistake, MistakeKind
from game.coach.rules.moves import DECISIVE, Motif, Move
from game.coach.rules.playback import Frame
from game.engine import Board, Line, Side
from game.engine.geometry import cells_of
from game.ui.board.picture import Guide, Mark, Picture
from game.ui.paint.theme import CORAL, MINT, SEAT_COLOURS

_LONG_PROOF = 9  # balls; the four at the end of a longer one explains less than the cause does
_BARRED = "▲"  # points at the winning cell above
_OPPONENTS_THREAT = (Motif.BLOCKS_ONE, Motif.BLOCKS_LOWER, Motif.NO_SAFE_MOVE, Motif.ALLOWS_FOUR)
_OWN_LINES = (CauseKind.STRONG_CELL_LEFT, CauseKind.LAYER_3_LEFT, CauseKind.FEW_LINES)
_BALLS_ON_LINES = {CauseKind.PAIR_LEFT: 2, CauseKind.LINES_LEFT: 1}


def with_threats(
    picture: Picture, side: Side, cells: Iterable[int], lines: Iterable[Line], dashed: bool = False
) -> Picture:
    colour = SEAT_COLOURS[picture.starter ^ side]
    marks = (*picture.marks, *(Mark(cell, colour, "!") for cell in cells))
    guides = (*picture.guides, *(Guide(line, colour, dashed, 3 if dashed else 4) for line in lines))
    return picture._replace(marks=tuple(dict.fromkeys(marks)), guides=tuple(dict.fromkeys(guides)))


def with_count(picture: Picture, side: Side, threats: int, safe: int) -> Picture:
    """The safe cells numbered, and a warning under each of these threats of `side`."""
    board = picture.board
    numbered = (Mark(cell, MINT, str(n)) for n, cell in enumerate(cells_of(safe), 1))
    barred = (
        Mark(cell, CORAL, _BARRED) for cell in cells_of(threats >> 16 & ~board.occupied & ~threats)
    )
    picture = picture._replace(marks=(*picture.marks, *numbered, *barred), lit=False)
    lines = lines_completed(board, side, threats)
    return with_threats(picture, side, cells_of(threats & ~safe), lines)


def in_spotlight(picture: Picture) -> Picture:
    """Dims the balls that are neither on a drawn line nor the last one."""
    cells = 0 if picture.last is None else 1 << picture.last
    for guide in picture.guides:
        cells |= guide.line.mask
    return picture._replace(spotlight=cells)


def of_move(move: Move, starter: int) -> Picture:
    picture = Picture(move.after, starter, move.cell)
    if move.after.is_over:
        return picture
    if move.blocks and move.motif is Motif.THREAT:  # It does both, and the words tell of the block.
        blocked = lines_completed(move.before, move.side.other, 1 << move.cell)
        picture = with_threats(picture, move.side.other, (), blocked, dashed=True)
    is_opponents = move.motif in _OPPONENTS_THREAT or move.motif is Motif.BLOCK
    owner = move.side.other if is_opponents else move.side
    return with_threats(picture, owner, move.cells, move.lines, move.motif is Motif.BLOCK)


def of_frame(frame: Frame, starter: int) -> Picture:
    board, move, safe = frame.board, frame.move, frame.safe_cells
    picture = of_move(move, starter) if move else Picture(board, starter)
    if safe is None:
        is_climax = move is not None and move.motif in (*DECISIVE, *_OPPONENTS_THREAT)
        return in_spotlight(picture) if is_climax else picture
    closing = frame.line[-3] if len(frame.line) > 2 else frame.line[-2]
    winner = frame.line[-1].side
    # The next cell to be filled has the highest number.
    order = [it.cell for it in reversed(frame.line) if safe >> it.cell & 1]
    marks = [Mark(cell, MINT, str(number)) for number, cell in enumerate(order, 1)]
    marks += [mark for mark in picture.marks if not safe >> mark.cell & 1]
    marks += [Mark(cell - 16, CORAL, _BARRED) for cell in closing.cells]
    picture = picture._replace(marks=tuple(marks), lit=False)
    for line in closing.lines:
        is_built = (line.mask & board.balls(winner)).bit_count() == 3
        picture = with_threats(picture, winner, closing.cells, (line,), dashed=not is_built)
    return picture if safe else in_spotlight(picture)


def of_mistake(mistake: Mistake, starter: int, *, with_better: bool) -> Picture:
    move, decisive = mistake.moves[0], mistake.decisive
    hint = mistake.better if with_better and not mistake.is_slip else None
    picture = Picture(
        move.after, starter, move.cell, hint=hint, marks=(Mark(move.cell, CORAL, "×"),)
    )
    if mistake.is_slip:
        is_own = mistake.kind is MistakeKind.MISSED_WIN
        owner = mistake.side if is_own else mistake.side.other
        return in_spotlight(with_threats(picture, owner, mistake.cells, mistake.lines))
    if decisive is None or len(mistake.punishment) > _LONG_PROOF:
        cause = cause_of(mistake)
        if cause and (with_better or not cause.tells_the_better_move):
            return _with_cause(picture, cause, mistake.side)
    if decisive is None:
        return picture
    cells, lines = decisive.cells, decisive.lines
    if mistake.kind is MistakeKind.NO_SAFE_MOVE:
        cells, lines = (mistake.moves[-1].cell,), mistake.lines
    return with_threats(picture, mistake.side.other, cells, lines, dashed=True)


def _with_cause(picture: Picture, cause: Cause, mover: Side) -> Picture:
    """The cell that the cause is about, with the lines that make it matter."""
    move, cell, kind = cause.move, cause.cell, cause.kind
    if kind is CauseKind.THREAT_CANCELLED:
        picture = with_threats(
            picture, mover, [cell], lines_completed(move.after, mover, 1 << cell)
        )
        cell -= 16
    if "threat" in kind:
        three = lines_completed(move.after, move.side, 1 << cell)
        return with_threats(picture, move.side, [cell], three, dashed=move.after != picture.board)
    owner = mover if kind in _OWN_LINES else mover.other
    if cell != picture.last:
        picture = picture._replace(marks=(*picture.marks, Mark(cell, MINT, "?")))
    lines = begun_lines(picture.board, cell, owner, _BALLS_ON_LINES.get(kind, 0))
    return with_threats(picture, owner, (), lines, dashed=True)


def of_attempt(attempt: Attempt, starter: int) -> Picture:
    if attempt.refutation:
        tried = attempt.refutation.frames[0].line[0]
        if attempt.verdict and not attempt.is_refuted:
            return Picture(tried.after, starter, tried.cell)  # lines could show the better move
        picture = of_frame(attempt.refutation.frame, starter)
        cross = (Mark(tried.cell, CORAL, "×"),) if attempt.is_refuted else ()
        return picture._replace(marks=picture.marks + cross)
    if not attempt.moves:
        return Picture(attempt.board, starter, hint=attempt.hint)
    move = attempt.moves[-1]
    # On the player's turn, the lines would give the next move away.
    picture = (
        Picture(move.after, starter, move.cell) if attempt.takes_peg else of_move(move, starter)
    )
    return picture._replace(hint=attempt.hint)


def threes(board: Board, starter: int = 0) -> Picture:
    """Every line that lacks one ball. Those of the blue balls are dashed."""
    picture = Picture(board, starter)
    for side in Side:
        lines = lines_completed(board, side, board.threats(side))
        picture = with_threats(picture, side, (), lines, dashed=side != starter)
    return picture
