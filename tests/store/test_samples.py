"""A data folder of each released format. These files never change: players have them."""

import json
import shutil
from pathlib import Path

import pytest

from game.coach.progress import progress_of
from game.engine.actions import Tally, Verb
from game.highscore.lists import ListName
from game.players.records import HeadToHead
from game.players.verify import check_win
from game.store.settings import Lineup, Settings
from tests.games import start
from tests.players.helpers import rows, saves_in
from tests.release.helpers import as_released
from tests.store.shown import shown

SAMPLES = Path(__file__).parents[1] / "samples"


def test_format_1_opens_whole(folder):
    shutil.copytree(SAMPLES / "format-1", folder.path)
    session = start(folder.path)
    lists = session.saves.scores.rankings()
    scores = [(entry.name, entry.score) for entry in lists[ListName.ETERNAL]]
    assert scores == [("Jörg", 47267), ("Иван", 7600), ("HEINZ", 678)]
    assert [(entry.name, entry.seconds) for entry in lists[ListName.FASTEST]] == [("Jörg", 8.0)]
    assert [check_win(session.saves.folder.db, it) for it in lists[ListName.ETERNAL]] == [
        (True, None),
        (True, None),
        (False, None),
    ]
    assert session.saves.settings == Settings(
        language="de",
        volume=3,
        fullscreen=True,
        reduced_motion=True,
        list_length=20,
        lineup=Lineup.HUMAN_HUMAN,
        seated=session.saves.settings.seated,
        opponents=("classic1", "classic2"),
        duel_folders=("/shared",),
        delete_duel_files=True,
    )
    assert session.saves.players.record("JÖRG").against("classic2") == HeadToHead(1, 0, 0, 1)
    assert session.saves.players.chosen == ("Jörg", "Иван") and session.saves.profile().warnings
    for name in ("Jörg", "Иван", ""):
        profile = progress_of(session.saves, name)
        assert (profile.lessons, profile.puzzles) == ({"first-ball"}, {"0123456789"})
    won, duel, helped, _first = map(session.saves.games.read, session.saves.games.newest())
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


@pytest.mark.parametrize("parts", ["*", "games"])
def test_format_2_opens_whole_and_so_do_its_games_alone(folder, parts):
    others = shutil.ignore_patterns("*.json") if parts == "games" else None
    shutil.copytree(SAMPLES / "format-2", folder.path, ignore=others)
    saves = saves_in(folder.path)
    assert rows(saves) == ["Jörg", "Anne", "IVO!", "HEINZ"]
    assert {check_win(saves.folder.db, it) for it in saves.scores.lists.eternal[:3]} == {
        (True, None)
    }
    assert sorted(saves.players.names()) == ["Anna", "Early", "Ivo", "Jörg"]
    record, won, lost = saves.players.record("Jörg"), HeadToHead(1, 0, 0, 1), HeadToHead(losses=1)
    assert record.opponents == {"classic2": won, "rookie": won} and len(record.ratings) == 5
    assert record.people == {"Ivo": lost, "Ben": lost, "Faraway": lost}
    timed = saves.latest_game().match
    assert [action.verb for action in timed.actions[4:]] == ["study", "undo", "redo", "timeout"]
    assert (timed.setup.terms.clock.increment, timed.setup.seats[1].rating) == (3, 1234)
    if parts == "*":
        profile = saves.profile()
        assert (profile.name, profile.portrait, progress_of(saves).training.rating) == (
            "Jörg",
            "fox",
            900,
        )
        assert saves.settings.window_size == (1024, 768)
        assert saves.folder.take_notices() == []


def test_a_removed_name_leaves_an_old_journal_whose_win_somebody_else_signed(folder):
    shutil.copytree(SAMPLES / "release-1.1" / "data", folder.path)
    saves = saves_in(folder.path)
    saves.remove_player("Jörg")
    assert saves.folder.wait_for_save()
    journals = [it.read_text("utf-8") for it in folder.path.glob("games/*.jsonl")]
    assert journals and not any("Jörg" in it for it in journals)


@pytest.mark.slow
@pytest.mark.parametrize("kept", ["*", "fourfall.db", "backups"])
def test_release_1_2_opens_whole_and_so_do_its_database_and_its_backups(tmp_path, fourfall, kept):
    data = shutil.copytree(SAMPLES / "release-1.2" / "data", tmp_path / "data")
    for path in set(data.iterdir()) - set(data.glob(kept)):
        shutil.rmtree(path) if path.is_dir() else path.unlink()
    expected = json.loads((SAMPLES / "release-1.2" / "expected.json").read_bytes())
    if kept == "*":
        settings = saves_in(data).settings
        assert (settings.volume, settings.text_size, settings.high_contrast) == (4, 125, True)
        assert saves_in(data).players.chosen == ("Anna", "Mia")
    assert as_released(shown(data, fourfall), expected) == expected
