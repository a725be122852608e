"""The coach's rules: review, analysis, lessons and puzzles. They do no I/O."""
