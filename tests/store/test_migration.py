"""The data folders of the releases open whole. Their samples never change: players have them."""

import json
import shutil

import pytest
from msgspec import to_builtins

from game.coach.progress import progress_of
from game.engine import format_moves
from game.files import lines
from game.play.journals import new_key
from tests.games import dump_match
from tests.players.helpers import everything, game, played, rows, saves_in
from tests.release.helpers import SAMPLE, as_released, printed
from tests.store.sample import EXPECTED, unpack


@pytest.mark.parametrize("parts", ["all", "games"])
def test_release_1_1_shows_what_it_showed_and_so_do_its_games_alone(tmp_path, fourfall, parts):
    data = unpack(tmp_path)
    for path in data.iterdir() if parts == "games" else ():
        if path.name != "games":
            shutil.rmtree(path) if path.is_dir() else path.unlink()
    done = fourfall("scores", "--json")
    assert (printed(done), done.stderr) == (EXPECTED["scores"], "")
    players = {it["name"]: it for it in printed(fourfall("players", "--json"))}
    for shown in EXPECTED["players"]:
        if parts == "all" or shown["won"] + shown["lost"]:
            assert as_released(players.pop(shown["name"]), shown) == shown
    assert not players


def test_release_1_1_keeps_profiles_training_games_and_options(tmp_path):
    saves = saves_in(unpack(tmp_path))
    for name, shown in EXPECTED["profiles"].items():
        progress, profile = progress_of(saves, name), saves.players.profile(name)
        found = json.loads(json.dumps(to_builtins(profile) | to_builtins(progress._asdict())))
        for field in found.keys() & shown.keys():
            is_set = field in ("lessons", "puzzles")
            value = sorted(found[field]) if is_set else as_released(found[field], shown[field])
            assert value == shown[field], (name, field)
        if name:
            assert saves.players.record(name).ratings == shown["rating_history"]
        own = (it for it in saves.open_games() if saves.games.is_of(name, it.key))
        open_games = {it.key: format_moves(it.match.moves) for it in own}
        assert open_games == {it["id"]: it["moves"] for it in shown["open_games"]}
    assert saves.folder.db.column("SELECT text FROM studies") == [EXPECTED["study"]]
    assert list(saves.players.chosen) == EXPECTED["settings"]["names"]
    assert (saves.settings.volume, saves.settings.view) == (4, "pegs")
    assert saves.folder.take_notices() == []


def test_the_old_files_are_kept_whole_and_putting_them_back_undoes_nothing(tmp_path):
    data, old = unpack(tmp_path / "new"), unpack(tmp_path / "old")
    files = {it.relative_to(data): it.read_bytes() for it in data.rglob("*.*json*")}
    saves = saves_in(data)
    journal = saves.games.open(saves.latest_game(name="Anna").key)
    journal.close()
    played(saves, game("Anna"))
    saves.players.rename("Anna", "Anne")
    saves.remove_player("Ben")
    (kept,) = data.glob("backups/release-1.1-*")
    assert {name: (kept / name).read_bytes() for name in files} == files
    assert sorted(it.name for it in data.glob("*.json")) == ["highscores.json", "settings.json"]
    shutil.rmtree(data / "games")
    shutil.copytree(old / "games", data / "games")
    assert everything(saves_in(data)) == everything(saves)
    assert not any(b'"Ben"' in it.read_bytes() for it in data.glob("games/*"))


def test_one_damaged_copy_of_the_ledger_loses_nothing(tmp_path):
    data, whole = unpack(tmp_path / "harmed"), everything(saves_in(unpack(tmp_path / "whole")))
    ledger = data / "games" / "ledger.ndjson"
    ledger.write_bytes(ledger.read_bytes().replace(b'"sides"', b'"si', 9))
    saves = saves_in(data)
    assert everything(saves) == whole and "ledger.ndjson" in saves.folder.take_notices()[0]


def test_a_folder_that_takes_nothing_still_shows_everything(folder, tmp_path):
    whole = everything(saves_in(shutil.copytree(SAMPLE / "data", tmp_path / "writable")))
    shutil.copytree(SAMPLE / "data", folder.path, ignore=shutil.ignore_patterns("locks"))
    (folder.path / "locks").write_text("a file in the folder's place")
    saves = saves_in(folder.path)
    assert everything(saves) == whole and not saves.is_saved
    (folder.path / "locks").unlink()
    saves.folder.saver.retry_saves()
    assert everything(saves) == everything(saves_in(folder.path)) == whole and saves.is_saved


def as_release_1_0(data, games, **files):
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
    saves = as_release_1_0(folder.path, {old: game("Anna"), lost: game("Ben")}, **files)
    assert rows(saves) == ["Ben"] and saves.players.record("Zoe").total.wins == 1


def test_a_win_that_dropped_off_the_releases_lists_keeps_its_signer(folder):
    full = listing(*((new_key(), "Zoe", 90000) for _ in range(100)))
    zoe = {"name": "Zoe", "opponent": "classic2", "draws": 0, "losses": 0}
    progress = {"standings": [zoe | {"wins": 3, "unassisted_wins": 3}]}
    saves = as_release_1_0(
        folder.path, {new_key(): game("Anna")}, highscores=full, progress=progress
    )
    assert rows(saves, "personal") == ["Zoe"]
    assert [saves.players.record(name).total.wins for name in ("Zoe", "Anna")] == [3, 0]


def test_scores_that_the_release_left_for_its_next_start_are_entered(folder):
    key = new_key()
    saves = as_release_1_0(
        folder.path, {key: game("Anna")}, **{"games/scores-1": listing((key, "Zoe", 5))}
    )
    assert rows(saves) == ["Zoe"] and not list(folder.path.glob("games/scores-*"))
