"""The drawings that make_sprites.py saves."""
