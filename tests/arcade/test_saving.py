import json
import shutil
from contextlib import closing
from pathlib import Path

import pytest

from game.arcade.daily import Daily
from game.arcade.mode import settle_runs
from game.arcade.rules import rush
from game.arcade.rules.runs import Contest, Day
from game.arcade.rushing import Rushing
from game.arcade.saved import days_of, keep_day, open_rush
from game.coach.rules.puzzles import puzzle_id
from game.highscore.lists import ListName
from game.play import fair_play
from tests.arcade.helpers import begin, lose_every_life, win_floor, wrong_peg
from tests.games import NOW, start
from tests.store.sample import EXPECTED, unpack

SAMPLE = Path(__file__).parent / "format1"


@pytest.fixture
def session(folder):
    with closing(start(folder.path)) as running:
        running.saves.players.choose(("Anna", ""))
        yield running


def listed(session, contest=Contest.TOWER):
    return [(it.name, it.score) for it in session.saves.scores.ranking(contest)]


def killed(session, target):
    """A start from the files as they are at this moment."""
    shutil.rmtree(target, ignore_errors=True)
    shutil.copytree(session.saves.folder.path, target, ignore=shutil.ignore_patterns("locks"))
    return closing(start(target))


def a_finished_run(session):
    tower = begin(session)
    win_floor(session)
    lose_every_life(session)
    session.leave()
    return tower.run


def a_finished_rush(saves):
    play = Rushing(saves)
    while not play.is_over:
        play.play(wrong_peg(play) if len(play.outcomes) >= 2 else play.right_pegs[0])
        play.tick(2)
    return play


def test_a_kill_at_any_step_loses_no_run(session, tmp_path):
    tower = begin(session)

    def check():
        with killed(session, tmp_path / "after") as after:
            after.resume(after.game_to_continue())
            assert (after.mode.run, after.mode.earned) == (tower.run, tower.earned)
            assert after.table.match == tower.table.match

    win_floor(session, check)
    for _life in range(3):
        session.play_again()
        check()
        tower.table.resign()
    with killed(session, tmp_path / "after") as after:
        assert listed(after) == [("Anna", tower.run.score)]
        assert after.game_to_continue() is None


def test_its_games_are_unrated_and_on_no_other_list(session):
    a_finished_run(session)
    results = session.saves.scores
    assert not results.unsigned
    assert not results.rankings()[ListName.ETERNAL]
    assert not session.saves.players.record("Anna").total.games


def test_the_clock_costs_a_life(session):
    tower = begin(session)
    session.tick(59)
    assert tower.run.lives == 3
    session.tick(2)
    assert tower.run.lives == 2


def test_a_run_that_was_given_up_keeps_its_score_and_cannot_go_on(session):
    tower = begin(session)
    win_floor(session)
    score = tower.run.score
    tower.give_up()
    session.leave()
    assert listed(session) == [("Anna", score)]
    assert session.game_to_continue() is None


def test_a_retry_has_another_position_and_the_open_one_gets_no_help(session):
    begin(session)
    for _floor in range(3):
        win_floor(session)
        session.play_again()
    first = session.table.match.board
    session.table.resign()
    second = session.play_again().match.board
    session.leave()
    assert puzzle_id(first) != puzzle_id(second)
    assert fair_play.help_on(session.saves, second).refusal
    assert not fair_play.help_on(session.saves, first).refusal


def test_a_removed_players_run_is_not_entered_again(session):
    a_finished_run(session)
    session.saves.remove_player("Anna")
    assert settle_runs(session.saves) == listed(session) == []


def test_rushes_and_streaks_outlive_the_database(session, folder):
    play = a_finished_rush(session.saves)
    keep_day(session.saves, solved := Day("Anna", 740_000, solved_at=NOW))
    keep_day(session.saves, Day("Anna", 740_000, misses=3))
    (folder.path / "fourfall.db").unlink()
    with closing(start(folder.path)) as again:
        assert listed(again, Contest.RUSH) == [("Anna", play.points)]
        assert days_of(again.saves, "Anna") == [solved]


def test_the_command_shows_renames_and_removes_runs(session, fourfall):
    run, play = a_finished_run(session), a_finished_rush(session.saves)
    assert fourfall("scores", "rename", play.id, "Jörg").stdout == "Anna is now Jörg.\n"
    assert "RUSH\nPLACE  1: Jörg...." in fourfall("scores", "--arcade").stdout
    assert fourfall("scores", "remove", run.id, "no-such-id").returncode == 2
    assert fourfall("scores", "remove", run.id).stdout == f"Removed: Anna {run.score}\n"
    session.saves.folder.reload()
    settle_runs(session.saves)
    lists = json.loads(fourfall("scores", "--arcade", "--json").stdout)
    assert (lists["tower"], [it["id"] for it in lists["rush"]]) == ([], [play.id])


