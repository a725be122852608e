"""The transport for network shares and synced folders: one file per message, written once.

Such folders deliver late and out of order, cache their listings and lock nothing. So nothing
here depends on a lock, an append or a time stamp, and a partner's next file is opened by name.
"""

import re
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from game.duel.protocol import wire
from game.duel.protocol.message import MAX_NUMBER, Kind, Message, file_name
from game.duel.protocol.transport import Request, Response, Visitor
from game.i18n import _
from game.sharing.directory import MOVES, Subfolder
from game.sharing.envelope import Fault, MessageError
from game.sharing.problems import problem_from

POLL_PAUSE = 0.06
LOOK_PAUSE = 0.1
PAUSE_PER_ENTRY = 0.0001  # keeps the cost of looking round a crowded folder near 2% of a core
MAX_NEW_VISITORS = 256  # read in one look
MAX_RETRIES = 16  # files read again in one look
MAX_VISITORS = 64  # read in every look
MAX_IGNORED = 5
AUDIT_EVERY = 100  # exchanges between checks that the latest own files are still whole

_EARLY_FILE = re.compile(r"([0-9A-F]{8})\.00([02])")


def move_files(shared: Path) -> Subfolder:
    return Subfolder(shared, MOVES, wire.MAX_SIZE)


class Folder:
    def __init__(self, files: Subfolder, was_there: bool = False) -> None:
        self._files = files
        self._entered = was_there
        self._me: str | None = None
        self._delivered = 0
        self._exchanges = 0
        self._tidied: tuple[tuple[str, int], ...] = ()
        self._tries: dict[str, int] = {}  # how often each visitor's HELLO was read
        self._regulars: list[str] = []
        self._ignored: dict[str, Fault] = {}
        self.pause = POLL_PAUSE

    def exchange(self, request: Request) -> Response:
        self.pause = POLL_PAUSE
        try:
            # A missing folder that was there before is an absent mount, and not ours to create.
            self._files.enter(create=not (self._entered or request.bound or request.last))
            self._entered = True
            if request.tidy:
                self._tidy(request)
                return Response(request)
            if (forgotten := self._deliver(request)) is not None:
                return self._transcribe(request, forgotten)
            if request.partner:
                response = self._follow(request, request.partner)
                visitors = self._look_around(request).visitors if request.look else None
                return replace(response, visitors=visitors)
            return Response(request) if request.last else self._look_around(request)
        except OSError as error:
            # It may come back without what was written. A goodbye's files, though, are meant to go.
            if not request.last:
                self._delivered = 0
            return Response(request, problem=problem_from(error))

    def peek(self) -> tuple[Visitor, ...]:
        """See who is there, without joining them. Raises OSError."""
        self._files.enter(create=False)
        while (visitors := self._look_around(Request()).visitors) is None:
            pass  # a crowd takes several looks
        return visitors

    def _deliver(self, request: Request) -> int | None:
        """Write the own files, and return the number of one that differs from the request.

        That is so after a restored backup, or if the record could not be saved.
        """
        if not request.sent:
            return None
        if self._me != request.sent[0].sender:
            self._me, self._delivered = request.sent[0].sender, 0
        self._exchanges += 1
        if request.last:
            # Without the HELLO, the partner has read the goodbye and cleared everything away.
            if not self._delivered and self._files.read(request.sent[0].file) is None:
                self._delivered = len(request.sent)
        elif self._exchanges % AUDIT_EVERY == 0:
            self._delivered = max(0, self._delivered - 4)
        if self._delivered == len(request.sent):
            return None
        for message in request.sent[self._delivered :]:
            there = self.own(message.sender, message.number)
            if there is None:
                self._files.write(message.file, wire.encode(message))
            elif there != message:
                return message.number
            self._delivered += 1
        if self.own(self._me, len(request.sent)):
            self._delivered -= 1  # The next exchange will look at it again.
            return len(request.sent)
        return None

    def own(self, sender: str, number: int) -> Message | None:
        """Read an own file. Returns None if it is missing or spoilt, and so may be written."""
        with suppress(MessageError):
            return self._read(sender, number)
        return None

    def _transcribe(self, request: Request, forgotten: int) -> Response:
        own = request.sent[:forgotten] + self.read_on(request.sent[0].sender, forgotten)[0]
        partner = own[1].partner if len(own) > 1 else ""
        return Response(request, transcript=(own, self.read_on(partner, 0)[0] if partner else ()))

    def _read(self, sender: str, number: int) -> Message | None:
        message = wire.decode(self._files.read(file_name(sender, number)) or b"")
        if message and (message.sender, message.number) != (sender, number):
            raise MessageError(_("the key does not match the name of the file"), 1)
        if message and (message.kind is Kind.HELLO) != (number == 0):
            raise MessageError(_("this message is out of sequence"))
        return message

    def read_on(self, sender: str, first: int) -> tuple[tuple[Message, ...], Fault | None]:
        messages: list[Message] = []
        for number in range(first, MAX_NUMBER + 1):
            try:
                message = self._read(sender, number)
            except MessageError as error:
                return tuple(messages), Fault(file_name(sender, number), error.line, str(error))
            if message is None:
                break
            messages.append(message)
        return tuple(messages), None

    def _follow(self, request: Request, partner: str) -> Response:
        inbox, fault = self.read_on(partner, request.expected)
        gone = not (request.bound or inbox) and self._has_withdrawn(partner)
        return Response(request, inbox=inbox, fault=fault, partner_gone=gone)

    def _has_withdrawn(self, partner: str) -> bool:
        with suppress(MessageError):
            return self._files.read(file_name(partner, 0)) is None
        return False

    def _look_around(self, request: Request) -> Response:
        entries = 0
        found: dict[str, set[str]] = {"0": set(), "2": set()}
        for name in self._files.names():
            entries += 1
            if early := _EARLY_FILE.fullmatch(name.upper()):
                found[early[2]].add(early[1])
        # A third message ends the search for a partner, one way or the other.
        ids = sorted(found["0"] - found["2"] - {self._me or ""})
        self._tries = {sender: self._tries.get(sender, 0) for sender in ids}
        self._ignored = {it: fault for it, fault in self._ignored.items() if it in self._tries}
        new = [sender for sender in ids if not self._tries[sender]]
        regulars = [sender for sender in self._regulars if sender in self._tries]
        others = sorted(set(ids) - {*new, *regulars}, key=lambda it: (self._tries[it], it))
        chosen = regulars + new[:MAX_NEW_VISITORS] + others[:MAX_RETRIES]
        visitors = tuple(filter(None, map(self._visit, chosen)))
        self._regulars = [visitor.hello.sender for visitor in visitors[:MAX_VISITORS]]
        if len(new) > MAX_NEW_VISITORS:
            self.pause = 0.0
            return Response(request)
        self.pause = LOOK_PAUSE + PAUSE_PER_ENTRY * (entries + 4 * len(ids) + 40 * len(chosen))
        return Response(request, visitors, ignored=tuple(self._ignored.values()))

    def _visit(self, sender: str) -> Visitor | None:
        self._tries[sender] += 1
        self._ignored.pop(sender, None)
        hello = None
        try:
            hello = self._read(sender, 0)
            return Visitor(hello, self._read(sender, 1)) if hello else None
        except MessageError as error:
            if len(self._ignored) < MAX_IGNORED:
                name = file_name(sender, 1 if hello else 0)
                self._ignored[sender] = Fault(name, error.line, str(error))
            return None

    def _tidy(self, request: Request) -> None:
        if request.tidy == self._tidied:
            return
        # The HELLOs go first: without them nobody takes the rest for a waiting player's files.
        for number in range(max(count for _sender, count in request.tidy)):
            for sender, count in request.tidy:
                if number < count:
                    self._files.clear(file_name(sender, number), request.archive)
        self._tidied = request.tidy
