"""`fourfall duel`: play another copy, or anyone's program, by link or through a folder."""

import argparse
import json
import os
import sys
from contextlib import closing
from pathlib import Path
from random import Random

from game.ai.ladder import find_opponent
from game.cli import front
from game.cli.arguments import add_json_option, player_name, seconds
from game.duel import wording
from game.duel.connecting import JoinOptions, saved_for
from game.duel.connection import DEFAULT_TIMEOUT
from game.duel.headless import Headless
from game.duel.lookout import Survey, survey_once
from game.duel.mode import Duel
from game.duel.protocol.link import Link, find_link, looks_like_link
from game.duel.record import open_duels
from game.duel.transports.network import chosen_relay
from game.engine.names import excerpt
from game.errors import InputError
from game.i18n import _
from game.play.saves import Saves
from game.play.session import Session
from game.store.folder import DataFolder
from game.terminal.signals import on_leaving_signals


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
        is_reopened = args.key or (isinstance(place, Link) and saved_for(args.folder, place))
        if not (isinstance(place, Path) or relay or is_reopened):
            print(f"fourfall: {wording.relay_notice()}", file=sys.stderr, flush=True)
        options = JoinOptions(
            place,
            args.name or "",
            opponent,
            args.invited or "",
            pipes=args.pipes,
            delete=args.delete,
            timeout=timeout,
            key=args.key,
            new=args.new,
            relay=relay,
        )
        session.start(duel := Duel(session, options))
        if args.invite:
            _print_link(duel, args.folder)
        return duel

    if not args.headless:
        return front.in_terminal(args, begin) if args.text else front.in_window(args, begin)
    session = Session(Saves(args.folder), Random(), paced=False)
    caught: list[int] = []
    with on_leaving_signals(caught.append), closing(session):
        return Headless(session, begin(session, args.timeout), caught, args.timeout).play()


def _place(args: argparse.Namespace) -> Path | Link | None:
    """Read the folder or the link. A link that a chat has wrapped may come as several words."""
    words = args.place
    if args.invite and (words or args.key or args.list):
        raise InputError(_("--invite makes a new link, and takes no folder, link, --key or --list"))
    if len(words) == 1 and (not looks_like_link(words[0]) or os.path.isdir(words[0])):  # noqa: PTH112
        return Path(words[0])
    link = find_link(text) if looks_like_link(text := " ".join(words)) else None
    if not (link or (not words and (args.invite or args.key or args.list))):
        raise InputError(_("give one folder, or a link, or --invite"))
    if args.pipes or args.invited:
        raise InputError(_("--pipes and --with need a folder"))
    return link


def _print_link(duel: Duel, data: DataFolder) -> None:
    while not duel.link:
        duel.connection.check_usable()
        duel.wait(0.1)
        duel.tick(0.0)
    data.wait_for_save()  # A link that outlived a crash of its duel would lead nowhere.
    print(duel.link, flush=True)


def _survey(args: argparse.Namespace, place: Path | Link | None) -> Survey:
    """Look into the folder. Without one, list the duels by link, or that of this link."""
    if isinstance(place, Path):
        return survey_once(args.folder, place.absolute())
    duels = open_duels(args.folder)
    return Survey(
        duels=tuple(
            it for it in duels if it.credentials and (not place or it.credentials.fits(place))
        )
    )


def _list(args: argparse.Namespace, folder: Path | None) -> int:
    survey = _survey(args, folder)
    if survey.problem and not survey.duels:
        raise InputError(survey.problem.reason)
    if survey.problem:
        args.folder.tell(survey.problem.reason)
    waiting = [it.name for it in survey.waiting if not it.invited]
    invitations = [(it.name, it.invited) for it in survey.waiting if it.invited]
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
            "waiting": [{"name": name} for name in waiting],
            "invitations": [{"from": name, "to": invited} for name, invited in invitations],
            "duels": duels,
        }
        print(json.dumps(listing, ensure_ascii=False))
        return 0
    visitors = {
        _("Waiting"): waiting,
        _("Invitations"): [wording.invitation(*it) for it in invitations],
    }
    rows = [f"{it.key}  {wording.pairing(it)}: {wording.turn(it)}" for it in survey.duels]
    sections = (visitors if folder else {}) | {_("Open duels"): rows}
    for title, rows in sections.items():
        print(f"{title}:", *(rows or [_("none")]), sep="\n  ")
    return 0
