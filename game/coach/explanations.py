"""What the coach says of a mistake and of a whole game. The words tell how much is known."""

from collections.abc import Sequence
from functools import lru_cache

from game.coach import wording
from game.coach.rules.causes import CauseKind, cause_of
from game.coach.rules.evaluation import Evaluation
from game.coach.rules.hints import Merit, reason_for
from game.coach.rules.mistakes import Mistake, MistakeKind
from game.coach.rules.moves import Motif, Move
from game.coach.rules.review import Review
from game.coach.wording import Sentence
from game.engine import Side, format_moves, peg_name
from game.engine.geometry import coordinates
from game.i18n import N_, _
from game.wording.cast import Cast
from game.wording.games import cell_in_words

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
_ENDINGS = {
    Motif.DOUBLE_THREAT: Sentence(N_("A double threat led to it.")),
    Motif.STACKED_THREAT: Sentence(N_("Stacked threats led to it.")),
    Motif.ZUGZWANG: Sentence(
        N_("{other} had run out of safe moves."), against_you=N_("You had run out of safe moves.")
    ),
}
# Translators: {peg} is the move that was played, and {other} the opponent of whoever played it.
_STACKED_EFFECTS = {
    MistakeKind.DOUBLE_THREAT: Sentence(
        N_("After {peg}, {other} could play {reply} and stack two threats: "
           "a block opens the upper."),
        against_you=N_("After {peg}, you could play {reply} and stack two threats."),
    ),
    MistakeKind.FORCED_LOSS: Sentence(
        N_("After {peg}, {other} could force a win: it starts with {reply} "
           "and ends in stacked threats."),
        against_you=N_("After {peg}, you could force a win, starting with {reply}."),
    ),
}  # fmt: skip
_EFFECTS = {
    MistakeKind.MISSED_WIN: Sentence(
        N_("Four in a line was there on {target}, and {peg} missed it.")
    ),
    MistakeKind.MISSED_BLOCK: Sentence(
        N_("{other} had three in a line, open on {target}, and {peg} did not block it."),
        against_you=N_("You had three in a line, open on {target}, and {peg} did not block it."),
    ),
    MistakeKind.UNDER_THREAT: Sentence(
        N_("{peg} opened the cell above it, on which {other} makes four."),
        against_you=N_("{peg} opened the cell above it, on which you make four."),
    ),
    MistakeKind.DOUBLE_THREAT: Sentence(
        N_("After {peg}, {other} could play {reply} and have two threats. "
           "One ball cannot stop both."),
        against_you=N_("After {peg}, you could play {reply} and have two threats."),
    ),
    MistakeKind.NO_SAFE_MOVE: Sentence(
        N_("After {peg}, {other} could force a win: the safe moves run out, until a ball must go "
           "under {cell}."),
        against_you=N_("After {peg}, you could force a win, starting with {reply}."),
    ),
    MistakeKind.FORCED_LOSS: Sentence(
        N_("After {peg}, {other} could force a win: it starts with {reply} "
           "and ends in a double threat."),
        against_you=N_("After {peg}, you could force a win, starting with {reply}."),
    ),
    MistakeKind.WIN_LET_GO: Sentence(N_("{peg} turned a won game into a drawn one.")),
    MistakeKind.ESTIMATED_DROP: Sentence(
        N_("By my estimate, this ball took {mover} from {before}% to {after}%."),
        by_you=N_("By my estimate, this ball took you from {before}% to {after}%."),
    ),
}  # fmt: skip
# Translators: why the move {peg} was weak. {cell} is such as "b2 in layer 3".
_CAUSES = {
    CauseKind.THREAT_GIVEN_UP: Sentence(
        N_("{peg} gave up the threat right above it, which can now be blocked.")
    ),
    CauseKind.THREAT_SPENT: Sentence(
        N_("{peg} spent a threat too early: one block on {cell}, and that line is gone.")
    ),
    CauseKind.THREAT_CANCELLED: Sentence(
        N_("{peg} let the threat on {cell} be cancelled: after {moves}, another lies below it.")
    ),
    CauseKind.THREAT_ALLOWED: Sentence(
        N_("{peg} allowed a threat on layer 3, on peg {stack}. Likely next: {moves}.")
    ),
    CauseKind.THREAT_MISSED: Sentence(
        N_("{peg} missed a chance of a threat on layer 3, on peg {stack}.")
    ),
    CauseKind.STRONG_CELL_OPENED: Sentence(
        N_("{peg} opened the {strong} right above it, which lies on seven lines.")
    ),
    CauseKind.STRONG_CELL_LOST: Sentence(
        N_("{peg} lost the race for the {strong} {cell}. Likely next: {moves}.")
    ),
    CauseKind.KEY_CELL_LEFT: Sentence(
        N_("{peg} left the cell that both sides wanted, and the best reply takes it.")
    ),
    CauseKind.LATER_THREAT_MISSED: Sentence(
        N_("{peg} passed up a threat for later, which one ball would have made.")
    ),
    CauseKind.STRONG_CELL_LEFT: Sentence(
        N_("{peg} lies on four lines, while a {strong} with seven was free.")
    ),
    CauseKind.LAYER_3_OPENED: Sentence(
        N_("{peg} opened layer 3, where threats count most, and the best reply goes on top.")
    ),
    CauseKind.LAYER_3_LEFT: Sentence(
        N_("{peg} passed up a free cell on layer 3, where threats count most.")
    ),
    CauseKind.PAIR_LEFT: Sentence(
        N_("{peg} left {other} two balls in an open line, which could have been spoilt."),
        against_you=N_("{peg} left you two balls in an open line, which could have been spoilt."),
    ),
    CauseKind.FEW_LINES: Sentence(N_("{peg} lies on fewer open lines than the better move.")),
    CauseKind.LINES_LEFT: Sentence(
        N_("{peg} spoils fewer of the other side's lines than the better move.")
    ),
}


