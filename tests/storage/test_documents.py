import json
import subprocess
import sys
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from game.errors import InputError
from game.highscore.file import HIGHSCORES
from game.highscore.lists import Entry
from game.storage.document import Document
from game.storage.folder import DataFolder
from game.storage.progress import PROGRESS
from game.storage.records import load_match
from game.storage.settings import SETTINGS
from game.storage.shelf import new_key


def add(scores, name):
    entry = Entry(new_key(), name, 100)
    scores.update(lambda lists: lists.adding(entry))


def names(folder):
    return [entry.name for entry in Document(folder, HIGHSCORES).value.eternal]


@pytest.fixture
def scores(folder):
    document = Document(folder, HIGHSCORES)
    add(document, "Jörg")
    return document


@pytest.mark.parametrize(
    "damage", [b"", b'{"format": 1, "eter', b"\0" * 99, b'{"format": 1}', b"[" * 10**5], ids=len
)
def test_a_damaged_file_is_set_aside_and_restored_from_its_copy(folder, scores, damage):
    for number in (1, 2):
        scores.path.write_bytes(damage)
        again = DataFolder(folder.path)
        assert names(again) == ["Jörg"]
        assert (folder.path / f"highscores.damaged-{number}.json").read_bytes() == damage
        assert "restored from its second copy" in again.take_notices()[-1]
        assert json.loads(scores.path.read_bytes())["eternal"][0]["name"] == "Jörg"


def test_with_both_copies_damaged_both_are_kept_and_the_player_is_told(folder, scores):
    for path in folder.path.glob("highscores*.json"):
        path.write_text(path.name)
    assert names(folder) == []
    kept = {path.read_text() for path in folder.path.glob("*damaged*")}
    assert kept == {"highscores.json", "highscores.copy.json"}
    assert "starts empty" in folder.take_notices()[-1]


def test_a_deleted_file_comes_back_from_its_copy(folder, scores):
    scores.path.unlink()
    assert names(folder) == ["Jörg"]


def test_a_newer_file_is_left_alone_and_the_game_plays_on(folder, scores):
    scores.path.write_text('{"format": 2, "who": "knows"}')
    before = {path: path.read_bytes() for path in folder.path.glob("*.json")}
    newer = Document(folder, HIGHSCORES)
    add(newer, "Anna")
    assert newer.start_anew(lambda lists: lists) is None
    assert [entry.name for entry in newer.value.eternal] == ["Anna"]
    assert {path: path.read_bytes() for path in folder.path.glob("*.json")} == before
    assert "newer version" in folder.take_notices()[0]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_saved_again_by_an_editor_reads_the_same(folder, scores, encoding):
    scores.path.write_bytes(scores.path.read_text("utf-8").replace("\n", "\r\n").encode(encoding))
    assert (names(folder), folder.take_notices()) == (["Jörg"], [])


def test_what_could_not_be_saved_is_saved_once_that_works(folder):
    folder.path.write_text("a file in the folder's place")
    scores = Document(folder, HIGHSCORES)
    add(scores, "Anna")
    assert not scores.is_saved and "Cannot save" in folder.take_notices()[0]
    folder.path.unlink()
    add(Document(folder, HIGHSCORES), "Bernd")
    scores.flush()
    assert names(folder) == ["Bernd", "Anna"]


def test_a_path_that_is_no_valid_text_is_remembered(folder):
    Document(folder, SETTINGS).update(lambda old: replace(old, duel_folders=("/tmp/\udcf6",)))
    assert Document(folder, SETTINGS).value.duel_folders == ("/tmp/\udcf6",)


WINNING_COPY = """
import sys
from pathlib import Path
from tests.games import HUMANS, UP_A_PEG, play, start
arcade = start(Path(sys.argv[1]))
print(flush=True); input()
for game in range(3):
    play(arcade.new_game(HUMANS, 0), UP_A_PEG)
    arcade.sign(f"{sys.argv[2]}-{game}")
arcade.close()
sys.exit(len(arcade.folder.take_notices()))
"""


def test_a_dozen_copies_saving_at_once_lose_nothing(folder):
    players = [new_key() for _ in range(12)]
    command = [sys.executable, "-c", WINNING_COPY, folder.path]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    copies = [subprocess.Popen([*command, player], **pipes) for player in players]
    for copy in copies:
        copy.stdout.readline()
    for copy in copies:
        copy.stdin.write(b"\n")
        copy.stdin.flush()
    assert [(copy.communicate(), copy.returncode)[1] for copy in copies] == [0] * 12
    assert sorted(names(folder)) == sorted(
        f"{player}-{game}" for player in players for game in range(3)
    )
    assert len(list(folder.path.glob("games/*.jsonl"))) == 36


KEYS = (
    "format eternal pending games journal id name score seconds rung at mode names volume "
    "standings recent game opponent seats starter wins draws opening do seat peg"
)
values = st.recursive(
    st.none()
    | st.booleans()
    | st.integers(-1, 2)
    | st.floats()
    | st.sampled_from(["", "a1", "drop", "../x"]),
    lambda inner: (
        st.lists(inner, max_size=2)
        | st.dictionaries(st.sampled_from(KEYS.split()), inner, max_size=6)
    ),
    max_leaves=12,
)


@settings(max_examples=200)
@given(st.dictionaries(st.sampled_from(KEYS.split()), values, max_size=6))
def test_any_json_loads_and_saves_again_or_is_refused_plainly(record):
    for schema in (HIGHSCORES, SETTINGS, PROGRESS):
        try:
            value = schema.load(record)
        except InputError as error:
            assert "wrong value" in str(error)
        else:
            assert schema.load(json.loads(json.dumps(schema.dump(value)))) == value
    with pytest.raises(InputError):
        load_match([record])
