"""The review, the lessons and the puzzles."""
