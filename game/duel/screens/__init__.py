"""Duels: finding a partner, and playing them."""
