"""What the coach says, in the window and in the terminal. A sentence claims only what is proven."""

from collections.abc import Sequence
from functools import lru_cache

from game.coach.rules.analysis import Worth
from game.coach.rules.attempts import Outcome, Task, Verdict
from game.coach.rules.hints import Merit, Reason, reason_for
from game.coach.rules.mistakes import Mistake, MistakeKind
from game.coach.rules.moves import Motif, Move
from game.coach.rules.puzzles import DEFENCE
from game.coach.rules.review import Evaluation, Review
from game.engine import Board, LineKind, Side, peg_name
from game.engine.match import Match
from game.i18n import N_, _, ngettext
from game.wording.games import LINE_NAMES, cell_in_words, short_name

Names = Sequence[str]  # by side

_TITLES = {
    MistakeKind.MISSED_WIN: N_("Missed win"),
    MistakeKind.MISSED_BLOCK: N_("Missed block"),
    MistakeKind.UNDER_THREAT: N_("Under a threat"),
    MistakeKind.DOUBLE_THREAT: N_("Double threat"),
    MistakeKind.NO_SAFE_MOVE: N_("Out of safe moves"),
    MistakeKind.FORCED_LOSS: N_("Losing move"),
    MistakeKind.WIN_LET_GO: N_("Win let go"),
    MistakeKind.ESTIMATED_DROP: N_("Chances dropped"),
}
THEME_NAMES = {
    **{kind.name.lower(): LINE_NAMES[kind] for kind in LineKind},
    Motif.DOUBLE_THREAT.value: N_("Double threat"),
    Motif.STACKED_THREAT.value: N_("Stacked threats"),
    Motif.ZUGZWANG.value: N_("Zugzwang"),
    DEFENCE: N_("Defence"),
}

_ENDINGS = {
    Motif.DOUBLE_THREAT: N_("A double threat led to it."),
    Motif.STACKED_THREAT: N_("Stacked threats led to it."),
    Motif.ZUGZWANG: N_("{other} had run out of safe moves."),
}
# Translators: {peg} is the move that was played, and {other} the opponent.
_STACKED_CAUSES = {
    MistakeKind.DOUBLE_THREAT: N_(
        "After {peg}, {other} could play {reply} and stack two threats: a block opens the upper."
    ),
    MistakeKind.FORCED_LOSS: N_(
        "After {peg}, {other} could force a win: it starts with {reply} "
        "and ends in stacked threats."
    ),
}
_CAUSES = {
    MistakeKind.MISSED_WIN: N_("Four in a line was there on {target}, and {peg} missed it."),
    MistakeKind.MISSED_BLOCK: N_(
        "{other} had three in a line, open on {target}, and {peg} did not block it."
    ),
    MistakeKind.UNDER_THREAT: N_("{peg} opened the cell above it, on which {other} makes four."),
    MistakeKind.DOUBLE_THREAT: N_(
        "After {peg}, {other} could play {reply} and have two threats. One ball cannot stop both."
    ),
    MistakeKind.NO_SAFE_MOVE: N_(
        "After {peg}, {other} could force a win: the safe moves run out, until a ball must go "
        "under {cell}."
    ),
    MistakeKind.FORCED_LOSS: N_(
        "After {peg}, {other} could force a win: it starts with {reply} "
        "and ends in a double threat."
    ),
    MistakeKind.WIN_LET_GO: N_("{peg} turned a won game into a drawn one."),
    MistakeKind.ESTIMATED_DROP: N_(
        "{peg} lowered the chances by about {drop} points of 100. That is an estimate, not a proof."
    ),
}
# Translators: captions under a board. {mover} has just played {peg}; {other} is the opponent.
_CAPTIONS = {
    Motif.FOUR: N_("{mover} makes four on {here}."),
    Motif.LAST_BALL: N_("The cube is full: a draw."),
    Motif.BLOCKS_ONE: N_("{mover} blocks {here}, but cannot stop every threat."),
    Motif.BLOCKS_LOWER: N_("{mover} blocks {peg}, and so opens the cell above."),
    Motif.NO_SAFE_MOVE: N_("{mover} has no safe move, and must play under the threat on {peg}."),
    Motif.ALLOWS_FOUR: N_("{mover} plays {peg}. Now {other} can make four on {target}."),
    Motif.DOUBLE_THREAT: N_("{mover} plays {peg} and threatens both {target} and {last_target}."),
    Motif.STACKED_THREAT: N_("{mover} plays {peg} and has two stacked threats on {stack}."),
    Motif.THREAT: N_("{mover} plays {peg} and threatens four on {target}."),
    Motif.ZUGZWANG: N_("{mover} plays {peg}. Now {other} has no safe move left."),
    Motif.BLOCK: N_("{mover} has to block on {here}."),
    Motif.BUILDS: N_("{mover} plays {peg}: a threat for later, on {cell}."),
    Motif.QUIET: N_("{mover} plays {peg}."),
}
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
}


