"""The sentences that the window and the terminal share."""
