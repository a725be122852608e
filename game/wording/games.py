"""Words for the state of a game, shared by the window and the terminal."""

from datetime import datetime

from game import features
from game.ai.ladder import LADDER, STRENGTHS
from game.engine import Board, Line, LineKind, Side, cell_name, peg_name
from game.engine.actions import Verb
from game.engine.conditions import ConditionalLine
from game.engine.match import Match
from game.engine.score import POINTS_A_BALL, Stars, best_line, score
from game.highscore.lists import ListName
from game.i18n import N_, _, ngettext
from game.play.fair_play import Help
from game.play.table import Table
from game.players.scores import Placing
from game.store.settings import Lineup
from game.wording.cast import Cast, cast_of, names_in, short_name

LINE_NAMES = {
    LineKind.ROW: N_("Row"),
    LineKind.COLUMN: N_("Column"),
    LineKind.PEG: N_("Up a peg"),
    LineKind.DIAGONAL: N_("Diagonal"),
    LineKind.RISING_ROW: N_("Rising row"),
    LineKind.RISING_COLUMN: N_("Rising column"),
    LineKind.CORNER_TO_CORNER: N_("Corner to corner"),
}
_LINE_PLACES = {
    LineKind.ROW: N_("Row {row} of layer {layer}"),
    LineKind.COLUMN: N_("Column {column} of layer {layer}"),
    LineKind.PEG: N_("Four stacked on {peg}"),
    LineKind.DIAGONAL: N_("Diagonal of layer {layer}"),
    LineKind.RISING_ROW: N_("Rising along row {row}"),
    LineKind.RISING_COLUMN: N_("Rising along column {column}"),
    LineKind.CORNER_TO_CORNER: N_("Corner to corner"),
}
MODE_NAMES = {
    Lineup.HUMAN_PROGRAM: N_("Against computer"),
    Lineup.HUMAN_HUMAN: N_("Two players"),
    Lineup.PROGRAM_PROGRAM: N_("Two computers"),
}


def rules() -> str:
    return _(
        "The four grids are the layers of one cube, with layer 1 at the bottom. "
        "Take turns dropping a ball on one of its 16 pegs: it falls to the lowest free cell. "
        "Four of your balls in a straight line win at once. "
        "A full cube without a line is a draw."
    )


def mode_name(match: Match) -> str:
    modes = (Lineup.PROGRAM_PROGRAM, Lineup.HUMAN_PROGRAM, Lineup.HUMAN_HUMAN)
    entry = features.modes().get(match.setup.mode)
    return _(entry.title if entry and entry.title else MODE_NAMES[modes[len(match.humans)]])


def strength_name(opponent_id: str | None) -> str:
    """Easy, medium or hard for those three rungs; empty for the others."""
    return next((_(word) for word, named in STRENGTHS.items() if named == opponent_id), "")


def rung_name(rung: int, *, short: bool = False) -> str:
    text = _("Rung {rung}") if short else _("Rung {rung} of {top}")
    return text.format(rung=rung, top=len(LADDER))


def star_name(star: Stars) -> str:
    """Name the feat that earns a star."""
    return {
        Stars.WIN: _("Win without help"),
        Stars.SECOND: _("Win moving second"),
        Stars.RISING: _("Win with a rising line"),
    }[star]


def cast_at(table: Table) -> Cast:
    return cast_of(table.named_match, table.local_humans)


