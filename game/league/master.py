"""The master's side: rounds are evaluated and published here, and nowhere else.

A round counts once its file is written. All else follows from that file (the log, the report,
clearing away the orders), so the next round makes up for whatever a crash has left undone.
"""

import os
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from game.errors import GameError, InputError
from game.files.text import read_limited, reading
from game.i18n import _
from game.league import report
from game.league.chain import CACHES, Chain, FolderNotReadyError, Official, advance
from game.league.folder import LOG, REPORT, LeagueFolder, encode_round
from game.league.mailbox import Mailbox
from game.league.memberships import Memberships, new_id
from game.league.rules import log, mail, order_file, privacy
from game.league.rules.evaluation import Conditions, Evaluation
from game.league.rules.events import Founded, Round, TookOver, apply_round, format_of
from game.league.rules.order_file import OrderFile, letter_name, shown
from game.league.rules.orders import Order
from game.league.rules.rulings import Ruling
from game.league.rules.state import League, Rules
from game.sharing.directory import ARCHIVE, MOVES, append, publish, subfolder
from game.sharing.problems import problem_from
from game.store.folder import DataFolder


class RoundResult(NamedTuple):
    league: League
    round: Round | None  # None if there was nothing to do
    warning: str = ""  # This says what could not be done afterwards.
    news: tuple[str, ...] = ()  # These sentences are for the master alone, and come only once.


def read_letters(path: Path) -> list[OrderFile]:
    """Read a letter, a mail or a mailbox from outside the folder. Raises InputError."""
    with reading(path):
        data = read_limited(path, order_file.MAX_MAIL_SIZE)
    return [order_file.read(path.name, it, handed_in=True) for it in mail.split(data)]


