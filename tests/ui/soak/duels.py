"""The soak's duels, against a second copy in the same process."""

from game.duel.connecting import JoinOptions
from game.duel.mode import Duel
from game.duel.protocol.link import find_link
from game.duel.record import DuelRecord, unheld
from game.ui.screen import Go

_OPEN_DUELS = 8


def begin_a_duel(player, peer, shared, rng):
    """By link, in a folder below `shared`, or over pipes."""
    peer.leave()
    player.app.follow(Go.TITLE)
    for saves in (player.saves, peer.saves):  # nobody has hundreds open, and each costs time
        keys = [it.key for it in unheld(saves.folder)]
        for key in rng.sample(keys, max(0, len(keys) - _OPEN_DUELS)):
            DuelRecord.claim(saves.folder, key, None).release(finished=True)
    timeout = rng.choice((3, None, None, None))
    program, way = None if timeout else "classic1", rng.random()
    if way < 0.4:
        player.session.start(duel := Duel(player.session, JoinOptions(None, timeout=timeout)))
        player.app.follow(Go.GAME)
        player.until(lambda: duel.link)
        peer.start(Duel(peer, JoinOptions(find_link(duel.link), "Peer", program)))
    else:
        folder, pipes = shared / f"{rng.getrandbits(32):x}", way > 0.85
        peer.start(Duel(peer, JoinOptions(folder, "Peer", program, pipes=pipes)))
        player.session.start(
            duel := Duel(player.session, JoinOptions(folder, pipes=pipes, timeout=timeout))
        )
        player.app.follow(Go.GAME)

    def has_begun():
        peer.tick(0.1)
        return duel.table and (timeout or duel.table.can_drop)

    player.until(has_begun)
    player.wait(0.5)
    player.press(*"i" * rng.randrange(2))
