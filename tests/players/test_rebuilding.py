"""The lists, records and ratings come back whole, whatever happens to the files."""

import json
import shutil
import sys
from itertools import count
from random import Random

import pytest

from game.engine.actions import Action, Seat, Verb
from game.files import lines
from game.files.journal import dump_match
from game.highscore.lists import Entry
from game.players.events import Standing
from game.store.games import GameStore, new_key
from tests.games import match_of
from tests.players.helpers import enter, everything, game, played, rows, saves_in
from tests.release.helpers import SAMPLE
from tests.store.killing import killed_at

NAMES = ["Anna", "ANNA", "Jörg", "Иван", "Zoe"]
FILES = ["highscores", "records", "recent", "profiles", "settings"]


def something_happens(saves, rng):
    results, name = saves.results, rng.choice(NAMES)
    listed, players = results.summary.lists.entries(), saves.players.names()
    other = rng.choice(["rookie", "classic2", "expert", Seat(rng.choice(NAMES))])
    match rng.randrange(14):
        case 0 if listed:
            results.remove_entries([rng.choice(listed).id])
        case 1 if listed:
            results.rename_entry(rng.choice(listed).id, name)
        case 2 if players:
            saves.players.rename(rng.choice(players), name)
        case 3 if players and rng.random() < 0.4:
            saves.players.remove(rng.choice(players))
        case 4:
            enter(results, *(Entry(new_key(), name, rng.choice([5, 47600])) for _ in range(2)))
        case 5 if rng.random() < 0.3:
            results.start_new_lists()
        case 6:
            played(saves, match_of("a1 b2", (Seat(name), Seat("Zoe"))))
        case 7 | 8:
            lost = game(name, "rookie", wins=False, rated=rng.random() < 0.5)
            journal = saves.games.open(saves.games.find(played(saves, lost)))
            journal.add(Action(Verb.UNDO, 0, lost.setup.at))
            results.count_result(journal.key, journal.match)
            if rng.random() < 0.5:
                played(saves, game(name))  # between the loss and the win
                for peg in (5, 6, 5, 6, 5, 7, 5):
                    journal.add(Action(Verb.DROP, journal.match.turn, lost.setup.at, peg=peg))
                results.hold_win(journal.key, journal.match)
                results.sign(rng.choice(["", *NAMES]))
            journal.close()
        case _:
            match = game(name, other, wins=rng.random() < 0.6, rated=rng.random() < 0.8)
            played(saves, match, rng.choice(["", "", *NAMES]))


@pytest.mark.parametrize(
    "seed", [0, 1, *(pytest.param(n, marks=pytest.mark.slow) for n in range(2, 14))]
)
def test_step_by_step_comes_to_the_same_as_from_the_ledger(folder, seed):
    rng, copies = Random(seed), [saves_in(folder.path) for _ in range(2)]
    for _ in range(25):
        saves = rng.choice(copies)
        saves.players.reload()
        something_happens(saves, rng)
        again = saves_in(folder.path)
        assert everything(again) == everything(saves)
        if rng.random() < 0.3:
            again.results.books.recover(search=True)
            assert everything(again) == everything(saves)
        assert saves.folder.take_notices() == again.folder.take_notices() == []


@pytest.fixture(scope="module")
def used(tmp_path_factory):
    """A folder of the release that was played on in, and a copy of it from halfway."""
    root = tmp_path_factory.mktemp("used")
    saves, rng = saves_in(shutil.copytree(SAMPLE / "data", root / "now")), Random(7)
    for step in range(50):
        something_happens(saves, rng)
        if step == 25:
            saves.players.change("Anna", portrait="fox")
            shutil.copytree(root / "now", root / "older")
    saves.players.change("Anna", portrait="owl")
    return root, everything(saves)[:4]


@pytest.mark.parametrize("name", [*FILES, "progress"])
@pytest.mark.parametrize("harm", ["deleted", "damaged", "older", "the release's"])
def test_both_copies_of_any_file_may_be(used, tmp_path, name, harm):
    root, whole = used
    data = shutil.copytree(root / "now", tmp_path / "data")
    for path in (data / f"{name}.json", data / f"{name}.copy.json"):
        path.unlink()
        earlier = (root / "older" if harm == "older" else SAMPLE / "data") / path.name
        if harm == "damaged":
            path.write_bytes(b'{"format": 1, "eter\0\0')
        elif harm != "deleted" and earlier.exists():
            shutil.copy(earlier, path)
    saves = saves_in(data)
    assert everything(saves)[:4] == whole and whole[0][0] and whole[2]
    is_told = "The high scores were rebuilt from the saved games." in saves.folder.take_notices()
    assert is_told == (name == "highscores" and harm in ("deleted", "damaged"))
    assert everything(saves_in(data))[:4] == whole


