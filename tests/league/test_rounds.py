"""The rules of a round, through a real master and typed files."""

import pytest

from game.errors import InputError
from game.league.rules import rulings
from game.league.rules.order_line import lines_in
from game.league.rules.orders import Reason
from game.league.rules.state import DAY, Ending
from game.league.rules.wins import eternal_list, personal_list
from tests.league.helpers import FIRST_WINS, START, Club, typed

GAME, OTHER = "1-1-1-2", "1-1-1-3"


@pytest.fixture
def club(tmp_path):
    return Club(tmp_path)


def test_an_order_for_a_later_ball_waits_its_turn(club):
    club.move(GAME, 3, "c3", "AFTER a1")
    club.move(GAME, 2, "b2")
    club.run()
    assert (club.moves(), club.holds(), club.files("zuege")) == ("", [], [])
    club.move(GAME, 1, "a1")
    assert club.run().pending == {}
    assert club.moves() == "a1 b2 c3"


def test_a_file_is_known_by_its_content(club):
    first = club.move(GAME, 1, "a1").read_bytes()
    (club.path / "zuege" / "order.sync-conflict-1.txt").write_bytes(first.replace(b"\n", b"\r\n"))
    club.run()
    (club.path / "zuege" / "again.TXT").write_bytes(first)
    before = club.league
    assert club.run() == before and club.result.round is None
    club.post("PLAYER 1-1-2", f"MOVE {GAME} 2 b2", name="again.TXT")
    club.run()
    assert (club.moves(), club.told("1-1-1"), club.files("zuege")) == ("a1 b2", [], [])
    assert len(club.files("archiv")) == 5


def test_deleting_spares_a_duels_files(tmp_path):
    club = Club(tmp_path, delete=True)
    (club.path / "zuege" / "9C41E07A.000").write_text("FOURFALL 1")
    club.play(GAME, ["a1"])
    assert (club.files("zuege"), club.files("archiv"), club.holds()) == (["9C41E07A.000"], [], [])


def test_a_file_saved_anew_during_the_round_is_not_cleared_away(club):
    club.post("PLAYER 1-1-1", f"MOVE {GAME} 1 a1", name="anna.txt")
    club.run(lambda _round: club.post("PLAYER 1-1-1", f"MOVE {OTHER} 1 b1", name="anna.txt"))
    club.run()
    assert (club.moves(), club.moves(OTHER)) == ("a1", "b1")


def test_the_official_ball_stands(club):
    club.play(GAME, ["a1"])
    club.move(GAME, 1, "a1 once more")
    club.move(GAME, 1, "b1")
    club.run()
    assert (club.moves(), club.told("1-1-1"), club.holds()) == ("a1", [Reason.BALL_STANDS], [])


@pytest.mark.parametrize(("ruling", "ball"), [(rulings.accept, "a1"), (rulings.reject, "b1")])
def test_two_orders_for_one_ball_are_both_set_aside(club, ruling, ball):
    club.move(GAME, 1, "a1")
    club.move(GAME, 1, "b1")
    club.move(OTHER, 1, "c1")
    club.run()
    assert (club.moves(), club.moves(OTHER), club.holds()) == ("", "c1", [Reason.CONTESTED] * 2)
    club.run(ruling, club.case())
    assert (club.moves(), club.league.pending) == (ball, {})


def test_an_order_built_on_another_ball_lapses(club):
    club.move(GAME, 2, "b2", "AFTER a1")
    club.move(GAME, 2, "c2", "AFTER d4")
    club.move(GAME, 1, "d4")
    club.run()
    assert (club.moves(), club.told("1-1-2")) == ("d4 c2", [Reason.LAPSED])
    club.post("PLAYER 1-1-1", f"MOVE {GAME} 1 a1", f"MOVE {GAME} 3 a1")
    club.run()
    assert (club.moves(), club.told("1-1-1")) == ("d4 c2", [Reason.BALL_STANDS, Reason.LAPSED])


def test_conditional_moves_answer_each_other(club):
    club.move(GAME, 1, "a1", "IF b1:b2", "IF c2:c2,*:d1,a4:a4")
    club.run()
    club.move(GAME, 2, "c2", "IF c2:c3,d1:b4")
    club.run()
    assert club.moves() == "a1 c2 c2 c3 d1 b4"
    club.play(GAME, ["a2", "a4"])
    assert club.moves() == "a1 c2 c2 c3 d1 b4 a2 a4"


