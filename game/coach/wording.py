"""What the coach says, in the window and in the terminal.

Every `Cast` of the coach goes by side, and not by seat.
"""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from game.coach.rules.analysis import Worth
from game.coach.rules.attempts import Grade, Task, Verdict
from game.coach.rules.hints import Merit, Reason, reason_for
from game.coach.rules.moves import Motif, Move
from game.coach.rules.puzzles import DEFENCE
from game.engine import Board, LineKind, Side, format_moves, peg_name
from game.engine.match import Match
from game.i18n import N_, _, ngettext
from game.wording.cast import Cast, names_in, short_name
from game.wording.games import LINE_NAMES, cell_in_words


class Sentence(NamedTuple):
    """Something about a move, in the forms that it needs if one of the two sides is "you"."""

    plain: str
    by_you: str = ""
    against_you: str = ""

    def on(self, move: Move, cast: Cast, **more: object) -> str:
        own = "" if cast.you is None else self.by_you if cast.you == move.side else self.against_you
        return _(own or self.plain).format(**_facts(move, cast) | more)


THEME_NAMES = {
    **{kind.name.lower(): LINE_NAMES[kind] for kind in LineKind},
    Motif.DOUBLE_THREAT.value: N_("Double threat"),
    Motif.STACKED_THREAT.value: N_("Stacked threats"),
    Motif.ZUGZWANG.value: N_("Zugzwang"),
    DEFENCE: N_("Defence"),
}

# Translators: captions under a board. {mover} has just played {peg}; {other} is the opponent.
_CAPTIONS = {
    Motif.FOUR: Sentence(N_("{mover} makes four on {here}."), N_("You make four on {here}.")),
    Motif.LAST_BALL: Sentence(N_("The cube is full: a draw.")),
    Motif.BLOCKS_ONE: Sentence(
        N_("{mover} blocks {here}, but cannot stop every threat."),
        N_("You block {here}, but cannot stop every threat."),
    ),
    Motif.BLOCKS_LOWER: Sentence(
        N_("{mover} blocks {peg}, and so opens the cell above."),
        N_("You block {peg}, and so open the cell above."),
    ),
    Motif.NO_SAFE_MOVE: Sentence(
        N_("{mover} must play under the threat on {peg}."),
        N_("You must play under the threat on {peg}."),
    ),
    Motif.ALLOWS_FOUR: Sentence(
        N_("{mover} plays {peg}. Now {other} can make four on {target}."),
        N_("You play {peg}. Now {other} can make four on {target}."),
        N_("{mover} plays {peg}. Now you can make four on {target}."),
    ),
    Motif.DOUBLE_THREAT: Sentence(
        N_("{mover} plays {peg} and threatens both {target} and {last_target}."),
        N_("You play {peg} and threaten both {target} and {last_target}."),
    ),
    Motif.STACKED_THREAT: Sentence(
        N_("{mover} plays {peg} and has two stacked threats on {stack}."),
        N_("You play {peg} and have two stacked threats on {stack}."),
    ),
    Motif.THREAT: Sentence(
        N_("{mover} plays {peg} and threatens four on {target}."),
        N_("You play {peg} and threaten four on {target}."),
    ),
    Motif.ZUGZWANG: Sentence(
        N_("{mover} plays {peg}. Now {other} has no safe move left."),
        N_("You play {peg}. Now {other} has no safe move left."),
        N_("{mover} plays {peg}. Now you have no safe move left."),
    ),
    Motif.BLOCK: Sentence(
        N_("{mover} has to block on {here}."), N_("You have to block on {here}.")
    ),
    Motif.BUILDS: Sentence(
        N_("{mover} plays {peg}: a threat for later, on {cell}."),
        N_("You play {peg}: a threat for later, on {cell}."),
    ),
    Motif.QUIET: Sentence(N_("{mover} plays {peg}."), N_("You play {peg}.")),
}
_BLOCKS_AND_THREATENS = Sentence(
    N_("{mover} blocks {peg} and threatens four on {target}."),
    N_("You block {peg} and threaten four on {target}."),
)
# Translators: why the hinted move {peg} is good.
_REASONS = {
    Motif.FOUR: N_("{peg} makes four in a line."),
    Motif.LAST_BALL: N_("{peg} is the last free cell."),
    Motif.DOUBLE_THREAT: N_("{peg} threatens both {target} and {last_target}."),
    Motif.STACKED_THREAT: N_("{peg} makes two threats on {stack}, one on top of the other."),
    Motif.THREAT: N_("{peg} threatens four on {target}, which has to be blocked."),
    Motif.ZUGZWANG: N_("{peg} leaves the other side no safe move."),
    Motif.BUILDS: N_("{peg} makes a threat for later, on {cell}."),
    Motif.ALLOWS_FOUR: N_("{peg} lets the other side make four on {target}."),
    Merit.HOPELESS: N_("No move stops a four any more."),
    Merit.FORCES_WIN: N_("{peg} forces a win in {number} moves."),
    Merit.ONLY_SAFE: N_("{peg} is the only move that is not under a threat."),
    Merit.PREVENTS: N_("{peg} stops the double threat that was coming on {coming}."),
    Merit.WINS_THE_COUNT: N_("After {peg}, the other side runs out of safe moves first."),
    Merit.WAITS: N_("{peg} is a safe waiting move."),
    Merit.WINS: N_("{peg} is proven to win."),
    Merit.HOLDS: N_("{peg} is proven to hold the game."),
    Merit.ONLY_DEFENCE: N_("{peg} holds. After any other move, the other side forces a win."),
    Merit.ONLY_MOVE: N_("{peg} is the only move: every other is proven to lose."),
}


