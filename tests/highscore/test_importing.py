import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from game import i18n
from game.errors import InputError
from game.highscore import layout
from game.highscore.importing import parse_import, read_import
from game.highscore.lists import Entry, ListName, Lists

CLEAN = [("Jörg Müller", 67800), ("NICKI", 445)]


def read(text, take_all=False):
    return [
        (entry.name, entry.score) for entry in parse_import(text).settled(take_all=take_all).rows
    ]


@pytest.mark.parametrize(
    "text",
    [
        "Jörg Müller 67800\nNICKI 445",
        "1. Jörg Müller 67800\r\n\r\n2. NICKI 445\r\n",
        "1 Jörg Müller 67800\n2 NICKI 445",
        "1) Jörg Müller: 67.800 Punkte\n2) NICKI - 445",
        "Jörg Müller 67,800\nNICKI 445",
        "Jörg Müller 67\u202f800\nNICKI 445",
        "Jörg Müller;67 800\nNICKI;445",
        "Jörg Müller;67'800\n;\nNICKI;445;;",
        'Jörg Müller,"67,800"\nNICKI,445',
        '"Jörg Müller","67800"\n"NICKI","445"',
        "Jörg Müller\t67800.0\nNICKI\t445,00",
        "Punkte;Name\n67.800;Jörg Müller\n445;NICKI",
        "POINTS NAME\n67800 Jörg Müller\n445 NICKI",
        "sep=;\nPlatz;Name;Punkte;Datum\n1;Jörg Müller;67800;1.2.1995\n2;NICKI;445;\n3;(LEER);26;",
        "Our club 1995;;\n;;\n#;Player;Score\n1.;Jörg Müller;67800\n2.;NICKI;445\n;Total;68245",
        "Bestenliste 1995\n-----\nJörg Müller 67800\nNICKI 445",
        "Sommer 1995\n1. Jörg Müller 67800\n2. NICKI 445",
        "Sommer 1995\nJörg Müller;67800\nNICKI;445",
        "| Name | Score |\n|---|---|\n| Jörg Müller | 67800 |\n| NICKI | 445 |",
        "PLATZ 1: Jörg Müller....67800\nPLATZ 2: NICKI ........ 445\nPLATZ 3: (LEER)..... 26",
        "Name          Score   Level\nJörg Müller   67800   3\nNICKI         445     2",
        "Rank  Level  Player name  High score\n1  3  Jörg Müller  67800\n2.  2  NICKI  445",
        "Name Score Level Date\nJörg Müller 67800 3 2031-04-02\nNICKI 445 2 2031-04-03",
        "Best player scores\nJörg Müller 67800\nNICKI 445",
        "Player scores\nRank Name: Points\n1 Jörg Müller: 67800\n2 NICKI: 445",
        "\x1b[1;32mJörg Müller\x1b[0m 67800\nNICKI 445",
        "Klasse 5b\nJörg Müller 67800\nNICKI 445",
        "1. 67800..... Jörg Müller\n2. 445..... NICKI",
        "Top 10\nJörg Müller 67800\nNICKI 445",
        "Club night\n17.05.2031\nWeek 12\n\nJörg Müller 67800\nNICKI 445\nTotal 68245",
        "[Scores]\nJörg Müller=67800\nNICKI=445",
        "- Jörg Müller . . . . 67800\n- NICKI ---- 445",
        "67800 Jörg Müller\n445 NICKI",
        "2031-04-02 18:05 Jörg Müller 67800\n2031-04-02 18:11 NICKI 445",
        "2031-04-02T18:05:00Z,Jörg Müller,67800\n2031-04-02T18:11:00Z,NICKI,445",
        "Jörg Müller;2.4.2031;67800\nNICKI;3.4.2031;445",
        "Jörg Müller,67800,easy,12.5\nNICKI,445,hard,9.1",
        "11,Jörg Müller,67800\n12,NICKI,445",
        "player_id,playerName,score_date,score\n7,Jörg Müller,2031-04-02,67800\n9,NICKI,,445",
        "Initials,Level,Score\nJörg Müller,3,67800\nNICKI,2,445",
        "Jugador;Puntos\nJörg Müller;67800\nNICKI;445",
        "Name;Points\nJörg Müller;67800\nName;Points\nNICKI;445",
        "Player\tHighScore\nJörg Müller\t67800\nNICKI\t445\nEmpty\t0\n\t0",
        "Jörg Müller\t67800\nNICKI\t\t\t445",
        '[{"name": "Jörg Müller", "score": 67800}, {"score": "445", "name": "NICKI", "a": []}]',
        '{"v": 2, "top": [{"Player": "Jörg Müller", "level": 3, "highScore": 67800.0}], "low": '
        '[{"Player": "NICKI", "level": 2, "highScore": 445}]}',
        '[[67800, "Jörg Müller"], [445, "NICKI"]]',
        '{"highscores": {"Jörg Müller": 67800, "NICKI": 445}}',
        '{"name": "Jörg Müller", "points": 67800}\r\n{"name": "NICKI", "points": 445}\r\n',
        "1st Jörg Müller 67800\n2nd NICKI 445",
        "🥇 Jörg Müller → 67800\n🥈 NICKI → 445",
        "I. Jörg Müller / 67800\nII. NICKI / 445",
        "•\tJörg Müller 67800\n•\tNICKI 445",
        "> **Jörg Müller** 67800\n> NICKI 445",
        "Username,Your name,Score\nj@example.org,Jörg Müller,67800\nn@example.org,NICKI,445",
        "Name;Points\nJörg Müller;67800\nNAME;SCORE\nNICKI;445",
        "Sommer 1995\n1ST  Jörg Müller  67800\n2ND  NICKI  445",
        "RANK SCORE NAME\n1ST 67800 Jörg Müller\n2ND 445 NICKI",
        "1st Jörg Müller;67800\n2nd NICKI;445",
        "01 Jörg Müller....67800\n02 NICKI....445",
        "After round 99999\nJörg Müller;67800\nNICKI;445",
        "(1) Jörg Müller 67800\n(2) NICKI 445",
        "1 Jörg Müller 67800\nT2 NICKI 445",
        "player_id,display,score\n17,Jörg Müller,67800\n23,NICKI,445",
        "Kürzel,Score,Level name\nJörg Müller,67800,Forest\nNICKI,445,Cave",
        "Gamertag,Team name,Score\nJörg Müller,Red,67800\nNICKI,Blue,445",
        "Pilot name,Country,Score\nJörg Müller,DE,67800\nNICKI,AT,445",
        "Player,Score rank,Total\nJörg Müller,1,67800\nNICKI,2,445",
        "Name,Score\nJörg Müller,67800\nNICKI,445\nGrand Total,68245",
        "Jörg Müller;67800\nNICKI;445\nGesamtpunkte;68245",
        '{"levels": [{"name": "Forest", "stars": 3}], '
        '"scores": [["Jörg Müller", 67800], ["NICKI", 445]]}',
        "1. Jörg Müller 67800\n2. NICKI 445\n3. (EMPTY)\n4. --- 0\n5.",
    ],
)
def test_lists_as_people_save_them(text):
    assert read(text) == CLEAN


