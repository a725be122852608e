"""Backing up, restoring, and one folder on several machines."""

import json
import os
import shutil
from datetime import date, timedelta
from random import Random
from types import SimpleNamespace

import pytest

from game.engine.actions import Seat
from game.errors import InputError
from game.play.moving import back_up, restore
from game.players.rating import Rating, program_rating, update
from game.store import backups
from tests.games import HUMANS, match_of, play, start
from tests.players.helpers import everything, game, played, rows, saves_in
from tests.store.life import something_happens
from tests.store.sample import unpack


def seeds(quick, more):
    return [*range(quick), *(pytest.param(n, marks=pytest.mark.slow) for n in range(quick, more))]


def files_in(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def ratings_counted_apart(saves):
    """Straight from the games, for people who have played only programs."""
    ratings = {}
    for key in saves.folder.db.column("SELECT key FROM games WHERE rated ORDER BY turn, key"):
        match = saves.games.read(key)
        name, other = saves.players.find(match.setup.seats[0].name), match.setup.seats[1]
        if other.is_program:
            before = ratings.get(name, Rating())
            ratings[name] = update(before, program_rating(other), match.rated_points)
    return ratings


@pytest.mark.parametrize("seed", seeds(2, 20))
def test_three_folders_that_diverge_end_equal_in_any_order(tmp_path, monkeypatch, seed):
    rng, paths = Random(seed), [tmp_path / name for name in "abc"]
    wrong = SimpleNamespace(today=lambda: date(2027, 1, 1) + timedelta(rng.randint(-9000, 9000)))
    monkeypatch.setattr(backups, "date", wrong)
    first = saves_in(paths[0])
    for _ in range(8):
        something_happens(first, rng)
    machines = [first, *(saves_in(shutil.copytree(paths[0], path)) for path in paths[1:])]
    for _ in range(30):
        something_happens(saves := rng.choice(machines), rng)
        if rng.random() < 0.1:
            restore(saves, rng.choice(paths) / "fourfall.db")
    keys = {key for saves in machines for key in saves.games.newest()}
    removed = (
        "SELECT id FROM entries WHERE is_removed UNION SELECT id FROM players WHERE is_removed"
    )
    gone = {it for saves in machines for it in saves.folder.db.column(removed)}
    sources = [shutil.copy(path / "fourfall.db", f"{path}.db") for path in paths]
    for saves in machines:
        for source in rng.sample(sources * 2, 6):
            restore(saves, tmp_path / source)
    assert everything(machines[0]) == everything(machines[1]) == everything(machines[2])
    again = saves_in(paths[0])
    assert everything(again) == everything(machines[1]) and not again.folder.take_notices()
    assert sorted(again.games.newest()) == sorted(keys)
    assert set(again.folder.db.column(removed)) == gone
    for name, rating in ratings_counted_apart(again).items():
        if name and not (record := again.players.record(name)).people:
            assert record.rating == rating


@pytest.mark.parametrize("seed", seeds(1, 8))
def test_two_running_copies_see_what_a_new_start_sees(folder, seed):
    rng, copies = Random(seed), [saves_in(folder.path) for _ in range(2)]
    for _ in range(25):
        (saves := rng.choice(copies)).folder.reload()
        something_happens(saves, rng)
        again = saves_in(folder.path)
        assert everything(again) == everything(saves)
        if rng.random() < 0.2:
            again.folder.rebuild()
            assert everything(again) == everything(saves)
        assert saves.folder.take_notices() == again.folder.take_notices() == []


@pytest.mark.parametrize(
    "name", ["fourfall.sync-conflict-20270101-101010-ABCDEFG.db", "fourfall (conflicted copy).db"]
)
def test_a_conflict_copy_is_merged_at_the_start(tmp_path, name):
    one = saves_in(tmp_path / "one")
    for player in ("Anna", "Dora"):
        played(one, game(player, "rookie"))
    other = saves_in(shutil.copytree(tmp_path / "one", tmp_path / "other"))
    one.players.rename("Anna", "Anne")
    one.remove_player("Dora")
    played(other, game("Anna", "expert"))
    shutil.copy(tmp_path / "one" / "fourfall.db", tmp_path / "other" / name)
    after = saves_in(tmp_path / "other")
    assert (rows(after), after.players.names()) == (["Anne", "Anne"], ["Anne"])
    assert name in after.folder.take_notices()[0] and not (tmp_path / "other" / name).exists()


def test_one_name_on_two_machines_is_one_player_and_the_chosen_one_follows_a_rename(tmp_path):
    one, other = saves_in(tmp_path / "one"), saves_in(tmp_path / "other")
    played(one, game("Anna"))
    other.players.choose(("anna", ""))
    played(other, game("anna", wins=False))
    restore(one, tmp_path / "other")
    assert len(one.players.names()) == 1 and one.players.record("Anna").total.games == 2
    one.players.rename("Anna", "Anne")
    restore(other, tmp_path / "one")
    assert (other.players.names(), other.player) == (["Anne"], "Anne")


def test_removing_a_player_does_not_remove_a_namesake_from_another_machine(tmp_path):
    one, other = saves_in(tmp_path / "one"), saves_in(tmp_path / "other")
    for saves in (one, other):
        played(saves, game("Anna"))
    one.remove_player("Anna")
    restore(one, tmp_path / "other")
    assert rows(one) == ["Anna"] and one.players.record("Anna").total.games == 1


def test_two_copies_of_an_old_folder_that_each_migrated_hold_nothing_twice(tmp_path):
    one, other = (saves_in(unpack(tmp_path / name)) for name in ("one", "other"))
    one.players.rename("Anna", "Anne")
    before = everything(one)
    assert other.players.find("Anna")
    restore(one, other.folder.path)
    restore(one, old := unpack(tmp_path / "old"))
    restore(one, (old / "games").rename(tmp_path / "my games"))
    restore(other, one.folder.path)
    assert everything(one) == everything(other) == before


def test_an_open_game_that_ends_differently_on_two_machines_counts_on_both(tmp_path):
    played(saves_in(tmp_path / "one"), match_of("a1 d4 a1 d4 a1 d4", HUMANS))
    shutil.copytree(tmp_path / "one", tmp_path / "other")
    for name, moves in (("one", "a1"), ("other", "b2 d4")):
        session = start(tmp_path / name)
        session.resume(session.saves.latest_game())
        play(session.table, moves)
        session.close()
    shutil.copy(tmp_path / "one" / "fourfall.db", tmp_path / "one.db")
    one, other = saves_in(tmp_path / "one"), saves_in(tmp_path / "other")
    for _twice in range(2):
        restore(one, tmp_path / "other")
        restore(other, tmp_path / "one.db")
        assert everything(one) == everything(other) == everything(saves_in(tmp_path / "one"))
        assert sorted(rows(one)) == ["Anna", "Bernd"] and len(one.games.newest()) == 2


def test_a_backup_is_whole_and_restoring_changes_nothing_in_it(tmp_path, fourfall):
    backup = tmp_path / ("all #1%20.db" if os.name == "nt" else "all #1?.db")
    old, new = unpack(tmp_path), ("--data-dir", tmp_path / "new")
    untouched = files_in(old)
    assert fourfall("restore", old, "--data-dir", tmp_path / "direct").returncode == 0
    assert files_in(old) == untouched
    assert fourfall("backup", backup).returncode == 0
    written = backup.read_bytes()
    assert fourfall("restore", backup, *new).stdout.startswith("Added: ")
    assert fourfall("restore", backup, *new).stdout.startswith("Nothing was added")
    shown = json.loads(fourfall("players", "--json").stdout)
    assert json.loads(fourfall("players", "--json", *new).stdout) == shown != []
    assert everything(saves_in(tmp_path / "direct")) == everything(saves_in(old))
    assert backup.read_bytes() == written


@pytest.mark.parametrize(
    ("content", "cause"),
    [(None, "no such file"), (b"", "not a file of Fourfall"), (b"HEINZ 678\n" * 99, "no sound")],
    ids=["missing", "empty", "text"],
)
def test_what_is_no_backup_is_refused_and_never_overwritten(tmp_path, fourfall, content, cause):
    path = tmp_path / "letter.txt"
    if content is not None:
        path.write_bytes(content)
    done = fourfall("restore", path)
    assert done.returncode == 2 and cause in done.stderr
    if content:
        assert fourfall("backup", path).returncode == 2 and path.read_bytes() == content


def test_backing_up_on_the_new_computer_by_mistake_loses_nothing(tmp_path):
    backup = tmp_path / "stick" / "fourfall-backup-2027-01-02.db"
    for name in "Anna", "Mia":
        played(saves := saves_in(tmp_path / name), game(name, Seat("Ben")))
        back_up(saves, backup)
    assert sorted(rows(saves)) == ["Mia"]
    restore(third := saves_in(tmp_path / "third"), backup.parent)
    assert sorted(rows(third)) == ["Anna", "Mia"]


@pytest.mark.parametrize(
    "name",
    [
        "fourfall.db",
        "fourfall-mine.db",
        "settings.json",
        "backups/recent.db",
        "backups/202701-a.db",
    ],
)
def test_no_backup_is_written_where_the_next_start_would_clear_it_away(folder, name):
    with pytest.raises(InputError, match="choose another name"):
        back_up(saves_in(folder.path), folder.path / name)


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs pipes and links")
def test_a_backup_goes_through_a_link_and_replaces_no_pipe(tmp_path):
    played(saves := saves_in(tmp_path / "old"), game("Anna", Seat("Ben")))
    link, on_stick, pipe = tmp_path / "latest.db", tmp_path / "on-stick.db", tmp_path / "pipe"
    link.symlink_to(on_stick)
    back_up(saves, link)
    restore(new := saves_in(tmp_path / "new"), on_stick)
    assert link.is_symlink() and rows(new) == ["Anna"]
    os.mkfifo(pipe)
    for move in back_up, restore:
        with pytest.raises(InputError, match=r"no backup|not a file of Fourfall"):
            move(saves, pipe)
    assert pipe.is_fifo()


def test_a_game_file_that_lies_in_a_data_folder_does_not_hide_the_rest(tmp_path):
    played(old := saves_in(tmp_path / "old"), game("Anna", Seat("Ben")))
    old.players.change("Anna", portrait="human3")
    shutil.copy(next(tmp_path.glob("old/games/*.jsonl")), tmp_path / "old")
    restore(new := saves_in(tmp_path / "new"), tmp_path / "old")
    assert everything(new) == everything(old) and new.players.profile("Anna").portrait == "human3"


def test_a_win_against_a_removed_player_can_be_signed_anew(tmp_path):
    key = played(saves := saves_in(tmp_path), game("Anna", Seat("Ben")))
    saves.remove_player("Ben")
    saves.scores.rename_entry(key, "Mia")
    assert rows(saves_in(tmp_path)) == ["Mia"]


def test_the_empty_file_that_a_kill_in_the_first_save_leaves_is_no_damage(tmp_path):
    (tmp_path / "fourfall.db").touch()
    played(saves := saves_in(tmp_path), game("Anna", Seat("Ben")))
    assert saves.folder.take_notices() == [] and rows(saves_in(tmp_path)) == ["Anna"]


def test_damaged_lists_that_are_the_only_copy_are_kept(tmp_path):
    typed = b'{"format": 1, "eternal": [{"name": "Mia", "score": 7392},]}'
    (tmp_path / "highscores.json").write_bytes(typed)
    saves_in(tmp_path).scores.rankings()
    assert [it.read_bytes() for it in tmp_path.glob("backups/highscores.damaged-*")] == [typed]


def test_backups_rotate_by_number_whatever_the_date(folder, monkeypatch):
    saves = saves_in(folder.path)
    for year in (2030, 2001, 2027, 1999, 2028, 2002, 2003):
        monkeypatch.setattr(backups, "date", SimpleNamespace(today=lambda y=year: date(y, 1, 1)))
        played(saves, game("Anna", Seat("Ben")))
    kept = [path.name[7:11] for path in backups.whole_backups(folder.path)]
    assert kept == ["2003", "2002", "2028", "1999", "2027"]


@pytest.mark.skipif(os.name == "nt", reason="Windows has no such modes")
def test_only_its_owner_can_read_a_backup(tmp_path, fourfall, folder):
    played(saves_in(folder.path), game("Anna"))
    assert fourfall("backup", tmp_path / "keys.db").returncode == 0
    assert (tmp_path / "keys.db").stat().st_mode & 0o077 == 0


def test_a_restore_names_those_whom_a_removal_leaves_out(tmp_path):
    played(one := saves_in(tmp_path / "one"), game("Anna"))
    played(one, game("Ben"))
    back_up(one, backup := tmp_path / "my.db")
    restore(other := saves_in(tmp_path / "other"), backup)
    one.remove_player("Anna")
    for told in restore(one, backup), restore(other, one.folder.path):
        assert "left out with their scores: Anna." in told and "here already" not in told
    assert "Anna" not in restore(other, one.folder.path)


def test_the_automatic_backups_are_restored_whole_or_not_at_all(tmp_path):
    played(old := saves_in(tmp_path / "old"), game("Anna"))
    played(old, game("Ben"))
    stick, new = (
        (old.folder.path / "backups").rename(tmp_path / "stick"),
        saves_in(tmp_path / "new"),
    )
    with pytest.raises(InputError, match="only the latest changes"):
        restore(new, stick / "recent.db")
    restore(new, stick)
    assert everything(new) == everything(old)


@pytest.mark.parametrize("is_own_copy", [True, False])
def test_a_folder_that_is_copied_over_a_later_one_loses_nothing(tmp_path, monkeypatch, is_own_copy):
    here, copied = tmp_path / "here", tmp_path / "copied"
    played(saves_in(copied), game("Anna"))
    if is_own_copy:
        shutil.copytree(copied, here)
    monkeypatch.setattr(backups, "date", SimpleNamespace(today=lambda: date(2001, 1, 1)))
    saves_in(here).players.change("Ben", portrait="owl")
    played(saves_in(here), game("Ben"))
    shutil.copytree(copied, here, dirs_exist_ok=True)
    saves = saves_in(here)
    assert (sorted(rows(saves)), saves.players.profile("Ben").portrait) == (["Anna", "Ben"], "owl")


def test_a_folder_that_is_copied_over_on_the_same_day_hides_no_later_game(tmp_path):
    played(saves_in(here := tmp_path / "here"), game("Anna"))
    shutil.copytree(here, tmp_path / "copied")
    played(saves_in(here), game("Ben"))
    shutil.copytree(tmp_path / "copied", here, dirs_exist_ok=True)
    assert sorted(rows(saves_in(here))) == ["Anna", "Ben"]


def test_an_earlier_release_that_runs_after_a_removal_makes_no_nameless_player(tmp_path):
    saves = saves_in(data := unpack(tmp_path / "data"))
    saves.remove_player(name := rows(saves)[0])
    before = sorted(saves.players.names()), sorted(rows(saves))
    (ledger,) = data.glob("backups/release-*/games/ledger.ndjson")
    (data / "games" / ledger.name).write_bytes(ledger.read_bytes().replace(name.encode(), b"?"))
    saves = saves_in(data)
    assert (sorted(saves.players.names()), sorted(rows(saves))) == before


@pytest.mark.parametrize("mark", ["-LAPTOP-7Q2", " (1)", " 2", ".sync-conflict-20270102-A"])
def test_a_second_copy_of_every_file_doubles_no_game_and_keeps_no_removed_name(tmp_path, mark):
    here, there = tmp_path / "here", tmp_path / "there"
    for name in "Anna", "Benno":
        played(saves_in(here), game(name))
    shutil.copytree(here, there)
    saves_in(here).remove_player("Benno")
    played(saves_in(there), game("Cleo"))
    for path, data in files_in(there).items():
        (here / path.relative_to(there)).with_stem(path.stem + mark).write_bytes(data)
    saves = saves_in(here)
    assert (sorted(rows(saves)), len(saves.games.newest())) == (["Anna", "Cleo"], 3)
    assert [path.name for path, data in files_in(here).items() if b"Benno" in data] == []
