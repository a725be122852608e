"""`fourfall league`: its subcommands, and the table, which anyone may ask for."""

import argparse
import json
import sys
from collections.abc import Callable
from pathlib import Path
from pkgutil import resolve_name

from game.cli import front
from game.cli.arguments import (
    add_common_options,
    add_json_option,
    player_name,
    whole_number,
)
from game.engine import peg_name
from game.engine.names import excerpt
from game.errors import GameError, InputError
from game.i18n import _
from game.league import printing
from game.league.chain import Chain
from game.league.folder import LeagueFolder
from game.league.member_part import as_mail
from game.league.rules.rulings import find_member
from game.league.rules.standings import champions, standings
from game.league.rules.state import DEFAULT_RULES, MAX_DAYS, MAX_DIVISION_SIZE, League
from game.sharing.problems import problem_from


def add_arguments(parser: argparse.ArgumentParser) -> None:
    deeds = parser.add_subparsers(metavar="COMMAND", required=True)

    def deed(name: str, module: str, summary: str) -> argparse.ArgumentParser:
        sub = deeds.add_parser(name, help=summary, description=summary)
        sub.add_argument("dir", type=Path, metavar="DIR", help=_("the league's shared folder"))
        add_common_options(sub)
        sub.set_defaults(deed=f"game.league.commands.{module}:{name.replace('-', '_')}")
        return sub

    add = deed("new", "master", _("found a league, as its master")).add_argument
    add("--name", metavar="TITLE", help=_("the league's title"))
    add("--days", type=_days, default=DEFAULT_RULES.days, metavar="N", help=_("days for a move"))
    add(
        "--division-size",
        type=whole_number(2, MAX_DIVISION_SIZE),
        default=DEFAULT_RULES.division_size,
        metavar="N",
        help=_("the most players in a division"),
    )
    add("--delete", action="store_true", help=_("delete evaluated files instead of archiving them"))

    join = deed("join", "player", _("ask to take part"))
    add = join.add_mutually_exclusive_group(required=True).add_argument
    add("--name", type=player_name, metavar="N", help=_("your name"))
    add("--key", metavar="KEY", help=_("play from here as this player of the table"))
    join.add_argument(
        "--as", dest="opponent", metavar="OPPONENT", help=_("let this program play for you")
    )

    join.add_argument(
        "--share-wins",
        action=argparse.BooleanOptionalAction,
        help=_("show your best wins from outside the league to the club, or recall them"),
    )
    add = deed("leave", "player", _("give up a seat here, and recall its shared wins")).add_argument
    add("--name", required=True, type=player_name, metavar="N", help=_("your name"))

    deed("start", "master", _("admit those who asked, and start the next season"))

    play = deed("play", "player", _("play your games"))
    play.add_argument("--name", type=player_name, metavar="N", help=_("only this member's games"))
    front.add_window_options(play)
    add = play.add_mutually_exclusive_group().add_argument
    add("--text", action="store_true", help=_("play in the terminal"))
    add("--headless", action="store_true", help=_("make the programs' due moves, then exit"))

    add = deed("run", "master", _("evaluate a round")).add_argument
    add("--watch", action="store_true", help=_("keep evaluating"))
    add("--yes", action="store_true", help=_("take every condition in words as met"))

    add = deed("hand-in", "master", _("read mails or letters, and evaluate a round")).add_argument
    add("files", nargs="+", type=Path, metavar="FILE", help=_("only its orders reach the folder"))

    _add_rulings(deed("rule", "master", _("list what needs the master, or rule on it")))
    table = deed("table", "parser", _("show the official standings and games"))
    table.add_argument("--season", type=whole_number(1, 9999), metavar="N", help=_("a past season"))
    text = _("print this member's part of the report, to be sent as a mail")
    table.add_argument("--mail", metavar="PLAYER", help=text)
    add_json_option(table)


def _add_rulings(parser: argparse.ArgumentParser) -> None:
    rulings = parser.add_subparsers(dest="ruling", metavar="RULING")

    def ruling(name: str, summary: str) -> Callable[..., object]:
        return rulings.add_parser(name, help=summary, description=summary).add_argument

    def on_order(name: str, summary: str) -> Callable[..., object]:
        add = ruling(name, summary)
        add("number", type=whole_number(1, 10**9), metavar="NUMBER")
        return add

    on_order("correct", _("replace an order's faulty line"))("lines", nargs="+", metavar="LINE")
    on_order("accept", _("carry out a doubtful order as it is, or choose one of two"))
    on_order("reject", _("reject an order"))
    on_order("yes", _("say that an order's condition is met"))
    on_order("no", _("say that an order's condition is not met"))
    ruling("forfeit", _("let an overdue game be lost"))("game", metavar="GAME")
    add = ruling("extend", _("give more time for a move"))
    add("game", metavar="GAME")
    add("--days", type=_days, metavar="N", help=_("days for a move"))
    ruling("withdraw", _("withdraw a player, who loses their open games"))(
        "player", metavar="PLAYER"
    )
    add = ruling("take-back", _("take back a game's ending, or else its last ball"))
    add("game", metavar="GAME")
    add("--to", type=whole_number(0, 64), metavar="N", help=_("keep only the first N balls"))
    add = ruling("rename", _("rename a member"))
    add("player", metavar="PLAYER")
    add("name", type=player_name, metavar="NAME")
    add = ruling("take-over", _("make this copy the master"))
    add("--force", action="store_true", help=_("give up the rounds after a missing one"))


def _days(word: str) -> float:
    try:
        if 0 < (days := float(word.replace(",", "."))) <= MAX_DAYS:
            return days
    except ValueError:
        pass
    message = _("'{word}' is not a number of days above 0 and up to {most}")
    raise argparse.ArgumentTypeError(message.format(word=excerpt(word), most=MAX_DAYS))


def run(args: argparse.Namespace) -> int:
    try:
        status: int = resolve_name(args.deed)(args)
    except PermissionError as error:
        raise GameError(problem_from(error).reason) from None
    return status


def table(args: argparse.Namespace) -> int:
    official = Chain(args.folder, LeagueFolder(args.dir)).catch_up()
    if (args.season or 0) > official.league.season:
        raise InputError(_("season {number} has not begun").format(number=args.season))
    league = official.league.in_season(args.season or official.league.season)
    if args.json:
        print(json.dumps(_table_record(league), ensure_ascii=False))
    elif args.mail:
        print(as_mail(league, find_member(league, args.mail)), end="")
    else:
        print(printing.everything(league, champions(official.league)))
    if official.trouble:
        print(f"fourfall: {official.trouble}", file=sys.stderr)
    return 1 if official.fork else 0


def _table_record(league: League) -> dict[str, object]:
    return {
        "title": league.rules.title,
        "round": league.round,
        "season": league.season,
        "finished": league.is_finished,
        "divisions": [
            {"number": number, "players": [row._asdict() for row in standings(league, keys)]}
            for number, keys in enumerate(league.divisions, 1)
        ],
        "games": [
            {
                "key": game.key,
                "first": game.players[0],
                "second": game.players[1],
                "moves": [peg_name(peg) for peg in game.moves],
                "result": game.result,
                "ending": game.ending,
                "due": None if game.is_over else game.due,
            }
            for game in league.season_games()
        ],
        "applicants": [member.name for member in league.applicants],
    }
