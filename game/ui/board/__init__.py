"""The cube on the screen: where its cells are, how it looks, and how a peg is picked."""
