"""Reading a game from a file, and summing one up."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from game.engine import cell_name, peg_name
from game.engine.match import Match
from game.engine.names import excerpt
from game.engine.score import best_line, score
from game.errors import InputError
from game.play.pasting import parse_game
from game.storage.fields import Record
from game.storage.folder import describe
from game.storage.shelf import MAX_JOURNAL_SIZE
from game.storage.text import read_limited


@contextmanager
def reading(path: Path | str) -> Iterator[None]:
    """Makes whatever goes wrong with a file bad input that names the file."""
    name = excerpt(str(path), 200)
    try:
        yield
    except OSError as error:
        raise InputError(f"{name}: {describe(error)}") from None
    except InputError as error:
        raise InputError(f"{name}: {error}") from None


def read_game(path: Path | str) -> Match:
    """A saved game, or a typed list of moves."""
    with reading(path):
        return parse_game(read_limited(Path(path), MAX_JOURNAL_SIZE))


def summary(match: Match) -> Record:
    if match.winner is not None:
        result = match.side_of(match.winner).name.lower()
    else:
        result = "draw" if match.is_decided else "open"
    line, points = best_line(match), score(match)
    starter = match.setup.starter
    return {
        "moves": [peg_name(peg) for peg in match.moves],
        "result": result,
        "line": [cell_name(cell) for cell in line.cells] if line else None,
        "ending": match.ending.verb.value if match.ending else None,
        "players": [match.setup.seats[seat].name for seat in (starter, 1 - starter)],
        "assisted": match.assisted,
        # A typed list has no clock, and so no score.
        "score": points.total if points and match.setup.at else None,
    }
