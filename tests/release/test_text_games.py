"""Scripts that pipe a game into the terminal. One new question would swallow a line of theirs."""

import pytest

from tests.release.helpers import printed

ENGLISH = "quiet b2 undo a1 d4 a1 d1 a1 a4 hint balls moves board a1 Zoë why scores again b3"
GERMAN = "still b2 zurück a1 d4 a1 d1 a1 a4 tipp kugeln züge brett a1 Zoë warum listen nochmal b3"
IN_BOTH = ("Anna: a1/1, a1/2, a1/3", "X = Anna")


@pytest.mark.parametrize(
    ("language", "script", "said"),
    [
        (
            "en",
            f"{ENGLISH} rules help quit c3",
            ("Hint: a1", "Anna wins with ball 7.", "PLACE  1: Zoë", "(EMPTY)", "Series 1:0"),
        ),
        (
            "de",
            f"{GERMAN} regeln hilfe ende c3",
            ("Tipp: a1", "Anna siegt mit Kugel 7.", "PLATZ  1: Zoë", "(LEER)", "Serie 1:0"),
        ),
    ],
    ids=["en", "de"],
)
@pytest.mark.slow
def test_every_command_of_a_game_at_one_screen(fourfall, tmp_path, language, script, said):
    words = ("play", "--text", "--against", "human", "--name", "Anna", "--first", "me")
    done = fourfall("--lang", language, *words, input="\n".join(script.split()))
    assert (done.returncode, done.stderr) == (0, "")
    assert [text for text in (*said, *IN_BOTH) if text not in done.stdout] == []
    journals = sorted((tmp_path / "data" / "games").glob("*.jsonl"))
    won, open_game = (printed(fourfall("replay", path, "--json")) for path in journals)
    assert (" ".join(won["moves"]), won["assisted"]) == ("a1 d4 a1 d1 a1 a4 a1", True)
    assert (open_game["moves"], open_game["players"][1]) == (["b3"], "Zoë")  # as she has signed
    (entry,) = printed(fourfall("scores", "--json"))["eternal"]
    assert (entry["name"], entry["score"]) == ("Zoë", won["score"])


def test_a_seeded_game_against_a_program_is_the_one_that_the_release_played(fourfall, tmp_path):
    words = ("play", "--text", "--against", "medium", "--seed", 4, "--first", "them")
    assert fourfall(*words, input="a1\nb2\nc3\n").returncode == 0
    (journal,) = (tmp_path / "data" / "games").glob("*.jsonl")
    game = printed(fourfall("replay", journal, "--json"))
    assert " ".join(game["moves"]) == "c3 a1 d1 b2 b1 c3 b4"
