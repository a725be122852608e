"""`fourfall bench`: fixed searches. The node count changes only when the search does."""

import argparse
import json

from game.ai.search import core_name
from game.ai.search.benchmark import run_benchmark
from game.cli.arguments import add_json_option
from game.i18n import _


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_json_option(parser)


def run(args: argparse.Namespace) -> int:
    parts = run_benchmark()
    nodes, seconds = sum(part.nodes for part in parts), sum(part.seconds for part in parts)
    if args.json:
        record = {"core": core_name(), "nodes": nodes, "nodes_per_second": round(nodes / seconds)}
        print(json.dumps(record | {"parts": [part._asdict() for part in parts]}))
        return 0
    row = _("{name:22} {nodes:10} nodes {speed:10.0f} per second")
    for part in parts:
        print(row.format(name=part.name, nodes=part.nodes, speed=part.nodes / part.seconds))
    print(row.format(name=_("total"), nodes=nodes, speed=nodes / seconds))
    return 0
