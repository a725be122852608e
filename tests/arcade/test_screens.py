import pygame
import pytest

from game import i18n
from game.ai.brain import Stop
from game.arcade.rules.runs import Contest
from game.arcade.rules.tower import Run
from game.arcade.screens.show import FinaleScreen
from game.coach.progress import progress_of
from game.coach.rules.attempts import Grade, Task, judge
from game.engine.actions import Tally
from game.ui.screen import Go, Push
from tests.arcade.helpers import begin, best_peg, lose_every_life, win_floor, wrong_peg
from tests.ui.hands import Keyboard, Mouse, Pad
from tests.ui.player import ENTER, ESC, START


def get_ready(hand):
    hand.choose("ready")
    hand.player.wait(1)


DEVICES = pytest.mark.parametrize(
    ("device", "language"), [(Mouse, "de"), (Keyboard, "en"), (Pad, "de")]
)


def losing_peg(board):
    """One that gives the win away for good."""
    return next(
        peg
        for peg in board.legal_pegs
        if judge(Task(board, {}, 2), board, 2, peg, Stop()).grade is not Grade.SLOWER
    )


def solve(hand):
    attempt = hand.player.app.screen.daily.attempt
    while not attempt.solved:
        hand.drop(attempt.task.course[tuple(move.peg for move in attempt.moves)][0])
        hand.player.wait(1.5, 0.5)


def names(player, contest):
    return [entry.name for entry in player.saves.scores.ranking(contest)]


@DEVICES
def test_the_tower_is_played_to_its_list_with_one_device(player, device, language):
    i18n.set_language(language)
    hand = device(player)
    hand.choose("arcade")
    hand.choose("tower")
    get_ready(hand)
    tower = player.session.mode
    while not tower.table.match.is_over:
        hand.drop(best_peg(tower.table.match.board))
        player.until(lambda: not tower.table.is_program_to_move)
    player.wait(3)
    assert str(tower.run.score) in player.texts()
    for _life in range(3):
        hand.choose("next")
        hand.choose("resign")
        hand.choose("yes")
        player.wait(1)
    hand.choose("next")
    player.wait(1)
    assert "LOTTE" in player.texts()
    hand.choose("next")
    assert player.screen == "SigningScreen"
    hand.choose("ok")
    assert str(tower.run.score) in player.texts()
    hand.choose("done")
    assert (player.screen, len(names(player, Contest.TOWER))) == ("ArcadeScreen", 1)


def test_a_guest_who_signs_a_run_is_that_player_from_then_on(player):
    begin(player.session)
    win_floor(player.session)
    lose_every_life(player.session)
    player.app.follow(Go.GAME)
    for _scene in range(2):
        player.wait(1, 1)
        player.press(ENTER)
    player.press(*"ADA", ENTER)
    player.click("done")
    assert "Playing: ADA" in player.texts()
    player.click("back", "scores")
    player.click("tower")
    assert "ADA" in player.texts()


def test_a_run_that_was_left_at_a_result_goes_on_with_the_next_floor(player):
    player.click("arcade", "tower")
    get_ready(Mouse(player))
    win_floor(player.session.mode)
    player.wait(1)
    player.click("back", "tower")
    assert "Beat Lotte" in player.texts()
    player.click("resign", "yes")
    assert "four in a row" not in player.texts()


@DEVICES
def test_a_rush_is_played_to_its_list_with_one_device(player, device, language):
    i18n.set_language(language)
    hand = device(player)
    hand.choose("arcade")
    hand.choose("rush")
    rush = player.app.screen.rush
    while not rush.is_over:
        hand.drop(wrong_peg(rush) if rush.outcomes else rush.right_pegs[0])
        player.wait(2, 0.5)
    assert rush.outcomes == (True, False, False, False)
    hand.choose("missed1")
    assert player.app.screen.trainer.puzzle == rush.missed[1]
    player.app.follow(Go.BACK)
    player.wait(0.5)
    hand.choose("next")
    hand.choose("ok")
    assert (player.screen, len(names(player, Contest.RUSH))) == ("_ListAfterRun", 1)


@DEVICES
def test_the_daily_puzzle_is_solved_and_shared_with_one_device(player, device, language):
    i18n.set_language(language)
    player.saves.now = lambda: "2027-03-01T09:00:00+01:00"
    hand = device(player)
    hand.choose("arcade")
    hand.choose("daily")
    attempt = player.app.screen.daily.attempt
    hand.drop(losing_peg(attempt.board))
    player.until(lambda: attempt.verdict)
    assert attempt.is_refuted
    hand.choose("next")
    solve(hand)
    hand.choose("next")
    lines = {
        "en": "Fourfall 2027-03-01: win in 2 ×✓, streak 1",
        "de": "Fourfall 01.03.2027: Sieg in 2 ×✓, Serie 1",
    }
    assert player.window.paste() == lines[language]


