from random import Random

from game.ai.brain import Stop
from game.ai.search import master
from game.arcade.mode import Tower


def begin(session):
    session.start(Tower.begin(session))
    return session.mode


def best_peg(board):
    return master().choose(board, Random(1), Stop())


def win_floor(session, after_each_step=lambda: None):
    while not (table := session.table).match.is_over:
        balls = len(table.match.moves)
        if table.can_drop:
            session.tick(1.5)
            table.drop(best_peg(table.match.board))
        while len(table.match.moves) == balls:
            session.tick(0.001)
            session.wait(0.001)
        after_each_step()
    assert table.match.winner == 0


def lose_every_life(session):
    while session.mode.can_play_again or not session.table.match.is_over:
        if session.table.match.is_over:
            session.play_again()
        session.table.resign()


def wrong_peg(rush):
    return next(peg for peg in rush.board.legal_pegs if peg not in rush.right_pegs)
