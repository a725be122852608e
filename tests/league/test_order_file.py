import os
import re
from pathlib import Path
from random import Random

import pytest

from game.league.rules import order_file
from game.league.rules.corrections import corrected
from game.league.rules.evaluation import preview
from game.league.rules.order_text import parse_orders
from game.league.rules.orders import Join, Move, Reason, Resign, Win
from tests.league.helpers import Club, typed

EXAMPLE = (Path(__file__).parent / "samples" / "typed.txt").read_text("utf-8")
MEANING = [
    ("1-1-3", None, Move("1-1-3-5", 7, 9, ((6, 6, None, 3),))),
    ("1-1-3", "Jörg has won his other game", Resign("1-1-2-3")),
]


def read(data):
    return order_file.read("zug.txt", data)


def meaning(data):
    orders = read(data).orders
    assert [order.hold for order in orders] == [None] * len(orders)
    return [(order.player, order.when, order.deed) for order in orders]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1252", "utf-16"])
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_a_typed_file_means_the_same_however_it_is_saved(encoding, end):
    data = EXAMPLE.replace("\n", end).encode(encoding)
    assert meaning(data) == MEANING
    assert read(data).digest == read(EXAMPLE.encode()).digest


@pytest.mark.parametrize(
    "change",
    [
        lambda text: f"From: Anna\nFourfall League 1, my moves\n\n{text}Bye\nEND",
        lambda text: f"On Monday, Ben wrote:\n> Your move!\n\n{text}",
        lambda text: re.sub("^[A-Z ]+ ", lambda word: word[0].lower(), text, flags=re.M),
        lambda text: text.replace("\n", " \t\n\n  ").replace(" 7 ", "\t07\xa0"),
        lambda text: text.replace("END", "End of my orders"),
        lambda text: text.replace("-", "–").replace("b3", "B3, as promised"),
        lambda text: text.replace("c2:c2,*:d1", "c2 : c2, *:d1  and good luck"),
        lambda text: text.replace("PLAYER", "# a remark\nPlayer:").rstrip(),
    ],
)
def test_what_people_and_mail_programs_do_changes_nothing(change):
    assert meaning(change(EXAMPLE).encode()) == MEANING


def test_what_the_game_writes_reads_back_and_is_checked():
    deeds = [
        Join("9C41E07A", "Jörg <b>", "champion"),
        Move("2-1-3-5", 3, 9, ((6, 6), (None, 3)), (0, 15), 12_500),
        Resign("2-1-2-3"),
        Win(4, 8000, (0, 15, 0, 3, 0, 12, 0)),
    ]
    data = order_file.write("9C41E07A", deeds, "note")
    for copy in (data, b"Hello,\r\n" + data.replace(b"\n", b"\r\n") + b"Anna"):
        assert [deed for _player, _when, deed in meaning(copy)] == deeds
    assert re.fullmatch(r"L[0-9A-F]{7}\.TXT", order_file.own_name(read(data).digest))
    spoilt = read(data.replace(b" b3", b" b4"))
    assert (spoilt.fault.hold, spoilt.fault.player) == (Reason.CHECKSUM, "9C41E07A")
    for length in range(len(data)):
        part = read(data[:length])
        assert part.fault or part.digest == read(data).digest


@pytest.mark.parametrize(
    ("lines", "reason", "line"),
    [
        (["MOVE 1-1-3-5 7 e9 sorry"], Reason.NO_PEG, 3),
        (["MOVE 1-1-3-5 b3"], Reason.NO_BALL, 3),
        (["MOVE 1-1-3-5 65 b3"], Reason.NO_BALL, 3),
        (["MOVE 1-1-3 7 b3"], Reason.NO_GAME, 3),
        (["MOEV 1-1-3-5 7 b3", "IF a1:a1"], Reason.KEYWORD, 3),
        (["MOVE 1-1-3-5 7 b3", "IF c2"], Reason.BAD_LINES, 4),
        (["MOVE 1-1-3-5 7 b3", *["IF c2:c2"] * 17], Reason.BAD_LINES, 20),
        (["IF a1:a1"], Reason.STRAY_LINE, 3),
        (["WHEN " + "x" * 201, "RESIGN 1-1-3-5"], Reason.LONG_CONDITION, 3),
        (["JOIN"], Reason.NO_NAME, 3),
    ],
)
def test_a_fault_is_found_in_its_line_and_spares_the_next_order(lines, reason, line):
    faulty, sound = read(typed("PLAYER 1-1-3", *lines, "MOVE 1-1-3-4 1 a1")).orders
    assert (faulty.hold, faulty.line, faulty.quote) == (reason, line, lines[line - 3])
    assert (sound.hold, sound.when, sound.deed) == (None, None, Move("1-1-3-4", 1, 0))


