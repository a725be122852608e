"""Fourfall: three-dimensional Connect Four.

The public Python interface is the names in `game.engine.__all__`. Every other module is private
and may change; scripts use the `fourfall` command instead.
"""

__version__ = "1.2.0"