def cast_in(match: Match, own: Sequence[Side] | None = None) -> Cast:
    """The players of a game. `own` are the sides of those present, by default of the people."""
    own = [match.side_of(seat) for seat in match.humans] if own is None else own
    first, second = map(short_name, lasting_cast(match).names)
    return Cast((first, second), own[0] if len(own) == 1 else None)


def colours(starter: int) -> Cast:
    """Names the sides by colour, for a board on which nobody plays. Seat 0 has amber."""
    names = _("Amber"), _("Blue")
    return Cast((names[starter], names[1 - starter]))


def lasting_cast(match: Match) -> Cast:
    """For words that are kept or passed on. Nobody is "you", and whole names follow a renaming."""
    first, second = (names_in(match)[match.seat_of(side)] for side in Side)
    return Cast((first, second))


def caption(move: Move, cast: Cast, *, bare: bool = False) -> str:
    """Tells what a move does, or if `bare` only its peg."""
    if move.motif is Motif.THREAT and move.blocks and not bare:
        return _BLOCKS_AND_THREATENS.on(move, cast)
    return _CAPTIONS[Motif.QUIET if bare else move.motif].on(move, cast)


def safe_moves(count: int, winner: Side, cast: Cast) -> str:
    """The words that stand beside the count of safe moves."""
    if not count:
        texts = (
            _("safe moves left, and you must move."),
            _("safe moves left, and {name} must move."),
        )
        return cast.say(winner.other, *texts)
    return cast.say(
        winner,
        ngettext(
            "safe move left, and you get it.",
            "safe moves left. Taking turns, you get the last.",
            count,
        ),
        ngettext(
            "safe move left, and {name} gets it.",
            "safe moves left. Taking turns, {name} gets the last.",
            count,
        ),
    )


def hint_reason(board: Board, peg: int) -> str:
    """Says why a hinted move is good. It searches a little, so keep it while the hint shows."""
    return reason(reason_for(board, peg))


def reason(why: Reason) -> str:
    merit, move, number = why
    if merit is Merit.OPEN_LINES:
        text = ngettext(
            "{peg} lies on a line that you can still complete.",
            "{peg} lies on {number} lines that you can still complete.",
            number,
        )
    elif merit is Merit.SPOILS:
        text = ngettext(
            "{peg} spoils a line of the other side.",
            "{peg} spoils {number} lines of the other side.",
            number,
        )
    elif merit is Merit.PLAIN and move.blocks and move.motif in (Motif.BLOCK, Motif.THREAT):
        text = _("{peg} blocks three in a line.")
    else:
        text = _(_REASONS[move.motif if merit is Merit.PLAIN else merit])
    return text.format(**_facts(move, Cast(("", ""))), number=number, coming=peg_name(number % 16))


