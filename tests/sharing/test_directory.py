import os
import stat
import sys
import tempfile
from pathlib import Path
from types import SimpleNamespace

import pytest

from game.sharing.directory import Subfolder
from game.sharing.envelope import MessageError, seal, unseal
from game.sharing.problems import problem_from

needs_posix = pytest.mark.skipif(sys.platform == "win32", reason="needs owners and modes")


def mode(path):
    return stat.S_IMODE(path.stat().st_mode)


def fill(shared, name="A.TXT"):
    files = Subfolder(shared, "zuege", 100)
    files.enter(create=True)
    files.write(name, b"kept")
    files.write("B.TXT", b"archived")
    files.clear("B.TXT", archive=True)
    return files


@needs_posix
@pytest.mark.parametrize("umask", [0o022, 0o077, 0o000])
@pytest.mark.parametrize(
    ("parent", "folder", "file"),
    [(0o777, 0o777, 0o666), (0o2770, 0o2770, 0o660), (0o1777, 0o777, 0o666), (0o700, 0o700, 0o600)],
)
def test_what_is_created_is_as_open_as_its_parent(tmp_path, umask, parent, folder, file):
    tmp_path.chmod(parent)
    before = os.umask(umask)
    try:
        fill(tmp_path / "club")
    finally:
        os.umask(before)
    assert {mode(tmp_path / "club" / name) for name in (".", "zuege", "archiv")} == {folder}
    assert {mode(path) for path in tmp_path.rglob("*.TXT")} == {file}


@needs_posix
def test_a_folder_that_exists_keeps_its_mode(tmp_path):
    tmp_path.chmod(0o777)
    (tmp_path / "zuege").mkdir(0o700)
    fill(tmp_path)
    assert mode(tmp_path / "zuege") == 0o700


@pytest.mark.skipif(sys.platform == "win32" or os.getuid() != 0, reason="needs to be two users")
def test_two_users_of_one_group_clear_away_each_others_files():
    club, groups, umask = 60_000, os.getgroups(), os.umask(0o022)
    with tempfile.TemporaryDirectory() as name:
        shared = Path(name)
        os.chown(shared, 0, club)
        shared.chmod(0o770)
        try:
            os.setgroups([club])
            for user in (60_001, 60_002):
                os.seteuid(user)
                files = fill(shared, f"{user}.TXT")
                files.clear("60001.TXT" if user == 60_002 else "none", archive=True)
                os.seteuid(0)
        finally:
            os.seteuid(0)
            os.setgroups(groups)
            os.umask(umask)
        assert list(files.names()) == ["60002.TXT"]


def test_a_refusal_says_what_to_do():
    reason = problem_from(PermissionError(13, "", "club/zuege")).reason
    assert reason.startswith("club/zuege: permission denied; ask the folder's owner")


def test_a_sealed_message_is_read_only_when_whole_and_unchanged():
    data = seal(["HEAD 1", "Jörg was here"])
    for length in range(len(data) - 1):
        assert unseal(data[:length], lambda _head: None) is None
    assert unseal(data, lambda _head: None)[1].rest() == "was here"
    with pytest.raises(MessageError, match="checksum"):
        unseal(data.replace(b"was", b"saw"), lambda _head: None)


def test_on_windows_a_removal_waits_for_a_reader(tmp_path, monkeypatch):
    files, refusals, unlink = fill(tmp_path), [PermissionError()] * 2, Path.unlink

    def while_it_is_read(path, **options):
        if refusals:
            raise refusals.pop()
        unlink(path, **options)

    monkeypatch.setattr("game.files.writing.sys", SimpleNamespace(platform="win32"))
    monkeypatch.setattr(Path, "unlink", while_it_is_read)
    files.clear("A.TXT", archive=False)
    assert list(files.names()) == []
