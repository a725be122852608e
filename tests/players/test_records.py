"""Ratings and records, and what renaming and removing do to them."""

import pytest
from msgspec.structs import replace

from game.ai.ladder import find_opponent, sparring_partner
from game.coach.rules.training import Training
from game.engine.actions import DUEL, DUEL_TERMS, Action, Seat, Terms, Verb
from game.errors import InputError
from game.highscore.lists import Entry
from game.players.events import Standing
from game.players.rating import Rating, program_rating, update
from game.store.games import new_key
from tests.games import match_of
from tests.players.helpers import enter, game, played, rows, saves_in

AT = "2026-01-02T03:04:05+01:00"


@pytest.fixture
def saves(folder):
    return saves_in(folder.path)


def duel(wins):
    return game("Anna", Seat("Ben"), wins=wins, mode=DUEL, terms=DUEL_TERMS)


def test_the_rating_is_the_fold_of_the_rated_games(saves):
    partner = sparring_partner(1234).seat()
    played(saves, game("Anna", "rookie"))
    played(saves, game("ANNA", "expert", rated=False))
    played(saves, game("Anna", partner, wins=False))
    first = update(Rating(), program_rating(find_opponent("rookie").seat()), 1)
    second = update(first, program_rating(partner), 0)
    record = saves.results.record("anna")
    assert (record.rating, record.history) == (second, [Rating().whole, first.whole, second.whole])
    won, lost = Standing(1, 0, 0, 1), Standing(losses=1)
    assert record.opponents == {"rookie": won, "expert": won, "sparring": lost}


def test_a_champion_without_its_core_is_still_the_champion(saves):
    played(saves, game("Anna", Seat("Tetra", "champion", 9)))
    assert list(saves.results.record("Anna").opponents) == ["champion"]


def test_two_people_are_rated_by_their_ratings_before_the_game(saves):
    played(saves, game("Ben", "amateur"))
    ben = saves.results.record("Ben").rating
    played(saves, game("Anna", Seat("ben")))
    anna, after = map(saves.results.record, ("Anna", "Ben"))
    assert (anna.rating, after.rating) == (update(Rating(), ben, 1), update(ben, Rating(), 0))
    assert anna.people == {"Ben": Standing(1, 0, 0, 1)}
    assert after.people == {"Anna": Standing(losses=1)}


def test_a_rated_loss_stays_with_the_loser_when_it_is_undone_won_and_signed_away(saves):
    lost = game("Anna", wins=False)
    key = played(saves, lost)
    before = saves.results.record("Anna")
    match = lost.apply(Action(Verb.UNDO, 0, AT))
    for peg in (5, 6, 5, 6, 5, 7, 5):
        match = match.apply(Action(Verb.DROP, match.turn, AT, peg=peg))
    saves.results.hold_win(key, match)
    saves.results.sign("Zoe")
    assert rows(saves) == ["Zoe"] and saves.results.record("Zoe").total == Standing()
    assert saves.results.record("Anna") == before and before.rating.value < Rating().value


def test_a_duel_counts_for_the_side_that_sat_here(saves):
    played(saves, duel(wins=False), here=[0])
    assert saves.results.record("Anna").people == {"Ben": Standing(losses=1)}
    assert (rows(saves), saves.players.names()) == ([], ["Anna"])


def test_a_duel_cut_off_by_a_crash_still_knows_its_side(saves, folder):
    match = duel(wins=False)
    journal = saves.games.create(match.setup)
    saves.results.count_result(journal.key, journal.match, [1])
    journal.add(*match.actions)
    journal.close()
    again = saves_in(folder.path)
    assert (rows(again), again.players.names()) == (["Ben"], ["Ben"])


@pytest.mark.parametrize("conceded", [True, False])
def test_an_abort_is_a_loss_only_for_one_who_concedes(saves, conceded):
    match = match_of("a1 b1 c1 d1 a2 b2 c2 d2", mode=DUEL, terms=DUEL_TERMS)
    key = played(saves, match, here=[1])
    aborted = match.apply(Action(Verb.ABORT, 1, AT, balls=8))
    saves.results.count_result(key, aborted, [1])
    saves.results.count_result(key, aborted, [1], conceded)
    saves.results.count_result(key, aborted, [1])
    record = saves.results.record("Bernd")
    assert (record.total.losses, record.rating.value < Rating().value) == (conceded, conceded)


def test_an_arcade_game_stays_off_the_lists_and_records(saves):
    played(saves, game("Anna", mode="arcade", terms=Terms()))
    saves.results.books.recover(search=True)
    assert (rows(saves), saves.results.record("Anna").total) == ([], Standing())


