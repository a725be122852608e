import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from game.errors import InputError
from game.highscore.typed import parse_typed_list

CLEAN = [("Jörg Müller", 67800), ("NICKI", 445)]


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
        "1. Jörg Müller 67800\n2. NICKI 445\n3. (EMPTY)\n4. --- 0\n5.",
    ],
)
def test_lists_as_people_save_them(text):
    assert parse_typed_list(text) == CLEAN


@pytest.mark.parametrize(
    ("text", "results"),
    [
        ("PLACE  1: Player 1..... 678", [("Player 1", 678)]),
        ("Player 1 6780\nR2D2 44", [("Player 1", 6780), ("R2D2", 44)]),
        ("007;678", [("007", 678)]),
        ('"Müller, Hans",678', [("Müller, Hans", 678)]),
        ("Müller, Hans 678\nNICKI 445", [("Müller, Hans", 678), ("NICKI", 445)]),
        ("HEINZ 678\nHEINZ 678", [("HEINZ", 678)] * 2),
    ],
)
def test_names_with_digits_and_commas(text, results):
    assert parse_typed_list(text) == results


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("HEINZ 678\nNICKI\nAXEL 9", "line 2, 'NICKI': a row needs"),
        ("HEINZ 67,8\nNICKI 4", "line 1"),
        ("HEINZ 678\nNICKI -4", "line 2"),
        ("HEINZ 67 800", "unclear where the name ends"),
        ("HEINZ,1,234\nNICKI,445", "unclear which number"),
        ("Name,Points\nHEINZ,1,234", "more cells than the header"),
        ("Sommer 1995\nHEINZ 67800\nNICKI 445", "title or a result"),
        ("W" * 31 + " 5", "1 to 30 characters"),
        ("HEINZ 12345678901", "at most 999,999,999"),
        ("just words", "a row needs"),
        ("", "no row"),
        ("x" * 600, "at most 500 characters"),
        ("A 1\n" * 300_000, "at most 1,000,000"),
    ],
    ids=lambda value: value[:20],
)
def test_what_is_wrong_or_unclear_is_named(text, message):
    with pytest.raises(InputError, match=message):
        parse_typed_list(text)


WORDS = ["Name", "Punkte", "HEINZ", "1.", "678", "1.234", "(LEER)", "PLATZ", "...", "٣", "²"]


@settings(max_examples=400)
@given(st.lists(st.sampled_from([*WORDS, *' ;,\t|"\n\n\r\0#-:']), max_size=25))
def test_any_text_gives_clean_results_or_a_plain_message(words):
    try:
        results = parse_typed_list("".join(words))
    except InputError as error:
        assert str(error).isprintable()
    else:
        assert all(
            name.isprintable() and 0 < len(name) <= 30 and points >= 0 for name, points in results
        )
