from random import Random

import pytest

from game.ai import tactics
from game.ai.arena import play_out
from game.ai.ladder import find_opponent
from game.engine import Board, format_moves
from game.engine.actions import Action, Seat, Verb
from game.play.reactions import PATIENCE, Occasion, occasion
from tests.games import UP_A_PEG, match_of

SEATS = Seat("Anna"), find_opponent("medium").seat()
ITS_THREE = "b2 a1 c4 a1 d2 a1"


def after(moves, **circumstances):
    return occasion(match_of(moves, SEATS), 1, **circumstances)


@pytest.mark.parametrize(
    ("moves", "expected"),
    [
        ("", Occasion.OPENING),
        ("a1", Occasion.OPENING),
        ("a1 d4 a1 d1 a1 a1", Occasion.HAS_BLOCKED),
        ("a1 d4 a1 d1 a1 b2 c3 a1", Occasion.ESCAPED),
        (f"{ITS_THREE} a1", Occasion.WAS_BLOCKED),
        (f"{ITS_THREE} a1 b3", Occasion.WAS_BLOCKED),
        (f"{ITS_THREE} a1 b3 b3 b3", Occasion.OPENING),
        (f"{ITS_THREE} a1 b3 b3 b3 c1 c1", Occasion.MIDDLE),
        (f"{ITS_THREE} b3 a1", Occasion.WON),
        (UP_A_PEG, Occasion.LOST),
    ],
)
def test_it_reacts_to_what_has_happened(moves, expected):
    assert after(moves) is expected


def test_it_notices_a_long_wait_and_a_move_taken_back():
    assert after("a1 d4", waited=PATIENCE) is Occasion.KEPT_WAITING
    assert after("a1", waited=PATIENCE) is Occasion.OPENING
    match = match_of("a1 d4 b2 c3", SEATS)
    for verb in (Verb.UNDO, Verb.THINK):
        match = match.apply(Action(verb, 0, match.setup.at))
        assert occasion(match, 1) is Occasion.TAKEN_BACK


def test_it_boasts_only_of_a_threat_that_is_marked_on_the_board():
    assert after(ITS_THREE) is Occasion.OPENING
    assert after(ITS_THREE, shown=True) is Occasion.THREATENS


@pytest.mark.slow
def test_a_threat_that_stands_never_shows():
    """Whichever of its quiet moves the program makes, threat or not, it says the same."""
    rng, compared = Random(1), 0
    for _game in range(3):
        moves = play_out([find_opponent("amateur").brain()] * 2, [], rng)
        for balls in range(5, len(moves), 2):
            board, said, threats = Board.after(moves[:balls]), set(), set()
            for peg in board.legal_pegs:
                answered = board.drop(peg)
                if not answered.is_over and not answered.occupied & tactics.blocks(board):
                    said.add(after(format_moves([*moves[:balls], peg])))
                    threats.add(bool(tactics.blocks(answered)))
            assert len(said) <= 1
            compared += len(threats) == 2
    assert compared > 5
