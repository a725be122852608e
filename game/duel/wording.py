"""Words for how a duel stands, shared by the window and the terminal."""

from datetime import date

from game.duel.protocol.transport import LinkState
from game.duel.record import SavedDuel
from game.duel.status import Silence, State, Status
from game.engine.names import name_key
from game.i18n import N_, _, ngettext
from game.wording import games as wording

_STATES = {
    State.WAITING: N_("Waiting for a second player since {time}."),
    State.PAIRING: N_("Found a player. Waiting for their answer since {time}."),
    State.PEER_TURN: N_("Waiting for a move by {name} since {time}."),
    State.REMATCH_OFFERED: N_("Rematch offered. Waiting for {name} since {time}."),
    State.REMATCH_REQUESTED: N_("{name} offers a rematch."),
    State.ENDED: N_("The duel is over."),
    State.PEER_LEFT: N_("{name} has left the duel."),
    State.PEER_ABORTED: N_("{name} has aborted the game."),
}


def status(duel: Status) -> str:
    """Say what the duel is waiting for, and since when. It is empty if this side is to act."""
    if problem := duel.trouble.problem:
        message = _("The folder cannot be used: {reason}. The duel goes on when it is back.")
        return message.format(reason=problem.reason)
    if duel.invited:
        return _invitation(duel)
    if duel.link and (news := _connection(duel, duel.link)):
        return news
    if duel.silence is Silence.SLOW_HANDSHAKE and not duel.link:
        message = _(
            "Found {name}, but there has been no answer since {time}. The folder may be slow: "
            "pairing takes five files in turn, so stay a while."
        )
    elif duel.peer.is_away and duel.state.waits_for_peer:
        message = _("{name} is away. Waiting since {time}.")
    else:
        message = _(_STATES[duel.state]) if duel.state in _STATES else ""
    since = duel.since
    time = since.strftime("%H:%M") if since.date() == date.today() else wording.date(since)
    return message.format(name=duel.peer.name, time=time)


def _connection(duel: Status, link: LinkState) -> str:
    """Say how a duel by link stands while the two are not connected."""
    if link.is_connected or (duel.state.is_closed and not duel.has_undelivered):
        return ""
    if link.refusal:
        return link.refusal
    if duel.state is State.WAITING:
        return _("Waiting for your friend. You play as soon as you are both here.")
    if duel.has_undelivered:
        message = _("No connection to {name}. What you played is sent when you are both here.")
    else:
        message = _("No connection to {name}. It mends itself when you are both here.")
    return message.format(name=duel.peer.name)


def relay_notice() -> str:
    return _("Public relays help to connect; they see your addresses, but not the game.")


def pairing(duel: SavedDuel, *, short: bool = False) -> str:
    return wording.against(duel.name, duel.peer_name or "?", short=short)


def _invitation(duel: Status) -> str:
    if duel.state is State.PAIRING:
        message = _("{name} wants to play too. Each of you may have to look in once or twice more.")
        return message.format(name=duel.invited)
    for sender, invited in ((it.name, it.invited) for it in duel.waiting):
        is_for_another = name_key(invited) not in ("", name_key(duel.own.name))
        if is_for_another and name_key(sender) == name_key(duel.invited):
            message = _("{name} has invited {other}, but you are here as {own}, and invite {name}.")
            return message.format(name=sender, other=invited, own=duel.own.name)
    message = _("{name} is invited. The invitation stands while you are away.")
    return message.format(name=duel.invited)


def turn(duel: SavedDuel) -> str:
    if duel.is_invitation:
        return _("Answered") if duel.my_turn else _("Invitation")
    return {True: _("Your turn"), False: _("Waiting"), None: _("Between games")}[duel.my_turn]


def moves_due(count: int) -> str:
    text = ngettext("{count} duel move is due.", "{count} duel moves are due.", count)
    return text.format(count=count)


def invitation(sender: str, invited: str) -> str:
    return _("{name} invites {other}.").format(name=sender, other=invited)


def said(name: str, text: str) -> str:
    return _("{name} says: {text}").format(name=name, text=text)


def question(duel: Status) -> str:
    """What to put to the player when the duel needs a decision."""
    if duel.trouble.fault and duel.link:
        return _("Faulty message: {fault}").format(fault=duel.trouble.fault)
    if duel.trouble.fault:
        message = _(
            "A file of the other side is faulty:\n{fault}\n"
            "You can wait for its author to replace it, or abort the duel."
        )
        return message.format(fault=duel.trouble.fault)
    return status(duel) + "\n" + _("Silence never decides a game. You can wait on, or abort.")


def open_conditions(duel: Status) -> str:
    """Both sides' conditional lines that are still open, one on each line."""
    sides = (duel.own, duel.peer)
    rows = (f"{it.name}: {wording.conditional(line)}" for it in sides for line in it.lines)
    return "\n".join(rows)
