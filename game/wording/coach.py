"""What the coach says about a mistake. Each sentence claims only what its kind guarantees."""

from game.coach.mistakes import Mistake, MistakeKind
from game.engine import peg_name
from game.i18n import N_, _

TITLES = {
    MistakeKind.MISSED_WIN: N_("Missed win"),
    MistakeKind.MISSED_BLOCK: N_("Missed block"),
    MistakeKind.UNDER_THREAT: N_("Under a threat"),
    MistakeKind.DOUBLE_THREAT: N_("Double threat"),
    MistakeKind.NO_SAFE_MOVE: N_("Out of safe moves"),
    MistakeKind.FORCED_LOSS: N_("Losing move"),
    MistakeKind.WIN_LET_GO: N_("Win let go"),
    MistakeKind.ESTIMATED_DROP: N_("Chances dropped"),
}
_CAUSES = {
    MistakeKind.MISSED_WIN: N_("{played} missed four in a line on {cell}."),
    MistakeKind.MISSED_BLOCK: N_(
        "{played} missed a block: the other side had three in a line, and {cell} was open."
    ),
    MistakeKind.UNDER_THREAT: N_(
        "{played} went right under {cell}, so the other side could make four on top of it."
    ),
    MistakeKind.DOUBLE_THREAT: N_(
        "{played} allowed a double threat: with {reply} the other side threatens {cell} and "
        "{last_cell}, and one ball cannot stop both."
    ),
    MistakeKind.NO_SAFE_MOVE: N_(
        "After {played} the game was lost, and in the end the safe moves ran out: "
        "every peg left lay under a winning cell of the other side."
    ),
    MistakeKind.FORCED_LOSS: N_("After {played} the other side could force a win."),
    MistakeKind.WIN_LET_GO: N_("{played} turned a won game into a drawn one."),
    MistakeKind.ESTIMATED_DROP: N_(
        "{played} lowered the chances by about {drop} points of 100. "
        "That is an estimate, not a proof."
    ),
}


def explain(mistake: Mistake) -> str:
    cells = [_place(cell) for cell in mistake.cells] or [""]
    cause = _(_CAUSES[mistake.kind]).format(
        played=peg_name(mistake.played),
        reply="" if mistake.reply is None else peg_name(mistake.reply),
        cell=cells[0],
        last_cell=cells[-1],
        drop=max(1, round(100 * mistake.drop)),
    )
    return f"{cause} {_advice(mistake).format(better=peg_name(mistake.better))}"


def _place(cell: int) -> str:
    return _("{peg} in layer {layer}").format(peg=peg_name(cell % 16), layer=cell // 16 + 1)


def _advice(mistake: Mistake) -> str:
    if mistake.kind in (MistakeKind.MISSED_WIN, MistakeKind.WIN_LET_GO):
        return _("{better} would have won.")
    if mistake.kind is MistakeKind.MISSED_BLOCK:
        return _("The block was {better}.")
    if mistake.better_proven and mistake.proven:
        was_won = mistake.drop == 1
        return (
            _("{better} would have won.") if was_won else _("{better} would have saved the game.")
        )
    if mistake.is_in_doubt:
        return _("{better} was worth a try, but the game may have been lost already.")
    return _("{better} looks better.")
