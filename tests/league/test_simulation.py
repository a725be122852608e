"""FOURFALL_SEASONS sets how many seasons the slow test plays."""

import os
import shutil
from collections import Counter, defaultdict

import pytest

from game.engine import peg_name
from game.league.rules.orders import Move
from game.league.rules.standings import standings
from game.players.rating import Rating, update
from tests.league import referee
from tests.league.simulation import World


def check_season(root, seed):
    world = World(root, seed)
    world.run()
    events = referee.events_in(world.master.shared)
    games = referee.games_in(events)
    table = referee.table_of((*referee.players_of(key), it[1]) for key, it in games.items())
    check_orders(world, events, games)
    for machine in world.players:
        league = machine.program.client.official
        assert league == world.league and machine.program.client.league.games == league.games
        assert {
            key: ([*map(peg_name, it.moves)], it.result) for key, it in league.games.items()
        } == games
        rows = [row for keys in league.divisions for row in standings(league, keys)]
        assert {row.key: row[2:6] for row in rows} == table
        own = next(row.key for row in rows if league.member(row.key) in machine.program.members)
        if machine.program.people:
            check_record(machine, own, games, referee.names_in(events))
        assert journals(machine) == sorted(
            (key, *it) for key, it in games.items() if own in referee.players_of(key)
        )
    shutil.rmtree(root)
    abandoned = Counter(abandoned=sum(len(it.get("abandoned", ())) for it in events))
    reasons = Counter(it["reason"] for it in events if it["type"] == "decided")
    return world.hazards + abandoned + reasons


def check_record(machine, own, games, names):
    """The one player here has the results and the rating that the official games come to."""
    ratings, met = defaultdict(Rating), defaultdict(lambda: [0, 0, 0])
    for key, (_pegs, result) in games.items():
        if own in (pair := referee.players_of(key)):
            rival = pair[pair[0] == own]
            points = 0.5 if result == "draw" else float((result == "first") == (pair[0] == own))
            met[names[rival]][(1, 0.5, 0).index(points)] += 1
            ratings[own], ratings[rival] = (
                update(ratings[own], ratings[rival], points),
                update(ratings[rival], ratings[own], 1 - points),
            )
    saves = machine.program._host.saves
    (name,) = saves.players.names()
    record = saves.players.record(name)
    assert {it: [h.wins, h.draws, h.losses] for it, h in record.people.items()} == met
    assert record.rating == ratings[own]
    on_the_board = (key for key, it in games.items() if referee.result_of(it[0]) != "open")
    winners = (referee.players_of(key)[games[key][1] == "second"] for key in on_the_board)
    assert len(saves.scores.lists.eternal) >= sum(it == own for it in winners)
    assert len(saves.scores.lists.eternal) <= record.total.wins


def check_orders(world, events, games):
    """Each file is read once. Each ball was ordered, and each order played or answered."""
    read = Counter(it["digest"] for it in events if it["type"] == "received")
    assert read == Counter(world.written.keys())
    deeds = (order.deed for file in world.written.values() for order in file.orders)
    ordered = {(it.game, it.ball, it.peg) for it in deeds if isinstance(it, Move)}
    balls = [it for it in events if it["type"] == "played"]
    played = {(it["game"], it["ball"], it["peg"]) for it in balls}
    assert {
        (it["game"], it["ball"], it["peg"]) for it in balls if not it.get("announced")
    } <= ordered
    answered = (it["order"].get("deed", {}) for it in events if it["type"] == "decided")
    assert ordered - played <= {(it.get("game"), it.get("ball"), it.get("peg")) for it in answered}


def journals(machine):
    store, found = machine.program._host.saves.games, []
    for match in map(store.read, store.newest()):
        result = {0: "first", 1: "second", None: "draw" if match.is_over else "open"}[match.winner]
        found.append((match.setup.game_id.split("-", 2)[2], [*map(peg_name, match.moves)], result))
    return sorted(found)


@pytest.mark.slow
def test_many_seasons_survive_the_hazards(tmp_path):
    met = Counter()
    for seed in range(4, 4 + int(os.environ.get("FOURFALL_SEASONS", "5"))):
        try:
            met += check_season(tmp_path / str(seed), seed)
        except Exception as error:
            error.add_note(f"seed {seed}")
            raise
    print(dict(met))
    assert all(
        met[it] for it in ("kills", "abandoned", "lapsed", "ball_stands", "accepted", "rejected")
    )
    assert all(met[it] for it in ("half-written", "take-backs", "renames"))
