"""What is going on in a shared folder, seen without joining it. Nothing is written."""

import time
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from game.duel.protocol import pairing
from game.duel.protocol.message import Message
from game.duel.protocol.transport import Visitor
from game.duel.record import SavedDuel, same_folder, unheld
from game.duel.transports.folder import Folder, move_files
from game.sharing.envelope import MessageError
from game.sharing.poller import Poller
from game.sharing.problems import Problem, problem_from
from game.store.folder import DataFolder


class Survey(NamedTuple):
    waiting: tuple[Message, ...] = ()  # Nobody has answered these HELLOs.
    # These are our own, with what has arrived since, even if they began under another path.
    duels: tuple[SavedDuel, ...] = ()
    problem: Problem | None = None


class Lookout:
    """Surveys a folder again and again, on a thread. Close it when it is no longer needed."""

    def __init__(self, data: DataFolder) -> None:
        self._data = data
        self._poller: Poller[Path, Survey] | None = None

    def watch(self, folder: Path | None) -> None:
        if self._poller is None or self._poller.request != folder:
            self.close()
            if folder:
                self._poller = Poller(_Surveying(self._data), folder, time.monotonic)

    @property
    def survey(self) -> Survey | None:
        """The latest survey. It is None until the folder answers, or is silent for too long."""
        if self._poller is None:
            return None
        stall = self._poller.stall
        return Survey(problem=stall) if stall else self._poller.poll()

    def close(self) -> None:
        if self._poller:
            self._poller.stop()
            self._poller = None


def survey_once(data: DataFolder, folder: Path) -> Survey:
    """Survey a folder. It takes a few seconds at most, even on a stalled mount."""
    lookout = Lookout(data)
    lookout.watch(folder)
    while (survey := lookout.survey) is None:
        time.sleep(0.005)
    lookout.close()
    return survey


class _Surveying:
    pause = 0.7

    def __init__(self, data: DataFolder) -> None:
        self._data = data

    def exchange(self, path: Path) -> Survey:
        folder, records = Folder(move_files(path)), list(unheld(self._data))
        try:
            visitors = folder.peek()
            own = [it for it in records if _is_in(it, path, folder)]
            for saved in own:
                saved.folder = path
                _catch_up(saved, folder, visitors)
        except OSError as error:
            duels = (it for it in records if it.is_open and same_folder(it.folder, path))
            is_unused = isinstance(error, FileNotFoundError) and path.is_dir()
            return Survey(duels=tuple(duels), problem=None if is_unused else problem_from(error))
        except ValueError:  # a NUL in the typed name
            return Survey()
        waiting = tuple(visitor.hello for visitor in visitors if visitor.second is None)
        return Survey(waiting, tuple(it for it in own if it.is_open))

    def close(self) -> None:
        """Nothing is held open."""


def _is_in(saved: SavedDuel, path: Path, folder: Folder) -> bool:
    """Whether the duel is in this folder. One that has moved is known by our HELLO in it."""
    if same_folder(saved.folder, path):
        return True
    talk = saved.talk
    return talk is not None and saved.folder is not None and folder.own(talk.me, 0) == talk.sent[0]


def _catch_up(saved: SavedDuel, folder: Folder, visitors: tuple[Visitor, ...]) -> None:
    """Add what has arrived to this copy of the conversation. The record is left as it is."""
    talk = saved.talk
    if talk is None:
        return
    if talk.partner is None and (hello := pairing.choose(talk.sent[0], visitors, ())):
        talk.add(hello)
    if talk.partner:
        with suppress(MessageError):
            for message in folder.read_on(talk.partner, len(talk.heard))[0]:
                talk.add(message)
