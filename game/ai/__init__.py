"""The opponents: the ladder, its strategies, and matches between them."""
