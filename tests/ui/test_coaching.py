from threading import Event

import pygame
import pytest

from game import i18n
from game.ai.brain import Stop
from game.ai.ladder import find_opponent
from game.coach.lessons import LESSONS
from game.coach.points import try_to_hold
from game.coach.puzzles import winning_pegs
from game.engine.actions import Seat
from game.i18n import _
from tests.coach.test_review import NO_SAFE_MOVE
from tests.games import UP_A_PEG
from tests.ui.player import DOWN, ENTER, ESC, START, A

AGAINST_MEDIUM = (Seat("Anna"), find_opponent("medium").seat())


def test_the_lens_shows_lines_and_is_no_help(player):
    table = player.sit_down("a1 b1")
    at = player.window.canvas.point(player.cell(0))
    player.send(pygame.Event(pygame.MOUSEBUTTONDOWN, pos=at, button=3))
    assert "through a1/1: 6 for amber (solid), 0 for blue" in player.texts()
    player.send(pygame.Event(pygame.WINDOWFOCUSLOST))
    assert "Open lines" not in player.texts() and not table.match.assisted


def test_warnings_are_off_by_default_and_count_as_help(player):
    table = player.sit_down("d4 a1 d1 a1 b2 a1", AGAINST_MEDIUM)
    assert not player.app.screen.picture().marks
    player.click("menu1", "warnings", "yes")
    player.wait(0.25)
    assert [(mark.cell, mark.sign) for mark in player.app.screen.picture().marks] == [(48, "!")]
    assert table.match.assisted


def test_one_input_after_a_loss_shows_why_and_offers_to_play_on(player):
    player.sit_down(UP_A_PEG, AGAINST_MEDIUM, starter=1)
    player.press(ENTER)
    review = player.app.screen
    player.until(lambda: review.mistake)
    assert "Ball 6 by Anna decided the game. a4 missed a block" in player.texts()
    assert (review.picture().hint, review.picture().guides[0].line.cells) == (0, (0, 16, 32, 48))
    player.press(ENTER)
    table = player.session.table
    assert (player.moves, table.can_drop, table.match.assisted) == ("a1 d4 a1 d1 a1", True, True)
    assert table.match.tally.wins == (0, 1)


def test_the_coach_says_when_it_finds_an_earlier_mistake(player, monkeypatch):
    has_read = Event()
    monkeypatch.setattr("game.coach.review._PROVING_THE_LOSS", 0)
    monkeypatch.setattr("game.coach.review._LAST_DOUBT", 0)
    monkeypatch.setattr(
        "game.coach.review.try_to_hold", lambda *args: has_read.wait(20) and try_to_hold(*args)
    )
    player.sit_down(NO_SAFE_MOVE, AGAINST_MEDIUM, starter=1)
    player.press(ENTER)
    screen = player.app.screen
    player.until(lambda: screen.mistake)
    assert "Ball 58 by Anna" in player.texts()
    has_read.set()
    player.until(lambda: screen.review.deciding_final)
    assert "the game was lost earlier, with ball 54." in player.texts()
    player.press("w")
    assert "Ball 54 by Anna decided the game." in player.texts()


def test_the_analysis_can_be_stopped_while_stepping_goes_on(player):
    player.sit_down(UP_A_PEG)
    player.press("r")
    player.click("analyse")
    player.press(pygame.K_LEFT, pygame.K_LEFT)
    assert not player.app.screen.review.done and "Ball 5 of 7." in player.texts()
    assert player.control("analyse").action.label == "Analyse"


def test_games_are_listed_newest_first_and_copied_and_pasted(player):
    for moves in ("a1", UP_A_PEG, "b2 c3"):
        player.sit_down(moves)
    player.press(ESC)
    player.click("learn", "games")
    player.pad(DOWN)
    player.click("copy")
    assert player.window.paste() == UP_A_PEG
    player.window.copy("1. A1 b2\n2. c9")
    player.click("paste")
    assert "line 2, 'c9': not a peg" in player.texts()
    player.window.copy("1. A1 b2\n2. c3")
    player.click("ok", "paste", "play_on")
    assert player.moves == "a1 b2 c3" and player.session.table.can_drop


def test_the_ladder_shows_each_names_record(player):
    player.sit_down(UP_A_PEG[:-3], AGAINST_MEDIUM)
    player.drop("a1")
    player.press(ESC)
    player.click("ladder")
    assert "★" not in player.texts()
    player.press(pygame.K_RIGHT)
    assert "Anna" in player.texts() and "threes. 1 0 0 ★" in player.texts()


@pytest.mark.parametrize("language", ["en", "de"])
def test_all_lessons_from_the_title_with_a_wrong_try_on_each_step(player, language):
    i18n.set_language(language)
    player.click("learn", "lessons")
    for step in (step for lesson in LESSONS for step in lesson.steps):
        for peg in sorted(set(step.board.legal_pegs) - set(step.right_pegs))[:1]:
            player.click_peg(peg)
            assert _(step.clue) in player.texts() and player.app.screen.exercise.board == step.board
        player.click_peg(step.right_pegs[0])
        assert " ".join(_(step.praise).split()) in player.texts()
        player.press(ENTER)
    assert player.screen == "NewGameScreen" and not player.window.canvas.squeezed
    player.restart()
    assert player.saves.profile().lessons == {lesson.id for lesson in LESSONS}


def test_a_puzzle_is_defended_and_only_counts_without_help(player):
    player.click("learn", "puzzles", "grade3")
    player.press(pygame.K_RIGHT, ENTER)
    screen = player.app.screen
    player.click_peg(min(set(screen.exercise.board.legal_pegs) - set(screen.puzzle.solutions)))
    assert "That does not force a win in 3 moves." in player.texts()
    for helped in (True, False):
        player.press("u", *"h" * helped)
        for left in (3, 2, 1):
            player.click_peg(winning_pegs(screen.exercise.board, left, Stop())[-1])
            player.wait(1)
        assert screen.exercise.solved
        assert (screen.puzzle.id in player.saves.profile().puzzles) is not helped


def test_new_game_shows_that_warnings_are_on_and_sets_them_for_each_player(player):
    player.saves.change_profile(warnings=True)
    player.click("two")
    assert player.control("warnings0").chosen
    player.click("warnings0", "cancel")
    assert player.saves.profile().warnings
    player.click("two", "warnings0", "warnings1", "start")
    assert [player.session.table.profile(seat).warnings for seat in (0, 1)] == [False, True]


def test_a_pad_picks_a_lesson_and_the_last_one_leads_to_those_skipped(player):
    player.click("learn", "lessons")
    player.pad(START, *[DOWN] * 5, A)
    for step in LESSONS[-1].steps:
        player.click_peg(step.right_pegs[0])
        player.press(ENTER)
    assert player.app.screen.step is LESSONS[0].steps[0]