@pytest.mark.parametrize(
    ("text", "results"),
    [
        ("PLACE  1: Player 1..... 678", [("Player 1", 678)]),
        ("Player 1 6780\nR2D2 44", [("Player 1", 6780), ("R2D2", 44)]),
        ("Top Gun 900\nAnna 500", [("Top Gun", 900), ("Anna", 500)]),
        ("Ranking Roger 900\nAnna 500", [("Ranking Roger", 900), ("Anna", 500)]),
        ("Player 1 6780\nPlayer 2 44", [("Player 1", 6780), ("Player 2", 44)]),
        ("Player 1,67\nPlayer 2,44", [("Player 1", 67), ("Player 2", 44)]),
        (
            "Apollo 13 9000\n50 Cent 40\nAl 3\nBo 2",
            [("Apollo 13", 9000), ("50 Cent", 40), ("Al", 3), ("Bo", 2)],
        ),
        ("Name;Points\n42;7\nEmpty;310", [("42", 7), ("Empty", 310)]),
        ('[\n {\n  "name": "Wilma",\n  "score": 310\n }\n]', [("Wilma", 310)]),
        ('{"name": "Wilma", "score": 310}', [("Wilma", 310)]),
        ("Max Score 900\nAnna 500", [("Max Score", 900), ("Anna", 500)]),
        ("Name Points\nApollo 13 9000\nScore 40", [("Apollo 13", 9000), ("Score", 40)]),
        ("PLACE  1: Blink 182..... 60\nPLACE  2: Top..... 5", [("Blink 182", 60), ("Top", 5)]),
        ("PLATZ 1: 50 Cent - 27", [("50 Cent", 27)]),
        ("1.   Apollo 13      12", [("Apollo 13", 12)]),
        ("A.J......... 15\nBo.......... 9", [("A.J.", 15), ("Bo", 9)]),
        ("95,575;Anna;hard", [("Anna", 95575)]),
        ("Apollo 13 - 683\n50 Cent - 169", [("Apollo 13", 683), ("50 Cent", 169)]),
        ("Anna 900\n3rd Man 80\nBo 7", [("Anna", 900), ("3rd Man", 80), ("Bo", 7)]),
        ("First name,Last name,Score\nAnna,Berg,500\nBo,,4", [("Anna Berg", 500), ("Bo", 4)]),
        ("Name;Vorname;Punkte\nMeier;Anna;9\nMeier;Ben;8", [("Anna Meier", 9), ("Ben Meier", 8)]),
        (
            "Name;Familienname;Punkte\nAnna;Meier;9\nAnna;Kurz;8",
            [("Anna Meier", 9), ("Anna Kurz", 8)],
        ),
        ("Nom;Prénom;Score\nMeier;Anna;9", [("Anna Meier", 9)]),
        ("Name,First,Score\nMeier,Anna,9", [("Anna Meier", 9)]),
        ("Name,Initial,Score\nAnna,M,9", [("Anna M", 9)]),
        ("First,Initial,Last,Score\nAnna,B,Meier,9", [("Anna Meier", 9)]),
        ("Name,First played,Score\nAnna,May,9", [("Anna", 9)]),
        ("Vorname;Punkte\nAnna;9", [("Anna", 9)]),
        ("Anna;1,25E+04\nBen;1.2000E+04", [("Anna", 12500), ("Ben", 12000)]),
        ("Anna 1.2500E+04", [("Anna", 12500)]),
        ("1. Anna 1995\n2. Ben 900", [("Anna", 1995), ("Ben", 900)]),
        ("#1 Anna 900\n#2 Ben 80", [("Anna", 900), ("Ben", 80)]),
        ("Anna 300\nBen 200\nCleo 100", [("Anna", 300), ("Ben", 200), ("Cleo", 100)]),
        ("Name;Points\nAnna;9\n;\nBen;8\nBo;7", [("Anna", 9), ("Ben", 8), ("Bo", 7)]),
        ("Al,2000,2031-04-02\nBo,7,2031-04-02", [("Al", 2000), ("Bo", 7)]),
        ("1;Al;90\n2;Bo;80\n3;Cy;3", [("Al", 90), ("Bo", 80), ("Cy", 3)]),
        ("Apollo 13 9000", [("Apollo 13", 9000)]),
        ("1. I. Ek 9\n2. Bo 8\nCy 8\n4. Di 7", [("I. Ek", 9), ("Bo", 8), ("Cy", 8), ("Di", 7)]),
        ("007;678", [("007", 678)]),
        ('"Müller, Hans",678', [("Müller, Hans", 678)]),
        ("Müller, Hans 678\nNICKI 445", [("Müller, Hans", 678), ("NICKI", 445)]),
        ("HEINZ 678\nHEINZ 678", [("HEINZ", 678)] * 2),
    ],
)
def test_names_with_digits_and_commas(text, results):
    assert read(text) == results


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("HEINZ 678\nNICKI\nAXEL 9", "line 2, 'NICKI': a row needs"),
        ("HEINZ 67,8\nNICKI 4", "line 1"),
        ("HEINZ 678\nNICKI -4", "line 2"),
        ("HEINZ 67 800", "unclear where the name ends"),
        ("HEINZ,1,234\nNICKI,445", "unclear which number"),
        ("Name,Points\nHEINZ,1,234", "does not fit the columns"),
        ("Sommer 1995\nHEINZ 67800\nNICKI 445", "looks like a year"),
        ("W" * 31 + " 5", "1 to 30 characters"),
        ("HEINZ 12345678901", "at most 999,999,999"),
        ("Heinz 67O\nAnna 500", "line 1, 'Heinz 67O': a row needs"),
        ("Heinz;67O\nAnna;500", "line 1, 'Heinz;67O': a row needs"),
        ("67O Heinz\n500 Anna", "line 1, '67O Heinz': a row needs"),
        ("Heinz 67,5\nAnna 50,5", "line 1"),
        ("7,3100,2031-04-02 18:05\n7,870,2031-04-02 18:11", "unclear which cell is the name"),
        ("3100,Apr 2 2031\n870,Apr 3 2031", "unclear which cell is the name"),
        ("Date,Score\n2031-04-02,3100", "unclear which cell is the name"),
        ("1;678\n2;500", "unclear which cell is the name"),
        ("easy;Anna;500\nhard;Bo;45", "unclear which cell is the name"),
        ("Name,Score,Date\nAnna,12,500\nBen,950,2026-01-01", "line 2, .*does not fit the columns"),
        ("Name,Score,Date\nAnna,12,500\nBen,11,950", "line 2, .*does not fit the columns"),
        ("Name,Score,Note\nAnna,12,500\nBen,950,", "line 2, .*does not fit the columns"),
        ("Name,Score,Date\nAnna,,2031-04-02\nBen,950,2031-04-03", "line 2, .*a row needs"),
        ('"Anna\nBerg",900\nBen,800', "line 1, .*a row needs"),
        ("Anna;1.2345E+02", "whole points"),
        ("3100,Anna,7\n870,Bo,9", "unclear which number"),
        ("Anna;1234.5;3", "unclear which number"),
        ("Name;Time\nAnna;31\nBo;45", "unclear which number"),
        ("Name;Score;High score\nAnna;31;90", "unclear which number"),
        ("1;Anna\n2;Bo", "unclear which number"),
        ("1 Anna\n2 Bo", "line 1, .*a row needs"),
        ("Heinz    678     3\nAnna     500     2", "line 1, .*where the name ends"),
        ("Heinz 67.800 3\nAnna 1.500 2", "where the name ends"),
        ("Summer 2031\nAnna 500", "looks like a year"),
        ("Name  Score Kills\nHeinz 678 3\nAnna 500 2", "where the name ends"),
        ("900 Top Gun hard\n500 Anna easy", "where the name ends"),
        ("64.973: Bo: 10\n6.966: Anna: 6\n5.100: Al: 6\n28: Bo: 4\n20: Cem: 2", "line 1"),
        ("7 3100", "where the name ends"),
        ("Initials;Time\nAB;31", "unclear which number"),
        ("Heinz 678 3", "where the name ends"),
        ("678 Heinz 3\n500 Anna 2", "where the name ends"),
        ("Heinz:678:3\nAnna:500:2", "where the name ends"),
        ("Heinz     easy    678\nAnna      hard    500", "where the name ends"),
        ("Name   Score   Level\nPlayer 1   500", "line 2, .*does not fit the columns"),
        ("Name: Wilma\nScore: 310", "line 2, .*a label"),
        ("High score: 310", "a label"),
        ("Anna 500\nLevel 2\nBo 45", "line 2, .*the order"),
        ("1 Heinz 678\n2 Anna\n3 Bo 45", "line 2"),
        ('[{"name": "Wilma", "score": 310}, {"name": "Egon"}]', "entry 2, .*a row needs"),
        ('[{"name": "Wilma", "score": 1.234}]', "entry 1, .*a row needs"),
        ('[{"name": "Wilma", "score": true}]', "entry 1, .*a row needs"),
        ('[{"level": 3, "score": 310}]', "unclear which cell is the name"),
        ('[{"name": "Wilma",\n"score": 310},\n', "broken JSON in line 3"),
        ("[" * 100_000, "broken JSON"),
        ('{"volume": 3}', "no row"),
        ("HEINZ........ 678 3\nANNA......... 500 2", "line 1, .*unclear where the name ends"),
        ("Apollo 13........ 607 5", "unclear where the name ends"),
        ("Anna 900*\nBob 800\nCarl 700", "line 1, .*a row needs"),
        ("Room 101\n\nAnna 900\nBob 80", "line 1, .*stands apart"),
        ("Anna 900 (new)\nBob 800", "line 1, .*a row needs"),
        ("Anna 900\nBob;800\nCarl;700", "line 1, .*written differently"),
        ("Anna;900\nBob;800\n\nSeason 2024\nCarl;700", "line 4, .*a year"),
        ("Anna 900\nBob 800\n\nGames played: 42", "line 4, .*stands apart"),
        ("Anna 900, Bob 800, Carl 700", "where the name ends"),
        ("1. Anna 900     4. Fred 400\n2. Bo 800\n3. Cem 700", "line 1, .*where the name ends"),
        ("Club player no  Score  Kills  Deaths\nAnna 900 3 1", "unclear which cell is the name"),
        ("Player no  Score  Level  Date\nAnna 900 3 x", "line 2, .*does not fit the columns"),
        ("Name Level Score Time\nAnna 3 900 12\nBen 800 14", "line 3, .*does not fit the columns"),
        ("Pilot,Ship name,Score\nAnna,Red,900", "unclear which cell is the name"),
        ('{"highscores": {"easy": 900, "hard": 400}}', "unclear which cell is the name"),
        ("Name;Points;Level\nAl;900;3\nName;Level;Points\nBo;4;420", "line 3, .*second table"),
        ("Opponent name,Winner,Score\nTetra,Al,900\nTetra,Bo,750", "which cell is the name"),
        ("Anna;Ben;Cleo\n900;750;420", "which cell is the name"),
        ("Name,Bonus points,Total\nAnna,90,1000", "unclear which number"),
        ('Anna 900\n" 800\nBen 750', "line 2, .*a row needs"),
        ("Anna;900\nBen;0.500", "line 2, .*a row needs"),
        ("just words", "a row needs"),
        ("", "no row"),
        ("x" * 600, "at most 500 characters"),
        ("A 1\n" * 300_000, "at most 1,000,000"),
    ],
    ids=lambda value: value[:20],
)
def test_what_is_wrong_or_unclear_is_named(text, message):
    with pytest.raises(InputError, match=message):
        read(text)


