"""What people type gets the benefit of no doubt, and a program's orders are carried out."""

import pytest

from game.league.member_part import as_mail
from game.league.rules import rulings
from game.league.rules.orders import Reason
from game.sharing.envelope import seal
from tests.league.helpers import Club, typed

GAME, OTHER = "1-1-1-2", "1-1-1-3"
ONE, MOVE, RESIGN = "PLAYER 1-1-1", f"MOVE {GAME} 1 b3", f"RESIGN {GAME}"
BLOCK = typed(ONE, MOVE).decode()
SIGNATURE = "\n-- \nJörg Müller, Lindenweg 4, Tel. 0555 123456\n"


@pytest.fixture
def club(tmp_path):
    return Club(tmp_path)


def save(club, text, name="Lindenweg.txt"):
    (club.path / "zuege" / name).write_text(text, "utf-8")
    club.run(yes=True)
    return club.run(yes=True)


def has_begun(club):
    return any(game.moves or game.is_over for game in club.league.games.values())


@pytest.mark.parametrize(
    ("text", "reason", "result"),
    [
        (typed(ONE, RESIGN), Reason.RESIGNATION, "second"),
        (typed(ONE, f"{RESIGN} if Ben has won"), Reason.RESIGNATION, "second"),
        (typed(ONE, "WHEN Cleo is about to", "win it", RESIGN), Reason.BESIDE, "second"),
        (typed(ONE, MOVE, "WHEN it rains"), Reason.BESIDE, "b3"),
        (typed(ONE, f"{MOVE} IF c2:c2"), Reason.WRAPPED, "b3"),
        ("Fwd from Opa:\n\n> " + BLOCK.replace("\n", "\n> "), Reason.QUOTED, "b3"),
        (f"Not that.\n\n-----Original Message-----\n{BLOCK}", Reason.QUOTED, "b3"),
        (f"Nein.\n\nAm 3. Mai schrieb Anna\n<a@example.org>:\n{BLOCK}", Reason.QUOTED, "b3"),
        (f"Hallo\n____\nVon: Opa\nGesendet: heute\n\n{BLOCK}", Reason.QUOTED, "b3"),
        (f"いいえ\n\n2027年1月3日(日) 10:00 ベン <b@example.org>:\n{BLOCK}", Reason.QUOTED, "b3"),
        (f"いいえ\n\n2027/01/03 10:00、ベンのメール:\n{BLOCK}", Reason.QUOTED, "b3"),
        (f"Nie.\n\nOd: Ben\nWysłano: 10:00\nDo: Anna\n\n{BLOCK}", Reason.QUOTED, "b3"),
        *(
            (typed(ONE, f"{MOVE} {remark}"), Reason.REMARK, "b3")
            for remark in ("or c2", "- no wait, c2", "only if Ben has won")
        ),
        *(
            (BLOCK + words + SIGNATURE, Reason.POSTSCRIPT, "b3")
            for words in ("PS make that c2", "P.S. plutôt C2.", "\nNein, doch lieber\nc2!")
        ),
        *(
            (BLOCK + words + SIGNATURE, Reason.POSTSCRIPT, "b3")
            for words in ("Finalement, je joue c2.", "Meglio C2", "Your a1 is nasty, so c2", "c2")
        ),
        (f"{BLOCK}> Your move.\nPS: only if Ben has won", Reason.POSTSCRIPT, "b3"),
        (f"{BLOCK}{SIGNATURE}\nPlease ignore that move.", Reason.POSTSCRIPT, "b3"),
        (f"{BLOCK}PS c2\n-----Original Message-----\nFrom: Ben\nHi", Reason.POSTSCRIPT, "b3"),
        *(
            (f"Hi,\n{words}\n{BLOCK}", Reason.POSTSCRIPT, "b3")
            for words in ("I play c2 instead.", "Only play this if Ben wins:", "WHEN it rains")
        ),
        *(
            (typed(ONE, f"{MOVE} {remark}"), Reason.REMARK, "b3")
            for remark in ("non pardon c2", "ではなく c2", "when Ben has moved", "and I resign")
        ),
        (typed(ONE, MOVE, "IF c2:c2 d1:d1"), Reason.REMARK, "b3"),
        (typed(ONE, MOVE, "# sorry, c2"), Reason.POSTSCRIPT, "b3"),
        (typed(ONE, f"{MOVE} stops your c2").decode() + "PS c2", Reason.POSTSCRIPT, "b3"),
        (typed(ONE, MOVE, f"MOVE {OTHER} 1 c2").decode() + "PS both c2", Reason.POSTSCRIPT, "b3"),
        (f"Sorry, make that c2!\n{BLOCK}", Reason.POSTSCRIPT, "b3"),
        (f"{BLOCK}IF c2:c2", Reason.POSTSCRIPT, "b3"),
        (f"{BLOCK}追伸：ｃ２にします", Reason.POSTSCRIPT, "b3"),
        ("Fwd:\n" + typed(ONE, MOVE, f"MOVE {OTHER} 1 ??").decode(), Reason.QUOTED, "b3"),
        (f"From: Ben\nSubject: WG: Zug\n\n{BLOCK}", Reason.QUOTED, "b3"),
        (BLOCK.replace("END\n", SIGNATURE), Reason.NO_END, "b3"),
        (f"Hello,\n\n{ONE}\n{MOVE}\n{SIGNATURE}", Reason.NO_HEAD, "b3"),
    ],
)
def test_a_doubtful_order_waits_until_the_master_accepts_it(club, text, reason, result):
    save(club, text if isinstance(text, str) else text.decode())
    assert (club.holds(), has_begun(club), club.files("zuege")) == ([reason], False, [])
    club.run(rulings.accept, club.case(), yes=True)
    assert (club.moves() or club.league.games[GAME].result, club.holds()) == (result, [])
    assert "müller" not in club.published()


