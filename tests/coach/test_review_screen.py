from threading import Event

import pygame
import pytest

from game import i18n
from game.ai.ladder import find_opponent
from game.coach.rules.review import Review
from game.engine import Side, parse_peg
from game.engine.actions import Seat
from tests.coach.test_review import LOST_BEFORE_THE_SLIP, NO_SAFE_MOVE
from tests.games import HANG_GUARD, UP_A_PEG
from tests.ui.player import DOWN, ENTER, ESC, A, B, X, Y

AGAINST_MEDIUM = (Seat("Anna"), find_opponent("medium").seat())


@pytest.fixture(autouse=True)
def quick_reviews(monkeypatch):
    budgets = "_TRIALS _MORE_PROOFS _FIRST_ESTIMATE _ESTIMATE _FIRST_CHECK _CHECK _ONLY_MOVE"
    for name in (*budgets.split(), "_OUTLOOK"):
        monkeypatch.setattr(f"game.coach.rules.review.{name}", 300)
    monkeypatch.setattr("game.coach.rules.review._PROVING_THE_LOSS", 50_000)


def ask_why(player, moves):
    player.saves.players.choose(("Anna", ""))
    player.sit_down(moves, AGAINST_MEDIUM, starter=1)
    player.press(ENTER)
    screen = player.app.screen
    player.until(lambda: screen.debrief.mistake)
    return screen


def signs(screen):
    return {mark.cell: mark.sign for mark in screen.picture().marks}


def test_one_input_after_a_loss_shows_the_slip_and_play_goes_on_from_before_it(player):
    screen = ask_why(player, UP_A_PEG)
    assert "Bruno had three in a line, open on a1" in player.texts()
    assert "You had to block on a1." in player.texts()
    assert signs(screen) == {12: "×", 48: "!"}
    assert [guide.line.cells for guide in screen.picture().guides] == [(0, 16, 32, 48)]
    assert not {"graph", "moves", "board"} & set(player.ids)
    player.click("whole")
    assert " 6. a4 ??" in player.texts() and {"graph", "moves", "board"} <= set(player.ids)
    player.click("play_on", "start")
    table = player.session.table
    assert (player.moves, table.can_drop, table.match.assisted) == ("a1 d4 a1 d1 a1", True, True)


def test_variations_are_kept_with_their_game(player):
    ask_why(player, UP_A_PEG)
    player.click("whole", "board")
    assert player.app.screen.tree.line == player.app.screen.tree.main_line
    player.drop("c2 c3")
    player.saves.players.rename("Anna", "Anne")
    player.restart()
    player.click("learn", "games", "review", "board")
    text = str(player.app.screen.tree)
    assert "(c2 c3)" in text and "Anne" in text
    assert "a4?? {Bruno had three" in text and "The block was a1.}" in text


def test_what_is_shared_names_both_sides_and_tells_namesakes_apart(player):
    player.sit_down(UP_A_PEG, (Seat("Bruno"), AGAINST_MEDIUM[1]), starter=1)
    assert "BOT BRUNO" in player.texts()
    player.press(ENTER)
    player.until(lambda: player.app.screen.debrief.mistake)
    assert "Bot Bruno had three in a line" in player.texts()
    player.click("whole", "share", "copy")
    text = player.window.paste()
    assert '[First "Bot Bruno"]' in text and "{Bot Bruno had" in text and "You" not in text


@pytest.mark.parametrize(("start", "opening"), [("", ""), ("xo,,,/,,,/,,,/,,,\n", "a1 a1 ")])
def test_a_pasted_game_brings_its_notes_to_the_analysis_board(player, start, opening):
    moves = "b2! {Mine.} c3 (d4?) b2"
    player.click("learn", "games")
    player.window.copy(f'[Date "2031-05-17"]\n{start}{moves}')
    player.click("paste", "board")
    tree = player.app.screen.tree
    assert str(tree).endswith(f"\n{opening}{moves}") and tree.tags["Date"] == "2031-05-17"


def test_the_slip_in_german(player):
    i18n.set_language("de")
    ask_why(player, UP_A_PEG)
    assert "Du hättest auf a1 blocken müssen." in player.texts()


@pytest.mark.slow
def test_the_slip_leads_on_to_the_turning_point_whose_move_is_kept_secret(player, monkeypatch):
    monkeypatch.setattr("game.coach.rules.review._PROVING_THE_LOSS", 1_000_000)
    screen = ask_why(player, LOST_BEFORE_THE_SLIP)
    assert "THE SLIP" in player.texts() and "Your ball 34" in player.texts()
    player.pad(X)
    player.until(lambda: screen.debrief.ball == 32)
    assert "THE TURNING POINT" in player.texts() and "Can you find it?" in player.texts()
    assert screen.picture().hint is None
    player.press("f", "c", "3")
    assert "Solved!" in player.texts()
    player.press(ESC)
    assert "With c3, a win could have been forced." in player.texts()
    player.until(lambda: screen.debrief.review.done)
    for _ in screen.debrief.review.mistakes:
        player.pad(X)
        assert screen.debrief.mistake.side is Side.SECOND


