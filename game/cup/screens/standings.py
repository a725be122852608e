"""The table and the bracket, large enough to be read from a sofa."""

from collections.abc import Sequence

from pygame import Rect

from game.cup import wording
from game.cup.rules import progress
from game.cup.rules.cup import Cup, Format, Place
from game.cup.rules.knockout import Bracket, Slot
from game.engine.actions import Seat
from game.i18n import _, pgettext
from game.ui.context import Context
from game.ui.kit import Centred, Column, Drawing, Label, Node, Panel, Row, Space, Stack, Well
from game.ui.paint import frames
from game.ui.paint.canvas import Canvas
from game.ui.paint.theme import DIM, GOLD, MINT, MIST, NAVY, QUIET, STEEL, WHITE, Style
from game.ui.widgets.people import face_of
from game.ui.widgets.portraits import Portrait
from game.ui.widgets.trophy import trophy

_LARGE_ROWS, _LARGE_ROUNDS = 8, 3  # so many fit in large letters


class Standings:
    """The table or bracket of one state of a cup. Those who are `called` stand out."""

    def __init__(
        self, context: Context, cup: Cup, seats: Sequence[Seat], called: Sequence[int]
    ) -> None:
        self._seats, self._called, self._cup = seats, called, cup
        self._heads = pgettext("how many", "Games"), _("Points")
        self.places = progress.ranking(cup)
        self.faces = [Portrait(face_of(context, it, 0), it.is_program) for it in seats]
        self._final = Bracket(cup).final if cup.plan.format is Format.KNOCKOUT else None

    def panel(self) -> Node:
        title = wording.format_name(self._cup.plan)
        if self._final is None:
            return Panel(title, self._table())
        final = _recent(self._final, _LARGE_ROUNDS)
        if _rows(final) <= _LARGE_ROWS:
            bracket = self._branch(final, _columns(final), is_final=True)
        else:
            left, right = (_recent(it, 0) for it in final.sides)
            wings = self._wing(left, 1).grow(), self._wing(right, -1).grow()
            bracket = Row(wings[0], trophy(64).wide(72), wings[1], gap=0)
        return Panel(title, Well(bracket.grow()).padded(8, 4).grow())

    def _name(self, entrant: int, size: int, *, is_out: bool = False) -> Node:
        colour = MINT if entrant in self._called else DIM if is_out else WHITE
        name = Label(self._seats[entrant].name, Style(colour, size, bold=size > 3))
        return name.announced() if entrant in self._called else name

    def _table(self) -> Node:
        places, half = self.places, (len(self.places) + 1) // 2
        if len(places) <= _LARGE_ROWS:
            head = Row(Space(), *(Label(it, QUIET, "right").wide(96) for it in self._heads))
            rows = (self._row(it, 4, 72 if len(places) < 7 else 52) for it in places)
            return Column(head.padded(14).high(22), *rows, gap=3).grow()
        sides = ([self._row(it, 3, 44) for it in part] for part in (places[:half], places[half:]))
        return Row(*(Column(*it, *[Space()] * (half - len(it)), gap=3) for it in sides)).grow()

    def _row(self, place: Place, size: int, face: int) -> Node:
        is_away = place.entrant not in self._cup.present
        games = Label(str(place.games), Style(MIST, 3), "right").under(self._heads[0])
        points = wording.points(place.points) if place.number else _("gone")
        style = Style(GOLD, size, bold=True) if place.number else QUIET
        row = Row(
            Label(str(place.number or ""), Style(MIST, 3), "right").under(_("Place")).wide(36),
            self.faces[place.entrant].node(face),
            self._name(place.entrant, size, is_out=is_away),
            games.wide(96) if size > 3 else None,
            Label(points, style, "right").under(self._heads[1]).wide(96 if size > 3 else 72),
        )
        return Stack(Drawing(frames.well, NAVY), row.padded(14 if size > 3 else 6)).grow()

    def _plate(self, slot: Slot) -> Node:
        name = [] if slot.entrant is None else [self._name(slot.entrant, 3)]
        finish = frames.GREEN if slot.entrant in self._called else frames.RAISED
        plate = Drawing(frames.bevel, finish if name else frames.OFF)
        return Centred(Stack(plate, Row(*name).padded(8)).high(38))

    def _wing(self, slot: Slot, direction: int) -> Node:
        """Half of a large bracket, with lines alone for the games to come. 1 leads to the right."""
        if not slot.sides:
            return self._plate(slot).grow()
        branches = Column(*(self._wing(it, direction) for it in slot.sides), gap=0).grow()
        return Row(*(branches, _fork(slot, direction))[::direction], gap=0).grow(_rows(slot))

    def _branch(self, slot: Slot, columns: int, *, is_final: bool = False) -> Node:
        """A slot at the right, and at its left the games that lead to it."""
        tile = trophy(64).wide(0) if is_final else self._plate(slot)
        if not slot.sides:
            return Row(*[Space().grow(columns - 1)] * (columns > 1), tile, gap=0).grow()
        branches = Column(*(self._branch(it, columns - 1) for it in slot.sides), gap=0)
        ahead = Row(_fork(slot, 1), tile, gap=0)
        return Row(branches.grow(columns - 1), ahead.wide(88 * is_final), gap=0).grow(_rows(slot))


def _rows(slot: Slot) -> int:
    return sum(map(_rows, slot.sides)) or 1


def _columns(slot: Slot) -> int:
    return 1 + max(map(_columns, slot.sides), default=0)


def _recent(slot: Slot, rounds: int) -> Slot:
    """The games to come, and of the played ones only those of the last `rounds`."""
    is_shown = rounds > 0 or slot.entrant is None
    return Slot(slot.entrant, tuple(_recent(it, rounds - 1) for it in slot.sides if is_shown))


def _fork(slot: Slot, direction: int) -> Node:
    return Drawing(_paint_fork, _rows(slot.sides[0]) / _rows(slot), direction).wide(16)


def _paint_fork(canvas: Canvas, rect: Rect, upper_share: float, direction: int) -> None:
    upper, lower = (rect.y + rect.h * (upper_share + it) / 2 for it in (0, 1))
    prongs, handle = (rect.x, rect.centerx)[::direction]
    for y in upper, lower:
        canvas.fill(STEEL, (prongs, y - 1, rect.w / 2, 2))
    canvas.fill(STEEL, (rect.centerx - 1, upper, 2, lower - upper))
    canvas.fill(STEEL, (handle, rect.centery - 1, rect.w / 2, 2))
