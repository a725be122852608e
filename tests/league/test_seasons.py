import pytest

from game.errors import InputError
from game.league.rules import rulings
from game.league.rules.seasons import division_sizes
from game.league.rules.standings import standings
from tests.league.helpers import Club


def finish(club, first_wins=lambda first, second: first < second):
    for game in club.league.season_games():
        if not game.is_over:
            club.resign(game.key, int(first_wins(*game.players)))
    return club.run()


def names(league):
    return [[league.name(key) for key in keys] for keys in league.divisions]


def test_division_sizes_differ_by_at_most_one():
    for most in range(2, 12):
        for members in range(2, 70):
            sizes = division_sizes(members, most)
            assert sum(sizes) == members and max(sizes) - min(sizes) <= 1
            assert 2 <= min(sizes) <= max(sizes) <= max(3, most)
            assert len(sizes) == 1 or members > most * (len(sizes) - 1)


def test_everyone_meets_everyone_once_from_each_side(tmp_path):
    league = Club(tmp_path, "ABCDE", size=3).league
    assert league.divisions == (("1-1-1", "1-1-2"), ("1-2-1", "1-2-2", "1-2-3"))
    assert (
        " ".join(league.games) == "1-1-1-2 1-1-2-1 1-2-1-2 1-2-1-3 1-2-2-1 1-2-2-3 1-2-3-1 1-2-3-2"
    )
    assert league.games["1-2-3-1"].players == ("1-2-3", "1-2-1")


def test_a_tie_goes_by_the_games_between_those_who_are_level(tmp_path):
    club = Club(tmp_path, "ABCD")
    # 2 beats 1 twice, and both end with four wins; 4 beats 3 twice, and both end with two.
    wins = {"12": "2", "13": "1", "14": "1", "23": "3", "24": "2", "34": "4"}
    league = finish(club, lambda a, b: wins["".join(sorted(a[-1] + b[-1]))] == a[-1])
    rows = standings(league, league.divisions[0])
    assert [(row.key[-1], row.points) for row in rows] == [("2", 8), ("1", 8), ("4", 4), ("3", 4)]


@pytest.mark.parametrize(("size", "swapped"), [(3, 1), (6, 2)])
def test_the_best_go_up_the_worst_go_down_and_late_joiners_wait(tmp_path, size, swapped):
    club = Club(tmp_path, [f"P{n}" for n in range(2 * size)], size=size + 1)
    top, bottom = names(club.league)
    club.post("JOIN Late")
    with pytest.raises(InputError, match="open games"):
        club.start()
    assert [member.name for member in finish(club).applicants] == ["Late"]
    assert [set(division) for division in names(club.start())] == [
        {*top[:-swapped], *bottom[:swapped]},
        {*top[-swapped:], *bottom[swapped:], "Late"},
    ]


def test_promotion_holds_when_the_divisions_shrink(tmp_path):
    club = Club(tmp_path, "ABCDEFGH", size=4)
    top, bottom = names(club.league)
    club.post("JOIN Late")
    finish(club)
    new = names(club.start())
    assert (len(new), bottom[0] in new[0], top[-1] in new[1]) == (3, True, True)


def test_a_withdrawn_player_keeps_results_loses_open_games_and_is_left_out(tmp_path):
    club = Club(tmp_path)
    gone = club.league.name("1-1-1")
    club.resign("1-1-1-2", 1)
    league = club.run(rulings.withdraw, gone.lower())
    assert (gone, 1, 0, 3, 2, True) in [row[1:] for row in standings(league, league.divisions[0])]
    finish(club)
    assert set(names(club.start())[0]) == {"Anna", "Ben", "Cem"} - {gone}


def test_a_season_needs_two(tmp_path):
    with pytest.raises(InputError, match="two players"):
        Club(tmp_path, ["Anna"])