def test_every_line_is_read_or_named_as_left_out():
    text = "Club night\n\nName;Points\n# the first evening\nAnna;500\nEmpty;0\nBo;400\nTotal;900"
    assert list(map(str, parse_import(text).left_out)) == [
        "line 1, 'Club night': left out: a title",
        "line 3, 'Name;Points': left out: a header",
        "line 4, '# the first evening': left out: a comment",
        "line 6, 'Empty;0': left out: a free place",
        "line 8, 'Total;900': left out: a title or a total",
    ]


@pytest.mark.parametrize(
    ("text", "number", "reason"),
    [
        ("Weihnachten 1995\nHEINZ 678\nNICKI 445", 1, "looks like a year"),
        ("Weihnachten 95\nHEINZ 678\nNICKI 445", 1, "breaks the order"),
        ("HEINZ 300\nNICKI 900\nOTTO 500\nSchnitt 567", 4, "the average"),
        ("1995 Weihnachten\n678 HEINZ\n445 NICKI", 1, "looks like a year"),
        ("Our best 4\nAnna 900\nBen 800\nCleo 700\nDora 600", 1, "breaks the order"),
        ("Our best 4\nAnna 600\nBen 800\nCleo 700\nDora 900", 1, "breaks the order"),
        ("Tim 900\nTom 800\n\nJanuary 2025\nAnna 950\nBen 700", 4, "looks like a year"),
        ("Tim 900\nTom 800\nTag 2\nAnna 950\nBen 700", 3, "breaks the order"),
        ("1 Abend\n110 Al\n420 Bo\n740 Cy", 1, "breaks the order"),
        ("Anna 900\nBen 800\nCleo 420\nAnzahl 3", 4, "count"),
        ("Anna 900\nBen 750\nCleo 420 Level 3", 3, "where the name ends"),
        ("Anna;900\nName;Punkte\nOtto;750\nZoe;400", 1, "stands apart"),
        ("Anna 900\nBen 800\nZusammen 1700", 3, "sum of other rows"),
        ("Anna....900\nBen.....800\nSeite 2", 3, "written differently"),
        ("Anna 900\nBen 800\n-----\nSeite 2", 4, "stands apart"),
    ],
)
def test_a_doubtful_line_stops_the_import_until_it_is_settled(text, number, reason):
    with pytest.raises(InputError, match=f"^line {number}, .*{reason}.*\n.*--all"):
        read(text)
    everything = read(text, take_all=True)
    lines = text.split("\n")
    lines[number - 1] = "#" + lines[number - 1]
    rows = read("\n".join(lines))
    assert [(it.name, it.score) for it in parse_import(text).rows] == rows
    assert len(everything) == len(rows) + 1


