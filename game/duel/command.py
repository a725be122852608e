"""`fourfall duel`: play another copy, or anyone's program, through a shared directory."""

import argparse
import json
import signal
import sys
import time
from contextlib import closing
from pathlib import Path
from random import Random

from game.ai.ladder import find_opponent
from game.cli import front
from game.cli.arguments import add_json_option, player_name, seconds
from game.cli.games import summary
from game.duel import wording
from game.duel.connection import DEFAULT_TIMEOUT
from game.duel.lookout import survey_once
from game.duel.mode import Duel
from game.duel.status import Silence, State
from game.engine.names import excerpt
from game.errors import GameError, InputError, PeerGoneError
from game.i18n import _
from game.play.saves import Saves
from game.play.session import Session
from game.play.table import Table
from game.terminal.signals import on_leaving_signals
from game.wording.games import pairing_of

_THINKING_PAUSE = 0.004
_WAITING_PAUSE = 0.1
_GOODBYE_SECONDS = 1.0


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("dir", type=Path, metavar="DIR", help=_("the folder that both sides can reach"))
    add("--name", type=player_name, metavar="N", help=_("your name"))
    add(
        "--with",
        dest="invited",
        type=player_name,
        metavar="NAME",
        help=_("invite this player, or go on with them"),
    )
    add("--key", metavar="KEY", help=_("go on with this duel of --list"))
    add("--as", dest="opponent", metavar="OPPONENT", help=_("let this program play for you"))
    add("--pipes", action="store_true", help=_("use named pipes where both sides can"))
    add("--timeout", type=seconds, metavar="S", help=_("how long to wait for the other side"))
    add("--delete", action="store_true", help=_("delete the move files instead of archiving them"))
    add("--new", action="store_true", help=_("begin a new duel even if one is unfinished in DIR"))
    front.add_window_options(parser)
    either = parser.add_mutually_exclusive_group().add_argument
    either("--text", action="store_true", help=_("play in the terminal"))
    either("--headless", action="store_true", help=_("play one game and print it; needs --as"))
    either("--list", action="store_true", help=_("show who waits, and your open duels"))
    add_json_option(parser)


def run(args: argparse.Namespace) -> int:
    if args.list:
        return _list(args)
    if args.key is not None:
        keys = [duel.key for duel in survey_once(args.folder, args.dir.absolute()).duels]
        if args.key not in keys:
            raise InputError(_("--list shows no duel '{key}' here").format(key=excerpt(args.key)))
    opponent = None if args.opponent is None else find_opponent(args.opponent).word
    if args.headless and opponent is None:
        raise InputError(_("--headless needs --as OPPONENT"))

    def begin(session: Session, timeout: float | None = args.timeout or DEFAULT_TIMEOUT) -> Duel:
        options = {"pipes": args.pipes, "delete": args.delete, "new": args.new, "key": args.key}
        duel = Duel(
            session,
            args.dir,
            args.name,
            opponent,
            invited=args.invited or "",
            timeout=timeout,
            **options,
        )
        session.start(duel)
        return duel

    if not args.headless:
        return front.in_terminal(args, begin) if args.text else front.in_window(args, begin)
    session = Session(Saves(args.folder), Random(), paced=False)
    caught: list[int] = []
    with on_leaving_signals(caught.append), closing(session):
        return _Headless(session, begin(session, args.timeout), caught, args.timeout).play()


