import json

from game.ai.search import benchmark, core_name
from game.ai.search.reference import search

# Any change to the search, the solver or the network changes these. Measure it, then update them.
NODES = [3102, 3102, 155690, 298801]


def test_the_node_counts_are_the_engines_signature(fourfall):
    record = json.loads(fourfall("bench", "--json").stdout)
    counts = [part["nodes"] for part in record["parts"]]
    assert counts == (NODES if core_name() else NODES[:1])
    assert (record["core"], record["nodes"]) == (core_name(), sum(counts))


def test_a_change_of_search_shows(monkeypatch):
    monkeypatch.setattr(benchmark, "core_name", lambda: None)
    monkeypatch.setattr(search, "COST_PER_RANK", search.COST_PER_RANK + 20)
    assert benchmark.run_benchmark()[0].nodes != NODES[0]
