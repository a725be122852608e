"""Starting a game, playing it, and signing a win."""
