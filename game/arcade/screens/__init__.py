"""The Tower, Rush and the daily puzzle."""
