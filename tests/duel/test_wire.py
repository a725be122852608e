import codecs
import re
from contextlib import suppress
from random import Random

import pytest

from game.duel.protocol.conversation import Conversation
from game.duel.protocol.message import Kind, Message
from game.duel.protocol.wire import MAX_SIZE, decode, encode
from game.engine import format_moves
from game.sharing.envelope import MessageError
from tests.duel.helpers import AT, ROOT, SAMPLES, sealed

HEAD = f"FOURFALL 1 9C41E07A-1-004 {AT}"
MOVE = Message(
    "9C41E07A", 1, 4, AT, Kind.MOVE, balls=3, peg=9, millis=12500, lines=((9, 9, None, 3),)
)
SAMPLE_FILES = [path.read_bytes() for path in sorted((SAMPLES / "zuege").iterdir())]


def test_a_move_is_read_field_by_field():
    assert decode(sealed(HEAD, "MOVE 3 b3 12500", "IF b3:b3,*:d1")) == MOVE


def test_the_samples_of_format_1_are_still_written_and_read():
    messages = [decode(data) for data in SAMPLE_FILES]
    assert {message.kind for message in messages} == set(Kind)
    assert list(map(encode, messages)) == [data.replace(b"\r", b"") for data in SAMPLE_FILES]


def test_the_examples_on_the_protocol_page_are_sound():
    page = (ROOT / "docs" / "protocol.md").read_text(encoding="utf-8")
    examples = re.findall(r"^FOURFALL 1 [0-9A-F]{8}-.*?^END \w+\n", page, re.MULTILINE | re.DOTALL)
    assert len(examples) >= 3
    assert all(decode(example.encode()) for example in examples)


def test_the_whole_exchange_in_the_protocol_page_is_one_that_both_sides_accept():
    page = (ROOT / "docs" / "protocol.md").read_text(encoding="utf-8")
    exchange = page.partition("## A whole exchange")[2]
    texts = re.findall(r"^FOURFALL .*?^END \w+\n", exchange, re.MULTILINE | re.DOTALL)
    messages = [decode(text.encode()) for text in texts]
    for own, other in (messages[:2], messages[1::-1]):
        talk = Conversation(own)
        for message in (other, *messages[2:]):
            talk.add(message)
        match = talk.series.match
        assert (format_moves(match.moves), match.winner, talk.is_closed) == ("a1 b3 b3 c3", 1, True)
    assert messages[8].text == "Not c2, then."


def test_echoes_unknown_lines_spacing_and_letter_case_change_nothing():
    lines = ("move\t3  B3 12500 Anna plays b3", "", "NOTE good luck", "if B3:b3,*:D1 I hope")
    assert decode(sealed(HEAD.lower() + " hello", *lines)[:-1] + b" that is all\nrubbish") == MOVE


@pytest.mark.parametrize("mark", [b"", codecs.BOM_UTF8])
@pytest.mark.parametrize("line_end", [b"\n", b"\r\n", b"\r\r\n"])
def test_line_ends_and_a_byte_order_mark_survive(mark, line_end):
    data = mark + encode(MOVE).replace(b"\n", line_end)
    assert decode(data) == decode(data.rstrip()) == MOVE
    assert all(decode(data[:size]) is None for size in range(len(data.rstrip())))


def test_no_changed_byte_yields_another_message():
    data = encode(MOVE)
    for index in range(len(data)):
        for bit in range(8):
            with suppress(MessageError):
                changed = data[:index] + bytes([data[index] ^ 1 << bit]) + data[index + 1 :]
                assert decode(changed) in (None, MOVE)


