"""`fourfall league` and its subcommands."""
