"""Putting pixels on a surface: the canvas, the font, sprites and colours."""
