"""Pipes where both sides can use them, and move files everywhere else.

A side that wants pipes also waits in the folder after a moment alone, since its partner may be on
another machine. A side that wants files joins a pipe at which somebody keeps waiting, since that
may be a client which knows nothing else. A series stays with whatever paired it.
"""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from game.duel.protocol.transport import Request, Response
from game.duel.transports.fifos import HAS_PIPES
from game.duel.transports.folder import Folder, move_files
from game.duel.transports.pipes import Pipes
from game.sharing.directory import MOVES
from game.sharing.problems import ProblemKind

GRACE_SECONDS = 3.0


class PipesOrFolder:
    def __init__(
        self, path: Path, clock: Callable[[], float], *, pipes: bool, is_resumed: bool
    ) -> None:
        self._path, self._clock = path, clock
        self._folder, self._pipes = Folder(move_files(path), is_resumed), Pipes(path)
        self._uses_pipes = pipes and HAS_PIPES and not is_resumed
        self._uses_files = not self._uses_pipes
        self._heard_in_pipe: str | None = None  # This id sits at the other pipe.
        self._piped_id: str | None = None  # This is the own id, once it has that partner.
        self._alone_since = self._vacant_since = clock()
        self._made_moves_folder = False

    @property
    def pause(self) -> float:
        is_on_pipes = self._uses_pipes and (self._piped_id or not self._uses_files)
        return self._pipes.pause if is_on_pipes else self._folder.pause

    def exchange(self, request: Request) -> Response:
        if request.partner and request.partner == self._heard_in_pipe:
            self._withdraw_from_files(request)
            return replace(self._pipes.exchange(request), pipes=True)
        if request.partner or (request.sent and request.sent[0].invited):
            self._give_up_pipes()  # an invitation must outlast this run
            self._made_moves_folder = False
        elif request.last:
            self._pipes.close()
        elif response := self._search_pipes(request):
            return response
        return self._folder.exchange(request) if self._uses_files else Response(request)

    def close(self) -> None:
        self._pipes.close()
        if self._made_moves_folder:
            with suppress(OSError):  # if others use it, it is not empty
                (self._path / MOVES).rmdir()

    def _search_pipes(self, request: Request) -> Response | None:
        """Look for a partner at the pipes. Returns None to leave this exchange to the folder."""
        if not self._uses_pipes:
            return self._join_if_vacant(request)
        response = self._pipes.exchange(request)
        if self._pipes.fifos.is_connected or response.ignored:
            if response.visitors:
                self._heard_in_pipe = response.visitors[0].hello.sender
            return replace(response, pipes=True)
        if response.problem and response.problem.kind is not ProblemKind.BUSY:
            return response
        if response.problem or self._pipes.fifos.is_taken_over:
            self._give_up_pipes()
            return None
        if response.partner_gone:  # the pipe was removed; the next exchange makes it again
            self._pipes.close()
        if not self._uses_files:
            is_alone = self._clock() - self._alone_since >= GRACE_SECONDS
            if not (is_alone or self._someone_waits_in_files()):
                return replace(response, partner_gone=False, pipes=True)
            self._uses_files = True
            self._made_moves_folder = not (self._path / MOVES).exists()
        return None

    def _join_if_vacant(self, request: Request) -> Response | None:
        if not (HAS_PIPES and self._pipes.fifos.has_vacancy):
            self._vacant_since = self._clock()
        if self._clock() - self._vacant_since < GRACE_SECONDS:
            return None
        # Player 2 must greet after player 1, so the endpoint has to begin again under a new id.
        self._uses_pipes = True
        return Response(request, partner_gone=True)

    def _someone_waits_in_files(self) -> bool:
        try:
            return any(it.second is None for it in Folder(move_files(self._path)).peek())
        except OSError:
            return False

    def _withdraw_from_files(self, request: Request) -> None:
        me = request.sent[0].sender
        if self._uses_files and self._piped_id != me:
            self._folder.exchange(Request(last=True, tidy=((me, 1),)))
        self._piped_id = me

    def _give_up_pipes(self) -> None:
        self._pipes.close()
        self._uses_pipes, self._uses_files, self._vacant_since = False, True, self._clock()