@pytest.mark.parametrize("seat", [Seat("Joueur 1", guest=True), Seat("Spieler 2")])
def test_a_guest_has_a_record_but_is_no_player(saves, seat):
    match = game(seat.name)
    played(saves, replace(match, setup=replace(match.setup, seats=(seat, match.setup.seats[1]))))
    assert saves.results.record(seat.name).total.wins == 1 and saves.players.names() == []
    saves.players.rename(seat.name.lower(), "Anna")
    assert saves.players.names() == rows(saves) == ["Anna"]


def test_merging_gives_what_one_name_would_have_had(saves, tmp_path):
    single = saves_in(tmp_path / "single")
    for number, opponent in enumerate(("rookie", "expert", "amateur", "master")):
        played(saves, game(("Anna", "Ana")[number % 2], opponent, wins=number != 2))
        played(single, game("Anna", opponent, wins=number != 2))
    saves.players.finish_lesson("Ana", "one")
    saves.players.finish_lesson("Anna", "two")
    saves.players.change("Ana", portrait="fox")
    saves.players.change("Ana", training=Training(900, 5))
    saves.change_settings(names=("Ana", ""))
    assert saves.players.rename("ana", "ANNA") == "Anna"
    assert saves.results.record("Anna") == single.results.record("Anna")
    assert rows(saves, "personal") == saves.players.names() == ["Anna"]
    assert rows(saves, "today") == ["Anna"] * 3
    assert (saves.profile().name, saves.profile().portrait) == ("Anna", "fox")
    assert saves.profile().lessons == {"one", "two"}
    saves.players.rename("Anna", "ANNA")
    assert saves_in(saves.folder.path).profile().training == Training(900, 5)


def test_an_open_game_follows_its_player_and_not_the_next_of_that_name(saves):
    won = game("Anna")
    key = played(saves, match := match_of("a1 d4", won.setup.seats))
    saves.players.rename("Anna", "Anne")
    other = played(saves, won)
    assert saves.results.named(key, match).setup.seats[0].name == "Anne"
    owners = [saves.results.played_by(it, match, "Anna") for it in (key, other)]
    assert owners == [False, True]
    saves.results.hold_win(key, won)
    assert saves.results.sign().entry.name == "Anne"


def test_removing_a_player_leaves_the_others_as_they_were(saves):
    played(saves, game("Ben", "master"))
    played(saves, game("Anna", Seat("Ben")))
    saves.players.solve_puzzle("Ben", "p")
    anna = saves.results.record("Anna")
    saves.players.remove("BEN")
    assert saves.players.names() == rows(saves) == ["Anna"]
    assert saves.results.record("Anna") == anna
    assert not saves.results.record("Ben").total.games and not saves.players.profile("Ben").puzzles


def test_each_profile_is_its_own(saves, folder):
    saves.players.finish_lesson("Anna", "one")
    saves.players.change("Ben", warnings=True)
    saves.players.solve_puzzle("", "p")
    players = saves_in(folder.path).players
    anna, ben, guest = map(players.profile, ("anna", "Ben", ""))
    assert [it.lessons for it in (anna, ben, guest)] == [{"one"}, set(), set()]
    assert [it.warnings for it in (anna, ben, guest)] == [False, True, False]
    assert (guest.puzzles, players.names()) == ({"p"}, ["Anna", "Ben"])


@pytest.mark.parametrize(("old", "new"), [("Nobody", "Ben"), ("Anna", " \u200b"), ("", "Ben")])
def test_a_rename_needs_a_player_and_a_name(saves, old, new):
    played(saves, game("Anna"))
    with pytest.raises(InputError):
        saves.players.rename(old, new)
    assert rows(saves) == ["Anna"]


def test_removing_a_row_brings_up_the_next_best_with_its_game(saves):
    weaker, better = played(saves, game("Anna", "rookie")), played(saves, game("Anna", "expert"))
    again = saves_in(saves.folder.path)
    again.results.remove_entries([better])
    (best,) = again.results.rankings()["personal"]
    assert best.id == weaker and best.game and again.results.record("Anna").total.wins == 2


def test_removing_an_imported_best_brings_up_that_names_next(saves):
    better, weaker = (Entry(new_key(), "HEINZ", points) for points in (678, 567))
    enter(saves.results, better, weaker)
    saves.results.remove_entries([better.id])
    assert saves.results.rankings()["personal"] == (weaker,)


@pytest.mark.parametrize("later", [False, True], ids=["signed", "row renamed"])
@pytest.mark.parametrize(
    ("player", "signature", "credited"),
    [("Anna", "AAA", "Anna"), ("Anna", "ben", "Ben"), ("Player 1", "Zoe", "Zoe")],
)
def test_whose_record_a_signed_win_goes_to(saves, player, signature, credited, later):
    played(saves, game("Ben", wins=False))
    key = played(saves, game(player), "" if later else signature)
    if later:
        saves.results.rename_entry(key, signature)
    winners = [it.name for it in saves.results.summary.records.values() if it.total.wins]
    assert (rows(saves), winners) == ([signature], [credited])
