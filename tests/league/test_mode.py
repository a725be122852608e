"""Members at their screens, through a real folder and the real poller."""

import shutil
from contextlib import ExitStack, closing
from random import Random

import pytest

from game.engine import Board, parse_moves, parse_peg
from game.engine.actions import Seat
from game.highscore.lists import ListName
from game.league.due import DueMoves
from game.league.mode import LeagueVisit
from game.league.rules import rulings
from game.league.rules.order_file import own_name
from game.league.rules.wins import eternal_list
from game.play import fair_play
from game.play.saves import Saves
from game.play.session import Session
from game.store.folder import DataFolder
from tests.league.helpers import FIRST_WINS, Club
from tests.processes import until

GAME, OTHER = "1-1-1-2", "1-1-2-1"


@pytest.fixture
def club(tmp_path):
    return Club(tmp_path, ["Anna", "Ben"])


@pytest.fixture
def screen(club):
    """A running copy at which the players with these keys sit."""
    with ExitStack() as stack:

        def sit(home, *keys):
            session = Session(Saves(DataFolder(club.root / home)), Random(1))
            stack.enter_context(closing(session))
            session.start(visit := LeagueVisit(session, club.path))
            visit.client.refresh()
            for key in keys:
                visit.client.take_seat(key)
            visit.client.watch(0.01)
            return session

        yield sit


def handed_in(club, count, *sessions):
    """A copy that has not seen the last round yet may hand in an evaluated file again."""
    old = set(map(own_name, club.league.evaluated))
    zuege = club.path / "zuege"
    until(lambda: sum(it.name not in old for it in zuege.glob("L*.TXT")) == count, *sessions)


def test_two_members_play_live_and_only_the_official_result_counts(club, screen):
    sessions = screen("one", "1-1-1"), screen("two", "1-1-2")
    tables = [session.mode.open(GAME) for session in sessions]
    for ball, peg in enumerate(FIRST_WINS):
        until(lambda: tables[ball % 2].can_drop, *sessions)  # noqa: B023
        assert not tables[ball % 2].can_hint and not tables[1 - ball % 2].can_drop
        tables[ball % 2].drop(parse_peg(peg))
    until(lambda: tables[1].match.winner == 0, *sessions)
    one, two = (session.saves for session in sessions)
    assert (one.scores.unsigned, list(one.games.newest())) == (None, [])
    names = [club.run().name(key) for key in ("1-1-1", "1-1-2")]
    until(lambda: one.games.newest() and two.games.newest(), *sessions)
    (entry,) = one.scores.rankings()[ListName.TODAY]
    assert (entry.score, one.scores.unsigned) == (eternal_list(club.league)[0].score, None)
    assert one.players.record(names[0]).total.wins == two.players.record(names[1]).total.losses == 1
    assert two.scores.rankings()[ListName.ETERNAL] == ()
    assert one.games.read(entry.id) == two.games.read(entry.id)


def test_two_profiles_play_at_one_screen(club, screen):
    home = screen("home", "1-1-1", "1-1-2")
    table = home.mode.open(GAME)
    assert all(table.drop(peg) for peg in parse_moves(" ".join(FIRST_WINS)))
    home.mode.open(home.mode.next_due().key).resign()
    handed_in(club, 8, home)
    assert [game.result for game in club.run().season_games()] == ["first", "second"]
    until(lambda: len(list(home.saves.games.newest())) == 2, home)
    assert home.saves.players.record(club.league.name("1-1-2")).total.losses == 2


def test_a_provisional_ball_that_turns_out_otherwise_is_taken_back(club, screen):
    two = screen("two", "1-1-2")
    table = two.mode.open(GAME)
    club.move(GAME, 1, "a1")
    until(lambda: table.can_drop, two)
    table.drop(parse_peg("b2"))
    handed_in(club, 1, two)
    club.move(GAME, 1, "d4")
    club.run()
    until(lambda: table.match.moves == (), two)
    club.run(rulings.accept, club.case(1))
    until(lambda: table.match.moves == (15,) and table.can_drop, two)
    assert [it.reason for it in two.mode.client.unread_notices(two.mode.people)] == ["lapsed"]


