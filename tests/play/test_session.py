import threading

import pytest

from game.ai.ladder import find_opponent
from game.coach.progress import mark_done, progress_of
from game.engine import format_moves
from game.engine.actions import Seat, Tally
from game.highscore.lists import ListName
from game.players.records import HeadToHead
from game.store.settings import Lineup
from game.wording import games as wording
from tests.games import HUMANS, UP_A_PEG, lay, match_of, play, resume_latest, start, tick_until


def against(opponent):
    return Seat("Anna"), find_opponent(opponent).seat()


def restart(session):
    session.close()
    again = start(session.saves.folder.path)
    return again, resume_latest(again)


def names(session, which=ListName.ETERNAL):
    return [entry.name for entry in session.saves.scores.rankings()[which]]


@pytest.fixture
def session(folder):
    running = start(folder.path)
    yield running
    running.close()


def test_continue_restores_game_clock_and_series(session):
    play(session.new_game(HUMANS, 0), UP_A_PEG)
    table = session.play_again()
    session.tick(3.0)
    play(table, "b2")
    session.tick(1.5)
    session.tick(60.0, visible=False)
    _again, table = restart(session)
    match = table.match
    assert (format_moves(match.moves), match.setup.starter, match.tally) == ("b2", 1, Tally((1, 0)))
    assert (table.clock(0), table.clock(1)) == (1.5, 3.0)


def test_a_long_think_is_saved_on_the_way_in_few_lines(session):
    table = session.new_game(HUMANS, 0)
    for _second in range(3600):
        session.tick(1.0)
    saved = session.saves.games.read(table.journal.key)
    assert saved.thinking[0] >= 1800 and len(saved.actions) < 15


def test_an_unfinished_game_is_not_tallied_and_a_new_game_starts_at_nil(session):
    play(session.new_game(HUMANS, 0), UP_A_PEG)
    play(session.play_again(), "a1")
    assert session.play_again().match.tally == Tally((1, 0))
    assert session.new_game(HUMANS).match.tally == Tally()
    assert {session.new_game(HUMANS).match.turn for _ in range(12)} == {0, 1}


def test_hint_undo_quit_continue_win_is_still_assisted(session):
    table = lay(session, match_of("a1 d4 a1 d1 a1 a4 b2 b3", against("medium")))
    table.ask_hint()
    tick_until(session, lambda: table.hint is not None)
    assert table.hint == 0
    table.undo()
    again, table = restart(session)
    play(table, "a1")
    assert table.match.assisted and again.sign("Anna").entry.score < 10000
    assert names(again, ListName.FASTEST) == []
    assert again.saves.players.record("Anna").against("classic2") == HeadToHead(wins=1)


@pytest.mark.parametrize("interruption", ["undo", "new game", "quit"])
def test_the_move_of_an_interrupted_search_never_appears(session, interruption, endless_thinking):
    table = lay(session, match_of("a2 c1 b4 d3 b1 a3 c4 d2 a2 b4", against("champion")))
    others = set(threading.enumerate())
    play(table, "d3")
    session.tick(0.0)
    (search,) = set(threading.enumerate()) - others
    {"undo": table.undo, "new game": lambda: session.new_game(HUMANS), "quit": session.close}[
        interruption
    ]()
    assert not search.is_alive()
    session.tick(5.0)
    assert len(session.saves.games.read(table.journal.key).moves) == (
        10 if interruption == "undo" else 11
    )


def test_programs_play_at_a_pace_with_pause_and_single_step(folder):
    session = start(folder.path, paced=True)
    table = session.new_game(session.seats_for(Lineup.PROGRAM_PROGRAM))
    tick_until(session, lambda: table.players[table.match.turn].poll(table.match) is not None)
    session.tick(0.5)
    assert not table.match.moves
    session.tick(1.0)
    table.step()
    tick_until(session, lambda: len(table.match.moves) == 2)
    tick_until(session, lambda: table.players[table.match.turn].poll(table.match) is not None)
    session.tick(9.0)
    assert (len(table.match.moves), table.can_undo, table.can_hint) == (2, False, False)


def test_leaving_without_signing_enters_the_win_under_the_players_name(session):
    play(session.new_game(HUMANS, 1), UP_A_PEG)
    session.play_again()
    assert names(session, ListName.TODAY) == ["Bernd"]
    again, _table = restart(session)
    assert (names(again), names(again, ListName.TODAY)) == (["Bernd"], [])


def test_a_win_is_saved_at_once_and_can_still_be_signed_after_a_second_copy_saw_it(session):
    play(session.new_game(HUMANS, 0), UP_A_PEG)
    assert start(session.saves.folder.path).saves.players.record("Anna").total.wins == 1
    session.sign("Gast")
    later = start(session.saves.folder.path)
    assert names(later, ListName.PERSONAL) == ["Gast"]
    assert [later.saves.players.record(it).total.wins for it in ("Anna", "Gast")] == [0, 1]


