"""The review, the analysis board, the lessons and the puzzles."""