def colours(starter: int) -> Names:
    """The sides by the colour of their balls. Seat 0 has amber."""
    names = _("Amber"), _("Blue")
    return names[starter], names[1 - starter]


def players(match: Match) -> Names:
    return [short_name(match.setup.seats[match.seat_of(side)].name) for side in Side]


def on_mistake(match: Match, review: Review, mistake: Mistake) -> str:
    """A whole paragraph, for the terminal."""
    if mistake != review.deciding:
        opening = _("Ball {ball}, by {name}.")
    elif mistake.was_hopeless:
        opening = _("Ball {ball} by {name} sealed the loss.")
    elif mistake.proven and not mistake.is_in_doubt:
        opening = _("Ball {ball} by {name} decided the game.")
    else:
        opening = _("Ball {ball} by {name} probably decided the game.")
    names = players(match)
    is_own = match.humans == [match.seat_of(mistake.side)]
    opening = opening.format(ball=mistake.ball, name=names[mistake.side])
    return f"{opening} {cause(mistake, names)} {advice(mistake, is_own)}"


def why_lost(match: Match, review: Review) -> str:
    """The slip that could be seen, and then the turning point."""
    mistakes = {m.ball: m for m in (review.slip, review.deciding) if m}
    paragraphs = [on_mistake(match, review, mistake) for mistake in mistakes.values()]
    return "\n".join(paragraphs) or _("The coach found no mistake.")


def title(mistake: Mistake) -> str:
    is_stacked = mistake.kind is MistakeKind.DOUBLE_THREAT and _ends_stacked(mistake)
    return _("Stacked threats") if is_stacked else _(_TITLES[mistake.kind])


def _ends_stacked(mistake: Mistake) -> bool:
    return mistake.decisive is not None and mistake.decisive.motif is Motif.STACKED_THREAT


def cause(mistake: Mistake, names: Names) -> str:
    causes = _STACKED_CAUSES if _ends_stacked(mistake) else _CAUSES
    facts, text, then = _facts(mistake.moves[0], names), _(causes[mistake.kind]), ""
    if mistake.kind is MistakeKind.MISSED_WIN and mistake.moves[0].motif is Motif.ALLOWS_FOUR:
        then = " " + _("That let {other} win on {target}.").format(**facts)
    if mistake.is_slip:
        facts["target"] = cell_in_words(mistake.cells[0])
    if mistake.kind is MistakeKind.NO_SAFE_MOVE:
        facts["cell"] = cell_in_words(mistake.moves[-1].cell)
    reply = "" if mistake.reply is None else peg_name(mistake.reply)
    return text.format(**facts, reply=reply, drop=max(1, round(100 * mistake.drop))) + then


def advice(mistake: Mistake, is_own: bool) -> str:
    if mistake.kind is MistakeKind.MISSED_BLOCK:
        text = _("You had to block on {better}.") if is_own else _("The block was {better}.")
    elif mistake.kind is MistakeKind.MISSED_WIN:
        text = _("{better} would have won.")
    elif mistake.better_result == "win":
        text = _("With {better}, a win could have been forced.")
    elif mistake.better_result == "draw":
        text = _("{better} would have saved the game.")
    elif mistake.better_result == "loss":
        text = _("{better} would have held out longer.")
    elif mistake.is_in_doubt:
        text = _("{better} was worth a try, but the game may have been lost already.")
    else:
        text = _("{better} looks better.")
    if mistake.better_result == "loss":
        text += " " + _("But the game was lost already.")
    return text.format(better=peg_name(mistake.better))


def teaser(mistake: Mistake) -> str:
    """In place of the advice, for a player who may want to find the move."""
    if mistake.better_result == "win":
        return _("Another move would have forced a win. Can you find it?")
    return _("Another move would have saved the game. Can you find it?")


def on_position(evaluation: Evaluation, names: Names) -> str:
    if not evaluation.proven:
        text = _("Estimate: the chances are {lead} to {rest} for {name}.")
    elif evaluation.chance == 0.5:
        text = _("Proven: best play ends in a draw.")
    else:
        text = _("Proven: {name} wins with best play.")
    leader = Side.FIRST if evaluation.chance >= 0.5 else Side.SECOND
    lead = round(100 * evaluation.chance_of(leader))
    return text.format(name=names[leader], lead=lead, rest=100 - lead)


def caption(move: Move, names: Names, *, bare: bool = False) -> str:
    """A `bare` one tells only the peg."""
    if bare:
        text = _(_CAPTIONS[Motif.QUIET])
    elif move.motif is Motif.THREAT and move.blocks:
        text = _("{mover} blocks {peg} and threatens four on {target}.")
    else:
        text = _(_CAPTIONS[move.motif])
    return text.format(**_facts(move, names))


