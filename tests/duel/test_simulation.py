from collections import Counter

import pytest

from tests.duel.simulation import check

HAZARDS = (
    "half-written",
    "crlf",
    "simultaneous",
    "crowds",
    "restarts",
    "absences",
    "vanishings",
    "resignations",
    "aborts",
    "rematches",
    "conditional moves",
    "void moves",
    "clear starters",
)


@pytest.mark.parametrize("worlds", [100, pytest.param(2000, marks=pytest.mark.slow)])
def test_sides_agree_and_none_gets_stuck(worlds):
    events = Counter()
    for seed in range(worlds):
        events += check(seed)
    print(dict(events))
    assert events["duels"] >= worlds
    assert [hazard for hazard in HAZARDS if not events[hazard]] == []
