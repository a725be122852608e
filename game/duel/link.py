"""A duel's transport on a thread of its own."""

from game.duel.protocol.transport import Request, Response
from game.sharing.poller import STALL_SECONDS, Poller

__all__ = ["STALL_SECONDS", "Link"]


class Link(Poller[Request, Response]):
    def poll(self) -> Response | None:
        """A stalled folder answers with that problem."""
        response = super().poll()
        return Response(self.request, problem=stall) if (stall := self.stall) else response