def test_a_rising_list_may_have_subtotals():
    rows = parse_import("Al 190\nBo 300\nMai 490\nCy 540\nDi 820\nJuni 1360").rows
    assert [it.name for it in rows] == ["Al", "Bo", "Cy", "Di"]


def test_taking_all_does_not_lose_a_row_with_a_slip():
    assert read("Anna 900\nBen 800\nThank you", take_all=True) == [("Anna", 900), ("Ben", 800)]
    with pytest.raises(InputError, match="line 2"):
        read("Anna 900\nBen 8OO", take_all=True)


@pytest.mark.parametrize(
    ("start", "message"),
    [("[", "at most 1,000,000 characters"), ('{"eternal": [', "at most 6,000,000 values")],
)
def test_huge_json_is_refused_before_it_is_parsed(start, message):
    with pytest.raises(InputError, match=message):
        read(start + "[]," * 3_100_000)


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"PK\x03\x04\x14\0", "a spreadsheet.*save it as CSV"),
        (b"\xd0\xcf\x11\xe0\xa1", "a spreadsheet"),
        (rb"{\rtf1\ansi Anna 900}", "RTF.*plain text"),
        (b"%PDF-1.7", "PDF"),
    ],
)
def test_a_document_is_named_as_what_it_is(tmp_path, data, message):
    (tmp_path / "list.txt").write_bytes(data)
    with pytest.raises(InputError, match=message):
        read_import(tmp_path / "list.txt")