def _list(args: argparse.Namespace) -> int:
    survey = survey_once(args.folder, args.dir.absolute())
    if survey.problem and not survey.duels:
        raise InputError(survey.problem.reason)
    if survey.problem:
        args.folder.tell(survey.problem.reason)
    if args.json:
        turns = {True: "me", False: "them", None: None}
        duels = [
            {
                "key": it.key,
                "name": it.name,
                "with": it.peer_name,
                "turn": turns[it.my_turn],
                "paired": not it.is_invitation,
            }
            for it in survey.duels
        ]
        listing = {
            "waiting": [{"name": name} for name in survey.waiting],
            "invitations": [{"from": it.sender, "to": it.invited} for it in survey.invitations],
            "duels": duels,
        }
        print(json.dumps(listing, ensure_ascii=False))
        return 0
    sections = {
        _("Waiting"): survey.waiting,
        _("Invitations"): [wording.invitation(*it) for it in survey.invitations],
        _("Open duels"): [
            f"{it.key}  {pairing_of(it.name, it.peer_name)}: {wording.turn(it)}"
            for it in survey.duels
        ],
    }
    for title, rows in sections.items():
        print(f"{title}:", *(rows or [_("none")]), sep="\n  ")
    return 0


class _Headless:
    def __init__(
        self, session: Session, duel: Duel, caught: list[int], timeout: float | None
    ) -> None:
        self._timeout = timeout
        self._session, self._duel, self._caught = session, duel, caught
        self._told: set[str] = set()
        self._last_tick = time.monotonic()

    def play(self) -> int:
        duel = self._duel
        while duel.table is None or not duel.table.match.is_over:
            self._check()
            duel.wait(_WAITING_PAUSE if duel.status.state.waits_for_peer else _THINKING_PAUSE)
            self._tick()
        match = duel.table.match
        side = match.side_of(duel.seat).name.lower()
        print(json.dumps(summary(match) | {"side": side}, ensure_ascii=False), flush=True)
        self._say_goodbye(duel.table)
        if not match.is_aborted:
            return 0
        if duel.status.state is State.PEER_LEFT:
            raise PeerGoneError(_("{name} has left").format(name=duel.status.peer.name))
        raise PeerGoneError(_("the game was aborted"))

    def _tick(self) -> None:
        before, self._last_tick = self._last_tick, time.monotonic()
        self._session.tick(self._last_tick - before)

    def _check(self) -> None:
        connection, status = self._duel.connection, self._duel.status
        trouble, timed_out = status.trouble, status.silence is Silence.TIMED_OUT
        if self._caught:
            name = signal.Signals(self._caught[0]).name
            raise GameError(_("stopped by {signal}").format(signal=name))
        if connection.uses_pipes and (fault := trouble.fault or next(iter(trouble.ignored), None)):
            self._duel.end()
            raise InputError(str(fault))
        connection.check_folder()
        if trouble.problem:
            self._tell(_("waiting for the folder: {reason}").format(reason=trouble.problem.reason))
        if status.silence is Silence.SLOW_HANDSHAKE:
            self._tell(wording.status(status))
        for fault in trouble.ignored:
            self._tell(_("ignoring {fault}").format(fault=fault))
        if trouble.fault or (timed_out and trouble.suspect):
            notice = _("waiting for a faulty file to be replaced: {fault}")
            self._tell(notice.format(fault=trouble.suspect))
        if timed_out:
            message = _("nothing came from the other side for {seconds} s")
            if status.invited:
                message += " " + _("(the invitation stands)")
            elif connection.is_resumed:
                message += " " + _("(this is an unfinished duel; --new begins another)")
            raise PeerGoneError(message.format(seconds=f"{self._timeout:g}"))

    def _tell(self, notice: str) -> None:
        if notice not in self._told and len(self._told) < 100:
            self._told.add(notice)
            print(f"fourfall: {notice}", file=sys.stderr, flush=True)

    def _say_goodbye(self, table: Table) -> None:
        """End the duel. Whoever read the last move first waits a moment for the peer's goodbye.

        Two goodbyes that cross in a synced folder would leave nobody to clear it.
        """
        duel = self._duel
        deadline = time.monotonic() + _GOODBYE_SECONDS
        lingers = not duel.connection.uses_pipes and table.match.actions[-1].seat != duel.seat
        while lingers and not duel.status.state.is_closed and time.monotonic() < deadline:
            duel.wait(_WAITING_PAUSE)
            self._tick()
        duel.end()