def test_the_first_yes_among_alternatives_counts(club):
    pairs = zip(("rain", "snow", "", "hail", "fog"), ("a1", "b1", "c1", "d1", "a2"), strict=True)
    lines = [line for when, peg in pairs for line in (f"WHEN {when}", f"MOVE {GAME} 1 {peg}")]
    club.post("PLAYER 1-1-1", *lines)
    club.run()
    assert club.holds() == [Reason.QUESTION, Reason.TOO_MANY]
    for when in ("rain", "snow"):
        assert (club.moves(), club.league.cases[club.case()].when) == ("", when)
        club.run(rulings.answer, club.case(), False)
    assert (club.moves(), club.league.pending) == ("c1", {})


@pytest.mark.parametrize("at_once", [False, True])
def test_a_yes_carries_the_order_out(club, at_once):
    club.move(GAME, 1, "a1", when="it rains")
    club.move(GAME, 1, "b1", when="it snows")
    club.post("PLAYER 1-1-1", "WHEN it rains", f"RESIGN {OTHER}")
    club.run(yes=at_once)
    while Reason.QUESTION in club.holds():
        club.run(rulings.answer, club.case(club.holds().index(Reason.QUESTION)), True)
    assert (club.holds(), club.league.games[OTHER].result) == ([Reason.RESIGNATION], "open")
    club.run(rulings.accept, club.case())
    assert (club.moves(), club.league.games[OTHER].result) == ("a1", "second")


def test_a_resignation_comes_after_the_rounds_moves(club):
    club.resign(GAME, 0)
    club.resign(OTHER, 0)
    club.move(OTHER, 1, "c3")
    games = club.play(GAME, FIRST_WINS).games
    assert (games[GAME].result, games[GAME].ending) == ("first", None)
    assert (games[OTHER].result, club.moves(OTHER)) == ("second", "c3")
    assert club.told("1-1-1") == [Reason.GAME_OVER]


@pytest.mark.parametrize(
    ("lines", "reason", "correction"),
    [
        (("PLAYER 1-1-1", f"MOVE {GAME} 5 z9 oops"), Reason.NO_PEG, f"MOVE {GAME} 5 b3"),
        (("PLAYER 1-1-1", f"MOVE {GAME} 5 a1"), Reason.PEG_FULL, f"MOVE {GAME} 5 b3"),
        (("PLAYER 1-1-1", f"MOVE {GAME} 6 b3"), Reason.NOT_YOUR_BALL, f"move {GAME} 5 b3"),
        (("PLAYER 1-1-1", "MOVE 1-1-1-9 5 b3"), Reason.NO_GAME, f"MOVE {GAME} 5 b3"),
        (("PLAYER 1-1-3", f"MOVE {GAME} 5 b3"), Reason.NOT_YOUR_GAME, "PLAYER 1-1-1"),
        (("PLAYER 1-1-9", f"MOVE {GAME} 5 b3"), Reason.NO_PLAYER, "PLAYER 1-1-1"),
        (("PLAYR 1-1-1", f"MOVE {GAME} 5 b3"), Reason.KEYWORD, "PLAYER 1-1-1"),
        ((f"MOVE {GAME} 5 b3",), Reason.NO_PLAYER, "PLAYER 1-1-1"),
        (("PLAYER 1-1-1", f"MOVE {GAME} 5 b3", "IF b1:a1"), Reason.BAD_LINES, "IF b1:b1"),
    ],
)
def test_a_faulty_order_is_shown_holds_up_nothing_and_is_corrected(club, lines, reason, correction):
    club.play(GAME, ["a1"] * 4)
    club.post(*lines, name="anna.txt")
    club.play(OTHER, ["c1"])
    order = club.league.cases[club.case()]
    assert (club.moves(OTHER), order.hold, order.quote) == ("c1", reason, lines[order.line - 2])
    assert f"anna.txt, line {order.line}: " in club.log and order.quote in club.log
    assert club.run().cases == {club.case(): order}
    club.run(rulings.correct, club.case(), [correction])
    assert (club.moves(), club.league.pending) == ("a1 a1 a1 a1 b3", {})


def test_a_corrected_move_replaces_the_orders_own_and_keeps_its_condition(club):
    club.post("PLAYER Anna", "WHEN it rains", f"MOVE {GAME} 1 a1", "IF b1:b1")
    club.run()
    cases = club.league.cases
    for wrong in (
        "PLAYER 1-1-9",
        f"PLAYER 1-1-1 MOVE {GAME} 1 z9",
        f"PLAYER 1-1-1 MOVE {GAME} 2 b3",
    ):
        with pytest.raises(InputError, match=wrong[-5:]):
            club.run(rulings.correct, club.case(), lines_in(wrong.split()))
        assert club.run().cases == cases
    club.run(rulings.correct, club.case(), lines_in(f"PLAYER 1-1-1 MOVE {GAME} 1 b3".split()))
    assert club.holds() == [Reason.QUESTION]
    club.run(rulings.answer, club.case(), True)
    assert (club.moves(), club.league.games[GAME].lines) == ("b3", ((1, 1),))


