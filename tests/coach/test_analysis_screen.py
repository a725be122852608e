import pygame
import pytest

from game.coach.screens.analysis import AnalysisScreen, scratch
from game.engine import Board, Side, parse_peg
from game.engine.positions import format_position
from game.engine.variations import Variations
from game.ui.screen import Push
from tests.ui.player import DOWN, ESC, RIGHT, START, A, X, Y

DOUBLE = "a1 a3 b1 b4 d2 c2 d3 b2"


def open_board(player):
    player.app.follow(Push(screen := AnalysisScreen(player.app.context)))
    player.send()
    return screen


def paste(player, text):
    player.window.copy(text)
    player.press("v", mod=pygame.KMOD_CTRL)


def test_every_peg_shows_its_worth_and_the_best_line_is_played_out(player):
    screen = open_board(player)
    paste(player, DOUBLE)
    player.until(lambda: screen.bench.moves and screen.bench.moves[0].win_in == 2)
    player.send()
    signs = {cell: text for cell, _colour, text in screen.picture().tags}
    assert (len(signs), signs[parse_peg("d1")]) == (16, "+2")
    assert "d1 Win in 2" in player.texts()
    player.click("best")
    player.wait(3)
    assert screen.tree.board.winner is Side.FIRST


def test_variations_are_made_by_pad_and_are_there_after_a_restart(player):
    screen = open_board(player)
    player.drop("a1 b2 c3")
    player.pad(X, X, RIGHT, A, X, Y)
    assert str(screen.tree) == "a1 b2 (d3) c3"
    player.pad(START, RIGHT, DOWN)
    player.click("promote")
    player.restart()
    assert str(open_board(player).tree) == "a1 d3 (b2 c3)"


def test_a_position_with_variations_is_copied_saved_and_opened(player, tmp_path):
    text = "xo,,,/,,,/,,,/,,,x\nb2 (c3 c3) b3"
    screen = open_board(player)
    paste(player, text)
    player.click("menu0", "copy")
    assert player.window.paste() == text
    player.click("menu0", "share", "txt")
    player.send(pygame.Event(pygame.DROPFILE, file=str(tmp_path)))
    player.until(lambda: "ok" in player.ids)
    player.click("ok")
    player.press("n")
    (saved,) = tmp_path.glob("*.txt")
    assert not screen.tree.board.occupied
    player.send(pygame.Event(pygame.DROPFILE, file=str(saved)))
    assert str(screen.tree) == text
    paste(player, "xx,,,/,,,/,,,/,,,")
    assert "has 2 of the balls" in player.texts() and str(screen.tree) == text


@pytest.mark.parametrize("wipe", ["n", "x", "ynr"])
def test_wiped_moves_are_brought_back_by_undo_and_later_from_the_menu(player, wipe):
    screen, text = open_board(player), "a1 b2 (d3) c3"
    paste(player, text)
    player.press(*wipe)
    assert str(screen.tree) != text
    player.press("z", mod=pygame.KMOD_CTRL)
    assert str(screen.tree) == text
    player.press(*wipe)
    player.drop("d4")
    player.click("menu0", "restore")
    player.restart()
    assert str(open_board(player).tree) == text


def test_a_board_opened_from_a_puzzle_or_review_leaves_the_kept_study_alone(player):
    open_board(player)
    player.drop("a1 b1")
    player.app.follow(Push(AnalysisScreen(player.app.context, scratch(Variations(Board()), 0))))
    player.send()
    player.drop("d4")
    player.restart()
    assert str(open_board(player).tree) == "a1 b1"


def test_against_a_three_only_the_block_has_a_tag(player):
    screen = open_board(player)
    paste(player, "a1 d4 a1 d1 a1")
    player.press("a")
    player.until(lambda: sum(it.win_in == 1 for it in screen.bench.moves) == 15)
    assert [tag.cell for tag in screen.picture().tags] == [48]


@pytest.mark.parametrize(("key", "mod"), [("v", 0), ("+", pygame.KMOD_CTRL)])
def test_in_3d_or_with_large_text_only_the_best_pegs_and_the_one_pointed_at_have_a_tag(
    player, key, mod
):
    screen = open_board(player)
    paste(player, DOUBLE)
    player.press(key, mod=mod)
    player.press("a")  # the cursor goes to a1
    player.until(lambda: screen.bench.moves)
    pegs = {tag.cell % 16 for tag in screen.picture().tags}
    assert parse_peg("a1") in pegs and len(pegs) <= 4


def test_a_position_is_set_up_in_any_order_and_played_on(player):
    screen = open_board(player)
    player.press("y", "o")
    player.drop("b1 c1 d4 d4 d4 d4")
    assert not player.control("done").enabled
    player.press("e", *"d4" * 4, "x")
    player.drop("a1 b1 a2")
    player.press(ESC)
    player.click("no", "done")
    assert format_position(screen.tree.board) == "x,ox,o,/x,,,/,,,/,,,"
    board = screen.tree.board
    player.click("play_on", "start")
    assert player.session.table.match.board == board and player.session.table.can_drop


@pytest.mark.parametrize("answer", ["yes", "no"])
def test_the_engine_keeps_quiet_on_an_open_game_until_that_counts_as_help(player, answer):
    key = player.sit_down(DOUBLE).journal.key
    player.press(ESC)
    screen = open_board(player)
    paste(player, DOUBLE)
    assert screen.bench.analysis is None and "still open" in player.texts()
    player.click("analyse", answer)
    is_assisted = player.saves.games.read(key).assisted
    assert is_assisted == (screen.bench.analysis is not None) == (answer == "yes")
