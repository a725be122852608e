"""The `fourfall` command. Each subcommand is a module with `add_arguments` and `run`."""

from game.cli.entry import main

__all__ = ["main"]
