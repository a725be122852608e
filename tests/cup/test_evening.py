import json
import shutil
from contextlib import closing

import pytest

from game.ai.ladder import LADDER
from game.cup import saved
from game.cup.mode import Evening
from game.cup.rules import planning, progress
from game.cup.rules.cup import Format, Handicap
from game.engine import parse_moves
from game.engine.actions import Action, Seat, Verb
from game.errors import InputError
from tests.games import UP_A_PEG, start

FAMILY = [Seat(name) for name in ("Anna", "Jörg", "Mia")]


@pytest.fixture
def session(folder):
    with closing(start(folder.path)) as running:
        yield running


def begin(session, seats=FAMILY, handicap=Handicap.NONE):
    plan = planning.propose(len(seats), 30, Format.ROUND_ROBIN, handicap)
    session.start(Evening.begin(session, plan, seats))
    return session.mode


def let_win(evening, name):
    """Plays the next game, which `name` wins if they are in it, and else the one who begins."""
    evening.play_again()
    first = "d4 " * (evening.call.seats[1].name == name)
    for peg in parse_moves(first + UP_A_PEG):
        assert evening.table.drop(peg)


def test_a_kill_at_any_step_loses_nothing_and_the_winner_keeps_the_trophy(
    session, tmp_path, fourfall
):
    evening = begin(session)

    def check():
        shutil.rmtree(copy := tmp_path / "after", ignore_errors=True)
        shutil.copytree(session.saves.folder.path, copy, ignore=shutil.ignore_patterns("locks"))
        with closing(start(copy)) as after:
            after.resume(after.game_to_continue())
            assert (after.mode.cup, after.mode.call) == (evening.cup, evening.call)
            assert after.table.match == evening.table.match

    evening.play_again()
    evening.table.drop(0)
    check()
    evening.table.resign()
    check()
    while evening.call:
        let_win(evening, evening.seats[evening.cup.games[0].winner].name)
    winner = evening.seats[evening.cup.games[0].winner].name
    assert session.game_to_continue() is None
    session.close()
    assert fourfall("players", "rename", winner, "Zoë").returncode == 0
    listed = json.loads(fourfall("players", "--json").stdout)
    assert {it["name"]: it["trophies"] for it in listed if it["trophies"]} == {"Zoë": 1}


def test_going_to_bed_or_finishing_in_the_middle_of_a_game_gives_nobody_that_game(session):
    evening = begin(session, [*FAMILY, Seat("Opa")])
    for stop in (lambda: evening.leave(evening.call.pair[0]), evening.finish):
        evening.play_again()
        for peg in range(8):
            evening.table.drop(peg)
        stop()
        assert evening.table.match.is_aborted
    assert (evening.cup.games, evening.call, progress.winners(evening.cup)) == ([], None, [])
    assert not any(session.saves.players.record(it.name).total.games for it in evening.seats)


@pytest.mark.parametrize("handicap", list(Handicap))
def test_a_handicap_helps_the_weaker_person_and_leaves_the_game_unrated(session, handicap):
    session.saves.players.change("Anna", warnings=True)  # her own choice is no handicap
    evening = begin(session, [FAMILY[0], LADDER[0].seat(), LADDER[6].seat()], handicap)
    while (names := {seat.name for seat in evening.call.seats}) != {"Anna", "Hedda"}:
        assert (evening.call.aided, len(set(evening.call.clocks))) == (None, 1), names
        evening.play_again()
        evening.table.record(timeout(session, evening))
    evening.play_again()
    table, anna = evening.table, evening.call.seats.index(FAMILY[0])
    more = table.time_left(anna) - table.time_left(1 - anna)
    assert (more > 0, table.warns(anna)) == (handicap is Handicap.TIME, handicap is Handicap.AID)
    assert table.match.is_rated == (handicap is Handicap.NONE)


def timeout(session, evening):
    return Action(Verb.TIMEOUT, evening.table.match.turn, session.saves.now())


def test_a_removed_or_merged_player_has_left(session):
    begin(session, [*FAMILY, Seat("Opa"), Seat("Annie")]).play_again()
    session.leave()
    session.saves.remove_player("Opa")
    session.saves.players.rename("Annie", "Anna")
    session.start(evening := Evening.reopen(session))
    assert {evening.seats[it] for it in evening.cup.present} == set(FAMILY)
    assert progress.games_left(evening.cup) == 3


def test_a_second_window_cannot_take_the_cup(session, folder):
    begin(session)
    with closing(start(folder.path)) as other, pytest.raises(InputError, match="another window"):
        Evening.reopen(other)


def test_a_cup_goes_on_in_the_terminal(session, fourfall):
    let_win(begin(session), "Anna")
    session.leave()
    moves = "\n".join(("again", *UP_A_PEG.split(), "", "quit", ""))
    assert fourfall("play", "--text", "--continue", input=moves).returncode == 0
    session.saves.folder.reload()
    assert len(saved.latest_cup(session.saves)[1].games) == 2


def test_in_the_terminal_a_ball_goes_back_only_when_the_other_has_agreed(session, fourfall):
    begin(session).play_again()
    session.leave()
    lines = "a1 undo b2 agreed c3 undo agreed d4 quit".replace(" ", "\n")
    assert (
        "take the last ball back?" in fourfall("play", "--text", "--continue", input=lines).stdout
    )
    session.start(Evening.reopen(session))
    assert list(session.table.match.moves) == list(parse_moves("a1 b2 d4"))


def test_a_loss_to_a_program_cannot_be_taken_back(session):
    evening = begin(session, [FAMILY[0], LADDER[0].seat(), LADDER[1].seat()])
    while FAMILY[0] not in evening.call.seats:
        evening.play_again()
        evening.table.record(timeout(session, evening))
    first = "d4 " * (evening.call.seats[0] == FAMILY[0])
    evening.play_again()
    table = evening.table
    for peg in parse_moves(first + UP_A_PEG):
        table.record(Action(Verb.DROP, table.match.turn, session.saves.now(), peg=peg))
    assert (table.match.can_undo, table.can_undo) == (True, False)
