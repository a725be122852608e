import json

from game.ai.search import core_name

# Any change to the search, the solver or the network changes these. Measure it, then update them.
NODES = [3323, 106475, 298801]


def test_the_node_counts_are_the_signature_of_the_search(fourfall):
    record = json.loads(fourfall("bench", "--json").stdout)
    assert [part["nodes"] for part in record["parts"]] == NODES
    assert (record["core"], record["nodes"]) == (core_name(), sum(NODES))
