"""`fourfall duel`: play another copy, or anyone's program, by link or through a folder."""

import argparse
import json
import os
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
from game.duel.connecting import saved_for
from game.duel.connection import DEFAULT_TIMEOUT
from game.duel.lookout import Survey, survey_once
from game.duel.mode import Duel
from game.duel.open_duels import open_duels
from game.duel.protocol.link import Link, find_link, looks_like_link
from game.duel.status import Silence, State
from game.duel.transports.network import chosen_relay
from game.engine.names import excerpt
from game.errors import GameError, InputError, PeerGoneError
from game.i18n import _
from game.play.saves import Saves
from game.play.session import Session
from game.play.table import Table
from game.store.folder import DataFolder
from game.terminal.signals import on_leaving_signals
from game.wording.games import pairing_of

_THINKING_PAUSE = 0.004
_WAITING_PAUSE = 0.1
_GOODBYE_SECONDS = 1.0
_RESULT_SECONDS = 60.0


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "place",
        nargs="*",
        metavar="DIR|LINK",
        help=_("a folder that both sides can reach, or a friend's link"),
    )
    add("--invite", action="store_true", help=_("print a link for a friend, and wait"))
    add("--relay", metavar="off|URL", help=_("for a link: use no relay, or this one"))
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
    place = _place(args)
    if args.list:
        return _list(args, place if isinstance(place, Path) else None)
    if args.key is not None and args.key not in (it.key for it in _survey(args, place).duels):
        raise InputError(_("--list shows no duel '{key}' here").format(key=excerpt(args.key)))
    opponent = None if args.opponent is None else find_opponent(args.opponent).word
    if args.headless and opponent is None:
        raise InputError(_("--headless needs --as OPPONENT"))
    relay = "" if isinstance(place, Path) else chosen_relay(args.relay)

    def begin(session: Session, timeout: float | None = args.timeout or DEFAULT_TIMEOUT) -> Duel:
        if not (isinstance(place, Path) or relay or args.key or _is_open(args, place)):
            print(f"fourfall: {wording.relay_notice()}", file=sys.stderr, flush=True)
        options = {"pipes": args.pipes, "delete": args.delete, "new": args.new, "key": args.key}
        duel = Duel(
            session,
            place,
            args.name,
            opponent,
            invited=args.invited or "",
            timeout=timeout,
            relay=relay,
            **options,
        )
        session.start(duel)
        if args.invite:
            _print_link(duel, args.folder)
        return duel

    if not args.headless:
        return front.in_terminal(args, begin) if args.text else front.in_window(args, begin)
    session = Session(Saves(args.folder), Random(), paced=False)
    caught: list[int] = []
    with on_leaving_signals(caught.append), closing(session):
        return _Headless(session, begin(session, args.timeout), caught, args.timeout).play()


def _place(args: argparse.Namespace) -> Path | Link | None:
    """Read the folder or the link. A link that a chat has wrapped may come as several words."""
    words = args.place
    if args.invite and (words or args.key or args.list):
        raise InputError(_("--invite makes a new link, and takes no folder, link, --key or --list"))
    if len(words) == 1 and (not looks_like_link(words[0]) or os.path.isdir(words[0])):  # noqa: PTH112
        return Path(words[0])
    link = find_link(" ".join(words)) if words and looks_like_link(words[0]) else None
    if not (link or (not words and (args.invite or args.key or args.list))):
        raise InputError(_("give one folder, or a link, or --invite"))
    if args.pipes or args.invited:
        raise InputError(_("--pipes and --with need a folder"))
    return link


def _is_open(args: argparse.Namespace, link: Link | None) -> bool:
    return link is not None and saved_for(args.folder, link) is not None


def _print_link(duel: Duel, data: DataFolder) -> None:
    while not duel.link:
        duel.connection.check_usable()
        duel.wait(_WAITING_PAUSE)
        duel.tick(0.0)
    data.wait_for_save()  # A link that outlived a crash of its duel would lead nowhere.
    print(duel.link, flush=True)


def _survey(args: argparse.Namespace, place: Path | Link | None) -> Survey:
    """Look into the folder. Without one, list the duels by link."""
    if isinstance(place, Path):
        return survey_once(args.folder, place.absolute())
    return Survey(duels=tuple(it for it in open_duels(args.folder) if it.folder is None))


def _list(args: argparse.Namespace, folder: Path | None) -> int:
    survey = _survey(args, folder)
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
    visitors = {
        _("Waiting"): survey.waiting,
        _("Invitations"): [wording.invitation(*it) for it in survey.invitations],
    }
    sections = (visitors if folder else {}) | {
        _("Open duels"): [
            f"{it.key}  {pairing_of(it.name, it.peer_name or '?')}: {wording.turn(it)}"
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
        connection.check_usable()
        if status.state.is_closed and not self._duel.table:
            raise PeerGoneError(wording.status(status))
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
            if status.link:
                message += " " + _("(the duel stays open)")
            elif status.invited:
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
        # No folder holds the result for the peer, so a link is kept up until it has arrived.
        deadline = time.monotonic() + (self._timeout or _RESULT_SECONDS)
        while duel.status.has_undelivered and not self._caught and time.monotonic() < deadline:
            duel.wait(_WAITING_PAUSE)
            self._tick()
