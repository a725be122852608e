"""The window. Only this package and the features' screens import pygame."""

import os

# pygame would print a greeting on standard output, which holds results only.
os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