def cell_in_words(cell: int) -> str:
    return _("{peg} in layer {layer}").format(peg=peg_name(cell % 16), layer=cell // 16 + 1)


def line_in_words(line: Line) -> str:
    """Say where a line lies, for somebody who sees the board."""
    peg, layer = peg_name(line.cells[0] % 16), line.cells[0] // 16 + 1
    return _(_LINE_PLACES[line.kind]).format(peg=peg, column=peg[0], row=peg[1], layer=layer)


def line_ends(line: Line) -> str:
    start, end = map(cell_in_words, line.cells[::3])
    return _("From {start} to {end}.").format(start=start, end=end)


def line_name(line: Line) -> str:
    """The kind of a line and its ends in notation, for the terminal."""
    ends = {"start": cell_name(line.cells[0]), "end": cell_name(line.cells[3])}
    return _("{kind}: {start} to {end}").format(kind=_(LINE_NAMES[line.kind]), **ends)


def against(*names: str, short: bool = False) -> str:
    one, other = map(short_name, names) if short else names
    return _("{one} against {other}").format(one=one, other=other)


def pairing(match: Match, *, short: bool = False) -> str:
    return against(*names_in(match), short=short)


def outcome(match: Match) -> str:
    """Say how the game ended, or else whose turn it is."""
    names = names_in(match)
    if match.is_aborted:
        return _("The game was aborted.")
    if match.ending and match.ending.verb is Verb.TIMEOUT:
        return _("{name} has run out of time.").format(name=names[match.ending.seat])
    if match.ending:
        return _("{name} resigns.").format(name=names[match.ending.seat])
    if match.winner is not None:
        winner = names[match.winner]
        return _("{name} wins with ball {ball}.").format(name=winner, ball=len(match.moves))
    if match.is_over:
        return _("The cube is full: a draw.")
    return _("{name} is to move.").format(name=names[match.turn])


def move_name(match: Match, ball: int) -> str:
    """Who dropped this ball, counted from 1, and where it landed."""
    peg = match.moves[ball - 1]
    return _("{name} {peg}, layer {layer}").format(
        name=names_in(match)[match.seat_of(Side((ball - 1) % 2))],
        peg=peg_name(peg),
        layer=match.moves[:ball].count(peg),
    )


def score_parts(match: Match) -> list[tuple[str, int]]:
    points, line = score(match), best_line(match)
    if points is None or line is None:
        return []
    spare = points.balls_left // POINTS_A_BALL
    labels = (
        _("Opponent (assisted)") if match.assisted else _("Opponent"),
        ngettext("{count} ball left", "{count} balls left", spare).format(count=spare),
        _(LINE_NAMES[line.kind]),
        _("Moved second"),
        _("Tempo"),
    )
    return list(zip(labels, points, strict=True))


def remarks(placing: Placing, shown_places: int) -> list[str]:
    """Say which lists a signed win has not reached."""
    eternal = placing.place(ListName.ETERNAL)
    missed = []
    if eternal is None or eternal > shown_places:
        missed.append(_("Not enough for a high score this time"))
    if placing.place(ListName.PERSONAL) is None:
        missed.append(_("You have done better before"))
    return missed


def help_question(help_: Help) -> str:
    """What the first help in a game will cost."""
    text = _("This counts as help. The game ({games}) is then unrated, and a win scores less.")
    return text.format(games=", ".join(pairing(match, short=True) for match in help_.games[:3]))


def giving_up_question(match: Match) -> str:
    text = _("{game} is a rated game and still open. Giving it up for a new one counts as a loss.")
    return text.format(game=pairing(match, short=True))


def clock(seconds: float) -> str:
    return f"{int(seconds) // 60}:{int(seconds) % 60:02}"


def date(at: str | datetime) -> str:
    try:
        when = (datetime.fromisoformat(at) if isinstance(at, str) else at).astimezone()
        # Translators: a date and time, in the codes of strftime.
        return when.strftime(_("%Y-%m-%d %H:%M"))
    except (ValueError, OverflowError, OSError):
        return ""


def conditional(line: ConditionalLine) -> str:
    """`if b3, then b3; if any, then d1`, also for a line that is only begun."""
    names = [_("any") if peg is None else peg_name(peg) for peg in line] + ["…"]
    return "; ".join(
        _("if {condition} then {reply}").format(condition=names[step], reply=names[step + 1])
        for step in range(0, len(line), 2)
    )


def hint_reason(board: Board, peg: int) -> str:
    return " ".join(explain(board, peg) for explain in features.hooks("explain_hint"))