@pytest.mark.parametrize(
    ("remark", "is_played"),
    [
        *((it, False) for it in ("{other}", "({other})", "- {other}", "{other}: good luck")),
        *((it, False) for it in ("{other} Miller", "{other} <a@example.org>")),
        *((it, True) for it in ("{own}", "Grandpa", "against {other}", "{other}, watch out")),
    ],
)
@pytest.mark.parametrize("greeting", ["", "Hello\n"])
def test_a_key_with_another_members_name_is_set_aside(club, remark, is_played, greeting):
    remark = remark.format(own=club.league.name("1-1-1"), other=club.league.name("1-1-2").lower())
    save(club, greeting + typed(f"{ONE} {remark}", MOVE).decode())
    assert (club.moves(), club.holds()) == (("b3", []) if is_played else ("", [Reason.OTHER_NAME]))


@pytest.mark.parametrize(
    ("lines", "moves"),
    [
        ([f"{ONE} {{other}}", MOVE, "hello"], "b3"),
        ([ONE, RESIGN], ""),
        ([ONE, MOVE[:-4] + "7 b3"], ""),
    ],
)
def test_orders_with_a_checksum_are_not_doubted(club, lines, moves):
    lines = (it.format(other=club.league.name("1-1-2")) for it in lines)
    save(club, "Forwarded:\n" + seal(["FOURFALL LEAGUE 1", *lines]).decode())
    assert (club.moves(), set(club.holds()) - {Reason.KEYWORD}) == (moves, set())
    assert club.league.pending or club.league.games[GAME].is_over


def test_each_of_several_blocks_is_put_to_the_master(club):
    save(club, f"{BLOCK}PS:\n{typed(ONE, f'MOVE {OTHER} 1 c2').decode()}")
    assert (club.holds(), has_begun(club)) == ([Reason.SEVERAL] * 2, False)
    club.run(rulings.reject, club.case())
    club.run(rulings.accept, club.case())
    assert (club.moves(), club.moves(OTHER), club.league.pending) == ("", "c2", {})


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        (f"{BLOCK}PS:\nMOVE {OTHER} 1 c2\n", Reason.OUTSIDE),
        (f"{BLOCK}PS: move {OTHER} 1 c2\n", Reason.OUTSIDE),
        (BLOCK.replace("END", f"END MOVE {OTHER} 1 c2"), Reason.OUTSIDE),
        (typed(ONE, f"{MOVE} and {OTHER} 1 c2").decode(), Reason.NO_ORDER),
        (typed(ONE, f"{MOVE} MOVE {OTHER} 1 c2").decode(), Reason.NO_ORDER),
        (typed(ONE, f"{MOVE} and I may", f"move {OTHER} 1 c2 later").decode(), Reason.WRAPPED),
    ],
)
def test_a_second_order_in_an_odd_place_is_neither_played_nor_lost(club, text, reason):
    save(club, text)
    assert (club.moves(), club.moves(OTHER), club.holds()) == ("b3", "", [reason])
    club.run(rulings.correct, club.case(), [f"MOVE {OTHER} 1 c2"])
    assert (club.moves(OTHER), club.holds()) == ("c2", [])


