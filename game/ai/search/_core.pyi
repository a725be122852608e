"""The compiled searches. Each takes an instruction set, a task and the two sides' balls.

The side to move must have no four to make. The GIL is released while they run.
"""

from typing import TypeAlias

from _typeshed import ReadableBuffer, WriteableBuffer

# weights, table of estimates, table of proofs, experience, stop flag, most nodes, most seconds
_Task: TypeAlias = tuple[
    ReadableBuffer, WriteableBuffer, WriteableBuffer, WriteableBuffer, ReadableBuffer, int, float
]
# the result, the best cell or -1, the nodes visited, and whether the search finished
_Answer: TypeAlias = tuple[int, int, int, bool]

def instruction_sets() -> tuple[str, ...]:
    """Those that this processor has, the fastest first."""

def search(
    isa: str, task: _Task, first: int, second: int, depth: int, alpha: int, beta: int, /
) -> _Answer: ...
def prove(isa: str, task: _Task, first: int, second: int, must_win: bool, /) -> _Answer: ...
def wins_within(isa: str, task: _Task, first: int, second: int, moves_left: int, /) -> _Answer: ...
