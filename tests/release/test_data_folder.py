"""A data folder that the release wrote opens whole."""

import json
from contextlib import closing

import pytest

from game.coach.progress import progress_of
from tests.games import start
from tests.release.helpers import PRINTED, SAMPLE, as_released, finished, printed, running

SCORES = PRINTED["scores"]
JOURNALS = sorted(PRINTED["replay"])
OPEN_GAME = JOURNALS[-1]


def scores(fourfall):
    return as_released(printed(fourfall("scores", "--json")), SCORES)


def test_the_lists_are_whole_and_verify(home, fourfall):
    assert scores(fourfall) == SCORES
    done = fourfall("scores", "verify", "--lang", "en")
    assert done.returncode == 0
    assert "7 ok, 2 unchecked, 0 wrong." in done.stdout


def test_the_records_go_to_the_names_that_were_signed(home, fourfall):
    players = {it["name"]: it for it in printed(fourfall("players", "--json"))}
    counts = {name: (it["won"], it["drawn"], it["lost"]) for name, it in players.items()}
    assert counts == {"Anna": (2, 0, 2), "Jörg": (2, 0, 0), "Łucja": (1, 0, 0), "Иван": (1, 0, 0)}
    released = json.loads((SAMPLE / "data" / "progress.json").read_bytes())
    for it in released["standings"]:
        record = players[it["name"]]["opponents"][it["opponent"]]
        assert (record["won"], record["lost"]) == (it["wins"], it["losses"])


def test_its_lessons_and_puzzles_are_lost_to_nobody(home):
    """No command shows these, so this test alone looks inside."""
    released = json.loads((SAMPLE / "data" / "progress.json").read_bytes())
    with closing(start(home / "data")) as session:
        for name in ("Anna", "Jörg", "Łucja", "Иван", ""):
            profile = progress_of(session.saves, name)
            assert profile.lessons == set(released["lessons"]) != set()
            assert profile.puzzles == set(released["puzzles"]) != set()


def test_the_settings_hold(home, fourfall):
    text = fourfall("scores").stdout
    assert "PLATZ  7: Müller, Jörg.....................   500" in text
    assert "PLATZ  8" not in text
    assert "Anna gegen Otto" in fourfall("play", "--text").stdout


def test_the_open_game_goes_on_and_nothing_else_changes(home, fourfall):
    done = fourfall("play", "--text", "--continue", input="d4\n")
    assert done.returncode == 0
    assert "Jörg gegen Bruno" in done.stdout
    game = printed(fourfall("replay", home / "data" / "games" / OPEN_GAME, "--json"))
    assert game["moves"][:7] == [*PRINTED["replay"][OPEN_GAME]["moves"], "d4"]
    assert scores(fourfall) == SCORES
    for name in JOURNALS[:-1]:
        released = (SAMPLE / "data" / "games" / name).read_bytes()
        assert (home / "data" / "games" / name).read_bytes() == released


def test_what_was_imported_is_not_imported_again(home, fourfall):
    for name in ("typed.txt", "other-highscores.json"):
        assert fourfall("scores", "import", home / name).returncode == 0
    assert scores(fourfall) == SCORES


@pytest.mark.slow
def test_its_lists_can_be_imported_elsewhere(fourfall):
    assert fourfall("scores", "import", SAMPLE / "data" / "highscores.json").returncode == 0
    assert scores(fourfall) == SCORES


@pytest.mark.parametrize(
    "name",
    [
        pytest.param(name, marks=() if name == JOURNALS[3] else pytest.mark.slow)
        for name in JOURNALS
    ],
)
def test_a_journal_replays_as_it_did(fourfall, name):
    game = printed(fourfall("replay", SAMPLE / "data" / "games" / name, "--json"))
    assert as_released(game, PRINTED["replay"][name]) == PRINTED["replay"][name]


@pytest.mark.needs("duel")
def test_the_open_duel_is_played_to_its_end(home, fourfall):
    duel = ("duel", home / "shared", "--text", "--lang", "en")
    with (
        running(*duel, keys="b2\nb2\nAnna\n") as anna,
        running(*duel, "--data-dir", home / "peer", keys="b3\n") as bernd,
    ):
        for done in (finished(anna), finished(bernd)):
            assert done.returncode == 0, done.stderr
            assert "Anna wins with ball 7." in done.stdout
    ids = [entry["id"] for entry in printed(fourfall("scores", "--json"))["eternal"]]
    assert "3a0f97bcf452-1" in ids
