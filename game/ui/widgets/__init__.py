"""Parts of screens that know the game, and that several screens use."""
