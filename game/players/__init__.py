"""The people who play here, and the results of their games."""
