"""What a data folder shows its players, as plain JSON."""

import json

from msgspec import to_builtins

from game.arcade.saved import open_rush
from game.coach.progress import progress_of
from game.coach.studies import study_ids
from game.cup.rules import progress
from game.cup.saved import latest_cup
from game.duel.record import open_duels
from game.engine import format_moves
from game.league.memberships import Memberships
from tests.players.helpers import saves_in
from tests.release.helpers import printed


def shown(data, fourfall):
    """`fourfall` runs the command on this `data` folder."""
    commands = "players", "scores", "scores --arcade"
    found = {words: printed(fourfall(*words.split(), "--json")) for words in commands}
    saves = saves_in(data)
    cups = (latest_cup(saves, is_over=is_over)[1] for is_over in (False, True))
    found |= {
        "verify": fourfall("scores", "verify").stdout.splitlines()[-1],
        "games": {key: _game(saves.games.read(key)) for key in saves.games.newest()},
        "open_games": sorted(it.key for it in saves.open_games()),
        "people": {name: _person(saves, name) for name in ("", *saves.players.names())},
        "studies": study_ids(saves),
        "cups": [{"cup": it, "places": progress.ranking(it)} for it in cups],
        "duels": [(it.name, it.peer_name, it.my_turn) for it in open_duels(saves.folder)],
        "memberships": Memberships(saves.folder).all(),
        "notices": saves.folder.take_notices(),
    }
    return json.loads(json.dumps(to_builtins(found)))


def _game(match):
    """None for a result of an earlier release whose journal was lost."""
    return match and " ".join([*(it.name for it in match.setup.seats), format_moves(match.moves)])


def _person(saves, name):
    saves.players.choose((name, ""))
    done, rush = progress_of(saves), open_rush(saves)
    return {
        "portrait": saves.profile().portrait,
        "puzzles": sorted(done.puzzles),
        "training": done.training,
        "rush": rush and rush.answers,
    }
