"""Two Syncthing instances that know only each other, each in a network namespace of its own."""

import os
import shutil
import subprocess
from contextlib import ExitStack, contextmanager
from xml.etree import ElementTree

import pytest
from check.namespaces import can_make_machines, two_machines

_CONFIG = """\
<configuration version="{version}">
  <folder id="shared" path="{folder}" type="sendreceive"
      rescanIntervalS="1" fsWatcherEnabled="false">
    <device id="{me}"/><device id="{other}"/>
  </folder>
  <device id="{me}"><address>tcp://10.44.0.{host}:22000</address></device>
  <device id="{other}"><address>tcp://10.44.0.{other_host}:22000</address></device>
  <gui enabled="false"/>
  <options>
    <listenAddress>tcp://10.44.0.{host}:22000</listenAddress>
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


def _generate(home):
    """Makes keys and starts nothing. Returns the device's id and the configuration's version."""
    command = ["syncthing", "generate", f"--home={home}"]
    env = os.environ | {"STNODEFAULTFOLDER": "1"}
    subprocess.run(command, env=env, check=True, capture_output=True)
    root = ElementTree.parse(home / "config.xml").getroot()
    return root.find("device").get("id"), root.get("version")


@contextmanager
def _serving(machine, home):
    command = ["syncthing", "serve", f"--home={home}", "--no-browser", "--no-restart"]
    env = os.environ | {"STNOUPGRADE": "1", "STNODEFAULTFOLDER": "1"}
    with (
        (home / "output.txt").open("wb") as log,
        subprocess.Popen([*machine.prefix, *command], env=env, stdout=log, stderr=log) as process,
    ):
        try:
            yield
        finally:
            process.terminate()


@contextmanager
def synced(*folders):
    """Makes the two folders, and keeps them alike."""
    if not (shutil.which("syncthing") and can_make_machines()):
        pytest.skip("needs syncthing, network namespaces, iproute2 and nftables")
    homes = [folder.with_name(f"{folder.name}-syncthing") for folder in folders]
    for folder in folders:
        folder.mkdir(parents=True)
    devices = list(map(_generate, homes))
    with two_machines() as machines, ExitStack() as stack:
        for side, (me, version) in enumerate(devices):
            names = {"me": me, "host": 1 + side, "other": devices[1 - side][0]}
            config = _CONFIG.format(
                version=version, folder=folders[side], other_host=2 - side, **names
            )
            (homes[side] / "config.xml").write_text(config, encoding="utf-8")
            stack.enter_context(_serving(machines[side], homes[side]))
        yield
