"""The compiled core against the reference, and against bad arguments. Also run sanitized."""

import math
import os
import signal
import subprocess
import sys
import threading
from random import Random

import pytest

from game.ai.brain import Stop
from game.ai.search import _core, solve
from game.ai.search.budget import Budget, OutOfBudgetError
from game.ai.search.memory import fresh_tables, no_experience
from game.ai.search.position import Position
from game.ai.search.root import Root
from game.ai.search.searcher import Searcher
from game.ai.search.solving import settle
from game.ai.search.timed import Timed
from game.ai.search.values import WIN
from game.ai.search.weights import shipped_weights
from game.engine import Board
from tests.ai.search.helpers import board_after, quiet_boards, reference, solved_rows
from tests.ai.search.plain_solver import PlainSolver
from tests.ai.search.reference.search import ZUGZWANG_VALUE

INSTRUCTION_SETS = _core.instruction_sets()


def native(isa, budget=None, table_bytes=1 << 16):
    return Searcher(isa, budget or Budget(Stop()), fresh_tables(table_bytes, table_bytes))


def test_evaluations_agree():
    engines = [reference(), *map(native, INSTRUCTION_SETS)]
    seen = set()
    for position in map(Position.of, quiet_boards(1, 400, range(56))):
        values = {engine.search(position, 0, -WIN, WIN) for engine in engines}
        assert len(values) == 1
        seen |= values
    assert len(seen) > 150


@pytest.mark.parametrize("table_bytes", [32, 1 << 16])
def test_searches_visit_the_same_nodes(table_bytes):
    def outcome(make, position):
        budget, root = Budget(Stop(), nodes=500), Root(position, Random(1), noise=20)
        root.deepen(make(budget, table_bytes))
        return root.cell, root.value, root.depth, budget.nodes

    for position in map(Position.of, quiet_boards(table_bytes, 14, range(48))):
        expected = outcome(reference, position)
        for isa in INSTRUCTION_SETS:
            assert outcome(lambda *args, isa=isa: native(isa, *args), position) == expected


def test_the_search_sees_zugzwang_where_the_oracle_does_and_only_where_it_is_true():
    oracle, core, seen = reference(), native(INSTRUCTION_SETS[0]), []
    for position in map(Position.of, quiet_boards(9, 300, range(44, 60))):
        # So high a window is answered by the rules alone, if they know anything.
        value = core.search(position, 0, 5000, 5001)
        assert value == oracle.search(position, 0, 5000, 5001)
        if value == -ZUGZWANG_VALUE:
            assert oracle.prove(position, False) is None
            seen.append(position)
    assert len(seen) > 10


def compare_proofs(holds, positions):
    """One table for all, so that two different positions with one key would be noticed."""
    engines = [native(isa, table_bytes=1 << 20) for isa in INSTRUCTION_SETS]
    results = set()
    for number, position in enumerate(positions):
        expected = holds(position, False), holds(position, True)
        results.add(expected)
        # The second question uses what the first has stored, so both orders are tried.
        for must_win in (True, False) if number % 2 else (False, True):
            (cell,) = {engine.prove(position, must_win) for engine in engines}
            assert (cell is not None) == expected[must_win], position
            if cell is not None:
                assert position.safe_moves >> cell & 1
                assert not holds(position.play(cell), not must_win), position
    assert len(results) == 3  # wins, draws and losses


def test_exact_results_agree():
    plain = reference()

    def holds(position, must_win):
        return plain.prove(position, must_win) is not None

    compare_proofs(holds, map(Position.of, quiet_boards(2, 60, range(50, 60))))


@pytest.fixture(scope="module")
def plain(tmp_path_factory):
    return PlainSolver(tmp_path_factory.mktemp("plain"))


@pytest.mark.slow
def test_exact_results_agree_on_many_late_positions(plain):
    compare_proofs(plain.holds, plain.positions(2, 3000, range(48, 60)))


@pytest.mark.slow
@pytest.mark.parametrize(("count", "balls"), [(20_000, range(42, 54)), (200, range(36, 42))])
def test_exact_results_agree_on_many_earlier_positions(plain, count, balls):
    scale = int(os.environ.get("FOURFALL_PROOF_SCALE", "1"))
    compare_proofs(plain.holds, plain.positions(3, scale * count, balls))


def test_longer_races_agree_with_plain_search(plain):
    engine, answers = native(INSTRUCTION_SETS[0]), []
    for position in plain.positions(4, 400, range(42, 56)):
        for moves in (5, 2, 4, 3):
            answers.append(plain.wins_within(position, moves))
            assert engine.wins_within(position, moves) == answers[-1], position
    assert 100 < sum(answers) < 1500


def test_races_agree():
    answers = []
    for position in map(Position.of, quiet_boards(4, 40, range(20, 56))):
        for moves in (1, 2, 3):
            answers.append(reference().wins_within(position, moves))
            for isa in INSTRUCTION_SETS:
                assert native(isa).wins_within(position, moves) == answers[-1]
    assert 10 < sum(answers) < 100


@pytest.mark.parametrize("isa", INSTRUCTION_SETS)
def test_a_tiny_table_changes_no_result(isa):
    engine = native(isa, table_bytes=1 << 10)
    for board, result in solved_rows()[:40]:
        assert (engine.prove(Position.of(board), True) is not None) == (result == "win")


def test_a_wrong_guess_of_the_winner_adds_little_to_a_proof():
    right, wrong = Budget(Stop()), Budget(Stop())
    rows = [row for row in solved_rows() if row[0].ball_count in range(33, 37) and row[1] != "draw"]
    for board, result in rows:
        for budget, hopeful in ((right, result == "win"), (wrong, result != "win")):
            engine = native(INSTRUCTION_SETS[0], budget, 1 << 20)
            assert settle(Position.of(board), engine, hopeful)[0] == result
    assert wrong.nodes < 1.4 * right.nodes


