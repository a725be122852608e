import ast
import json
import sys
from pathlib import Path

import pytest

from game.duel.protocol.message import Kind
from game.duel.protocol.wire import decode
from game.engine import peg_name
from tests.duel.helpers import Processes, journals, needs_posix
from tests.games import HANG_GUARD

SEEDS = range(9)


@pytest.mark.slow
@needs_posix
@pytest.mark.parametrize("seed", SEEDS)
def test_no_move_is_lost_or_doubled_wherever_a_side_is_killed(tmp_path, seed):
    shared, mortal = tmp_path / "shared", Path(__file__).with_name("mortal.py")
    with Processes() as processes:
        sides = [
            processes.start(
                *(sys.executable, mortal, f"{seed}{name}", tmp_path / name),
                *("duel", shared, "--headless", "--as", "easy", "--timeout", HANG_GUARD),
            )
            for name in ("anna", "ben")
        ]
        outputs = [side.communicate(timeout=HANG_GUARD) for side in sides]
    assert [(side.returncode, err) for side, (_, err) in zip(sides, outputs, strict=True)] == [
        (0, "")
    ] * 2
    lines = [line for out, _ in outputs for line in out.splitlines()]
    print(lines.count("killed"), "kills")
    assert all("killed" in out for out, _ in outputs)

    (one,), (other,) = journals(tmp_path / "anna"), journals(tmp_path / "ben")
    assert one == other
    # A side that is killed after printing its result prints it again.
    results = [json.loads(line) for line in lines if line.startswith("{")]
    assert {result["side"] for result in results} == {"first", "second"}
    (moves,) = {tuple(result["moves"]) for result in results}

    published = {tuple(line.split(" ", 2)[1:]) for line in lines if line.startswith("published")}
    assert len(published) == len(dict(published)), "a file was written with two contents"
    messages = [decode(ast.literal_eval(text)) for _, text in published]
    sent = sorted((it.balls, peg_name(it.peg)) for it in messages if it.kind is Kind.MOVE)
    assert sent == list(enumerate(moves, 1))
