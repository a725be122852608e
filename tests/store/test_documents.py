import json
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from random import Random

import pytest
from msgspec.structs import replace

from game.errors import InputError
from game.files import lines
from game.files.journal import dump_match, load_match
from game.highscore.file import HIGHSCORES
from game.highscore.lists import Entry
from game.store.document import Document
from game.store.folder import DataFolder
from game.store.games import new_key
from game.store.progress import PROGRESS
from game.store.settings import SETTINGS
from tests.games import HUMANS, UP_A_PEG, play, start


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
    folder.retry_saves()
    assert names(folder) == ["Bernd", "Anna"]


def test_unknown_fields_are_harmless_and_a_wrong_value_is_named(folder):
    folder.path.mkdir()
    (path := folder.path / "settings.json").write_text('{"format": 1, "volume": 3, "new": [1]}')
    assert Document(folder, SETTINGS).value.volume == 3 and folder.take_notices() == []
    path.write_text('{"format": 1, "window_size": [800, "tall"]}')
    assert Document(folder, SETTINGS).value.window_size is None
    assert "'window_size' is missing or has a wrong value" in folder.take_notices()[0]


def test_a_path_that_is_no_valid_text_is_remembered(folder):
    Document(folder, SETTINGS).update(lambda old: replace(old, duel_folders=("/tmp/\udcf6",)))
    assert Document(folder, SETTINGS).value.duel_folders == ("/tmp/\udcf6",)


WINNING_COPY = """
import sys
from pathlib import Path
from tests.games import HUMANS, UP_A_PEG, play, start
session = start(Path(sys.argv[1]))
print(flush=True); input()
for game in range(3):
    play(session.new_game(HUMANS, 0), UP_A_PEG)
    session.sign(f"{sys.argv[2]}-{game}")
session.close()
sys.exit(len(session.saves.folder.take_notices()))
"""


@pytest.mark.slow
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


SAMPLES = Path(__file__).parents[1] / "samples" / "format-1"
ODD = [
    None,
    True,
    -1,
    0,
    1,
    2,
    10**30,
    1.5,
    float("nan"),
    "",
    "a1",
    "undo",
    "../x",
    "\ud800",
    [],
    {},
]


def spoilt(value, rng):
    """With one part, at any depth, left out or replaced."""
    if not (isinstance(value, dict | list) and value) or rng.random() < 0.1:
        return rng.choice(ODD)
    copy = value.copy()
    key = rng.choice(list(copy) if isinstance(copy, dict) else range(len(copy)))
    if rng.random() < 0.1:
        del copy[key]
    else:
        copy[key] = spoilt(copy[key], rng)
    return copy


@pytest.mark.parametrize("schema", [HIGHSCORES, SETTINGS, PROGRESS], ids=lambda it: it.name)
def test_a_spoilt_document_loads_and_saves_again_or_is_refused_plainly(schema, tmp_path):
    rng, path, loaded = Random(1), tmp_path / "file", 0
    sample = json.loads((SAMPLES / f"{schema.name}.json").read_bytes())
    for _ in range(400):
        path.write_text(json.dumps(spoilt(sample, rng)))
        try:
            value = schema.read(path)
        except InputError:
            continue
        loaded += 1
        path.write_bytes(schema.encode(value))
        assert schema.read(path) == value
    assert 40 < loaded < 360


def test_a_spoilt_journal_loads_and_saves_again_or_is_refused_plainly():
    rng, loaded = Random(1), []
    for path in sorted(SAMPLES.glob("games/*.jsonl")) * 200:
        records = spoilt(list(lines.parse(path.read_bytes())), rng)
        text = (
            "".join(json.dumps(record) + "\n" for record in records)
            if isinstance(records, list)
            else ""
        )
        with suppress(InputError):
            loaded.append(load_match(lines.parse(text.encode())))
    assert 80 < len(loaded) < 720
    for match in loaded:
        assert load_match(lines.parse(lines.encode(dump_match(match)))) == match


def test_a_win_that_the_lists_would_not_take_is_entered_at_the_next_start(folder):
    (folder.path / "highscores.json.tmp").mkdir(parents=True)  # so that it cannot be replaced
    session = start(folder.path)
    play(session.new_game(HUMANS, 0), UP_A_PEG)
    session.sign("Jörg")
    session.close()
    start(folder.path).close()
    (folder.path / "highscores.json.tmp").rmdir()
    start(folder.path).close()
    assert [entry.name for entry in Document(folder, HIGHSCORES).value.eternal] == ["Jörg"]
    assert not list(folder.path.glob("games/unsaved-*"))


def test_a_claim_has_one_holder_while_others_probe_and_release(folder):
    holders, most = [], []

    def contend():
        for _ in range(60):
            lock = folder.lock("game")
            if not lock.is_taken() and lock.take():
                holders.append(lock)
                time.sleep(0.0005)
                most.append(len(holders))
                holders.remove(lock)
                lock.release()

    with ThreadPoolExecutor(6) as pool:
        for done in [pool.submit(contend) for _ in range(6)]:
            done.result()
    assert set(most) == {1}
