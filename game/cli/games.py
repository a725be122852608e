"""A game summed up, as `replay --json` and `duel --headless` print it."""

from game.engine import cell_name, peg_name
from game.engine.match import Match
from game.engine.score import best_line, score
from game.files.fields import JsonObject


def summary(match: Match) -> JsonObject:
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
        "score": points.total if points and match.was_played else None,
    }