class Master:
    """Runs a league's rounds. Every method may raise OSError and GameError."""

    def __init__(self, data: DataFolder, path: Path, now: Callable[[], float] = time.time) -> None:
        self._data, self._now = data, now
        self._folder = LeagueFolder(path)
        self._chain = Chain(data, self._folder)
        self._memberships = Memberships(data)

    def found(self, rules: Rules) -> RoundResult:
        self._folder.create()
        with self._data.lock("league-master"):
            if self._folder.rounds():
                message = _("there is a league in {folder} already")
                raise InputError(message.format(folder=self._folder.path))
            first = Round(1, 1, "", new_id(), int(self._now()), (Founded(rules),))
            name, league = encode_round(first)[0], League()
            advance(league, first, name)
            self._become_master(league, first.master)
            self._folder.write_round(first)
            self._chain.keep(league)
            self._publish(league, first)
            return RoundResult(league, first)

    def official(self) -> League:
        official = self._chain.catch_up()
        if official.trouble:
            raise (GameError if official.fork else FolderNotReadyError)(official.trouble)
        return official.league

    def run(
        self,
        ruling: Ruling | None = None,
        conditions: Conditions = Conditions.ASK,
        letters: Sequence[OrderFile] = (),
    ) -> RoundResult:
        """Run one round. If the ruling is refused, nothing is written."""
        with self._data.lock("league-master"):
            league = self.official()
            self._data.reload()  # Another window may have taken over.
            if self._memberships.get(league.id).master != league.master:
                raise GameError(_("another copy is the master of this league"))
            self._memberships.note_folder(league, self._folder.path)
            return self._round(league, league.master, ruling, conditions, letters)

    def cases(self, league: League) -> dict[int, Order]:
        """Give the orders that are set aside, as their authors wrote them."""
        mailbox = Mailbox(self._data, league.id)
        return {number: mailbox.reveal(order) for number, order in league.cases.items()}

    def latest_rounds(self, league: League, count: int) -> Iterator[Round]:
        """Read the latest rounds, the newest first."""
        name = league.head
        for _round in range(min(count, league.round)):
            if (round_ := self._folder.read_round(name)) is None:
                return
            yield round_
            name = round_.previous

    def take_over(self, force: bool = False) -> RoundResult:
        """Become the master. Where two have written, this copy's rounds count.

        The others are archived, and with `force` so are all that follow a missing round.
        """
        with self._data.lock("league-master"):
            league, chain = League(), set()
            for name, round_ in self._chain.rounds({it.master for it in self._memberships.all()}):
                advance(league, round_, name)
                chain.add(name)
            names = self._folder.rounds()
            forked = any(len(files) > 1 for files in names.values())
            if not chain or (max(names) > league.round and not forked and not force):
                raise GameError(Official(league, missing=league.round + 1).trouble)
            abandoned = sorted({name for files in names.values() for name in files} - chain)
            self._folder.restore_orders(league.evaluated)
            for name in reversed(abandoned):
                self._folder.abandon_round(name)
            # Until the fork is gone, only the old id tells which rounds are this copy's.
            self._become_master(league, master := new_id())
            return self._round(league, master, lambda it: it.emit(TookOver(tuple(abandoned))))

    def _become_master(self, league: League, master: str) -> None:
        self._memberships.update(league.id, lambda it: replace(it, master=master))
        self._memberships.note_folder(league, self._folder.path)
        if not self._data.wait_for_save():
            raise GameError(_("a master needs a data folder in which it can save"))

    def _round(
        self,
        before: League,
        master: str,
        ruling: Ruling | None,
        conditions: Conditions = Conditions.ASK,
        letters: Sequence[OrderFile] = (),
    ) -> RoundResult:
        files, mailbox = self._folder.order_files(), Mailbox(self._data, before.id)
        strays = list(self._folder.strays)
        evaluation = Evaluation(before, int(self._now()), conditions)
        evaluation.read([*files, *letters])
        if ruling:
            ruling(evaluation)
        evaluation.finish()
        for file in (*files, *letters):
            if file.letter and file.digest not in evaluation.league.arriving:
                source = None if file in letters else subfolder(self._folder.path, MOVES, False)
                mailbox.keep(file, source and source / file.name)
                if not before.rules.delete:
                    self._folder.archive(letter_name(file.digest), privacy.extract(before, file))
        league, round_ = before, None
        if events := tuple(evaluation.events):
            league = evaluation.league
            round_ = Round(format_of(events), league.round, before.head, master, league.at, events)
            league.master, league.head = master, self._folder.write_round(round_)
            self._chain.keep(league)
        failures: list[OSError] = []
        for file in files:
            if file.digest in league.evaluated:
                try:
                    self._folder.clear(file, archive=not league.rules.delete)
                except OSError as error:
                    failures.append(error)
        warning, known = "", _("{file} has been read before.")
        news = [
            known.format(file=shown(it.name)) for it in letters if it.digest in before.evaluated
        ]
        try:
            stray = _("{file} in the folder zuege is not read: it is no .txt file and no mail.")
            news += [stray.format(file=name) for name in mailbox.first_seen(strays)]
            self._publish(league, round_)
            if names := self._folder.misplaced_orders():
                text = _("{file} is not read until it is moved into the folder zuege")
                warning = text.format(file=shown(names[0]))
        except OSError as error:
            failures.append(error)
        warning = problem_from(failures[-1]).reason if failures else warning
        return RoundResult(league, round_, warning, tuple(news))

    def _publish(self, league: League, latest: Round | None) -> None:
        """Write the log and the report. A note in the data folder says how far the log has come."""
        log_path, report_path = self._folder.path / LOG, self._folder.path / REPORT
        note = self._data.path / CACHES / f"{league.id}.log-head"
        logged = ""
        with suppress(OSError):
            head, _space, size = note.read_text("ascii", "replace").partition(" ")
            logged = head if size == str(log_path.lstat().st_size) else ""
        if logged == league.head and os.path.lexists(report_path):
            return
        publish(report_path, report.page(league).encode())
        if latest and logged and logged == latest.previous:
            append(log_path, log.entry(league, latest).encode())
        elif logged != league.head:
            self._sweep_archive(league)
            entries, then = [], League()
            for _name, round_ in self._chain.rounds():
                apply_round(then, round_)
                entries.append(log.entry(then, round_))
            publish(log_path, "".join(entries).encode())
        with suppress(OSError):
            note.write_text(f"{league.head} {log_path.lstat().st_size}", "ascii")

    def _sweep_archive(self, league: League) -> None:
        """Replace the whole letters that release 1.1 archived by their orders."""
        for file in self._folder.archived():
            if file.letter and not order_file.is_letter_name(file.name):
                source = subfolder(self._folder.path, ARCHIVE, create=False) / file.name
                Mailbox(self._data, league.id).keep(file, source)
                self._folder.archive(letter_name(file.digest), privacy.extract(league, file))
                self._folder.clear(file, archive=False, source=ARCHIVE)
