"""A whole game through a real sync tool: two Syncthing instances that know only each other."""

import os
import shutil
import socket
import subprocess
from contextlib import ExitStack, contextmanager
from xml.etree import ElementTree

import pytest

from tests.duel.helpers import Processes, journals, move_files, result_of, until

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(not shutil.which("syncthing"), reason="needs syncthing"),
]

CONFIG = """\
<configuration version="{version}">
  <folder id="duel" path="{folder}" type="sendreceive" rescanIntervalS="1" fsWatcherEnabled="false">
    <device id="{me}"/><device id="{other}"/>
  </folder>
  <device id="{me}"><address>tcp://127.0.0.1:{port}</address></device>
  <device id="{other}"><address>tcp://127.0.0.1:{other_port}</address></device>
  <gui enabled="false"/>
  <options>
    <listenAddress>tcp://127.0.0.1:{port}</listenAddress>
    <globalAnnounceEnabled>false</globalAnnounceEnabled>
    <localAnnounceEnabled>false</localAnnounceEnabled>
    <relaysEnabled>false</relaysEnabled>
    <natEnabled>false</natEnabled>
    <stunKeepaliveStartS>0</stunKeepaliveStartS>
    <autoUpgradeIntervalH>0</autoUpgradeIntervalH>
    <crashReportingEnabled>false</crashReportingEnabled>
    <urAccepted>-1</urAccepted>
    <startBrowser>false</startBrowser>
    <reconnectionIntervalS>5</reconnectionIntervalS>
  </options>
</configuration>
"""


def free_ports():
    with (
        socket.create_server(("127.0.0.1", 0)) as one,
        socket.create_server(("127.0.0.1", 0)) as other,
    ):
        return one.getsockname()[1], other.getsockname()[1]


def generate(home):
    """Makes keys and starts nothing. Returns the device's id and the configuration's version."""
    command = ["syncthing", "generate", f"--home={home}"]
    env = os.environ | {"STNODEFAULTFOLDER": "1"}
    subprocess.run(command, env=env, check=True, capture_output=True)
    root = ElementTree.parse(home / "config.xml").getroot()
    return root.find("device").get("id"), root.get("version")


@contextmanager
def serving(home):
    command = ["syncthing", "serve", f"--home={home}", "--no-browser", "--no-restart"]
    env = os.environ | {"STNOUPGRADE": "1", "STNODEFAULTFOLDER": "1"}
    with (
        (home / "output.txt").open("wb") as log,
        subprocess.Popen(command, env=env, stdout=log, stderr=log) as process,
    ):
        try:
            yield
        finally:
            process.terminate()


def test_syncthing_carries_a_whole_game(tmp_path):
    homes = [tmp_path / "home-anna", tmp_path / "home-ben"]
    folders = [tmp_path / "shared-anna", tmp_path / "shared-ben"]
    devices, ports = [generate(home) for home in homes], free_ports()
    for side in (0, 1):
        folders[side].mkdir()
        config = CONFIG.format(
            version=devices[side][1],
            folder=folders[side],
            me=devices[side][0],
            other=devices[1 - side][0],
            port=ports[side],
            other_port=ports[1 - side],
        )
        (homes[side] / "config.xml").write_text(config, encoding="utf-8")
    with ExitStack() as stack, Processes() as processes:
        for home in homes:
            stack.enter_context(serving(home))
        anna = processes.headless(folders[0], "Anna", "--data-dir", tmp_path / "a", opponent="hard")
        until(lambda: move_files(folders[1]))
        ben = processes.headless(folders[1], "Ben", "--data-dir", tmp_path / "b")
        first, second = result_of(anna), result_of(ben)
    assert (first.pop("side"), second.pop("side")) == ("first", "second")
    assert first == second
    assert first["result"] != "open"
    assert journals(tmp_path / "a") == journals(tmp_path / "b") != []
    assert [path for folder in folders for path in folder.rglob("*sync-conflict*")] == []
