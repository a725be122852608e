"""The drawings that make/sprites.py saves."""