def test_rows_may_be_padded_to_any_width():
    assert read("".join(f"Anna{' ' * 900}{n}\n" for n in range(200)))[-1] == ("Anna", 199)


WORDS = ["Name", "Punkte", "HEINZ", "1.", "678", "1.234", "(LEER)", "PLATZ", "...", "٣", "²"]


@settings(max_examples=400)
@given(st.lists(st.sampled_from([*WORDS, *' ;,\t|"\n\n\r\0#-:']), max_size=25))
def test_any_text_is_accounted_for_line_by_line_or_refused_plainly(words):
    text = "".join(words)
    try:
        incoming = parse_import(text).settled(take_all=False)
    except InputError as error:
        assert str(error).replace("\n", "").isprintable()
    else:
        assert all(row.name.isprintable() and 0 < len(row.name) <= 30 for row in incoming.rows)
        lines = [line for line in text.splitlines() if any(map(str.isalnum, line))]
        assert len(incoming.rows) + len(incoming.left_out) == len(lines)


def test_a_title_above_a_single_row_leaves_its_place_a_place():
    assert read("Bestenliste\n1 HEINZ 678") == [("HEINZ", 678)]


@pytest.mark.parametrize("language", i18n.languages())
def test_the_printed_lists_are_read_in_every_language(language):
    results = [("Anna", 45000), ("Ben", 800), ("Anna", 700)]
    lists = Lists().adding(*(Entry(f"{it[1]}", *it, seconds=12.5, rung=4) for it in results))
    i18n.set_language(language)
    printed = "\n\n".join(
        layout.as_text(name, getattr(lists, name, lists.eternal), 5) for name in ListName
    )
    i18n.set_language("en")
    assert read(printed) == results


