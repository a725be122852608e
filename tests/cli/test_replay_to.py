"""`fourfall replay FILE --to OUT`."""

import json
import sys

import pytest
from PIL import Image, ImageChops

GAME = '[First "Jörg"]\n[Second "Anna"]\n[Termination "resignation"]\n[Result "0-1"]\n\n'
GAME += "a1! {corner first} d4 (b2 {or this}) a4?? 0-1\n"
FULL_CUBE = (
    "d2 d4 d2 d4 c3 b1 b2 b1 a1 b4 c3 b3 d2 d3 c1 c1 d3 c2 b4 b1 c1 c4 "
    "b4 c4 a4 c2 c2 d3 a2 a2 c1 b2 b3 c4 d3 a2 d1 b2 c3 a2 d4 b4 c2 c3 "
    "d1 a4 a4 a3 b3 d2 d4 d1 b1 b2 a1 d1 b3 a1 a4 a1 c4 a3 a3 a3"
)


@pytest.fixture
def convert(fourfall, tmp_path):
    def run(text, name):
        (tmp_path / "in.txt").write_text(text, "utf-8")
        done = fourfall("replay", tmp_path / "in.txt", "--to", tmp_path / name)
        assert (done.returncode, done.stdout, done.stderr) == (0, "", "")
        return tmp_path / name

    return run


def test_a_game_as_text_reads_back_the_same(fourfall, convert):
    out = convert(GAME, "out.TXT")
    assert out.read_text("utf-8") == GAME
    game = json.loads(fourfall("replay", out, "--json").stdout)
    assert (game["players"], game["result"], game["ending"]) == (
        ["Jörg", "Anna"],
        "second",
        "resign",
    )


def test_an_animation_has_a_frame_for_each_ball_and_ends_in_the_picture(convert):
    study = "xo,,,/,,,/,,,/,,,x\nb2 b3"
    with Image.open(convert(study, "a.gif")) as film, Image.open(convert(study, "a.png")) as end:
        assert film.n_frames == 3

        def changed_pixels(frame):
            film.seek(frame)
            difference = ImageChops.difference(film.convert("RGB"), end.convert("RGB"))
            return sum(difference.convert("L").histogram()[64:])

        assert changed_pixels(2) < 100 and changed_pixels(1) > 1000


@pytest.mark.slow
def test_an_animation_of_a_full_cube_is_small(convert):
    with Image.open(out := convert(FULL_CUBE, "full.gif")) as film:
        assert film.n_frames == 65 and out.stat().st_size < 2_000_000


@pytest.mark.parametrize(
    ("name", "message"),
    [("out.jpg", ".txt, .png or .gif"), ("in.txt", "another file"), ("in.txt/a.txt", "a.txt: ")],
)
def test_a_file_that_cannot_be_written_is_named(fourfall, tmp_path, name, message):
    (file := tmp_path / "in.txt").write_text("a1 *\nb2 *")
    done = fourfall("replay", file, "--to", tmp_path / name)
    assert (done.returncode, message in done.stderr, file.read_text()) == (2, True, "a1 *\nb2 *")


@pytest.mark.slow
@pytest.mark.skipif(sys.platform == "win32", reason="a link needs a privilege there")
def test_a_link_is_followed_and_stays(convert, tmp_path):
    (target := tmp_path / "kept.txt").write_text("old")
    (tmp_path / "out.txt").symlink_to(target)
    assert convert("a1 b2", "out.txt").is_symlink() and "a1 b2" in target.read_text()