def on_mistake(review: Review, mistake: Mistake, cast: Cast) -> str:
    """Tells of a mistake in a whole paragraph, for the terminal."""
    parts = [heading(review, mistake, cast), explanation(mistake, cast)]
    parts += [advice(mistake, cast), proven_loss(review) if mistake == review.deciding else ""]
    return " ".join(filter(None, parts))


def why_lost(review: Review, cast: Cast) -> str:
    """The slip that could be seen, and then the deciding ball."""
    mistakes = {m.ball: m for m in (review.slip, review.deciding) if m}
    paragraphs = [on_mistake(review, mistake, cast) for mistake in mistakes.values()]
    return "\n".join(paragraphs) or _("The coach found no mistake.")


def heading(review: Review, mistake: Mistake, cast: Cast) -> str:
    if mistake != review.deciding:
        texts = _("Your ball {ball}."), _("Ball {ball}, by {name}.")
    elif review.slid_away:
        texts = (
            _("The game slid away in small steps. Your largest was ball {ball}."),
            _("The game slid away from {name} in small steps. The largest was ball {ball}."),
        )
    else:
        texts = _("Your ball {ball} gave away most."), _("Ball {ball} by {name} gave away most.")
    return cast.say(mistake.side, *texts, ball=mistake.ball)


def title(mistake: Mistake) -> str:
    is_stacked = mistake.kind is MistakeKind.DOUBLE_THREAT and _ends_stacked(mistake)
    return _("Stacked threats") if is_stacked else _(_TITLES[mistake.kind])


def _ends_stacked(mistake: Mistake) -> bool:
    return mistake.decisive is not None and mistake.decisive.motif is Motif.STACKED_THREAT


def explanation(mistake: Mistake, cast: Cast) -> str:
    """Why the move was weak, and what that led to. It does not say what was better."""
    return f"{_cause(mistake, cast)} {_effect(mistake, cast)}".strip()


def _effect(mistake: Mistake, cast: Cast) -> str:
    move, effects = mistake.moves[0], _STACKED_EFFECTS if _ends_stacked(mistake) else _EFFECTS
    more: dict[str, object] = {
        "reply": "" if mistake.reply is None else peg_name(mistake.reply),
        "before": round(100 * mistake.chance),
        "after": round(100 * (mistake.chance - mistake.drop)),
    }
    if mistake.is_slip:
        more["target"] = cell_in_words(mistake.cells[0])
    if mistake.kind is MistakeKind.NO_SAFE_MOVE:
        more["cell"] = cell_in_words(mistake.moves[-1].cell)
    text = effects[mistake.kind].on(move, cast, **more)
    if mistake.kind is MistakeKind.MISSED_WIN and move.motif is Motif.ALLOWS_FOUR:
        allowed = Sentence(
            N_("That let {other} win on {target}."), against_you=N_("That let you win on {target}.")
        )
        text += " " + allowed.on(move, cast)
    return text


