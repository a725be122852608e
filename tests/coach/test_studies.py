import pytest

from game.coach.studies import study_from_file, study_from_text
from game.engine import InputError

STUDY = "xo,,,/,,,/,,,/,,,x\nb2 (c3 c3) b3"


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        (STUDY, "utf-8-sig"),
        (STUDY.upper().replace("\n", "\r\n\r\n"), "utf-16"),
        ("Stellung für Jörg, 3/4/2026\n" + STUDY, "cp1252"),
        ('# mine\n "xo, , , / ,,, / ,,, / ,,,x"  # front first\n4. b2 (c3 c3) 5. b3\n', "utf-8"),
        (STUDY.replace("\n", " "), "utf-8"),
        (STUDY.replace("\n", "\r"), "utf-8"),
    ],
)
def test_a_study_as_people_save_it(tmp_path, text, encoding):
    (tmp_path / "study.txt").write_bytes(text.encode(encoding))
    assert str(study_from_file(tmp_path / "study.txt").tree) == STUDY


def test_layers_and_commas_in_a_list_of_moves_are_no_position():
    assert str(study_from_text("a1/1, a1/2, b2/1, (c3/1)").tree) == "a1 a1 b2 (c3)"


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("", "no moves"),
        ("x0,,,/,,,/,,,/,,,x", "peg a1"),
        ("xo,,,/,,,/,,,/,,,y\nb2", "peg d4, 'y'"),
        ("xo,,,/,,,/,,,", "this has 3"),
        ("a1 b2\n" + STUDY, "above the moves"),
        ("Title\n" + STUDY + " e5", "line 3, 'e5'"),
        ("xoxo,,,/,,,/,,,/,,,\na1", "full"),
        (STUDY + "\n" + STUDY, "line 3"),
    ],
)
def test_what_is_wrong_is_named(text, reason):
    with pytest.raises(InputError, match=reason):
        study_from_text(text)