@pytest.mark.parametrize(
    "text",
    [
        f"Betreff: Zug\nVon: Ben <b@example.org>\nDatum: 3.1.2027, 10:00\n\n{BLOCK}",
        f"My move of 3 January 2027:\n{BLOCK}",
        f"When we meet, I can stay only if it is dry. I play b3 instead of c2.\n{BLOCK}",
        f"Sorry, c2 was my first idea.\n{BLOCK}Your c2 was nasty. Sorry to be late!\nHaus A1",
        f"{BLOCK}PS: Dein Zug auf c2 war gemein.\n-- \nBen, Room D4, Birmingham B2 4QA",
        f"{BLOCK}PS: b3 is a trap. If you have time, call me.\n\n> PS make that c2\n> I resign",
        f"{BLOCK}\n-----Original Message-----\nPS make that c2\nI resign",
        BLOCK.replace("b3", "b3 yes, b3"),
        BLOCK.replace("b3", "b3 blocks your c2, if I am right"),
        BLOCK.replace("b3", "b3 instead of a1, droht d4"),
        BLOCK.replace(" 1-1-1-2 1 b3", "\u3000１ー１ー１－２ １ ｂ３"),
        "ＦＯＵＲＦＡＬＬ ＬＥＡＧＵＥ １\n" + BLOCK.partition("\n")[2].replace("END", "ＥＮＤ"),
        "\u200e" + BLOCK.replace("\n", "\u2028\u200b"),
        f"{BLOCK}Von meinem Galaxy A3 gesendet\nhttps://example.org/?id=a1-b2\nJOIN OUR TEAM",
        f"{BLOCK}If you are not its recipient, do not use this e-mail.",
        "<html><h3>" + BLOCK.replace("\n", "</h3><h3>"),
        "<html><p>" + BLOCK.replace("b3", "<s>c2</s> b3").replace("\n", "<br>"),
    ],
)
def test_a_sound_move_needs_no_master(club, text):
    save(club, text)
    assert (club.moves(), club.holds()) == ("b3", [])


def test_the_master_alone_sees_the_words_above_a_quoted_block(club):
    save(club, f"Do NOT use that one.\n\n-----Original Message-----\n{BLOCK}")
    (case,) = club.master.cases(club.league).values()
    assert "Do NOT use that one." in case.text[-1].text and "not use" not in club.published()


def test_the_master_alone_sees_a_postscript_and_plays_its_peg(club):
    save(club, f"{BLOCK}Love to all.\nPS make that c2, Granny says")
    (case,) = club.master.cases(club.league).values()
    assert case.text[-1].text == "“PS make that c2, Granny says”"
    club.run(rulings.correct, club.case(), [f"MOVE {GAME} 1 c2"])
    assert (club.moves(), club.holds(), "granny" in club.published()) == ("c2", [], False)


@pytest.mark.parametrize(
    "words", ["I resign against Granny.", "I give up, Granny.", "Ich gebe gegen Granny auf."]
)
@pytest.mark.parametrize("place", ["{words}\n\n{block}", "{block}PS: {words}"])
def test_a_resignation_in_words_beside_a_sound_block_is_put_to_the_master(club, words, place):
    save(club, place.format(words=words, block=BLOCK))
    (case,) = club.master.cases(club.league).values()
    assert (club.moves(), case.quote.endswith(words)) == ("b3", True)
    club.run(rulings.correct, club.case(), [f"RESIGN {OTHER}"])
    assert (club.league.games[OTHER].result, "granny" in club.published()) == ("second", False)


def test_a_faulty_order_ends_with_its_season(club):
    club.post(ONE, f"MOVE {GAME} 1 e3")
    club.post("JOIN Dora")
    club.run()
    for key in ("1-1-2", "1-1-3"):
        club.run(rulings.withdraw, key)
    assert club.holds() == [Reason.NO_PEG]
    assert (club.start().cases, club.told("1-1-1")) == ({}, [Reason.GAME_OVER])


def test_a_block_on_one_line_is_shown_to_the_master(club):
    save(club, BLOCK.replace("\n", " "))
    (case,) = club.master.cases(club.league).values()
    assert MOVE in case.quote and rulings.can_correct(club.league.cases[club.case()])


def test_correcting_one_move_of_a_block_keeps_its_author_and_its_other_move(club):
    save(club, "Fwd:\n" + typed(ONE, f"MOVE {GAME} 1 e3", f"MOVE {OTHER} 1 c2").decode())
    club.run(rulings.correct, club.case(), [MOVE])
    assert (club.moves(), club.moves(OTHER), club.holds()) == ("b3", "", [Reason.QUOTED])
    assert club.run(rulings.accept, club.case()).games[OTHER].moves


@pytest.mark.parametrize(
    "rest",
    [
        *("<lindenweg@example.org>", ", Lindenweg 4", "Lindenweg 0555 123456"),
        *("is ill at lindenweg", "(Lindenweg 4)", "Lindenweg Dental Practice Reception"),
    ],
)
def test_what_follows_a_name_is_not_published(club, rest):
    save(club, typed(f"JOIN Dora {rest}").decode())
    club.run(rulings.correct, club.case(), ["JOIN Dora von der Heide"])
    assert [it.name for it in club.league.applicants] == ["Dora von der Heide"]
    assert "lindenweg" not in club.published()