def _cause(mistake: Mistake, cast: Cast) -> str:
    if (found := cause_of(mistake)) is None:
        return ""
    is_corner = coordinates(found.cell)[2] in (0, 3)
    return _CAUSES[found.kind].on(
        mistake.moves[0],
        cast,
        cell=cell_in_words(found.cell),
        stack=peg_name(found.cell % 16),
        strong=_("corner cell") if is_corner else _("centre cell"),
        moves=format_moves(mistake.wrong_line[1 : found.move.after.ball_count - mistake.ball + 1]),
    )


def advice(mistake: Mistake, cast: Cast) -> str:
    if mistake.kind is MistakeKind.MISSED_BLOCK:
        is_own = mistake.side == cast.you
        text = _("You had to block on {better}.") if is_own else _("The block was {better}.")
    elif mistake.kind is MistakeKind.MISSED_WIN:
        text = _("{better} would have won.")
    elif mistake.only_move and mistake.better_result == "win":
        text = _("{better} was the only move, and would have forced a win.")
    elif mistake.only_move:
        text = _("{better} was the only move: every other is proven to lose.")
    elif mistake.better_result == "win":
        text = _("With {better}, a win could have been forced.")
    elif mistake.better_result == "draw":
        text = _("{better} would have saved the game.")
    elif mistake.better_result == "loss":
        text = _("{better} would have held out longer.")
    elif mistake.proven and not mistake.is_slip:
        text = _("{better} looks better: I give it about {chance}%.")
    else:
        text = _("{better} looks better.")
    if mistake.better_result == "loss":
        text += " " + _("But the game was lost already.")
    return text.format(better=peg_name(mistake.better), chance=round(100 * mistake.chance))


def teaser(mistake: Mistake) -> str:
    """Stands in for the advice, for a player who may want to find the move."""
    if mistake.only_move:
        return _("Every move but one is proven to lose. Can you find it?")
    if mistake.better_result == "win":
        return _("Another move would have forced a win. Can you find it?")
    if mistake.better_result == "draw":
        return _("Another move would have saved the game. Can you find it?")
    return _("Another move looks clearly better. Can you find it?")


def proven_loss(review: Review) -> str:
    """Says from which ball the loss is proven, if that is later than the deciding one."""
    if (review.lost_from or 0) <= (review.deciding.ball if review.deciding else 0):
        return ""
    return _("From ball {ball} on, the loss is proven.").format(ball=review.lost_from)


@lru_cache(maxsize=1)
def merit_of_better(mistake: Mistake) -> str:
    """What the board shows of the better move; empty if the advice says it all."""
    why = reason_for(mistake.board, mistake.better, looks_ahead=False)
    is_vague = why.merit in (Merit.OPEN_LINES, Merit.SPOILS, Merit.WAITS) and mistake.better_proven
    is_said = mistake.kind in (MistakeKind.MISSED_BLOCK, MistakeKind.MISSED_WIN)
    return "" if is_vague or is_said else wording.reason(why)


def on_position(evaluation: Evaluation, cast: Cast) -> str:
    leader = Side.FIRST if evaluation.chance >= 0.5 else Side.SECOND
    if not evaluation.proven:
        texts = (
            _("Estimate: the chances are {lead} to {rest} for you."),
            _("Estimate: the chances are {lead} to {rest} for {name}."),
        )
    elif evaluation.chance == 0.5:
        return _("Proven: best play ends in a draw.")
    else:
        texts = _("Proven: you win with best play."), _("Proven: {name} wins with best play.")
    lead = round(100 * evaluation.chance_of(leader))
    return cast.say(leader, *texts, lead=lead, rest=100 - lead)


def on_book(review: Review) -> str:
    if (ball := review.left_the_book) is None:
        return ""
    text = _("The game left the opening book with ball {ball}, {peg}.")
    return text.format(ball=ball, peg=peg_name(review.moves[ball - 1]))


def how_it_ended(moves: Sequence[Move], cast: Cast) -> str:
    """Tells how a game ended with a four."""
    four = Sentence(
        N_("{mover} made four on {here}, with ball {ball}."),
        by_you=N_("You made four on {here}, with ball {ball}."),
    )
    sentences = filter(None, (four, _ENDINGS.get(moves[-3].motif)))
    return " ".join(it.on(moves[-1], cast, ball=len(moves)) for it in sentences)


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
