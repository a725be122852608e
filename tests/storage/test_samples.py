"""A data folder of each released format. These files never change: players have them."""

import shutil
from pathlib import Path

from game.engine.actions import Tally, Verb
from game.highscore.lists import ListName
from game.players.events import Standing
from game.players.verify import fault_in
from game.storage.settings import Lineup, Settings
from tests.games import start


def test_format_1_opens_whole(folder):
    shutil.copytree(Path(__file__).parents[1] / "samples" / "format-1", folder.path)
    session = start(folder.path)
    lists = session.saves.results.rankings()
    scores = [(entry.name, entry.score) for entry in lists[ListName.ETERNAL]]
    assert scores == [("Jörg", 47267), ("Иван", 7600), ("HEINZ", 678)]
    assert [(entry.name, entry.seconds) for entry in lists[ListName.FASTEST]] == [("Jörg", 8.0)]
    assert [entry.game and fault_in(entry) for entry in lists[ListName.ETERNAL]] == [None, None, ()]
    assert session.saves.settings == Settings(
        language="de",
        volume=3,
        fullscreen=True,
        reduced_motion=True,
        list_length=20,
        warnings=True,
        mode=Lineup.HUMAN_HUMAN,
        names=("Jörg", "Иван"),
        opponents=("classic1", "classic2"),
        duel_folders=("/shared",),
        delete_duel_files=True,
    )
    assert session.saves.results.record("JÖRG").against("classic2") == Standing(1, 0, 0, 1)
    for name in ("Jörg", "Иван", "", "Somebody new"):
        profile = session.saves.players.profile(name)
        assert (profile.lessons, profile.puzzles) == ({"first-ball"}, {"0123456789"})
    won, duel, helped, _first = map(session.saves.games.read, session.saves.games.paths())
    assert (won.winner, duel.setup.terms.remote, duel.ending.verb, duel.moves) == (
        1,
        True,
        Verb.RESIGN,
        (0,),
    )
    assert [action.verb for action in helped.actions] == [
        "think",
        "hint",
        "warn",
        "drop",
        "undo",
        "abort",
    ]
    assert (helped.setup.opening, helped.tally, helped.thinking) == (
        (5, 6),
        Tally((2, 1), 3),
        (6.5, 0),
    )
    assert session.saves.folder.take_notices() == []