def test_a_ball_number_that_is_too_high_is_never_played_later(club):
    club.move(GAME, 3, "b3")
    club.run()
    club.play(GAME, ["a1", "a2"])
    assert (club.moves(), club.holds()) == ("a1 a2", [Reason.FAR_BALL])
    club.post(ONE, f"MOVE {OTHER} 1 a1", f"MOVE {OTHER} 3 a1", f"MOVE {OTHER} 5 a1")
    assert len(club.run().pending) == 3 and len(club.holds()) == 1


def test_a_second_order_does_not_hide_a_postscript(club):
    save(club, f"{BLOCK}PS make that c2, and MOVE {OTHER} 1 d1")
    assert (club.holds(), has_begun(club)) == ([Reason.POSTSCRIPT, Reason.OUTSIDE], False)


def test_a_join_below_a_block_is_not_lost(club):
    save(club, f"{BLOCK}JOIN Emil")
    league = club.run(rulings.accept, club.case())
    assert (club.moves(), [it.name for it in league.applicants]) == ("b3", ["Emil"])


@pytest.mark.parametrize(
    "line",
    [
        *("join us for a beer", "JOIN us", "JOIN J=C3=B6rg", "JOIN ??", "JOIN Dora??"),
        *("JOIN JÃ¶rg", "JOIN J\ufffdrg", "JOIN 1-1-2"),
    ],
)
def test_a_sentence_or_an_empty_form_makes_no_applicant(club, line):
    assert (save(club, typed(line).decode()).applicants, len(club.holds())) == ([], 1)


@pytest.mark.parametrize(
    ("name", "encoding", "joins"),
    [("山田太郎", "cp932", True), ("Jörg", "cp1252", True), ("Иван", "cp1251", False)],
)
def test_a_name_in_a_code_page_is_read_or_set_aside(club, name, encoding, joins):
    club.hand_in(typed(f"JOIN {name}").decode().encode(encoding), "order.txt")
    assert [it.name for it in club.league.applicants] == [name] * joins
    assert club.holds() == [Reason.NOT_TEXT] * (not joins)


def test_a_typed_name_that_is_taken_may_be_a_namesakes(club):
    club.post("JOIN anna")
    assert (club.run().applicants, club.holds()) == ([], [Reason.NAMESAKE])
    assert [it.name for it in club.run(rulings.accept, club.case()).applicants] == ["anna"]


def test_no_form_in_the_report_can_be_played_until_it_is_filled_in(club):
    page = (club.path / "index.html").read_text("utf-8")
    forms = [part.partition("</pre>")[0] for part in page.split("<pre>")[1:]]
    for form in forms:
        save(club, form)
    assert (len(forms), has_begun(club), club.league.applicants) == (5, False, [])
    sent = as_mail(club.league, club.league.member("1-1-1"))
    quoted = "".join(f"> {line}\n" for line in sent.splitlines())
    save(club, f"{forms[0].replace('??', 'c2', 1)}\n\nThe master wrote:\n{quoted}")
    assert (club.moves(), club.moves(OTHER)) == ("c2", "")


def test_a_refused_order_that_is_sent_again_is_put_to_the_master(club):
    club.post(ONE, RESIGN)
    club.run()
    club.run(rulings.reject, club.case())
    club.post(ONE, RESIGN)
    club.run()
    club.post(ONE, RESIGN)
    assert (club.run().games[GAME].result, club.holds()) == ("open", [Reason.REPEATED])


def test_only_the_master_sees_a_letter_and_its_name(club):
    save(club, f"Liebe Anna, nach der Diagnose spiele ich b3.\n{SIGNATURE}")
    (case,) = club.master.cases(club.league).values()
    assert (case.file, case.quote) == (
        "Lindenweg.txt",
        "Liebe Anna, nach der Diagnose spiele ich b3.",
    )
    club.run(rulings.correct, club.case(), [ONE, f"{MOVE} nach der Diagnose"])
    assert club.moves() == "b3"
    assert not any(word in club.published() for word in ("diagnose", "lindenweg", "0555"))
    (kept,) = (club.root / "master").rglob("Lindenweg.txt")
    assert "Diagnose" in kept.read_text("utf-8")


def test_another_file_is_named_to_the_master_once_and_left_alone(club):
    names = ["Zug von Opa.docx", "9C41E07A.000", ".syncthing.a.txt.tmp", "desktop.ini", "a.txt~"]
    for name in names:
        (club.path / "zuege" / name).write_text(BLOCK)
    club.run()
    assert [it.partition(" in the")[0] for it in club.result.news] == names[:1]
    club.master = club.new_master("master")
    club.run()
    assert (club.result.news, has_begun(club), club.files("zuege")) == ((), False, sorted(names))
    assert "Opa" not in club.log