def test_an_order_file_beside_its_folder_is_pointed_out(club):
    (club.path / "notes.txt").write_text("Welcome to the club")
    path = club.move(GAME, 1, "a1").rename(club.path / "anna.txt")
    assert not club.run().games[GAME].moves and "anna.txt is not read" in club.result.warning
    path.rename(club.path / "zuege" / "anna.txt")
    assert club.run().games[GAME].moves and not club.result.warning


def test_a_file_without_end_is_reported_in_its_second_round_until_it_is_whole(club):
    path, data = club.path / "zuege" / "slow.txt", typed("PLAYER 1-1-1", f"MOVE {GAME} 1 a1")
    path.write_bytes(data[:-4])
    assert club.run().cases == {} and "may still be arriving" in club.log
    club.run()
    assert (club.holds(), club.moves(), path.exists()) == ([Reason.NO_END], "", True)
    path.write_bytes(data)
    assert (club.run().pending, club.moves()) == ({}, "a1")


@pytest.mark.parametrize("end", [b"", b"END 00000000\n"])
@pytest.mark.parametrize(("ruling", "moves"), [(rulings.accept, "a1"), (rulings.reject, "")])
def test_the_master_decides_on_a_file_without_a_sound_end(club, end, ruling, moves):
    data = typed("PLAYER 1-1-1", f"MOVE {GAME} 1 a1")[:-4] + end
    (club.path / "zuege" / "cut.txt").write_bytes(data)
    club.run()
    club.run()
    club.run(ruling, club.case())
    assert (club.moves(), club.run().pending, club.files("zuege")) == (moves, {}, [])


def test_silence_decides_nothing_until_the_master_forfeits(club):
    club.now += DAY
    assert club.play(GAME, ["a1"]).games[GAME].due == START + 4 * DAY
    club.now += 2.5 * DAY
    assert GAME not in [game.key for game in club.run().overdue(club.now)]
    with pytest.raises(InputError, match="not overdue"):
        club.run(rulings.forfeit, GAME)
    club.now += 100 * DAY
    assert not any(game.is_over for game in club.run().games.values())
    assert club.run(rulings.extend, OTHER, 2).games[OTHER].due == club.now + 2 * DAY
    game = club.run(rulings.forfeit, GAME).games[GAME]
    assert (game.result, game.ending) == ("first", Ending.FORFEITED)


@pytest.mark.parametrize("when", [None, "it rains"])
def test_a_move_that_has_been_handed_in_prevents_a_forfeit(club, when):
    club.now += 4 * DAY
    club.move(GAME, 1, "a1", when=when)
    with pytest.raises(InputError, match="not overdue"):
        club.run(rulings.forfeit, GAME)


def test_a_doubtful_move_prevents_a_forfeit_until_the_master_has_ruled_on_it(club):
    club.post("PLAYER 1-1-1", f"MOVE {GAME} 1 a1 or c2")
    club.run()
    club.now += 4 * DAY
    with pytest.raises(InputError, match="accept or reject it first"):
        club.run(rulings.forfeit, GAME)
    club.run(rulings.reject, club.case())
    assert club.run(rulings.forfeit, GAME).games[GAME].ending is Ending.FORFEITED


def test_the_lists_take_only_wins_that_replay(club):
    moves = ",".join(FIRST_WINS)
    club.post("PLAYER 1-1-3", f"WIN 4 8000 {moves}", f"WIN 4 1 {moves[:-3]}", f"WIN 99 1 {moves}")
    club.post("PLAYER 1-1-3", f"WIN 4 8000 {moves} again", f"WIN 2 0 b2,{moves}")
    league = club.play(GAME, FIRST_WINS)
    assert club.holds() == [Reason.NO_WIN] * 2
    three, one = league.players["1-1-3"], league.players["1-1-1"]
    # The rung, 28 balls left, moving second, and the tempo: 2 s, 0 s and a minute for each move.
    scores = [(three, 40000 + 5600 + 1667), (three, 20000 + 5600 + 500 + 2000), (one, 5600 + 286)]
    assert [(it.member, it.score) for it in eternal_list(league)] == scores
    assert [(it.member, it.score) for it in personal_list(league)] == [scores[0], scores[2]]