def safe_moves(count: int, winner: Side, names: Names) -> str:
    """It stands beside the count."""
    text = ngettext(
        "safe move left, and {winner} gets it.",
        "safe moves left. Taking turns, {winner} gets the last.",
        count,
    )
    if not count:
        text = _("safe moves left, and {loser} must move.")
    return text.format(winner=names[winner], loser=names[winner.other])


def how_it_ended(moves: Sequence[Move], names: Names) -> str:
    """Of a game that ended with a four."""
    four, text = moves[-1], _("{mover} made four on {here}, with ball {ball}.")
    if moves[-3].motif in _ENDINGS:
        text += " " + _(_ENDINGS[moves[-3].motif])
    return text.format(**_facts(four, names), ball=four.after.ball_count)


def what_if(line: Sequence[Move], game: Sequence[int]) -> str:
    """Where a line of the coach leaves the game."""
    for move in line:
        ball = move.after.ball_count
        if ball > len(game):
            return _("A what-if. The game stopped before ball {ball}.").format(ball=ball)
        if game[ball - 1] != move.peg:
            text = _("A what-if from ball {ball} on, where the game went on with {peg}.")
            return text.format(ball=ball, peg=peg_name(game[ball - 1]))
    return _("This is how the game really went.")


@lru_cache(maxsize=1)
def merit_of_better(mistake: Mistake) -> str:
    """What the board shows of the better move; empty if it shows nothing telling."""
    why = reason_for(mistake.board, mistake.better, looks_ahead=False)
    is_vague = why.merit in (Merit.OPEN_LINES, Merit.SPOILS, Merit.WAITS)
    is_said = mistake.kind in (MistakeKind.MISSED_BLOCK, MistakeKind.MISSED_WIN)  # by the advice
    return "" if is_vague or is_said else reason(why)


def hint_reason(board: Board, peg: int) -> str:
    """One sentence. It searches for a few milliseconds, so keep it while the hint shows."""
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
    return text.format(**_facts(move, ("", "")), number=number, coming=peg_name(number % 16))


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
    """Short enough for a cell."""
    if move.result == "unknown":
        return str(round(100 * move.chance))
    return {"win": "+", "draw": "=", "loss": "-"}[move.result] + str(move.win_in or "")


def goal(task: Task) -> str:
    if task.wrong:
        return _("Your own game")
    return _("Win in {moves}").format(moves=task.win_in) if task.win_in else _("Defence")


def solution(task: Task, moves: Sequence[Move], names: Names) -> str:
    """Why the moves that solved it work."""
    if len(moves) > 2:
        return " ".join(caption(move, names) for move in moves[-3:])
    return reason(task.reason(task.board, moves[0].peg, 1))


def task(task: Task, names: Names) -> str:
    if task.wrong:
        text = _("In the game, {mover} played {peg}. Find a better move.")
    elif task.win_in:
        text = ngettext(
            "Make four in a line with your next ball.",
            "Make four in a line within {count} of your own moves, however well {other} defends.",
            task.win_in,
        )
    else:
        text = _("Every move loses but one. Find it.")
    mover, peg = task.board.turn, peg_name(task.wrong[0]) if task.wrong else ""
    return text.format(mover=names[mover], other=names[mover.other], peg=peg, count=task.win_in)


def on_try(verdict: Verdict, moves_left: int) -> str:
    if verdict.outcome is Outcome.DEFENDED:
        text = ngettext(
            "That does not win at once.", "That does not force a win in {count} moves.", moves_left
        )
        return text.format(count=moves_left)
    return {
        Outcome.SLOWER: _("Wins, but there is a faster way."),
        Outcome.LOSES: _("That loses. See how:"),
        Outcome.DRAWS: _("That only draws. See how:"),
        Outcome.UNPROVEN: _("That may do, but there is a move that is certain."),
    }[verdict.outcome]


def _facts(move: Move, names: Names) -> dict[str, str]:
    def target(cell: int) -> str:
        # Translators: it follows "on", as in "makes four on the cell above b2".
        text = _("the cell above {peg}") if cell == move.cell + 16 else "{peg}"
        return text.format(peg=peg_name(cell % 16))

    cells = move.cells or (move.cell,)
    return {
        "mover": names[move.side],
        "other": names[move.side.other],
        "peg": peg_name(move.peg),
        "target": target(cells[0]),
        "last_target": target(cells[-1]),
        "here": cell_in_words(move.cell),
        "stack": peg_name(cells[0] % 16),
        "cell": cell_in_words(cells[0]),
    }


def without_core() -> str:
    return _("The fast search core is not loaded, so the coach sees much less.")
