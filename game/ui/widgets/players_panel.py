"""The left panel of the game screen: both players, and the series."""

from collections.abc import Sequence
from functools import partial

from pygame import Rect

from game.engine.match import Match
from game.i18n import _
from game.ui import sprites
from game.ui.canvas import Canvas
from game.ui.sprites import Mood
from game.ui.theme import (
    AMBER,
    BLUE,
    BOLD,
    INK,
    PANEL,
    QUIET,
    RUST,
    SEAT_COLOURS,
    SEAT_RAMPS,
    SKY,
    STEEL,
    TEXT,
    WHITE,
    Style,
    mix,
)
from game.ui.widgets import frames, portraits
from game.wording import games as wording
from game.wording.quips import quip

LEFT_PANEL = Rect(16, 36, 348, 650)

_CARDS = (Rect(32, 84, 316, 222), Rect(32, 316, 316, 222))
_TURN_FINISHES = (frames.HOT, (SKY, WHITE, BLUE, INK))
_TURN_TRIM = (RUST, BLUE)


def draw(canvas: Canvas, match: Match, local: Sequence[int], remarks: Sequence[str]) -> None:
    """`local` are the seats of humans at this screen; a seat's remark replaces its usual one."""
    state = (match.setup, match.is_over, match.winner, match.tally, tuple(local))
    paint = partial(_paint_cards, canvas, match, local)
    canvas.still("players", state, LEFT_PANEL.inflate(8, 8), paint)
    for seat, card in enumerate(_CARDS):
        _supply(canvas, seat, 32 - match.board.balls(match.side_of(seat)).bit_count(), card)
        if seat == (match.winner if match.is_over else match.turn):
            _banner(canvas, seat, remarks[seat] or _turn_text(match, seat, local), card, match)
        else:
            _bubble(canvas, remarks[seat] or _idle_text(match, seat), card)


def _paint_cards(canvas: Canvas, match: Match, local: Sequence[int]) -> None:
    frames.panel(canvas, LEFT_PANEL, _("Players"))
    for seat, card in enumerate(_CARDS):
        frames.well(canvas, card)
        _identity(canvas, match, seat, card, is_local=seat in local)
    _series(canvas, match)


def _mood(match: Match, seat: int) -> Mood:
    if match.winner is None:
        return Mood.CALM
    return Mood.GLAD if match.winner == seat else Mood.BEATEN


def _identity(canvas: Canvas, match: Match, seat: int, card: Rect, *, is_local: bool) -> None:
    player, x = match.setup.seats[seat], card.x + 126
    frame = Rect(card.x + 12, card.y + 12, 104, 104)
    portraits.draw(canvas, portraits.face_of(player, seat), frame, seat, _mood(match, seat))
    style = Style(SEAT_RAMPS[seat], 3, bold=True)
    canvas.text(player.name.upper(), (x, card.y + 24), style, width=180)
    role = wording.rung_name(player.rung) if player.is_program else _("Human")
    if match.setup.mode == "duel":
        role = _("That is you") if is_local else _("Duellist")
    canvas.text(role, (x, card.y + 66), width=184)
    canvas.ball(seat, (frame.right - 12, frame.bottom - 12), 34)
    began = _("Began this game") if seat == match.setup.starter else _("Moves second")
    canvas.text(began, (x, card.y + 96), QUIET, width=184)


def _supply(canvas: Canvas, seat: int, left: int, card: Rect) -> None:
    places = [(card.x + 18 + n % 16 * 14.75, card.y + 136 + n // 16 * 16) for n in range(32)]
    canvas.scatter(canvas.ball_sprite(seat, 14), places[:left])
    canvas.scatter(sprites.dot(PANEL, canvas.pixels(8)), places[left:])
    canvas.text(str(left), (card.right - 8, card.y + 128), BOLD, "right")
    canvas.text(_("left"), (card.right - 8, card.y + 147), QUIET, "right")


def _turn_text(match: Match, seat: int, local: Sequence[int]) -> str:
    if match.is_over:
        return _("Winner")
    return _("Your turn") if seat in local else _("Thinking…")


def _idle_text(match: Match, seat: int) -> str:
    player = match.setup.seats[seat]
    if match.is_aborted:
        return _("Aborted")
    if match.is_over and match.winner is None:
        return _("A draw. Well fought!")
    if player.is_program:
        return quip(portraits.face_of(player, seat), _mood(match, seat))
    return _("Next time!") if match.is_over else _("Waiting")


def _banner(canvas: Canvas, seat: int, text: str, card: Rect, match: Match) -> None:
    canvas.outline(SKY if seat else AMBER, card)
    box = Rect(card.x + 10, card.y + 174, 296, 38)
    frames.bevel(canvas, box, _TURN_FINISHES[seat])
    player = match.setup.seats[seat]
    if match.is_over and player.is_program:
        words, style = quip(portraits.face_of(player, seat), Mood.GLAD), TEXT
    else:
        words, style = text.upper(), BOLD
    canvas.text(words, (box.centerx, box.y + 12), style.tinted(INK), "centre", 240)
    trim = Style(_TURN_TRIM[seat], shadow=False)
    for x, arrow in ((box.x + 16, "▶"), (box.right - 16, "◀")):
        canvas.text("★" if match.is_over else arrow, (x, box.y + 12), trim, "centre")


def _bubble(canvas: Canvas, text: str, card: Rect) -> None:
    x, y = card.x + 12, card.y + 178
    canvas.fill(PANEL, (x, y, 292, 32))
    canvas.polygon(PANEL, [(x + 42, y), (x + 52, y - 10), (x + 62, y)])
    canvas.text(text, (card.centerx, y + 9), Style(SKY), "centre", 280)


def _series(canvas: Canvas, match: Match) -> None:
    tally = match.tally
    frames.heading(canvas, _("Series"), (32, 554), 316)
    frames.well(canvas, (32, 578, 316, 92))
    for seat, x in enumerate((86, 294)):
        canvas.ball(seat, (x, 612), 32)
        name = match.setup.seats[seat].name
        canvas.text(name, (x, 642), Style(SEAT_COLOURS[seat]), "centre", 102)
        style = Style(SEAT_RAMPS[seat], 5, bold=True)
        canvas.text(str(tally.wins[seat]), (148 + 84 * seat, 592), style, "centre", 72)
    canvas.text(":", (190, 596), Style(mix(STEEL, WHITE, 0.1), 4, bold=True), "centre")
    if tally.draws:
        note = _("{count} drawn").format(count=tally.draws)
    else:
        note = _("Game {number}").format(number=match.setup.tally.games + 1)
    canvas.text(note, (190, 642), QUIET, "centre", 104)
