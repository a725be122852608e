import pygame
import pytest

from game import i18n
from game.ai.ladder import find_opponent
from game.coach.progress import progress_of
from game.coach.rules.lessons import LESSONS
from game.engine.actions import Seat
from game.i18n import _
from tests.games import UP_A_PEG
from tests.ui.player import DOWN, ENTER, ESC, START, A

AGAINST_MEDIUM = (Seat("Anna"), find_opponent("medium").seat())


def test_the_lens_shows_lines_and_is_no_help(player):
    table = player.sit_down("a1 b1")
    at = player.window.canvas.point(player.cell(0))
    player.send(pygame.Event(pygame.MOUSEBUTTONDOWN, pos=at, button=3))
    assert "through a1/1: Anna 6 (solid), Bernd 0" in player.texts()
    player.send(pygame.Event(pygame.WINDOWFOCUSLOST))
    assert "Open lines" not in player.texts() and not table.match.assisted


def test_a_player_who_always_has_the_threat_map_is_assisted_until_switching_it_off(player):
    player.saves.players.change("Anna", warnings=True)
    table = player.sit_down("", AGAINST_MEDIUM)
    assert player.app.screen.picture().threats and table.match.assisted
    player.click("threats")
    assert not player.app.screen.picture().threats and not table.profile(0).warnings


def test_games_are_listed_newest_first_and_copied_and_pasted(player):
    player.saves.players.choose(("Anna", ""))
    for moves in ("a1", UP_A_PEG, "b2 c3"):
        player.sit_down(moves)
    player.press(ESC)
    player.click("learn", "games")
    player.pad(DOWN)
    player.click("copy")
    assert UP_A_PEG in player.window.paste()
    player.window.copy("1. A1 b2\n2. c9")
    player.click("paste")
    assert "line 2, 'c9': not a peg" in player.texts()
    player.window.copy("1. A1 b2\n2. c3")
    player.click("ok", "paste", "play_on", "start")
    assert player.moves == "a1 b2 c3" and player.session.table.can_drop


@pytest.mark.parametrize("language", ["en", "de"])
@pytest.mark.slow
def test_all_lessons_from_the_title_with_a_wrong_try_on_each_step(player, language):
    i18n.set_language(language)
    player.click("learn", "lessons")
    for step in (step for lesson in LESSONS for step in lesson.steps):
        for peg in sorted(set(step.board.legal_pegs) - set(step.right_pegs))[:1]:
            player.click_peg(peg)
            assert _(step.clue) in player.texts() and player.app.screen.run.board == step.board
        player.click_peg(step.right_pegs[0])
        assert " ".join(_(step.praise).split()) in player.texts()
        player.press(ENTER)
    assert player.screen == "RoadScreen" and not player.window.canvas.squeezed
    player.restart()
    assert progress_of(player.saves).lessons == {lesson.id for lesson in LESSONS}


def test_new_game_shows_that_warnings_are_on_and_sets_them_for_each_player(player):
    player.saves.change_profile(warnings=True)
    player.click("remote", "two")
    assert player.control("warnings0").chosen
    player.click("warnings0", "cancel")
    assert player.saves.profile().warnings
    player.click("two", "warnings0", "warnings1", "start")
    assert [player.session.table.profile(seat).warnings for seat in (0, 1)] == [False, True]


def test_a_pad_picks_a_lesson_and_the_last_one_leads_to_those_skipped(player):
    player.click("learn", "lessons")
    player.pad(START, *[DOWN] * (len(LESSONS) - 1), A)
    for step in LESSONS[-1].steps:
        player.click_peg(step.right_pegs[0])
        player.press(ENTER)
    assert player.app.screen.run.step is LESSONS[0].steps[0]
