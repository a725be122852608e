"""A position as a small SVG picture: the four oblique grids of the game's own board."""

from game.engine.geometry import cells_of, coordinates
from game.league.rules.state import Game

_WIDTH, _DEPTH, _SHEAR, _PITCH = 34, 16, 8, 74
_LEFT, _BOTTOM = 12, 290


def _point(column: float, row: float, layer: int) -> str:
    return f"{_LEFT + column * _WIDTH + row * _SHEAR:g} {_BOTTOM - row * _DEPTH - layer * _PITCH:g}"


def _label(text: object, column: float, row: float, layer: int) -> str:
    return f'<text transform="translate({_point(column, row, layer)})" y="4">{text}</text>'


def definitions() -> str:
    """Draw the empty board. It stands once on the page, and every picture refers to it."""
    parts = []
    for layer in range(4):
        outline = "L".join(_point(*corner, layer) for corner in ((0, 0), (4, 0), (4, 4), (0, 4)))
        ends = (end for n in (1, 2, 3) for end in (((n, 0), (n, 4)), ((0, n), (4, n))))
        grid = "".join(f"M{_point(*a, layer)}L{_point(*b, layer)}" for a, b in ends)
        parts.append(f'<path class="layer" d="M{outline}Z{grid}"/>')
    parts += [_label(letter, n + 0.5, -0.5, 0) for n, letter in enumerate("abcd")]
    parts += [_label(n + 1, 4.25, n + 0.5, 0) for n in range(4)]
    return f'<svg width="0" height="0"><defs><g id="board">{"".join(parts)}</g></defs></svg>'


# A ball is a stroke without length and with round ends, so that one path draws a whole side's.
_BALLS = [
    f"M{_point(column + 0.5, row + 0.5, layer)}h0"
    for column, row, layer in map(coordinates, range(64))
]


def picture(game: Game, description: str) -> str:
    """Draw a game's position. `description` must be escaped."""
    sides = (game.board.first, game.board.second)
    first, second = ("".join(_BALLS[cell] for cell in cells_of(balls)) for balls in sides)
    last = ""
    if game.moves:
        last = _BALLS[game.moves[-1] + 16 * (game.moves.count(game.moves[-1]) - 1)]
    diamonds = first.replace("h0", "m-4 0l4-4 4 4-4 4z")
    paths = (("last", last), ("x", first), ("xm", diamonds), ("o", second), ("om", second))
    return (
        f'<svg viewBox="0 0 192 306" role="img" aria-label="{description}"><use href="#board"/>'
        + "".join(f'<path class="{style}" d="{path}"/>' for style, path in paths if path)
        + "</svg>"
    )