def test_a_pad_is_shown_the_count_down_and_then_the_better_move(player):
    screen = ask_why(player, NO_SAFE_MOVE)
    assert "Bruno could force a win: the safe moves run out" in player.texts()
    assert "Bruno made four on a4 in layer 3, with ball 63. You had run out" in player.texts()
    player.pad(Y)
    assert "how the game really went" in player.texts() and "wins with ball" not in player.texts()
    playback, counts, said = screen.debrief.playback, [], set()
    while playback.playing:
        numbers = [sign for sign in signs(screen).values() if sign.isdigit()]
        if not screen.debrief.shows_better_line and playback.frame.safe_cells:
            assert f" {len(numbers)} safe move" in player.texts()
            counts.append(len(numbers))
        said.add((screen.debrief.shows_better_line, screen.picture().board.winner))
        player.send(after=playback.frame.seconds)
    assert counts == list(range(len(counts), 0, -1)) and len(counts) > 3
    assert (False, Side.FIRST) in said
    assert "A what-if from ball 54 on, where the game went on with a2." in player.texts()
    assert screen.picture().board.is_over and screen.picture().board.winner is not Side.FIRST
    player.pad(B)
    assert player.screen == "ReviewScreen" and screen.debrief.playback is None


def test_a_wrong_try_is_refuted_and_a_loss_leads_to_its_lesson(player):
    screen = ask_why(player, UP_A_PEG)
    player.pad(DOWN, A)
    player.click_peg(parse_peg("b2"))
    player.until(lambda: screen.picture().board.is_over)
    assert (
        "That loses." in player.texts() and "Bruno makes four on a1 in layer 4." in player.texts()
    )
    player.pad(A)
    assert screen.debrief.attempt.takes_peg
    player.click("back", "practise", "lesson")
    assert player.app.screen.run.lesson.id == "defence"


def test_a_review_is_kept_and_its_mistake_comes_back_as_a_puzzle(player):
    screen = ask_why(player, UP_A_PEG)
    player.until(lambda: not screen.debrief.is_working)
    player.restart()
    player.click("learn", "games", "review")
    debrief = player.app.screen.debrief
    assert debrief.review.done and not debrief.is_working
    assert debrief.review.mistakes == screen.debrief.review.mistakes
    player.click("back", "back", "puzzles")
    assert "My mistakes: 1 due" in player.texts()
    player.click("mistakes")
    assert "In the game, a4 was played here." in player.texts()
    player.drop("a1")
    player.press(ENTER)
    assert "My mistakes: 0 due" in player.texts()


def test_the_coach_shows_progress_and_says_when_it_comes_to_blame_another_ball(player, monkeypatch):
    has_read, worst = Event(), Review._worst
    monkeypatch.setattr(Review, "_try_the_advice", lambda _review: has_read.wait(HANG_GUARD))
    monkeypatch.setattr(Review, "_worst", lambda it: worst(it) if has_read.is_set() else 52)
    screen = ask_why(player, NO_SAFE_MOVE)
    assert "ball 52" in player.texts() and "Looking deeper" in player.texts()
    player.send(pygame.Event(pygame.KEYDOWN, key=pygame.K_c, mod=pygame.KMOD_CTRL, unicode=""))
    assert player.window.paste().startswith("[") and not set("?{") & set(player.window.paste())
    has_read.set()
    player.until(lambda: not screen.debrief.is_working)
    assert "A deeper look shows that ball 54 gave away more." in player.texts()
    player.press("w")
    assert "Your ball 54" in player.texts()


def test_the_analysis_can_be_stopped_while_stepping_goes_on(player, monkeypatch):
    monkeypatch.setattr("game.coach.rules.review._FIRST_ESTIMATE", 10**10)
    player.sit_down(UP_A_PEG)
    player.press("r")
    player.click("analyse")
    player.press(pygame.K_LEFT, pygame.K_LEFT)
    assert not player.app.screen.debrief.review.done and "Ball 5 of 7." in player.texts()
    assert player.control("analyse").action.label == "Analyse"


def test_the_answer_to_a_resigned_game_says_how_it_ended_and_a_step_shows_all_of_it(player):
    player.sit_down(UP_A_PEG[:-3]).resign()
    player.wait(1)
    player.press("w")
    assert "resigns." in player.texts() and "graph" not in player.ids
    player.press(pygame.K_LEFT)
    assert "graph" in player.ids
