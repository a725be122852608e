"""The layout kit. It knows no game.

A screen describes itself as a tree of nodes. Laying that out gives a Frame: what to draw where, and
which controls are where. Drawing, hit-testing, focus and the decision to redraw all come from it.
"""

from game.ui.kit.boxes import GAP, Bar, Centred, Column, Grid, Panel, Row, Space, Stack, Well
from game.ui.kit.buttons import Action, Banner, BigButton, Button, Choice, Stepper, Switch
from game.ui.kit.fields import TextField, Typed
from game.ui.kit.frame import HANDLED, Act, Control, Drawing, Frame, Node, Reply
from game.ui.kit.lists import Cursor, ListView, Page
from game.ui.kit.scroll_area import ScrollArea
from game.ui.kit.text import Fact, Heading, KeyLine, Label, Paragraph, ProgressBar, TailLabel

__all__ = [
    "GAP",
    "HANDLED",
    "Act",
    "Action",
    "Banner",
    "Bar",
    "BigButton",
    "Button",
    "Centred",
    "Choice",
    "Column",
    "Control",
    "Cursor",
    "Drawing",
    "Fact",
    "Frame",
    "Grid",
    "Heading",
    "KeyLine",
    "Label",
    "ListView",
    "Node",
    "Page",
    "Panel",
    "Paragraph",
    "ProgressBar",
    "Reply",
    "Row",
    "ScrollArea",
    "Space",
    "Stack",
    "Stepper",
    "Switch",
    "TailLabel",
    "TextField",
    "Typed",
    "Well",
]
