"""The rows of the league's lists."""

from collections.abc import Sequence

from pygame import Rect

from game.ai.ladder import opponent_named
from game.engine import Side
from game.i18n import N_, _, pgettext
from game.league.rules import log
from game.league.rules.seasons import Zones
from game.league.rules.standings import TableRow
from game.league.rules.state import Game, League, Member
from game.ui.kit import Column, Drawing, Label, Node, Row, Space
from game.ui.paint.canvas import Canvas
from game.ui.paint.theme import AMBER, BOLD, CORAL, INK, MINT, QUIET, SLATE, TEXT, Style
from game.ui.widgets.balls import ball
from game.wording.cast import short_name

_COLUMNS = {N_("Won"): 72, N_("Drawn"): 88, N_("Lost"): 112, N_("Points"): 96}  # their widths
_POINT_STYLES = (Style(CORAL), Style(AMBER), Style(MINT))

_Points = tuple[int | None, ...]  # from a pair's games; None for an open one


def standings_head() -> Node:
    figures = (Label(_(head), QUIET, "right").wide(width) for head, width in _COLUMNS.items())
    return Row(Label(_("Player"), QUIET), *figures, gap=0).padded(12).high(24)


def player(
    place: int, row: TableRow, zone: Zones, is_own: bool, face: Node | None, keyed: bool
) -> Node:
    """Make the start of a row in both tables."""
    arrow, colour = ("▲", MINT) if row.key in zone.up else ("▼" * (row.key in zone.down), CORAL)
    name = Label(row.name, QUIET if row.withdrawn else BOLD.tinted(AMBER) if is_own else TEXT)
    note = Label(_("withdrawn") if row.withdrawn else row.key, QUIET)
    return Row(
        Label(arrow, Style(colour)).wide(16),
        Label(f"{place}.", QUIET, "right").wide(30),
        face,
        Column(Space(), name, note, Space(), gap=0)
        if face
        else Row(name, note.snug() if keyed else None),
    )


def standing(start: Node, row: TableRow) -> Node:
    counts = (Label(str(it), TEXT, "right") for it in (row.won, row.drawn, row.lost))
    points = Label(str(row.points), BOLD.tinted(AMBER), "right")
    cells = zip((*counts, points), _COLUMNS, strict=True)
    figures = (label.under(_(head)).wide(_COLUMNS[head]) for label, head in cells)
    return Row(start, *figures, gap=0).padded(10)


def narrow_standing(start: Node, row: TableRow) -> Node:
    """Make a row of two lines that needs no head, for where the columns have no room."""
    counts = _("{won} won, {drawn} drawn, {lost} lost").format(
        won=row.won, drawn=row.drawn, lost=row.lost
    )
    points = Label(f"{_('Points')}: {row.points}", BOLD.tinted(AMBER)).snug()
    return Column(Row(start, points), Label(counts, QUIET, "right"), gap=0).padded(10, 2)


def cross_head(places: Sequence[int], width: int) -> Node:
    numbers = (Label(f"{place}.", QUIET, "centre").wide(width) for place in places)
    return Row(Label(_("Player"), QUIET), *numbers, gap=0).padded(12).high(24)


def cross(start: Node, league: League, own: str, rivals: Sequence[str], width: int) -> Node:
    def points(rival: str) -> _Points:
        games = () if rival == own else league.meetings(own, rival)
        return tuple(game.points(own) if game.is_over else None for game in games)

    cells = Drawing(_paint_cells, tuple(map(points, rivals))).wide(width * len(rivals))
    return Row(start, cells, gap=0).padded(10)


def _paint_cells(canvas: Canvas, rect: Rect, cells: tuple[_Points, ...]) -> None:
    width = rect.w // len(cells)
    for column, games in enumerate(cells):
        tile = Rect(rect.x + column * width, rect.y, width, rect.h).inflate(-6, -4)
        canvas.fill(INK if games else SLATE, tile)
        for index, points in enumerate(games):
            text, style = ("·", QUIET) if points is None else (str(points), _POINT_STYLES[points])
            at = tile.centerx + (2 * index - 1) * width // 6, tile.centery - 7
            canvas.text(text, at, style, "centre")


def member(it: Member, is_own: bool, face: Node | None = None) -> Node:
    role = opponent.name if (opponent := opponent_named(it.program)) else it.program or ""
    name = Label(it.name, BOLD.tinted(AMBER) if is_own else TEXT)
    return Row(
        face, name, Label(_("withdrawn") if it.withdrawn else role, QUIET).snug(), gap=12
    ).padded(12)


def game_line(league: League, game: Game, timing: str) -> Node:
    """Show a game with a ball that says whose move it is, or who has won."""
    side = game.winner if game.is_over else game.turn
    marker = Node().wide(20) if side is None else ball(side, 16).wide(20)
    timing_style = BOLD.tinted(AMBER) if game.is_over else QUIET
    pairing = Label(log.pairing(league, game))
    return Row(marker, pairing, Label(timing, timing_style).snug()).padded(10)


def own_game(
    league: League, game: Game, side: Side, title: str, timing: str, due: bool, is_shared: bool
) -> Node:
    """Show a game of a member here. Where several share the screen, "your turn" says too little."""
    if is_shared and not game.is_over:
        state = _("{name} to move").format(name=short_name(league.name(game.players[game.turn])))
    elif not game.is_over:
        state = _("Your turn") if due else pgettext("in a league game", "Their turn")
    elif game.winner is None:
        state = _("Draw")
    else:
        winner = short_name(league.name(game.players[game.winner]))
        state = _("{name} wins!").format(name=winner)
    is_late = due and timing == _("overdue")
    detail = Row(
        Label(state, Style(AMBER) if due else QUIET),
        Label(timing, Style(CORAL) if is_late else TEXT if due else QUIET).snug(),
    )
    lines = Column(Label(title, BOLD if due else TEXT).grow(), detail.grow(), gap=0)
    return Row(ball(side, 24).wide(28), lines).padded(8, 3)
