"""Ratings and records, and what renaming and removing do to them."""

import pytest
from msgspec.structs import replace

from game.ai.ladder import find_opponent, sparring_partner
from game.coach.progress import change_training, mark_done, progress_of
from game.coach.rules.training import Training
from game.engine.actions import DUEL, DUEL_TERMS, Action, Seat, Verb
from game.engine.match import Match
from game.errors import InputError
from game.highscore.lists import Entry
from game.play.journals import new_key
from game.players.rating import Rating, program_rating, update
from game.players.records import HeadToHead
from tests.games import match_of
from tests.players.helpers import enter, everything, game, played, rows, saves_in

AT = "2026-01-02T03:04:05+01:00"


@pytest.fixture
def saves(folder):
    return saves_in(folder.path)


def learn(saves, name, lesson):
    saves.players.choose((name, ""))
    mark_done(saves, "lesson", lesson)


def duel(wins):
    return game("Anna", Seat("Ben"), wins=wins, mode=DUEL, terms=DUEL_TERMS)


def test_the_rating_is_the_fold_of_the_rated_games(saves):
    partner = sparring_partner(1234).seat()
    played(saves, game("Anna", "rookie"))
    played(saves, game("ANNA", "expert", rated=False))
    played(saves, game("Anna", partner, wins=False))
    first = update(Rating(), program_rating(find_opponent("rookie").seat()), 1)
    second = update(first, program_rating(partner), 0)
    record = saves.players.record("anna")
    assert (record.rating, record.history) == (second, [Rating().whole, first.whole, second.whole])
    won, lost = HeadToHead(1, 0, 0, 1), HeadToHead(losses=1)
    assert record.opponents == {"rookie": won, "expert": won, "sparring": lost}


def test_a_champion_without_its_core_is_still_the_champion(saves):
    played(saves, game("Anna", Seat("Tetra", "champion", 9)))
    assert list(saves.players.record("Anna").opponents) == ["champion"]


def test_two_people_are_rated_by_their_ratings_before_the_game(saves):
    played(saves, game("Ben", "amateur"))
    ben = saves.players.record("Ben").rating
    played(saves, game("Anna", Seat("ben")))
    anna, after = map(saves.players.record, ("Anna", "Ben"))
    assert (anna.rating, after.rating) == (update(Rating(), ben, 1), update(ben, Rating(), 0))
    assert anna.people == {"Ben": HeadToHead(1, 0, 0, 1)}
    assert after.people == {"Anna": HeadToHead(losses=1)}


def test_a_rated_loss_stays_with_the_loser_when_it_is_undone_won_and_signed_away(saves):
    lost = game("Anna", wins=False)
    key = played(saves, lost)
    before = saves.players.record("Anna")
    journal = saves.games.open(key)
    journal.add(Action(Verb.UNDO, 0, AT))
    for peg in (5, 6, 5, 6, 5, 7, 5):
        journal.add(Action(Verb.DROP, journal.match.turn, AT, peg=peg))
    saves.scores.offer_signing(key)
    saves.scores.sign("Zoe")
    assert rows(saves) == ["Zoe"] and saves.players.record("Zoe").total == HeadToHead()
    assert saves.players.record("Anna") == before and before.rating.value < Rating().value


def test_a_duel_counts_for_the_side_that_sat_here(saves):
    played(saves, duel(wins=False), here=[0])
    assert saves.players.record("Anna").people == {"Ben": HeadToHead(losses=1)}
    assert (rows(saves), saves.players.names()) == ([], ["Anna"])


def test_a_duel_cut_off_by_a_crash_still_knows_its_side(saves, folder):
    match = duel(wins=False)
    journal = saves.games.create(match.setup, here=[1])
    journal.add(*match.actions)
    journal.close()
    again = saves_in(folder.path)
    assert (rows(again), again.players.names()) == (["Ben"], ["Ben"])


@pytest.mark.parametrize("conceded", [True, False])
def test_an_abort_is_a_loss_only_for_one_who_concedes(saves, conceded):
    match = match_of("a1 b1 c1 d1 a2 b2 c2 d2", mode=DUEL, terms=DUEL_TERMS)
    key = played(saves, match, here=[1])
    journal = saves.games.open(key)
    journal.conceded_by = 1 if conceded else None
    journal.add(Action(Verb.ABORT, 1, AT, balls=8))
    record = saves.players.record("Bernd")
    assert (record.total.losses, record.rating.value < Rating().value) == (conceded, conceded)


def test_a_game_that_is_replaced_takes_its_result_and_its_win_along(saves):
    key = played(saves, won := duel(wins=True), here=[0])
    played(saves, game("Anna", "expert", wins=False))
    before = everything(saves)[:2]
    saves.games.replace(key, Match.replay(won.setup, won.actions[:-1]), [0])
    alone = update(Rating(), program_rating(find_opponent("expert").seat()), 0)
    assert (rows(saves), saves.players.record("Anna").rating) == ([], alone)
    saves.games.replace(key, won, [0])
    assert saves.scores.lists == before[0] and saves.players.record("Anna").total.wins == 1


