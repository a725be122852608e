"""The transport for one machine: the same messages, one after the other, through named pipes."""

from pathlib import Path

from game.duel.protocol import wire
from game.duel.protocol.message import Message, comes_next
from game.duel.protocol.transport import Request, Response, Visitor
from game.duel.transports.fifos import Fifos
from game.i18n import _
from game.sharing.envelope import END_LINE, Fault, MessageError
from game.sharing.problems import Problem, ProblemKind, problem_from


class Pipes:
    pause = 0.03

    def __init__(self, folder: Path) -> None:
        self.fifos = Fifos(folder)
        self._forget()

    def _forget(self) -> None:
        self._queued = 0  # own messages
        self._unwritten = b""
        self._unread = b""
        self._heard: list[Message] = []
        self._fault: Fault | None = None

    def exchange(self, request: Request) -> Response:
        fifos = self.fifos
        try:
            if request.last:
                self._write(request)
                self.close()
                return Response(request)
            if fifos.seat is None and not fifos.sit_down():
                busy = Problem(ProblemKind.BUSY, _("the pipes cannot be used"))
                return Response(request, problem=busy)
            fifos.connect()
            # Asked before reading, so that the last words of a partner who leaves are not lost.
            gone = self._is_deserted()
            self._write(request)
            self._read()
        except OSError as error:
            return Response(request, problem=problem_from(error))
        if request.partner:
            inbox = tuple(self._heard[request.expected :])
            return Response(request, inbox=inbox, fault=self._fault, partner_gone=gone)
        if gone and not request.sent:
            self.close()
        if gone:
            return Response(request, partner_gone=True)
        return Response(
            request, self._visitors(request), ignored=(self._fault,) if self._fault else ()
        )

    def close(self) -> None:
        self.fifos.stand_up()
        self._forget()

    def _is_deserted(self) -> bool:
        fifos = self.fifos
        if fifos.is_connected:
            return not fifos.partner_is_there()
        # Player 2 connects as it sits down. Whoever wrote here had a pipe of its own by then.
        return fifos.seat == 1 or bool(self._heard or self._unread) or not fifos.is_in_place()

    def _visitors(self, request: Request) -> tuple[Visitor, ...] | None:
        """Player 1 says HELLO at once and player 2 waits for that, so player 1 begins."""
        if self.fifos.seat == 0 and not request.sent:
            return ()
        if not self._heard:
            return () if request.sent else None
        return (Visitor(*self._heard[:2]),)

    def _write(self, request: Request) -> None:
        self._unwritten += b"".join(map(wire.encode, request.sent[self._queued :]))
        self._queued = len(request.sent)
        if self._unwritten:
            self._unwritten = self._unwritten[self.fifos.write(self._unwritten) :]

    def _read(self) -> None:
        while not self._fault and (data := self.fifos.read(wire.MAX_SIZE)):
            self._unread += data
            try:
                self._split()
            except MessageError as error:
                self._fault = Fault(f"player_{(self.fifos.seat or 0) + 1}", error.line, str(error))

    def _split(self) -> None:
        while end := END_LINE.search(self._unread):
            message = wire.decode(self._unread[: end.end()])
            self._unread = self._unread[end.end() :]
            if message is None or not comes_next(message, self._heard):
                raise MessageError(_("this message is out of sequence"), 1)
            self._heard.append(message)
        # What is already wrong need not be waited for.
        whole_lines = self._unread[: self._unread.rfind(b"\n") + 1]
        wire.decode(self._unread if len(self._unread) > wire.MAX_SIZE else whole_lines)
