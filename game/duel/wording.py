"""Words for how a duel stands, shared by the window and the terminal."""

from datetime import date

from game.duel.open_duels import OpenDuel
from game.duel.status import Awaited, Peer, Phase, Status
from game.engine.names import name_key
from game.i18n import _
from game.wording import games as wording


def status(duel: Status) -> str:
    """What the duel is waiting for and since when; empty if it is simply up to this side."""
    since = duel.since
    details = {
        "name": duel.peer_name or "",
        "time": since.strftime("%H:%M") if since.date() == date.today() else wording.date(since),
    }
    if duel.problem:
        message = _("The folder cannot be used: {reason}. The duel goes on when it is back.")
        return message.format(reason=duel.problem.reason)
    if duel.peer is Peer.ABORTED:
        return _("{name} has aborted the game.").format(**details)
    if duel.peer is Peer.LEFT:
        return _("{name} has left the duel.").format(**details)
    if duel.phase is Phase.CLOSED:
        return _("The duel is over.")
    if duel.invited:
        return _invitation(duel)
    if duel.is_slow:
        message = _(
            "Found {name}, but there has been no answer since {time}. The folder may be slow: "
            "pairing takes five files in turn, so stay a while."
        )
        return message.format(**details)
    if duel.peer_offers_rematch:
        return _("{name} offers a rematch.").format(**details)
    if duel.peer is Peer.AWAY and duel.awaited is not Awaited.NOTHING:
        return _("{name} is away. Waiting since {time}.").format(**details)
    waits = {
        Awaited.PLAYER: _("Waiting for a second player since {time}."),
        Awaited.HANDSHAKE: _("Found a player. Waiting for their answer since {time}."),
        Awaited.MOVE: _("Waiting for a move by {name} since {time}."),
        Awaited.REMATCH: _("Rematch offered. Waiting for {name} since {time}."),
    }
    return waits.get(duel.awaited, "").format(**details)


def _invitation(duel: Status) -> str:
    if duel.awaited is Awaited.HANDSHAKE:
        message = _("{name} wants to play too. Each of you may have to look in once or twice more.")
        return message.format(name=duel.invited)
    for sender, invited in duel.waiting:
        is_for_another = name_key(invited) not in ("", name_key(duel.name))
        if is_for_another and name_key(sender) == name_key(duel.invited):
            message = _("{name} has invited {other}, but you are here as {own}, and invite {name}.")
            return message.format(name=sender, other=invited, own=duel.name)
    message = _("{name} is invited. The invitation stands while you are away.")
    return message.format(name=duel.invited)


def turn(duel: OpenDuel) -> str:
    if duel.is_invitation:
        return _("Answered") if duel.my_turn else _("Invitation")
    return {True: _("Your turn"), False: _("Waiting"), None: _("Between games")}[duel.my_turn]


def invitation(sender: str, invited: str) -> str:
    return _("{name} invites {other}.").format(name=sender, other=invited)


def said(name: str, text: str) -> str:
    return _("{name} says: {text}").format(name=name, text=text)


def abort_question(is_loss: bool) -> str:
    if is_loss:
        return _("Abort this game and end the duel? By now that counts as a loss in your rating.")
    return _("Abort this game and end the duel? The game counts for nobody.")


def question(duel: Status) -> str:
    """What to put to the player when the duel needs a decision."""
    if duel.fault:
        message = _(
            "A file of the other side is faulty:\n{fault}\n"
            "You can wait for its author to replace it, or abort the duel."
        )
        return message.format(fault=duel.fault)
    return status(duel) + "\n" + _("Silence never decides a game. You can wait on, or abort.")


def open_conditions(duel: Status) -> str:
    """Both sides' conditional lines that are still open, one on each line."""
    authors = ((duel.name, duel.own_lines), (duel.peer_name, duel.peer_lines))
    rows = (f"{name}: {wording.conditional(line)}" for name, lines in authors for line in lines)
    return "\n".join(rows)