def test_a_past_day_is_played_without_the_streak_and_no_future_one(player):
    player.saves.now = lambda: "2027-03-02T09:00:00+01:00"
    player.click("arcade", "daily")
    assert not player.control("after").enabled
    player.press(pygame.K_PAGEUP)
    assert "2027-03-01" in player.texts()
    solve(Mouse(player))
    player.click("after")
    solve(Mouse(player))
    assert player.app.screen.daily.streaks == (1, 1)
    player.click("before")
    assert "solved later" in player.texts()


def test_at_midnight_the_arcade_offers_the_new_day_and_an_open_puzzle_still_counts(player):
    player.saves.now = lambda: "2027-03-01T23:59:00+01:00"
    player.click("arcade", "daily")
    solve(Mouse(player))
    player.click("back")
    assert "SOLVED" in player.texts()
    player.saves.now = lambda: "2027-03-02T00:00:01+01:00"
    player.wait(0.25)
    assert "SOLVED" not in player.texts()
    player.click("daily")
    player.saves.now = lambda: "2027-03-03T00:05:00+01:00"
    solve(Mouse(player))
    assert player.app.screen.daily.streaks == (2, 2)


def test_a_solution_that_a_rush_has_shown_is_not_rated(player):
    player.click("arcade", "rush")
    rush = player.app.screen.rush
    while not rush.is_over:
        player.click_peg(wrong_peg(rush))
        player.wait(2, 1)
    before = progress_of(player.saves).training.rating
    player.click("missed0")
    player.click_peg(rush.missed[0].solutions[0])
    assert player.app.screen.trainer.attempt.solved
    assert progress_of(player.saves).training.rating == before


def test_the_clock_stands_and_no_cube_shows_until_the_player_is_ready(player):
    player.click("arcade", "tower")
    table = player.session.table
    player.wait(5, 1)
    assert "FOUR IN A ROW" in player.texts()
    player.press(ENTER, ENTER)  # a hasty second one drops no ball
    assert ("READY!" in player.texts(), table.clock(0), player.moves) == (True, 0, "")
    player.wait(1)
    player.click_peg(0)
    player.until(lambda: table.can_drop)
    player.pad(START)
    left = table.time_left(0)
    player.wait(5, 1)
    assert (table.time_left(0), "cube" in player.ids) == (left, False)
    player.pad(START)
    player.wait(3, 1)
    assert table.time_left(0) < left


def test_a_feat_is_cheered_beside_the_cube(player):
    player.click("arcade", "tower")
    get_ready(Mouse(player))
    tower = player.session.mode
    while not tower.earned.awards:
        player.until(lambda: tower.table.can_drop)
        player.click_peg(best_peg(tower.table.match.board))
    (cheer,) = (it for it in player.app.frame.strokes if str(it.args[:1]).endswith("!',)"))
    assert not player.target("cube").rect.colliderect(cheer.area)


@pytest.mark.parametrize("is_reduced", [False, True])
def test_the_ending_can_be_skipped_comes_to_rest_and_leads_on(player, is_reduced):
    player.app.context.change(reduced_motion=is_reduced)
    run = Run("c0ffee", Tally((10, 0)), 200_000)
    player.app.follow(Push(FinaleScreen(player.app.context, run, "human3")))
    player.wait(2, 1)
    if not is_reduced:
        assert "Lotte: " in player.texts()
        player.press(ENTER)
        assert player.app.step([], 0.5)
        player.wait(8, 4)
    assert "215000" in player.texts()
    assert not player.app.step([], 0.5)
    player.press(ENTER)
    assert player.screen == "ArcadeScreen"


def test_the_title_continues_a_run_and_shows_its_list_when_left_alone(player):
    tower = begin(player.session)
    win_floor(player.session)
    player.restart()
    assert "The Tower: Floor 2, 3 lives" in player.texts()
    player.press(ENTER)
    assert "Next: Lotte" in player.texts()
    player.press(ESC)
    player.click("tower_anew", "yes")
    assert player.session.mode.run.id != tower.run.id
    player.press(ESC, ESC)
    player.wait(9, 3)
    assert str(tower.run.score) in player.texts()


def test_a_renamed_player_keeps_the_open_run(player):
    player.saves.players.change("Anna")
    player.app.context.choose_player("Anna")
    tower = begin(player.session)
    win_floor(player.session)
    player.session.leave()
    player.saves.players.rename("Anna", "Jörg")
    player.click("arcade", "tower")
    assert player.session.mode.run.id == tower.run.id
    player.session.mode.give_up()
    assert names(player, Contest.TOWER) == ["Jörg"]
