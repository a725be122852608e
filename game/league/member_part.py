"""One member's part of the report: what waits for them, and an order to fill in."""

from typing import NamedTuple

from game.i18n import _
from game.league.rules import log
from game.league.rules.order_file import HEAD
from game.league.rules.order_line import BLANK
from game.league.rules.state import Game, League, Member
from game.wording.games import conditional


class MemberPart(NamedTuple):
    due: list[Game]  # The member is to move in these.
    lines: list[str]  # These are the open conditional moves in all of the member's games.
    form: str  # This is empty if no move is due.


def part_of(league: League, key: str, division: tuple[str, ...]) -> MemberPart:
    met = (game for rival in division if rival != key for game in league.meetings(key, rival))
    games = [game for game in met if not game.is_over]
    due = [game for game in games if game.players[game.turn] == key]
    text = _("{game}, left by {name}: {line}")
    lines = [
        text.format(
            game=it.key, name=league.name(it.players[it.turn.other]), line=conditional(line)
        )
        for it in games
        for line in it.lines
    ]
    moves = (f"MOVE {game.key} {len(game.moves) + 1} {BLANK}" for game in due)
    form = "\n".join((HEAD, f"PLAYER {key} {league.name(key)}", *moves, "END"))
    return MemberPart(due, lines, form if due else "")


def how_to_fill_in() -> str:
    return _("Copy this, write your peg in place of each ??, and send it to the master.")


def as_mail(league: League, member: Member) -> str:
    """Write the member's part as plain text, for the master to send."""
    from game.league.games import match_of  # A round does not need these two.
    from game.terminal.printing import board

    paragraphs = [f"{league.rules.title}. {log.season(league)}. {member.name}"]
    own = ((key, it) for it in league.divisions for key in it if league.member(key) == member)
    place = next(own, None)
    part = part_of(league, *place) if place else MemberPart([], [], "")
    for game in part.due:
        due = _("due by {time}").format(time=log.moment(game.due))
        paragraphs += [
            f"{game.key}  {log.pairing(league, game)}, {due}",
            board(match_of(league, game)),
        ]
    if part.lines:
        paragraphs.append("\n".join([_("Open conditions"), *part.lines]))
    paragraphs += [how_to_fill_in(), part.form] if part.form else [_("No move is due.")]
    return "\n\n".join(paragraphs) + "\n"