def test_verify_and_rename_cover_both_lists(session, folder, fourfall):
    run, play = a_finished_run(session), a_finished_rush(session.saves)
    assert fourfall("players", "rename", "Anna", "Jörg").returncode == 0
    sound = fourfall("scores", "verify")
    assert sound.stdout.splitlines()[:2] == [f"Jörg {run.score}: ok", f"Jörg {play.points}: ok"]
    session.saves.folder.change(lambda db: db.update("entries", "1", score=12345))
    edited = fourfall("scores", "verify")
    assert (edited.returncode, edited.stdout.count("WRONG")) == (1, 2)


def test_a_killed_rush_goes_on_with_its_puzzle_and_its_clock(session, tmp_path):
    play = Rushing(session.saves)
    play.play(play.right_pegs[0])
    play.tick(1)
    play.play(wrong_peg(play))
    play.tick(2)
    play.tick(40)
    with killed(session, tmp_path / "after") as after:
        again = Rushing(after.saves)
        assert (again.id, again.puzzle, again.outcomes) == (play.id, play.puzzle, (True, False))
        assert again.seconds_left == rush.SECONDS - 40
        after.saves.players.choose(("Bernd", ""))
        assert open_rush(after.saves) is None
    play.tick(140)
    assert play.is_finished
    assert listed(session, Contest.RUSH) == [("Anna", 100)]
    assert open_rush(session.saves) is None


def test_the_daily_puzzle_builds_a_streak_across_restarts(folder):
    for number, now in enumerate(("2027-03-01T23:00:00+01:00", "2027-03-02T07:00:00+01:00"), 1):
        with closing(start(folder.path, now=lambda now=now: now)) as session:
            today = Daily(session.saves)
            attempt = today.attempt
            while not attempt.solved:
                if attempt.takes_peg:
                    attempt.ask_hint()
                    attempt.play(attempt.hint)
                today.tick(2)
            today.again()
            today.tick(1)
            assert Daily(session.saves).streaks == (number, number)
            assert Daily(session.saves).day.helped
            session.saves.players.choose(("Bernd", ""))
            assert Daily(session.saves).streaks == (0, 0)
            session.saves.players.choose(("", ""))


def test_the_sample_of_the_first_format_opens(folder, fourfall):
    shutil.copytree(SAMPLE, folder.path)
    assert fourfall("scores", "verify").stdout.endswith("2 ok, 0 unchecked, 0 wrong.\n")
    with closing(start(folder.path)) as session:
        assert [day.misses for day in days_of(session.saves, "Anna")] == [1]


def test_the_sample_of_release_1_1_keeps_its_runs_and_streaks(tmp_path, fourfall):
    data = unpack(tmp_path)
    assert json.loads(fourfall("scores", "--arcade", "--json").stdout) == EXPECTED["arcade"]
    assert fourfall("scores", "verify").stdout.splitlines() == EXPECTED["verify"]
    streaks = {it["name"]: it["streak"] for it in json.loads(fourfall("players", "--json").stdout)}
    assert streaks == {name: EXPECTED["profiles"][name]["streaks"]["best"] for name in streaks}
    with closing(start(data)) as session:
        (climb,) = settle_runs(session.saves)
        session.saves.players.choose(("Jörg", ""))
        assert session.saves.games.is_of("Ben", climb.key) and open_rush(session.saves).answers


def test_a_damaged_file_falls_back_on_its_copy_whose_names_stay_text(folder):
    shutil.copytree(SAMPLE, folder.path)
    path = folder.path / "arcade.json"
    edited = path.read_text(encoding="utf-8").replace("Anna", "An\\u001bna\\n")
    path.with_name("arcade.copy.json").write_text(edited, encoding="utf-8")
    path.write_text(edited[:90], encoding="utf-8")
    with closing(start(folder.path)) as session:
        assert listed(session, Contest.RUSH) == [("Anna", 200)]


def test_a_run_goes_on_in_the_terminal(session, fourfall):
    begin(session)
    win_floor(session)
    session.leave()
    played = fourfall("play", "--text", "--continue", input="again\nquit\n")
    assert (played.returncode, "Lotte" in played.stdout) == (0, True)


def test_the_command_gives_a_dates_puzzle_as_the_list_has_it(fourfall):
    listed = json.loads(fourfall("puzzles", "--json").stdout)
    old = json.loads(fourfall("puzzles", "--daily", "2025-03-16", "--json").stdout)
    assert (old["id"], old in listed) == ("e5fb5055b5", True)
    wrong = fourfall("puzzles", "--daily", "2027-02-30")
    assert (wrong.returncode, "'2027-02-30' is not a date" in wrong.stderr) == (2, True)
