"""A player's face in its frame."""

from pygame import Rect

from game.ai.ladder import known_opponent
from game.engine.actions import Seat
from game.ui import sprites
from game.ui.canvas import Canvas
from game.ui.sprites import PORTRAIT_SIZE, Mood
from game.ui.theme import BLUE, NAVY, RUST, SLATE, STEEL, mix
from game.ui.widgets import frames

COACH = "coach"


def face_of(seat: Seat, index: int) -> str:
    return known_opponent(seat.opponent).id if seat.is_program else f"human{index}"


def draw(canvas: Canvas, face: str, rect: Rect, seat: int, mood: Mood = Mood.CALM) -> None:
    frames.bevel(canvas, rect, (SLATE, STEEL, SLATE, None))
    inside = rect.inflate(-8, -8)
    for band in range(8):
        colour = mix(NAVY, BLUE if seat else RUST, 0.1 + 0.055 * band)
        canvas.fill(colour, (inside.x, inside.y + band * inside.h / 8, inside.w, inside.h / 8))
    area = canvas.rect(inside)
    # A whole number of pixels a dot keeps it sharp; what sticks out of the frame is cut off.
    picture = sprites.portrait(face, mood, max(1, int(area.w / PORTRAIT_SIZE + 0.51)))
    target = picture.get_rect(centerx=area.centerx, bottom=area.bottom)
    target.top = max(target.top, area.top - picture.height // 16)
    with canvas.clipped(inside):
        canvas.surface.blit(picture, target)
