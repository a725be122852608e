"""Mails as mail programs make them. FOURFALL_MAILS sets how many the slow test sends."""

import os
import shutil
import textwrap
from collections import Counter
from email.message import EmailMessage
from html import escape
from random import Random

import pytest
from msgspec.json import encode

from game.engine import peg_name
from game.league.master import Master
from game.league.rules import log, order_file, rulings
from game.league.rules.evaluation import Evaluation
from game.league.rules.orders import Reason
from game.league.rules.privacy import extract
from game.store.folder import DataFolder
from tests.league.helpers import Club, typed

# A wrapped remark may begin with any of these.
KEYWORDS = ("if", "when", "as", "time", "after", "move", "resign", "join", "win", "end", "player")
QUOTES = (
    lambda lines: ["On Monday, Anna wrote:", *(f"> {it}" for it in lines)],
    lambda lines: ["2027/01/03 10:00 <qx@example.net>:", *lines],
    lambda lines: ["-----Original Message-----", "From: Anna", "", *lines],
)


class Letter:
    """Sound orders among private words, each of which begins with `qx`."""

    def __init__(self, rng, league):
        self.rng = rng
        key = rng.choice(league.divisions[0])
        games = rng.sample([it for it in league.games if it.startswith(key)], rng.randint(1, 2))
        self.meant = {game: rng.randrange(16) for game in games}
        self.lines = {game: ((5, 6),) * rng.randrange(2) for game in games}
        block = ["FOURFALL LEAGUE 1", f"PLAYER {key} {rng.choice(['', league.name(key)])}"]
        for game, peg in self.meant.items():
            block.append(f"MOVE {game} 1 {peg_name(peg)} {self.words(rng.choice((0, 0, 4, 20)))}")
            block += ["IF b2:c2"] * len(self.lines[game])
        self.block = [*map(str.strip, block), "END"]
        self.has_condition = any(it.split()[4:5] in (["if"], ["when"]) for it in self.block)
        text = [self.words(2), "", self.words(25), "", *self.block, "", "-- ", self.words(9)]
        self.quotes_orders = rng.random() < 0.3
        earlier = typed(f"PLAYER {key}", f"MOVE {games[0]} 1 a1", f"RESIGN {games[0]}").decode()
        if self.quotes_orders or rng.random() < 0.3:
            quoted = [self.words(12), *earlier.splitlines() * self.quotes_orders]
            text += ["", *rng.choice(QUOTES)(quoted)]
        self.width = rng.choice((rng.randint(4, 40), rng.randint(40, 80), 72, 998))
        self.data = self._mail(text)

    def words(self, count):
        def word():
            if count > 2 and self.rng.random() < 0.2:
                return self.rng.choice(KEYWORDS)
            return "qx" + "".join(self.rng.choices("aeiouäöüßnrst", k=self.rng.randint(3, 8)))

        return " ".join(word() for _ in range(count))

    def _mail(self, text):
        rng, mail = self.rng, EmailMessage()
        mail["From"], mail["Subject"] = "qxopa@example.net", self.words(2)
        self.is_flowed = rng.random() < 0.2
        parts = (
            textwrap.wrap(it, self.width, break_long_words=False, break_on_hyphens=False)
            for it in text
        )
        plain = "\n".join((" \n" if self.is_flowed else "\n").join(it) for it in parts)
        how = {
            "charset": rng.choice(("utf-8", "iso-8859-1", "windows-1252")),
            "cte": rng.choice(("8bit", "quoted-printable", "base64")),
        }
        html = "<style>p {}</style>" + "".join(f"<div>{escape(it)}<br></div>" for it in text)
        if (kind := rng.random()) < 0.1:
            mail.set_content(html, subtype="html", **how)
        else:
            mail.set_content(plain, params={"format": "flowed"} if self.is_flowed else {}, **how)
        if kind > 0.6:
            mail.add_alternative(html, subtype="html", **how)
        if kind > 0.9:
            mail.add_attachment(b"qxphoto", "image", "png", filename="qxphoto.png")
        return mail.as_bytes().replace(b"\n", rng.choice((b"\n", b"\r\n")))


def check_mails(root, count):
    """Count what became of the orders."""
    fates, clean = Counter(), Club(root / "clean")
    for seed in range(count):
        rng, club = Random(seed), object.__new__(Club)
        shutil.copytree(clean.root, here := root / str(seed))
        vars(club).update(vars(clean), root=here, path=here / "shared")
        club.master = Master(DataFolder(here / "master"), club.path)
        letter, name = Letter(rng, club.league), "qxname" + rng.choice((".eml", ".txt", ""))
        if rng.random() < 0.5:
            club.hand_in(letter.data, name)
        else:
            (club.path / "zuege" / name).write_bytes(letter.data)
            club.run()
        league = club.run(yes=True)
        shown = " ".join(it.text for case in club.master.cases(league).values() for it in case.text)
        for key, game in league.games.items():
            if game.moves:
                assert (game.moves, game.lines) == ((letter.meant.get(key),), letter.lines[key]), (
                    seed
                )
            elif key in letter.meant:
                assert f"MOVE {key} 1 {peg_name(letter.meant[key])}" in shown, seed
            assert not game.is_over, seed
            fates["played" if game.moves else "put to the master"] += key in letter.meant
        is_whole = letter.is_flowed or max(map(len, letter.block)) <= letter.width
        is_doubtful = letter.quotes_orders or letter.has_condition
        assert not (is_whole and not is_doubtful and league.cases), seed
        assert (len(league.members), club.files("zuege")) == (3, []), seed
        while club.league.cases:
            can_accept = rulings.can_accept(club.league.cases[club.case()])
            club.run(rulings.accept if can_accept else rulings.reject, club.case())
        assert "qx" not in club.published(), seed
        assert [it.read_bytes() for it in (here / "master").rglob("qxname*")] == [letter.data]
        shutil.rmtree(here)
    return fates