def saved_list(tmp_path, text, encoding):
    (path := tmp_path / "list.txt").write_bytes(text.encode(encoding))
    return [(entry.name, entry.score) for entry in read_import(path).rows]


@pytest.mark.parametrize("encoding", ["cp932", "utf-8"])
@pytest.mark.parametrize(
    "text",
    [
        "ハイスコア\n1. 田中 健 1900\n2. Ben 800",
        "１位\u3000田中\u3000健\u3000１９００点\n２位\u3000Ben\u3000８００点",
        "田中 健：1,900点\nBen：800点",
        "順位,姓,名,得点,日付\n1,田中,健,1900,2024/01/02\n2,Ben,,800,2024/01/03",
    ],
)
def test_a_list_from_a_japanese_windows(tmp_path, text, encoding):
    assert saved_list(tmp_path, text, encoding) == [("田中 健", 1900), ("Ben", 800)]


@pytest.mark.parametrize(
    ("encoding", "names"),
    [
        ("cp932", ["健", "愛", "さくら", "ヤマダ", "Ken 佐藤"]),
        ("cp1252", ["O’Neil", "Šimon", "Íñigo", "François", "Hélène", "Van ’t Hoff", "Þórður"]),
    ],
)
def test_one_name_is_enough_to_tell_the_encoding(tmp_path, encoding, names):
    for name in names:
        assert saved_list(tmp_path, f"{name} 900\r\nBen 800", encoding)[0] == (name, 900)


@pytest.mark.parametrize(
    ("encoding", "name"),
    [
        ("cp1251", "Иван"),
        ("cp1250", "Paweł"),
        ("gbk", "王伟"),
        ("cp850", "Jörg"),
        ("mac_roman", "Müller"),
    ],
)
def test_another_code_page_is_refused(tmp_path, encoding, name):
    with pytest.raises(InputError, match="save it as UTF-8"):
        saved_list(tmp_path, f"{name} 900\nBen 800", encoding)


@pytest.mark.parametrize("row", ["Anna:1,900", "Anna=1,900", "Anna…1,900", "Anna 1,900 Points"])
def test_a_comma_in_the_points_does_not_divide_the_row(tmp_path, row):
    assert saved_list(tmp_path, row, "utf-8") == [("Anna", 1900)]
