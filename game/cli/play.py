"""`fourfall play`: straight into a game."""

import argparse
import re

from game.ai.ladder import find_opponent
from game.cli import front
from game.cli.arguments import add_seed_option, player_name
from game.engine.actions import Seat, TimeControl
from game.engine.names import excerpt
from game.errors import InputError
from game.i18n import _
from game.play.session import Session
from game.store.settings import Lineup


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--against", metavar="OPPONENT|human", help=_("default: the last opponent chosen"))
    add("--name", type=player_name, metavar="N", help=_("your name"))
    add("--first", choices=("me", "them"), help=_("who begins (default: chance)"))
    add("--clock", type=_time_control, metavar="M[+S]", help=_("minutes each, plus seconds a move"))
    add_seed_option(parser)
    add("--text", action="store_true", help=_("play in the terminal"))
    add(
        "--continue",
        dest="resume",
        action="store_true",
        help=_("go on with the latest game instead"),
    )
    front.add_window_options(parser)


def _time_control(word: str) -> TimeControl:
    found = re.fullmatch(
        r"([0-9]{1,3}(?:\.[0-9]{1,3})?)(?:\+([0-9]{1,3}))?", word.replace(",", ".")
    )
    if not found or not float(found[1]):
        message = _("'{word}' is not a clock such as 5 or 3+2: minutes, plus seconds a move")
        raise argparse.ArgumentTypeError(message.format(word=excerpt(word)))
    return TimeControl(60 * float(found[1]), float(found[2] or 0))


def run(args: argparse.Namespace) -> int:
    against_human = (args.against or "").lower() == "human"
    opponent = None if against_human or args.against is None else find_opponent(args.against)

    def begin(session: Session) -> None:
        me, them = session.seats_for(Lineup.HUMAN_HUMAN if against_human else Lineup.HUMAN_PROGRAM)
        if args.name:
            me = Seat(args.name)
        if opponent and ":" in args.against:  # a sparring partner of a given level
            them = opponent.seat()
        elif them.is_program:
            usual = session.saves.profile(0, me).opponent
            them = session.saves.opponent(opponent.id if opponent else usual, me)
        if not args.resume:
            session.new_game((me, them), {"me": 0, "them": 1}.get(args.first), clock=args.clock)
        elif latest := session.game_to_continue(args.name):
            session.resume(latest)
        else:
            raise InputError(_("there is no game to continue"))

    return front.in_terminal(args, begin) if args.text else front.in_window(args, begin)
