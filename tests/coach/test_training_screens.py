from game.coach.progress import mark_seen, progress_of
from game.coach.rules.attempts import Grade, Verdict
from game.coach.rules.guessing import can_be_guessed
from game.coach.rules.practice import puzzles_on
from game.coach.screens.puzzle import PuzzleScreen
from game.ui.screen import Push
from tests.ui.player import ENTER, START, A, Y


def solve(player, *, helped=False):
    attempt = player.app.screen.trainer.attempt
    while not attempt.solved:
        player.pad(*[Y] * helped)
        player.click_peg(attempt.task.course[tuple(move.peg for move in attempt.moves)][-1])
        player.wait(1.5, 1.5)


def test_the_rating_rises_with_a_clean_solution_and_the_next_puzzle_follows_it(player):
    player.click("learn", "puzzles", "next")
    trainer = player.app.screen.trainer
    first, before = trainer.puzzle, progress_of(player.saves).training.rating
    solve(player)
    assert f"(+{trainer.gain})" in player.texts()
    player.press(ENTER)
    assert trainer.puzzle.rating > first.rating
    player.restart()
    progress = progress_of(player.saves)
    assert progress.training.rating > before and progress.puzzles == {first.id}


def test_a_puzzle_may_be_solved_in_the_frame_in_which_it_appears(player):
    player.click("learn", "puzzles", "topic-1")
    player.press("b")
    trainer = player.app.screen.trainer
    trainer.next()
    trainer.attempt.play(trainer.attempt.task.course[()][0])
    player.send()
    assert trainer.attempt.solved


def test_a_hint_gives_its_reason_and_costs_the_rating_once(player):
    player.click("learn", "puzzles", "topic-3")
    trainer = player.app.screen.trainer
    player.press("h")
    assert "forces a win in 3 moves." in player.texts()
    solve(player, helped=True)
    rating = progress_of(player.saves).training.rating
    assert trainer.gain < 0 and not progress_of(player.saves).puzzles
    player.press("u")
    solve(player)
    assert progress_of(player.saves).training.rating == rating


def test_a_wrong_defence_is_played_out_to_the_four(player):
    player.click("learn", "puzzles", "topic-defence")
    screen = player.app.screen
    attempt, puzzle = screen.trainer.attempt, screen.trainer.puzzle
    player.click_peg(min(set(puzzle.board.legal_pegs) - set(puzzle.solutions)))
    player.until(lambda: screen.picture().board.is_over)
    assert "That loses." in player.texts() and "Coach makes four" in player.texts()
    player.pad(A)
    assert attempt.takes_peg and screen.picture().board == puzzle.board
    player.pad(START, A)
    assert screen.trainer.puzzle != puzzle and screen.trainer.puzzle.theme == "defence"


def test_start_leads_to_the_button_that_skips_a_puzzle(player):
    player.click("learn", "puzzles", "next")
    trainer = player.app.screen.trainer
    first = trainer.puzzle
    player.pad(START)
    assert trainer.puzzle == first
    player.pad(A)
    assert trainer.puzzle != first and player.app.screen.focus == "cube"


def test_a_slower_win_does_not_give_the_faster_one_away(player, monkeypatch):
    def slower(_task, _board, _moves_left, peg, _stop):
        return Verdict(Grade.SLOWER, (peg,))

    monkeypatch.setattr("game.coach.rules.attempts.judge", slower)
    player.click("learn", "puzzles", "topic-1")
    screen = player.app.screen
    puzzle = screen.trainer.puzzle
    player.click_peg(min(set(puzzle.board.legal_pegs) - set(puzzle.solutions)))
    player.until(lambda: screen.trainer.attempt.verdict)
    player.wait(1)
    assert "faster way" in player.texts() and "You play" not in player.texts()
    assert not (screen.picture().marks or screen.picture().guides)


def test_a_puzzle_whose_solution_was_seen_is_not_rated(player):
    seen, fresh = [it for it in puzzles_on(1) if not can_be_guessed(it)][:2]
    mark_seen(player.saves, seen.id)
    gains = []
    for puzzle in (seen, fresh):
        player.app.follow(Push(screen := PuzzleScreen(player.app.context, None, puzzle)))
        player.send()
        player.click_peg(puzzle.solutions[0])
        assert screen.trainer.attempt.solved
        gains.append(screen.trainer.gain)
    assert gains[0] == 0 < gains[1]