def test_orders_in_mails_are_played_or_put_to_the_master_and_nothing_else_is_published(tmp_path):
    assert all(check_mails(tmp_path, 15).values())


@pytest.mark.slow
def test_many_mails(tmp_path):
    print(fates := check_mails(tmp_path, int(os.environ.get("FOURFALL_MAILS", "100"))))
    assert all(fates.values())


@pytest.mark.parametrize("cte", ["quoted-printable", "base64"])
@pytest.mark.parametrize("saved_as", ["ascii", "utf-8-sig", "utf-16"])
def test_a_name_in_a_mail_is_decoded_however_the_mail_is_saved(tmp_path, cte, saved_as):
    mail = EmailMessage()
    mail.set_content(typed("JOIN Jörg").decode().replace("\n", " \n"), cte=cte)
    league = Club(tmp_path).hand_in(mail.as_string().encode(saved_as))
    assert [it.name for it in league.applicants] == ["Jörg"]


def test_an_attached_order_file_is_read_and_an_attached_mail_is_forwarded(tmp_path):
    club, inner, outer = Club(tmp_path), EmailMessage(), EmailMessage()
    inner.set_content("See the file.")
    inner.add_attachment(bytes(2_000_000), "image", "png")
    orders = typed("PLAYER 1-1-1", "MOVE 1-1-1-2 1 b3")
    inner.add_attachment(orders, "application", "octet-stream", filename="zug.txt")
    outer.set_content("Look what came.")
    outer.add_attachment(inner)
    club.hand_in(outer.as_bytes())
    assert (club.moves(), club.holds()) == ("", [Reason.QUOTED])
    (club.path / "zuege" / "mail").write_bytes(inner.as_bytes())
    assert club.run().games["1-1-1-2"].moves


def mail_with(text, **how):
    mail = EmailMessage()
    mail["From"] = "qxopa@example.net"
    mail.set_content(text, **how)
    return mail


def test_no_mail_of_a_mailbox_is_lost(tmp_path):
    texts = [typed("PLAYER 1-1-1", f"MOVE 1-1-1-{n} 1 b3").decode() for n in (2, 3)]
    mails = (mail_with(it, cte="base64").as_bytes() for it in (texts[0], "qxwords", texts[1]))
    box = b"\n".join(b"From qxopa@example.net Sun Jan  3 10:00:00 2027\n" + it for it in mails)
    club = Club(tmp_path / "handed in")
    club.hand_in(box)
    assert (club.moves(), club.moves("1-1-1-3"), club.holds()) == ("b3", "b3", [Reason.IN_WORDS])
    club = Club(tmp_path / "saved")
    (club.path / "zuege" / "Inbox").write_bytes(box)
    shown = [log.quote(it, private=True) for it in club.master.cases(club.run()).values()]
    assert [it.rpartition(" / ")[2] for it in shown] == [
        "MOVE 1-1-1-2 1 b3",
        "qxwords",
        "MOVE 1-1-1-3 1 b3",
    ]
    assert "qx" not in club.published()


def test_a_stub_an_unknown_charset_and_apple_mails_frame_hide_no_order(tmp_path):
    text = typed("JOIN Jörg").decode()
    stub = mail_with("This mail needs HTML.")
    stub.add_alternative(text.replace("\n", "<br>"), subtype="html")
    plain = mail_with(text, cte="base64").as_bytes()
    apple = b'%d   \n%s<?xml version="1.0"?>\n<plist>qx</plist>' % (len(plain), plain)
    for data in (stub.as_bytes(), plain.replace(b"utf-8", b"unknown-8bit"), apple):
        assert [it.deed.name for it in order_file.read("mail", data).orders] == ["Jörg"]


def test_a_new_master_reads_the_orders_of_an_abandoned_rounds_mails_again(tmp_path):
    club = Club(tmp_path)
    club.hand_in(b"Hello\n" + typed("PLAYER 1-1-1", "MOVE 1-1-1-2 1 b3 good luck"))
    club.hand_in(b"Hello\n" + typed("PLAYER 1-1-1", "MOVE 1-1-1-3 1 b3", "unless it rains"))
    (club.path / "runden" / club.files("runden")[2]).unlink()
    for heir in ("heir", "next heir"):
        league = club.new_master(heir).take_over(force=True).league
        assert (league.games["1-1-1-2"].moves, league.games["1-1-1-3"].moves) == ((9,), ())
        assert ["MOVE 1-1-1-3 1 b3" in log.quote(it) for it in league.cases.values()] == [True]


def test_no_damage_to_a_mail_stops_a_round_or_publishes_its_words(tmp_path):
    league = Club(tmp_path).league
    junk = (
        b"",
        b"\n",
        b"\n\n",
        b"<![",
        b"=?x?q?",
        b"\xff",
        b"\0",
        b'; charset="',
        b"\n> ",
        b"*0*=",
    )
    for seed in range(int(os.environ.get("FOURFALL_FUZZ", "60"))):
        rng = Random(seed)
        data = bytearray(Letter(rng, league).data)
        for _change in range(rng.randint(1, 4)):
            at = rng.randrange(rng.choice((200, len(data))))
            data[at : at + rng.choice((0, 1, 9))] = rng.choice(junk)
        file = order_file.read("qxname", bytes(data), handed_in=True)
        round_ = Evaluation(league, league.at)
        round_.read([file])
        round_.finish()
        assert b"qx" not in encode(round_.events).lower() + extract(league, file).lower(), seed
