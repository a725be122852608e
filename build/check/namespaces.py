"""Two network namespaces joined by one cable, from which nothing else can be reached.

It needs Linux, iproute2 and nftables, but no root.
"""

import os
import shutil
import subprocess
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import cache

_MARK = "FOURFALL_IN_NAMESPACE"


class Machine:
    """One namespace. It lasts as long as the process that holds it."""

    def __init__(self, holder: subprocess.Popen[bytes]) -> None:
        self.pid = holder.pid
        enter = f"nsenter --target {self.pid} --user --net --preserve-credentials"
        self.prefix = [*enter.split(), "env", "FOURFALL_RELAY=off", f"{_MARK}=1"]

    def run(self, script: str) -> None:
        script = f"PATH=$PATH:/usr/sbin:/sbin; set -e; {script}"
        subprocess.run([*self.prefix, "sh", "-c", script], check=True)

    def lose(self, percent: int) -> None:
        """Drop this share of the packets that arrive. At 100 the cable is as good as cut."""
        chance = f"numgen random mod 100 < {percent}" if percent < 100 else ""
        chain = "add chain inet cable input { type filter hook input priority 0; }"
        rule = f"flush table inet cable; add rule inet cable input {chance} drop"
        self.run(f"nft 'add table inet cable; {chain}; {rule}'")


@contextmanager
def _machine(*unshare: str) -> Iterator[Machine]:
    command, pipe = [*unshare, "sh", "-c", "echo; exec cat"], subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stdout=pipe) as holder:
        if not (holder.stdout and holder.stdout.readline()):
            raise OSError("no network namespace can be made here")
        yield Machine(holder)


@contextmanager
def two_machines() -> Iterator[tuple[Machine, Machine]]:
    with ExitStack() as stack:
        one = stack.enter_context(_machine("unshare", "--map-root-user", "--net"))
        other = stack.enter_context(_machine(*one.prefix, "unshare", "--net"))
        one.run(f"ip link add name cable type veth peer name cable netns {other.pid}")
        for number, machine in enumerate((one, other), 1):
            machine.run(
                f"ip address add 10.44.0.{number}/24 dev cable; ip link set dev cable up; "
                "ip link set dev lo up"
            )
        yield one, other


@cache
def can_make_machines() -> bool:
    if not shutil.which("unshare"):
        return False
    try:
        with two_machines() as (one, _other):
            one.lose(1)
    except (OSError, subprocess.CalledProcessError):
        return False
    return True


def is_isolated() -> bool:
    """Whether this process runs on one of `two_machines`."""
    return os.environ.get(_MARK) == "1"
