"""A player's commands: `league join`, `leave` and `play`."""

import argparse
import sys
from contextlib import closing
from random import Random

from game.ai.ladder import find_opponent
from game.cli import front
from game.cli.saves import confirm
from game.engine import peg_name
from game.engine.names import name_key
from game.errors import InputError
from game.i18n import _
from game.league import wording
from game.league.mode import LeagueVisit
from game.league.rules.rulings import find_member
from game.play.saves import Saves
from game.play.session import Session


def join(args: argparse.Namespace) -> int:
    if args.key and args.opponent:
        raise InputError(_("--as needs --name"))
    program = "" if args.opponent is None else find_opponent(args.opponent).id
    with closing(Session(Saves(args.folder), Random())) as session:
        visit = _visit(session, args, only=None)
        client = visit.client
        if args.key:
            named = find_member(client.official, args.key)
            is_them = _("{key} is {name}. Is that you?").format(key=args.key, name=named.name)
            confirm(is_them)
            member = client.take_seat(args.key)
            if args.share_wins is not None:
                visit.set_sharing(member, args.share_wins)
        else:
            members = client.league.members.values()
            namesake = next(
                (it for it in members if name_key(it.name) == name_key(args.name)), None
            )
            if namesake and not client.find_member(args.name):
                print(wording.namesake(namesake), file=sys.stderr)
                confirm(_("Join as a second member of that name?"))
            member = visit.join(args.name, program, args.share_wins)
        client.deliver()
        print(
            wording.why_no_games(client, member) or _("{name} takes part.").format(name=member.name)
        )
    return 0


def leave(args: argparse.Namespace) -> int:
    with closing(Session(Saves(args.folder), Random())) as session:
        visit = _visit(session, args, args.name)
        for member in visit.members:
            visit.client.leave(member)
            print(
                _("{name} no longer plays from here, but stays a member.").format(name=member.name)
            )
        visit.client.deliver()
    return 0


def play(args: argparse.Namespace) -> int:
    if args.headless:
        with closing(Session(Saves(args.folder), Random(), paced=False)) as session:
            return _play_programs(_visit(session, args, args.name))

    def begin(session: Session) -> None:
        _visit(session, args, args.name, or_last_seen=True).client.watch()

    return front.in_terminal(args, begin) if args.text else front.in_window(args, begin)


def _visit(
    session: Session, args: argparse.Namespace, only: str | None, or_last_seen: bool = False
) -> LeagueVisit:
    session.start(visit := LeagueVisit(session, args.dir, only))
    visit.client.refresh(or_last_seen=or_last_seen)
    if only and not visit.members:
        message = _("{name} has not joined this league from this data folder")
        raise InputError(message.format(name=only))
    return visit


def _play_programs(visit: LeagueVisit) -> int:
    client = visit.client
    if not visit.members:
        raise InputError(_("nobody has joined this league from this data folder"))
    for move in visit.play_programs():
        print(f"MOVE {move.game} {move.ball} {peg_name(move.peg)}")
    programs = [member for member in visit.members if member.program]
    for line in (*wording.news(client, visit.members), client.trouble):
        if line:
            print(f"fourfall: {line}", file=sys.stderr)
    client.mark_notices_read(programs)  # The people here may never see this output.
    return 0