def worth(move: Worth) -> str:
    if move.result == "unknown":
        text = _("{chance}%, book") if move.in_book else _("{chance}%")
    elif move.result == "draw":
        text = _("Proven draw")
    elif move.result == "win":
        text = _("Win in {moves}") if move.win_in else _("Proven win")
    else:
        text = _("Loss in {moves}") if move.win_in else _("Proven loss")
    return text.format(moves=move.win_in, chance=round(100 * move.chance))


def worth_sign(move: Worth) -> str:
    """A move's worth, short enough for a cell."""
    if move.result == "unknown":
        return str(round(100 * move.chance))
    return {"win": "+", "draw": "=", "loss": "-"}[move.result] + str(move.win_in or "")


def weakness(theme: str) -> str:
    """The defence that Insights counts is that of not playing under a threat."""
    return _("Playing under a threat") if theme == DEFENCE else _(THEME_NAMES[theme])


def results(scores: Counter[float]) -> str:
    """Wins, draws and losses."""
    return f"+{scores[1]} ={scores[0.5]} -{scores[0]}"


def goal(task: Task) -> str:
    if task.wrong:
        return _("Your own game")
    return _("Win in {moves}").format(moves=task.win_in) if task.win_in else _("Defence")


def solution(task: Task, moves: Sequence[Move], cast: Cast) -> str:
    """Why the moves that solved it work. Those before the last three are only listed."""
    if len(moves) < 3:
        return reason(task.reason(task.board, moves[0].peg, 1))
    told = [caption(move, cast) for move in moves[-3:]]
    if first := format_moves([move.peg for move in moves[:-3]]):
        told.insert(0, _("It began with {moves}.").format(moves=first))
    return " ".join(told)


def task(task: Task) -> str:
    if task.wrong:
        text = _("In the game, {peg} was played here. Find a better move.")
        return text.format(peg=peg_name(task.wrong[0]))
    if not task.win_in:
        return _("Every move loses but one. Find it.")
    text = ngettext(
        "Make four in a line with your next ball.",
        "Make four in a line within {count} of your own moves, however well I defend.",
        task.win_in,
    )
    return text.format(count=task.win_in)


def on_try(verdict: Verdict, moves_left: int) -> str:
    if verdict.grade is Grade.DEFENDED:
        text = ngettext(
            "That does not win at once.", "That does not force a win in {count} moves.", moves_left
        )
        return text.format(count=moves_left)
    return {
        Grade.SLOWER: _("Wins, but there is a faster way."),
        Grade.LOSES: _("That loses. See how:"),
        Grade.DRAWS: _("That only draws. See how:"),
        Grade.LOSES_SLOWLY: _("That loses too, though it takes long."),
        Grade.AS_WEAK: _("By my estimate, that is not much better than the game's move."),
        Grade.NEARLY: _("That looks better than the game's move, but there is a stronger one."),
        Grade.UNPROVEN: _("That may do, but there is a move that is certain."),
    }[verdict.grade]


def _facts(move: Move, cast: Cast) -> dict[str, object]:
    def target(cell: int) -> str:
        # Translators: it follows "on", as in "makes four on the cell above b2".
        text = _("the cell above {peg}") if cell == move.cell + 16 else "{peg}"
        return text.format(peg=peg_name(cell % 16))

    cells = move.cells or (move.cell,)
    return {
        "mover": cast.names[move.side],
        "other": cast.names[move.side.other],
        "peg": peg_name(move.peg),
        "target": target(cells[0]),
        "last_target": target(cells[-1]),
        "here": cell_in_words(move.cell),
        "stack": peg_name(cells[0] % 16),
        "cell": cell_in_words(cells[0]),
    }