def test_what_a_win_has_missed_is_said(session):
    for _ in range(6):
        play(session.new_game(HUMANS, 0), UP_A_PEG)
        placing = session.sign("jörg")
    assert wording.remarks(placing, 6) == ["You have done better before"]
    assert wording.remarks(placing, 5)[0] == "Not enough for a high score this time"


def test_a_nameless_player_keeps_the_name_they_sign_with(session):
    seats = session.seats_for(Lineup.HUMAN_PROGRAM)
    play(lay(session, match_of(UP_A_PEG[:-3], seats)), "a1")
    session.sign("Jörg")
    assert session.play_again().match.setup.seats[0].name == session.saves.player_name(0) == "Jörg"
    assert session.saves.players.names() == ["Jörg"]


def test_only_the_first_player_keeps_the_lessons_done_as_a_guest(session):
    saves = session.saves
    mark_done(saves, "lesson", "first")
    for name in ("Mia", "Leo"):
        saves.players.choose(("", ""))
        play(lay(session, match_of(UP_A_PEG[:-3], session.seats_for(Lineup.HUMAN_PROGRAM))), "a1")
        session.sign(name)
    assert [progress_of(saves, it).lessons for it in ("Mia", "Leo")] == [{"first"}, set()]


def test_an_undone_unrated_loss_leaves_the_record(session):
    table = lay(session, match_of(UP_A_PEG[:-3], against("medium"), starter=1))
    tick_until(session, lambda: table.match.is_over)
    assert session.saves.players.record("anna").against("classic2").losses == 1
    table.undo()
    assert session.saves.players.record("anna").total == HeadToHead()


def test_new_lists_archive_the_old_file(session):
    play(session.new_game(HUMANS, 0), UP_A_PEG)
    archive = session.saves.scores.start_new_lists()
    assert names(start(session.saves.folder.path)) == []
    assert '"Anna"' in (session.saves.folder.path / archive).read_text()


def test_each_player_continues_their_own_game(session):
    guest, rookie = session.seats_for(Lineup.HUMAN_PROGRAM)
    people = {"Anna": Seat("Anna"), "": guest, "Bernd": Seat("Bernd")}
    keys = {name: session.new_game((seat, rookie), 0).journal.key for name, seat in people.items()}
    session.close()
    again = start(session.saves.folder.path)
    assert {name: again.game_to_continue(name).key for name in people} == keys
    assert (again.game_to_continue().key, again.game_to_continue("Cleo")) == (keys["Bernd"], None)


def test_a_finished_game_with_a_friend_does_not_hide_ones_own(session):
    _guest, rookie = session.seats_for(Lineup.HUMAN_PROGRAM)
    own = session.new_game((HUMANS[1], rookie), 0).journal.key
    play(table := session.new_game(HUMANS, 0), UP_A_PEG)
    session.leave()
    keys = [session.game_to_continue(seat.name).key for seat in HUMANS]
    assert keys == [table.journal.key, own]


def test_a_renamed_player_goes_on_under_the_new_name(session):
    play(session.new_game(HUMANS, 0), UP_A_PEG)
    session.leave()
    session.saves.players.rename("Anna", "Anne")
    session.resume(session.game_to_continue("Anne"))
    assert [seat.name for seat in session.play_again().match.setup.seats] == ["Anne", "Bernd"]


def test_the_sparring_partner_follows_the_players_rating(session):
    session.saves.players.choose(("Anna", ""))
    session.saves.change_profile(opponent="sparring")
    table = session.new_game(session.seats_for(Lineup.HUMAN_PROGRAM), 0)
    before = table.match.setup.seats[1].rating
    table.resign()
    after = session.play_again().match.setup.seats[1].rating
    assert after == session.saves.players.record("Anna").rating.whole < before


def test_a_guest_keeps_their_games_if_the_friend_in_the_second_seat_signs_first(session):
    play(lay(session, match_of(UP_A_PEG[:-3], session.seats_for(Lineup.HUMAN_PROGRAM))), "a1")
    for starter, name in ((1, "Ben"), (0, "Anna")):
        play(session.new_game(session.seats_for(Lineup.HUMAN_HUMAN), starter), UP_A_PEG)
        session.sign(name)
    totals = [session.saves.players.record(it).total for it in ("Anna", "Ben")]
    assert [(it.wins, it.losses) for it in totals] == [(2, 1), (1, 1)]


def test_signing_with_the_losers_name_leaves_both_records_as_they_are(session):
    play(session.new_game(HUMANS, 0), UP_A_PEG)
    session.sign("Bernd")
    totals = [session.saves.players.record(it).total for it in ("Anna", "Bernd")]
    assert [(it.wins, it.losses) for it in totals] == [(1, 0), (0, 1)]