def test_an_interrupted_proof_leaves_nothing_wrong_in_the_table():
    for board, result in solved_rows()[40:70]:
        tables, nodes = fresh_tables(32, 1 << 16), 3
        while True:
            try:
                engine = Searcher(INSTRUCTION_SETS[0], Budget(Stop(), nodes=nodes), tables)
                assert (engine.prove(Position.of(board), True) is not None) == (result == "win")
                break
            except OutOfBudgetError:
                nodes *= 2


def test_python_runs_beside_the_core_and_can_stop_it():
    stop, found = Stop(), []
    thread = threading.Thread(target=lambda: found.append(solve(Board(), stop)), daemon=True)
    thread.start()
    for board, result in solved_rows()[:20]:  # in the same tables
        assert solve(board, Stop()).result == result
    stop.set()
    thread.join(60)
    assert found[0].result == "unknown"


@pytest.mark.parametrize("table_bytes", [1 << 12, 1 << 20])
def test_threads_that_share_a_proof_get_its_result(table_bytes):
    rows = [row for row in solved_rows() if row[0].ball_count in (33, 34, 35, 36)]
    assert len(rows) > 20
    for board, result in rows:
        solution = solve(board, Stop(), threads=4, tables=fresh_tables(1 << 12, table_bytes))
        assert solution.result == result
        opposite = {"win": "loss", "loss": "win", "draw": "draw"}[result]
        assert solve(board.drop(solution.peg), Stop()).result == opposite


def test_threads_search_together_and_all_end():
    before = threading.active_count()
    for board in quiet_boards(6, 6, range(12, 34)):
        peg = Timed(0.03, threads=3).choose(board, Random(1), Stop())
        assert Position.of(board).safe_moves >> board.landing(peg) & 1
    assert threading.active_count() == before


@pytest.mark.skipif(not hasattr(signal, "setitimer"), reason="needs a timer that sends a signal")
def test_ctrl_c_ends_an_endless_proof_on_all_threads():
    program = """
import signal, threading
from game.ai.brain import Stop
from game.ai.search.budget import Budget
from game.ai.search.position import Position
from game.ai.search.solving import settle_together
signal.signal(signal.SIGALRM, signal.default_int_handler)
try:
    signal.setitimer(signal.ITIMER_REAL, 0.1)
    settle_together(Position(), Budget(Stop()), True, 2)
except KeyboardInterrupt:
    print("threads", threading.active_count())
"""
    assert subprocess.check_output([sys.executable, "-c", program], timeout=60).split() == [
        b"threads",
        b"1",
    ]


def call(isa=INSTRUCTION_SETS[-1], first=1, second=2, window=(8, -WIN, WIN), **changes):
    task = {"weights": shipped_weights(), "estimates": bytearray(64), "proofs": bytearray(64)}
    task |= {"experience": no_experience(), "stop": b"\0", "nodes": 2000, "seconds": math.inf}
    task |= changes
    return _core.search(isa, tuple(task.values()), first, second, *window)


def sides(text):
    return dict(zip(("first", "second"), Position.of(board_after(text)).sides, strict=True))


@pytest.mark.parametrize(
    ("arguments", "error"),
    [
        ({"isa": "sse9"}, ValueError),
        ({"isa": 3}, TypeError),
        ({"first": -1}, OverflowError),
        ({"first": 1 << 64}, OverflowError),
        ({"first": "a1"}, TypeError),
        ({"first": 2}, ValueError),  # two balls in one cell
        ({"first": 1 << 20}, ValueError),  # a ball in the air
        ({"second": 6}, ValueError),  # too many of one side
        (sides("a1 a2 b1 b2 c1 c2"), ValueError),  # a four can be made
        (sides("a1 a2 b1 b2 c1 d4 d1"), ValueError),  # a four has been made
        ({"window": (1024, -1, 1)}, ValueError),
        ({"window": (8, 5, 5)}, ValueError),
        ({"window": (8, -WIN - 1, 0)}, ValueError),
        ({"weights": b"short"}, ValueError),
        ({"estimates": bytearray(16)}, ValueError),
        ({"proofs": bytearray(96)}, ValueError),
        ({"proofs": memoryview(bytearray(65))[1:]}, ValueError),
        ({"estimates": bytes(64)}, TypeError),  # cannot be written
        ({"experience": bytearray(64)}, ValueError),
        ({"stop": b""}, ValueError),
        ({"seconds": math.nan}, ValueError),
        ({"more": 1}, TypeError),
    ],
)
def test_bad_arguments_are_refused(arguments, error):
    assert call()[3]
    with pytest.raises(error):
        call(**arguments)


def test_buffers_are_released_even_after_a_refusal():
    table = bytearray(64)
    call(estimates=table)
    with pytest.raises(ValueError, match="stop"):
        call(estimates=table, stop=b"")
    table.clear()  # raises while anything holds the buffer
    assert not table


@pytest.mark.parametrize("isa", INSTRUCTION_SETS)
def test_senseless_weights_and_tables_still_give_a_legal_move(isa):
    rng = Random(5)
    weights = bytearray(rng.randbytes(len(shipped_weights())))
    for position in map(Position.of, quiet_boards(5, 20, range(40))):
        table = bytearray(rng.randbytes(256))
        arguments = {"weights": weights, "estimates": table, "nodes": 10**6}
        _value, cell, _nodes, _finished = call(isa, *position.sides, (24, -WIN, WIN), **arguments)
        assert position.safe_moves >> cell & 1