@pytest.mark.parametrize(
    "lines",
    [
        ["RESIGN 1-1-3-5", "WHEN Ben has won"],
        ["SPIELER 1-1-5", "RESIGN 1-1-3-5"],
    ],
)
def test_a_resignation_that_may_have_been_meant_otherwise_is_set_aside(lines):
    sound, doubtful = read(typed("PLAYER 1-1-3", "MOVE 1-1-3-4 1 a1", *lines)).orders
    assert (sound.hold, sound.deed) == (None, Move("1-1-3-4", 1, 0))
    assert doubtful.hold and [it.text for it in doubtful.text][-2:] == lines


@pytest.mark.parametrize(
    "sentence",
    [
        "kind regards",
        "WENN Ben gewinnt",
        "IF Ben has won",
        "only if Ben has won",
        "when Ben has won",
        "end of the week",
        "as I said",
        "time for tea",
        "win it",
        "join us for a beer",
        "player of the year, that one",
        "*:d1",
    ],
)
def test_a_sentence_sets_aside_the_orders_next_to_it_and_no_others(sentence):
    moves = [f"MOVE 1-1-3-{rival} 1 a1" for rival in (1, 2, 4, 5)]
    orders = read(typed("PLAYER 1-1-3", *moves[:2], sentence, *moves[2:])).orders
    assert [it.hold for it in orders] == [None, Reason.BESIDE, Reason.BESIDE, None]
    assert (orders[1].quote, orders[2].player, orders[2].when) == (sentence, "1-1-3", None)


def test_a_correction_replaces_a_condition_that_a_mail_has_wrapped():
    (order,) = read(typed("PLAYER 1-1-3", "WHEN it", "rains", "RESIGN 1-1-3-5")).orders
    (mended,) = parse_orders(order.file, corrected(order, ["WHEN it rains"]), typed=True)
    assert (mended.hold, mended.when, mended.deed) == (None, "it rains", Resign("1-1-3-5"))


@pytest.mark.parametrize(
    ("data", "reason"),
    [
        (b"", Reason.NO_END),
        (typed("PLAYER 1-1-3")[:-4], Reason.NO_END),
        (b"PLAYER 1-1-3\nRESIGN 1-1-3-5\nEND\n", Reason.NO_HEAD),
        (b"Hello, I play b3.\n", Reason.IN_WORDS),
        (b"FOURFALL LEAGUE 2\nEND\n", Reason.NEWER),
        (b"PK\3\4" + bytes(range(256)), Reason.NOT_TEXT),
        (typed(*["#"] * 2001), Reason.TOO_LARGE),
        (b"x" * 1_000_001, Reason.TOO_LARGE),
    ],
    ids=lambda value: value if isinstance(value, Reason) else "",
)
def test_a_file_that_cannot_be_used_says_why(data, reason):
    assert read(data).fault.hold is reason


def test_no_mutation_crashes_or_plays_an_illegal_ball(tmp_path):
    league, rng = Club(tmp_path).league, Random(12)
    seeds = [
        typed("PLAYER 1-1-1", "MOVE 1-1-1-2 1 b3", "IF c2:c2,*:d1", "WHEN so", "RESIGN 1-1-3-1"),
        typed("PLAYER 1-1-2", "WIN 4 900 a1,d4,a1,d1,a1,a4,a1", "JOIN Jörg", "ID 9C41E07A"),
        order_file.write("1-1-2", [Move("1-1-2-1", 1, 5), Move("1-1-2-1", 3, 5, (), (5, None))]),
    ]
    pieces = [
        *b" ".join(seeds).split(),
        b"\n",
        b"\r",
        b"\0",
        b"\xff\xfe",
        "٣²ß".encode(),
        b"9" * 5000,
    ]
    played = 0
    for _case in range(int(os.environ.get("FOURFALL_FUZZ", "600"))):
        data = bytearray(rng.choice(seeds))
        for _change in range(rng.randint(1, 4)):
            at = rng.randrange(len(data) + 1)
            new = rng.choice(
                (b"", rng.randbytes(1), rng.choice(pieces), b"\n" + rng.choice(pieces))
            )
            data[at : at + rng.choice((0, 1, 1, 9))] = new
        after = preview(league, [read(bytes(data))])
        for game in after.games.values():
            assert len(game.moves) <= 1  # nobody moves for the other side
            played += len(game.moves)
    assert played > 20


def test_a_file_that_is_still_arriving_is_never_taken_for_a_letter():
    deeds = [Move("1-1-2-1", 3, 5, ((1, 2, None, 3),), (5, None)), Join("9C41E07A", "Anna")]
    data = order_file.write("1-1-2", deeds, "0A1B2C3D")
    cuts = (data[:length] for length in range(data.index(b"END")))
    assert [it for it in cuts if order_file.read("a.txt", it).letter] == []