@pytest.mark.parametrize("name", ["ledger.ndjson", "ledger.copy.ndjson"])
@pytest.mark.parametrize("harm", ["deleted", "cut", "spoilt", "older", "resaved"])
def test_one_copy_of_the_ledger_may_be(used, tmp_path, name, harm):
    root, whole = used
    path = shutil.copytree(root / "now", tmp_path / "data") / "games" / name
    data = path.read_bytes()
    path.unlink()
    harmed = {
        "cut": data[: len(data) // 2],
        "spoilt": data.replace(b'"sides"', b'"si', 9),
        "older": (root / "older" / "games" / name).read_bytes(),
        "resaved": b"\xef\xbb\xbf" + data.replace(b"\n", b"\r\n"),
    }
    if harm in harmed:
        path.write_bytes(harmed[harm])
    saves = saves_in(tmp_path / "data")
    assert everything(saves)[:4] == whole and path.read_bytes() == data
    assert bool(saves.folder.take_notices()) == (harm == "spoilt")


def test_the_folder_of_games_alone_is_a_whole_backup(used, tmp_path):
    root, whole = used
    shutil.copytree(root / "now" / "games", tmp_path / "data" / "games")
    assert everything(saves_in(tmp_path / "data"))[:4] == whole


def test_without_the_ledger_the_lists_and_games_make_a_new_one(folder):
    saves = saves_in(folder.path)
    played(saves, game("Anna", "expert"), "Zoe")
    played(saves, game("Anna", wins=False))
    enter(saves.results, Entry(new_key(), "HEINZ", 678))
    for path in folder.path.glob("games/ledger*"):
        path.unlink()
    again = saves_in(folder.path)
    assert everything(again) == everything(saves)
    assert "ledger.ndjson is missing" in again.folder.take_notices()[0]


@pytest.mark.parametrize("has_backup", [False, True])
def test_the_records_outlive_a_games_folder_that_is_deleted_or_older(folder, tmp_path, has_backup):
    saves, games = saves_in(folder.path), folder.path / "games"
    played(saves, game("Anna", "expert"))
    shutil.copytree(games, tmp_path / "backup")
    played(saves, game("Ben"))
    played(saves, game("Anna", wins=False))
    records = (folder.path / "records.json").read_bytes()
    shutil.rmtree(games)
    if has_backup:
        shutil.copytree(tmp_path / "backup", games)
    again = saves_in(folder.path)
    assert everything(again) == everything(saves)
    assert "records.old-1.json" in again.folder.take_notices()[0]
    assert (folder.path / "records.old-1.json").read_bytes() == records
    assert not saves_in(folder.path).folder.take_notices()


def test_the_records_are_set_aside_once_however_often_the_ledger_fails(folder, monkeypatch):
    played(saves_in(folder.path), game("Anna"))
    shutil.rmtree(folder.path / "games")

    def full(*_arguments):
        raise OSError("No space left on device")

    monkeypatch.setattr("game.store.ledger.Ledger.rewrite", full)
    again = saves_in(folder.path)
    played(again, game("Ben"))
    assert [it.name for it in folder.path.glob("records.old-*")] == ["records.old-1.json"]


def test_a_newer_ledger_is_left_alone(folder):
    played(saves_in(folder.path), game("Anna"))
    for path in folder.path.glob("games/ledger*"):
        path.write_text('{"format": 99}\n{"event": "unheard of"}\n')
    saves = saves_in(folder.path)
    played(saves, game("Ben"))
    assert "newer version" in saves.folder.take_notices()[0] and not saves.is_saved
    assert all(path.read_text().count("\n") == 2 for path in folder.path.glob("games/ledger*"))


def test_a_start_and_a_win_read_no_journal_of_another_game(folder, monkeypatch):
    saves = saves_in(folder.path)
    for name in NAMES:
        played(saves, game(name))
    monkeypatch.setattr(GameStore, "read", None)
    monkeypatch.setattr("game.store.ledger.Ledger._gather", None)
    again = saves_in(folder.path)
    played(again, game("Anna", "expert"), "New")
    assert rows(again)[0] == "New" and again.is_saved


def test_a_game_that_a_kill_cut_off_is_entered_without_reading_the_ledger(folder, monkeypatch):
    saves, match = saves_in(folder.path), game("Anna")
    journal = saves.games.create(match.setup)
    saves.results.count_result(journal.key, journal.match)
    journal.add(*match.actions)
    journal.close()
    monkeypatch.setattr("game.store.ledger.Ledger._gather", None)
    again = saves_in(folder.path)
    assert (
        again.is_saved and rows(again) == ["Anna"] and again.results.summary.lists.eternal[0].game
    )


def test_a_folder_that_takes_nothing_still_shows_everything(folder, tmp_path):
    whole = everything(saves_in(shutil.copytree(SAMPLE / "data", tmp_path / "writable")))
    shutil.copytree(SAMPLE / "data", folder.path, ignore=shutil.ignore_patterns("locks"))
    (folder.path / "locks").write_text("a file in the folder's place")
    saves = saves_in(folder.path)
    assert everything(saves) == whole and not saves.is_saved
    (folder.path / "locks").unlink()
    saves.flush()
    assert everything(saves) == everything(saves_in(folder.path)) == whole and saves.is_saved


# The first release


def test_what_the_release_stored_goes_to_the_right_names(folder):
    saves = saves_in(shutil.copytree(SAMPLE / "data", folder.path))
    stored = json.loads((SAMPLE / "data" / "progress.json").read_bytes())
    records = saves.results.summary.records.values()
    assert {(it.name, key, it.against(key)) for it in records for key in it.opponents} == {
        (it.pop("name"), it.pop("opponent"), Standing(**it)) for it in stored["standings"]
    }
    assert not saves.results.books.history().carried  # the journals gave all of it
    for name in (*saves.players.names(), ""):
        profile = saves.players.profile(name)
        assert (profile.lessons, profile.puzzles) == (
            set(stored["lessons"]),
            set(stored["puzzles"]),
        )
    assert saves.folder.take_notices() == []


def as_released(data, games, **files):
    """A folder with these games by their keys, and JSON files with these fields."""
    (data / "games").mkdir(parents=True)
    for number, (key, match) in enumerate(games.items(), 1):
        (data / "games" / f"{number:06}-{key}.jsonl").write_bytes(lines.encode(dump_match(match)))
    for name, fields in files.items():
        (data / f"{name}.json").write_text(json.dumps({"format": 1, **fields}))
    return saves_in(data)


def listing(*entries):
    entries = [{"id": key, "name": name, "score": score} for key, name, score in entries]
    return {"eternal": entries, "personal": entries}


def test_a_win_that_the_release_lost_is_entered_but_not_one_of_its_old_lists(folder):
    old, lost = new_key(), new_key()
    files = {"highscores.old-1": listing((old, "Zoe", 47418)), "highscores": listing()}
    saves = as_released(folder.path, {old: game("Anna"), lost: game("Ben")}, **files)
    assert rows(saves) == ["Ben"] and saves.results.record("Zoe").total.wins == 1


def test_a_win_that_dropped_off_the_releases_lists_keeps_its_signer(folder):
    full = listing(*((new_key(), "Zoe", 90000) for _ in range(100)))
    zoe = {"name": "Zoe", "opponent": "classic2", "draws": 0, "losses": 0}
    progress = {"standings": [zoe | {"wins": 3, "unassisted_wins": 3}]}
    saves = as_released(folder.path, {new_key(): game("Anna")}, highscores=full, progress=progress)
    assert rows(saves, "personal") == ["Zoe"]
    assert [saves.results.record(name).total.wins for name in ("Zoe", "Anna")] == [3, 0]


def test_scores_that_the_release_left_for_its_next_start_are_entered(folder):
    key = new_key()
    saves = as_released(
        folder.path, {key: game("Anna")}, **{"games/scores-1": listing((key, "Zoe", 5))}
    )
    assert rows(saves) == ["Zoe"] and not list(folder.path.glob("games/scores-*"))


@pytest.mark.skipif(sys.platform == "win32", reason="needs fork")
@pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")
@pytest.mark.parametrize("stride", [9, pytest.param(1, marks=pytest.mark.slow)])
def test_killed_at_any_step_of_the_migration_nothing_is_lost(tmp_path, stride):
    def migrate():
        saves = saves_in(data)
        saves.players.change("Anna", warnings=saves.profile().warnings)

    def state():
        saves = saves_in(data)
        return everything(saves), saves.players.profile("Anna"), saves.folder.take_notices()

    data = shutil.copytree(SAMPLE / "data", tmp_path / "whole")
    whole = state()
    for step in count(1, stride):
        data = shutil.copytree(SAMPLE / "data", tmp_path / str(step))
        killed = killed_at(step, migrate)
        assert state() == whole and not list(data.rglob("*.tmp"))
        if not killed:
            break
    assert step > 80
