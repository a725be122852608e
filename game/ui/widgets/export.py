"""Saving a game to share it: as text, as a picture or as an animation. It needs no display."""

from io import BytesIO
from pathlib import Path

import pygame

from game.engine import cell_name
from game.engine.variations import Path as Pegs
from game.engine.variations import Variations
from game.errors import InputError
from game.files.text import reading
from game.files.writing import write_atomically
from game.i18n import _
from game.play.game_files import game_of_tree, names_of, starter_of
from game.ui.board.cube import small_cube
from game.ui.board.grids.view import Grids
from game.ui.board.pegs.view import Pegs as PegsView
from game.ui.board.picture import Picture
from game.ui.kit import Bar, Column, Frame, Label, Node, Row
from game.ui.kit.painter import paint_all
from game.ui.paint.canvas import Canvas
from game.ui.paint.theme import GOLD, NAVY, QUIET, SEAT_COLOURS, TEXT, Style
from game.ui.widgets.balls import ball
from game.ui.widgets.pages import Note
from game.wording import games as wording

_SIZE = (1000, 680)
_PEGS = PegsView(turn=22, tilt=47)  # From here, the middle of every ball can be seen.
_BALL_MS, _END_MS = 800, 4000


def save_game(tree: Variations, file: Path, shown: Pegs | None = None) -> None:
    """Writes the kind of file that its name says. Raises InputError.

    A picture shows the position after the moves `shown`, and an animation the way there.
    Without them, that is the end of the main line.
    """
    shown = tree.main_line if shown is None else shown
    with reading(file):
        match file.suffix.lower():
            case ".txt":
                data = f"{tree}\n".encode()
            case ".png":
                pygame.image.save(_draw(tree, shown), buffer := BytesIO(), "png")
                data = buffer.getvalue()
            case ".gif":
                data = _animation(tree, shown)
            case _other:
                raise InputError(_("the name must end in .txt, .png or .gif"))
        write_atomically(file.resolve() if file.is_file() else file, data)  # A link is followed.


def _animation(tree: Variations, shown: Pegs) -> bytes:
    from PIL import Image  # here, because nothing else needs it

    def frame(balls: int) -> Image.Image:
        pixels = pygame.image.tobytes(_draw(tree, shown[:balls]), "RGB")
        return Image.frombytes("RGB", _SIZE, pixels)

    # With one palette and no dither, what has not moved stays the same and is stored only once.
    # The last two frames have all the colours: a win dims the balls.
    sample = Image.new("RGB", (_SIZE[0], 2 * _SIZE[1]))
    for back in (0, 1):
        sample.paste(frame(max(0, len(shown) - back)), (0, back * _SIZE[1]))
    palette = sample.quantize(255, Image.Quantize.FASTOCTREE)
    first, *rest = (
        frame(balls).quantize(palette=palette, dither=Image.Dither.NONE)
        for balls in range(len(shown) + 1)
    )
    durations = [_BALL_MS] * len(shown) + [_END_MS]
    first.save(
        out := BytesIO(), "GIF", save_all=True, append_images=rest, duration=durations, loop=0
    )
    return out.getvalue()


def _draw(tree: Variations, path: Pegs) -> pygame.Surface:
    canvas = Canvas(pygame.Surface(_SIZE, depth=32), scale=1)
    canvas.fill(NAVY, canvas.stage)  # A gradient would show bands in the few colours of a GIF.
    frame = Frame(canvas)
    frame.add_screen(_page(tree, path), "")
    paint_all(frame)
    return canvas.surface


def _page(tree: Variations, path: Pegs) -> Node:
    board, starter, names = tree.board_at(path), starter_of(tree), names_of(tree)
    last = tree.board_at(path[:-1]).landing(path[-1]) if path else None
    picture = Picture(board, starter, last, lit=False)
    players = [
        Row(ball(seat, 20), Label(names[seat], Style(SEAT_COLOURS[seat], bold=True)), gap=8)
        for seat in (starter, 1 - starter)
    ]
    heading = " · ".join(filter(None, map(tree.tags.get, ("Event", "Date"))))
    top = Bar(*players, Label(heading, QUIET, "right")).high(40)
    cubes = Row(small_cube(picture, Grids()), small_cube(picture, _PEGS))
    mark = tree.marks.get(path, "")
    move = "" if last is None else f"{board.ball_count}. {cell_name(last)}{mark}"
    remark = _outcome(tree, path) or " ".join(tree.comments.get(path, "").split())
    name = Label("FOURFALL", Style(GOLD, bold=True), "right").wide(150)
    foot = Bar(Label(move, TEXT).wide(130), Note(remark), name).high(72)
    return Column(top, cubes.padded(12, 8).grow(), foot, gap=0)


def _outcome(tree: Variations, path: Pegs) -> str:
    """How the game ended, if it did so here."""
    is_over = tree.board_at(path).is_over or "Termination" in tree.tags
    if is_over and path == tree.main_line and not tree.start.occupied:
        return wording.outcome(game_of_tree(tree))
    return ""