@pytest.mark.parametrize(
    ("data", "line", "reason"),
    [
        (encode(MOVE).replace(b"MOVE 3 b3", b"MOVE 3 b4"), 4, "checksum"),
        (f"{HEAD}\nBYE\nEND\n".encode(), 3, "checksum"),
        (b"FOURFALL 2 anything at all\n", 1, "version 2 needs a newer"),
        (encode(MOVE).replace(b"\n", b"\r"), 1, "LF or CRLF"),
        (b"Dear Anna,\n", 1, "not a Fourfall message"),
        (sealed(), 1, "not a Fourfall message"),
        (b"x" * (MAX_SIZE + 1), 1, "8192 bytes"),
        (encode(MOVE).decode().encode("utf-16"), 1, "not UTF-8"),
        (sealed(HEAD, "MOVE 3 e5 0"), 2, "'e5'"),
        (sealed(HEAD, "MOVE ٣ a1 0"), 2, "not allowed"),
        (sealed(HEAD, "MOVE 3 a1"), 2, "missing"),
        (sealed(HEAD, "UNDO\x1b[2J"), 2, "'UNDO[2J'"),
        (sealed(HEAD, "MOVE 3 a1 0", "IF a1:*"), 3, "'a1:*'"),
        (sealed(HEAD, "MOVE 3 a1 0", *["IF a1:a1"] * 17), 19, "limit is 16"),
        (sealed(HEAD.replace("05-17", "02-31"), "BYE"), 1, "2031-02-31"),
        (sealed(HEAD.replace("2031", "0001"), "BYE"), 1, "0001-05-17"),
        (sealed(HEAD.replace("9C41E07A", "../../x"), "BYE"), 1, "not allowed"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_refusal_names_the_line_and_the_reason(data, line, reason):
    with pytest.raises(MessageError, match=re.escape(reason)) as caught:
        decode(data)
    assert caught.value.line == line


@pytest.mark.parametrize(
    ("sent", "read"),
    [
        ("Jörg  \x1b\u202eM", "Jörg M"),
        ("END 00000000", "END 00000000"),
        ("名" * 40, "名" * 30),
        ("", "9C41E07A"),
    ],
)
def test_a_name_stays_one_short_line_of_text(sent, read):
    assert decode(sealed(HEAD, "HELLO", f"NAME {sent}")).name == read


def test_the_longest_move_fits():
    lines = ((15,) * 62,) * 16
    message = Message("9C41E07A", 999, 999, AT, Kind.MOVE, millis=999_999_999, lines=lines)
    assert decode(encode(message).replace(b"\n", b"\r\n")) == message


def read_or_refused(data):
    """Whether it was read."""
    try:
        message = decode(data)
    except MessageError as error:
        assert error.line >= 1
        assert not re.search(r"[\x00-\x1f\x7f-\x9f]", str(error))
        return False
    assert message is None or decode(encode(message)) == message
    return True


WORDS = [*Kind, "NAME", "SEEN", "IF", "END", "a1", "*:d4", "7", "-1", "9C41E07A"]


def odd_text(rng):
    planes = (0x80, 0x80, 0x800, 0x11_0000)
    text = "".join(chr(rng.randrange(rng.choice(planes))) for _ in range(rng.choice((0, 1, 3, 40))))
    return text.encode(errors="ignore").decode()


def mangled(rng):
    """A sample with some words changed, and sealed again so that it gets past the checksum."""
    lines = [line.split() for line in rng.choice(SAMPLE_FILES).decode().splitlines()[:-1]]
    for _ in range(rng.randint(1, 3)):
        words = rng.choice(lines)
        start = rng.randint(0, len(words))
        new = [rng.choice((rng.choice(WORDS), odd_text(rng))) for _ in range(rng.randrange(3))]
        words[start : start + rng.randrange(2)] = new
    return sealed(*(" ".join(words).replace("\r", "") for words in lines))


@pytest.mark.parametrize("cases", [1000, pytest.param(15_000, marks=pytest.mark.slow)])
def test_fuzzed_input_is_read_or_refused(cases):
    rng, read = Random(cases), 0
    for _ in range(cases):
        read += read_or_refused(mangled(rng))
        read_or_refused(rng.choice((b"", HEAD.encode() + b"\n")) + rng.randbytes(rng.randrange(60)))
    assert cases / 20 < read < cases
