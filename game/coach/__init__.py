"""The coach: lines and threats, reviews, lessons and puzzles."""
