"""The people who play here: choosing one, and their ratings and records."""
