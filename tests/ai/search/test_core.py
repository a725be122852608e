"""The compiled core against the reference, and against bad arguments. Also run sanitized."""

import math
import threading
from random import Random

import pytest

from game.ai.brain import Stop
from game.ai.search import core_name, solve
from game.ai.search.budget import Budget, OutOfBudgetError
from game.ai.search.memory import fresh_tables
from game.ai.search.position import Position
from game.ai.search.root import Root
from game.ai.search.values import WIN
from game.ai.search.weights import shipped_weights
from game.engine import Board
from tests.ai.search.helpers import board_after, quiet_boards, reference, solved_rows

if core_name() is None:
    pytest.skip("the compiled core is not loaded", allow_module_level=True)

from game.ai.search import _core
from game.ai.search.native import Native

INSTRUCTION_SETS = _core.instruction_sets()


def native(isa, budget=None, table_bytes=1 << 16):
    return Native(isa, budget or Budget(Stop()), fresh_tables(table_bytes, table_bytes))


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


def compare_proofs(boards):
    """One table for all, so that two different positions with one key would be noticed."""
    plain, engines = reference(), [native(isa, table_bytes=1 << 20) for isa in INSTRUCTION_SETS]
    results = set()
    for position in map(Position.of, boards):
        expected = tuple(plain.prove(position, must_win) is not None for must_win in (False, True))
        results.add(expected)
        for engine in engines:
            for must_win in (False, True):
                cell = engine.prove(position, must_win)
                assert (cell is not None) == expected[must_win]
                if cell is not None:
                    assert position.safe_moves >> cell & 1
                    assert plain.prove(position.play(cell), not must_win) is None
    assert len(results) == 3  # wins, draws and losses


def test_exact_results_agree():
    compare_proofs(quiet_boards(2, 250, range(48, 60)))


@pytest.mark.slow
def test_exact_results_agree_on_many_earlier_positions():
    compare_proofs(quiet_boards(3, 3000, range(42, 54)))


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


def test_an_interrupted_proof_leaves_nothing_wrong_in_the_table():
    for board, result in solved_rows()[40:70]:
        tables, nodes = fresh_tables(32, 1 << 16), 3
        while True:
            try:
                engine = Native(INSTRUCTION_SETS[0], Budget(Stop(), nodes=nodes), tables)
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


def call(isa="portable", first=1, second=2, window=(8, -WIN, WIN), **changes):
    task = {"weights": shipped_weights(), "estimates": bytearray(64), "proofs": bytearray(64)}
    task |= {"stop": b"\0", "nodes": 2000, "seconds": math.inf} | changes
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
