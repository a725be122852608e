import os
from collections import Counter

import pytest

from tests.duel.simulation import World, check

WORLDS = int(os.environ.get("FOURFALL_WORLDS", "1000"))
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
    "invitations",
)


@pytest.mark.parametrize("worlds", [100, pytest.param(WORLDS, marks=pytest.mark.slow)])
@pytest.mark.slow
def test_sides_agree_and_none_gets_stuck(worlds):
    events = Counter()
    for seed in range(worlds):
        events += check(seed)
    print(dict(events))
    assert events["duels"] >= worlds
    assert [hazard for hazard in HAZARDS if not events[hazard]] == []


@pytest.mark.parametrize("seed", range(12))
@pytest.mark.parametrize("invited", [False, True])
def test_with_every_file_five_minutes_late_the_first_handshake_succeeds(seed, invited):
    world = World(seed)
    world.crash_rate, world.listing_age, world.sides = 0, 300 * (seed % 2), world.sides[:2]
    world.chance = lambda *_hazard: False
    anna, ben = world.sides
    anna.invited, ben.invited = ("B", "A") if invited else ("", "")
    on_the_way = []
    world.send = lambda _due, *what: on_the_way.append((world.now + 300, *what))
    while not all(side.talk and side.talk.series for side in world.sides):
        world.now += 10
        assert world.now < 3600
        while on_the_way and on_the_way[0][0] <= world.now:
            _due, replica, *change = on_the_way.pop(0)
            replica.store(*change)
        anna.step()
        ben.step()
    assert len(anna.ids()) == len(ben.ids()) == 1