@pytest.mark.parametrize("seat", [Seat("Joueur 1", guest=True), Seat("Spieler 2")])
def test_a_guest_has_a_record_but_is_no_player(saves, seat):
    match = game(seat.name)
    played(saves, replace(match, setup=replace(match.setup, seats=(seat, match.setup.seats[1]))))
    assert saves.players.record(seat.name).total.wins == 1 and saves.players.names() == []
    saves.players.rename(seat.name.lower(), "Anna")
    assert saves.players.names() == rows(saves) == ["Anna"]


def test_merging_gives_what_one_name_would_have_had(saves, tmp_path):
    single = saves_in(tmp_path / "single")
    for number, opponent in enumerate(("rookie", "expert", "amateur", "master")):
        played(saves, game(("Anna", "Ana")[number % 2], opponent, wins=number != 2))
        played(single, game("Anna", opponent, wins=number != 2))
    learn(saves, "Ana", "one")
    learn(saves, "Anna", "two")
    saves.players.change("Ana", portrait="fox")
    change_training(saves, "Ana", lambda _before: Training(900, 5))
    saves.players.choose(("Ana", ""))
    assert saves.players.rename("ana", "ANNA") == "Anna"
    assert saves.players.record("Anna") == single.players.record("Anna")
    assert rows(saves, "personal") == saves.players.names() == ["Anna"]
    assert rows(saves, "today") == ["Anna"] * 3
    assert (saves.profile().name, saves.profile().portrait) == ("Anna", "fox")
    assert progress_of(saves).lessons == {"one", "two"}
    saves.players.rename("Anna", "ANNA")
    assert progress_of(saves_in(saves.folder.path)).training == Training(900, 5)


def test_an_open_game_follows_its_player_and_not_the_next_of_that_name(saves):
    won = game("Anna")
    key = played(saves, match := match_of("a1 d4", won.setup.seats))
    saves.players.rename("Anna", "Anne")
    other = played(saves, won)
    assert saves.games.read(key).setup.seats[0].name == "Anne"
    assert [saves.games.is_of("Anna", it) for it in (key, other)] == [False, True]
    saves.games.open(key).add(*won.actions[len(match.actions) :])
    assert saves.scores.find(key).name == "Anne"


def test_removing_a_player_leaves_the_others_as_they_were(saves):
    played(saves, game("Ben", "master"))
    played(saves, game("Anna", Seat("Ben")))
    learn(saves, "Ben", "one")
    anna = saves.players.record("Anna")
    saves.remove_player("BEN")
    assert saves.players.names() == rows(saves) == ["Anna"]
    assert saves.players.record("Anna") == replace(anna, people={"?": anna.people["Ben"]})
    assert not saves.players.record("Ben").total.games and not progress_of(saves, "Ben").lessons


def test_each_profile_is_its_own(saves, folder):
    learn(saves, "Anna", "one")
    saves.players.change("Ben", warnings=True)
    learn(saves, "", "two")
    again, names = saves_in(folder.path), ("anna", "Ben", "")
    assert [progress_of(again, name).lessons for name in names] == [{"one"}, set(), {"two"}]
    assert [again.players.profile(name).warnings for name in names] == [False, True, False]
    assert again.players.names() == ["Anna", "Ben"]


@pytest.mark.parametrize(("old", "new"), [("Nobody", "Ben"), ("Anna", " \u200b"), ("", "Ben")])
def test_a_rename_needs_a_player_and_a_name(saves, old, new):
    played(saves, game("Anna"))
    with pytest.raises(InputError):
        saves.players.rename(old, new)
    assert rows(saves) == ["Anna"]


def test_removing_a_row_brings_up_the_next_best_with_its_game(saves):
    weaker, better = played(saves, game("Anna", "rookie")), played(saves, game("Anna", "expert"))
    again = saves_in(saves.folder.path)
    again.scores.remove_entries([better])
    (best,) = again.scores.rankings()["personal"]
    assert (
        best.id == weaker
        and again.scores.game_of(best)
        and again.players.record("Anna").total.wins == 2
    )


def test_removing_an_imported_best_brings_up_that_names_next(saves):
    better, weaker = (Entry(new_key(), "HEINZ", points) for points in (678, 567))
    enter(saves, better, weaker)
    saves.scores.remove_entries([better.id])
    assert saves.scores.rankings()["personal"] == (weaker,)


@pytest.mark.parametrize("later", [False, True], ids=["signed", "row renamed"])
@pytest.mark.parametrize(
    ("player", "signature", "credited"),
    [("Anna", "AAA", "Anna"), ("Anna", "ben", "Ben"), ("Player 1", "Zoe", "Zoe")],
)
def test_whose_record_a_signed_win_goes_to(saves, player, signature, credited, later):
    played(saves, game("Ben", wins=False))
    key = played(saves, game(player), "" if later else signature)
    if later:
        saves.scores.rename_entry(key, signature)
    winners = [name for name in saves.players.names() if saves.players.record(name).total.wins]
    assert (rows(saves), winners) == ([signature], [credited])