def test_a_move_made_while_the_folder_is_away_goes_with_the_next_visit(club, screen):
    one = screen("one", "1-1-1")
    away = club.path.rename(club.root / "away")
    until(lambda: one.mode.client.trouble, one)
    one.mode.open(GAME).drop(5)
    one.close()
    assert not club.path.exists()
    club.path = shutil.move(away, club.root / "mounted elsewhere")
    handed_in(club, 1, screen("one"))
    assert club.new_master("master").run().league.games[GAME].moves == (5,)


@pytest.mark.parametrize("returns", ["the league", "another league"])
def test_a_league_opens_as_last_seen_while_its_folder_is_away(club, screen, returns):
    club.play(OTHER, ["c3"])
    screen("one", "1-1-1").close()
    away = club.path.rename(club.root / "away")
    club.path.mkdir()  # a bare mount point
    with closing(Session(Saves(DataFolder(club.root / "one")), Random(1))) as session:
        session.start(visit := LeagueVisit(session, club.path))
        visit.client.watch(0.01)
        until(visit.due_games, session)
        assert visit.client.trouble and visit.open(OTHER).drop(5)
        session.tick(0)
        club.path.rmdir()  # which fails if anything was written into it
        if returns == "the league":
            away.rename(club.path)
            handed_in(club, 1, session)
            assert club.run().games[OTHER].moves == (10, 5)
        else:
            Club(club.root / "other").path.rename(club.path)
            until(lambda: "another league" in visit.client.trouble, session)
            assert club.files("zuege") == []


def test_an_own_open_game_gets_no_help_elsewhere(club, screen):
    opening = ["b2", "c3", "b2", "c2", "a4"]
    club.play(GAME, opening)
    board = Board.after(parse_moves(" ".join(opening)))
    screen("one", "1-1-1").close()
    assert (
        "allows no help" in fair_play.help_on(Saves(DataFolder(club.root / "one")), board).refusal
    )
    assert not fair_play.help_on(screen("onlooker").saves, board).refusal
    club.resign(GAME, 0)
    assert fair_play.help_on(screen("one").saves, board).refusal
    club.run()
    assert not fair_play.help_on(screen("one").saves, board).refusal


def test_the_title_screen_learns_of_a_due_move(club, screen):
    screen("two", "1-1-2").close()
    with closing(DueMoves(Saves(DataFolder(club.root / "two")))) as due:
        until(lambda: due.count() == 1)
        due.close()
        club.move(GAME, 1, "a1")
        until(lambda: due.count() == 2)
    assert DueMoves(Saves(DataFolder(club.root / "nobody"))).count() == 0


def test_a_members_own_best_wins_reach_the_club_only_while_they_are_shared(club, screen):
    home = screen("home")
    visit, home.mode = home.mode, None
    for name in ("Cem", "Dora"):
        table = home.new_game((Seat(name), Seat("Guest")), starter=0)
        for peg in FIRST_WINS:
            home.tick(len(name))
            table.drop(parse_peg(peg))
        score = home.sign(name).entry.score
    home.start(visit)
    dora = visit.join("Dora")
    for shares in (None, True, False, True):
        if shares is not None:
            visit.set_sharing(dora, shares)
        handed_in(club, 1, home)
        listed = [(club.league.name(it.member), it.score) for it in eternal_list(club.run())]
        assert listed == [("Dora", score)] * bool(shares)
        until(lambda: visit.client.official == club.league, home)
    visit.client.leave(dora)
    handed_in(club, 1, home)
    assert eternal_list(club.run()) == [] and dora in club.league.applicants
    until(lambda: not visit.client.memberships.all(), home)
